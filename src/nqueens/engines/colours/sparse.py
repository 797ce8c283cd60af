"""Tallying a colour of many queens, where few pairs fit: skip most pairs, and visit each fit.

The placements go down the seeds' tree, and at each node those that hold its diagonal drop out. The few that
reach a block are tested against all its seeds at once. Words that show a fit wait in a queue, which gives up
one bit of each at a time, so that no branch depends on how many fits there were.
"""

from typing import NamedTuple

from nqueens.engines.colours.fits import fits, open_squares
from nqueens.engines.colours.placements import SLOT_BITS, Placements
from nqueens.engines.colours.seeds import BLOCK, Seeds, signature
from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Flag, Ints, Words, inline, kernel
from nqueens.engines.native.lanes import (
    WIDTH,
    Lanes,
    bit_index,
    chosen,
    first,
    lane_numbers,
    load,
    pack,
    store,
)

RUN = 1 << 16  # placements that go down the tree together
LIST = RUN + 48
BATCH = 256
QUEUE = BATCH * (WIDTH + 1) + 48
TAG_RANKS = 1 << 32 - SLOT_BITS


class Scratch(NamedTuple):
    squares: Words
    lists: Words  # by level of the tree, the placements still in play: LIST signatures, then LIST numbers
    sizes: Ints
    queue: Words  # QUEUE words with a bit for each fit, QUEUE tags, and the slots and ranks of one batch


@inline
def _start_list(moving: Placements, start: int, size: int, side: int, lists: Words) -> None:
    for i in range(0, size, WIDTH):
        store(lists, i, signature(load(moving.falling, start + i), load(moving.rising, start + i), side))
        store(lists, LIST + i, lane_numbers() + (start + i))


@inline
def _narrow(lists: Words, level: int, size: int, diagonal: int) -> int:
    """Copy to the next level the placements that leave a diagonal free, and count them."""
    here = 2 * LIST * level
    below = at = here + 2 * LIST
    for i in range(0, size, WIDTH):
        signatures = load(lists, here + i)
        keep = first(size - i) & (signatures & diagonal == 0)
        pack(lists, at + LIST, load(lists, here + LIST + i), keep)
        pack(lists, at, signatures, keep)
        at += chosen(keep)
    return at - below


@inline
def _enqueue(
    moving: Placements, numbers: Words, rows: int, present: Lanes, slots: Lanes, scratch: Scratch, queued: int
) -> int:
    for i in range(len(numbers)):
        words = fits(scratch.squares, moving.squares, numbers[i], rows, present)
        tags = slots | moving.tags[numbers[i]]
        pack(scratch.queue, queued, words, words != 0)
        pack(scratch.queue, QUEUE + queued, tags, words != 0)
        queued += chosen(words != 0)
    return queued


@inline
def _tally_batch(queue: Words, queued: int, offsets: Words, table: Words) -> int:
    """Tally the lowest fit of each word in the top batch, and return the queue's new length."""
    start = kept = max(0, queued - BATCH)
    slots, ranks = queue[2 * QUEUE :], queue[2 * QUEUE + BATCH :]
    for i in range(start, queued, WIDTH):
        words, tags = load(queue, i), load(queue, QUEUE + i)
        rest = words & (words - 1)
        store(slots, i - start, tags + bit_index(words ^ rest) & (1 << SLOT_BITS) - 1)
        store(ranks, i - start, tags >> SLOT_BITS)
        keep = first(queued - i) & (rest != 0)
        pack(queue, kept, rest, keep)
        pack(queue, QUEUE + kept, tags, keep)
        kept += chosen(keep)
    for i in range(queued - start):
        table[unsigned(offsets[slots[i]] + ranks[i] & 0xFFFFFFFF)] += 1
    return kept


@kernel
def visit_fits(
    seeds: Seeds, moving: Placements, sets: int, band: int, table: Words, scratch: Scratch, stop: Flag
) -> int:
    """Tally every fit, and return how many there were.

    The column sets go `band` at a time, a power of two, so that the part of the table in use stays in cache.
    """
    lists, sizes, rows = scratch.lists, scratch.sizes, moving.lines.shape[1]
    visited = 0
    for low in range(0, sets, band):
        cells, end, queued = table[low & -TAG_RANKS :], moving.starts[min(low + band, sets)], 0
        for start in range(moving.starts[low], end, RUN):
            sizes[0] = min(RUN, end - start)
            _start_list(moving, start, sizes[0], seeds.side, lists)
            for step in range(len(seeds.steps)):
                level, diagonal, block = seeds.steps[step, 0], seeds.steps[step, 1], seeds.steps[step, 2]
                if stopped(stop):
                    return 0
                if block < 0:
                    sizes[level + 1] = _narrow(lists, level, sizes[level], diagonal)
                elif sizes[level]:
                    present = open_squares(seeds, block, moving.lines, scratch.squares)
                    slots = (lane_numbers() << 5) + block * BLOCK
                    playing = lists[(2 * level + 1) * LIST :][: sizes[level]]
                    for i in range(0, len(playing), BATCH):
                        numbers = playing[i : i + BATCH]
                        if rows == 5:
                            queued = _enqueue(moving, numbers, 5, present, slots, scratch, queued)
                        elif rows == 6:
                            queued = _enqueue(moving, numbers, 6, present, slots, scratch, queued)
                        elif rows == 7:
                            queued = _enqueue(moving, numbers, 7, present, slots, scratch, queued)
                        else:
                            queued = _enqueue(moving, numbers, rows, present, slots, scratch, queued)
                        while queued >= BATCH:
                            visited += BATCH
                            queued = _tally_batch(scratch.queue, queued, seeds.offsets, cells)
        while queued:
            visited += min(queued, BATCH)
            queued = _tally_batch(scratch.queue, queued, seeds.offsets, cells)
    return visited
