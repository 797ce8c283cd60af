"""Tallying a colour where few pairs fit: skip most pairs, and visit each fit.

The few placements that reach a block are tested against all its seeds at once. Words that show a fit wait in
a queue, which gives up one bit of each at a time, so that no branch depends on how many fits there were. Each
stage is a short loop of its own, which lets the processor overlap many of its turns.
"""

from typing import NamedTuple

from nqueens.engines.colours.blocks import BLOCK, Blocks, fill_pairs, fits, pair_count
from nqueens.engines.colours.placements import Placements
from nqueens.engines.colours.sieve import NARROW, RUN, Sieve, gather, narrow, start_run
from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Flag, Words, helper, inline, kernel
from nqueens.engines.native.lanes import (
    WIDTH,
    aligned,
    bit_index,
    chosen,
    first,
    lane_numbers,
    load,
    pack,
    store,
)

SLOT_BITS = 23  # a tag is a slot, and above it the low bits of a column set's rank
TAG_RANKS = 1 << 32 - SLOT_BITS
BATCH = 256
QUEUE = BATCH * (WIDTH + 1) + 48


class Scratch(NamedTuple):
    vectors: Words  # of fits, none empty
    owners: Words  # the placement of each
    queue: Words  # QUEUE words with a bit for each fit, then QUEUE tags
    slots: Words  # of one batch of fits
    ranks: Words


def new_scratch() -> Scratch:
    return Scratch(aligned(BATCH * WIDTH), aligned(BATCH), aligned(2 * QUEUE), aligned(BATCH), aligned(BATCH))


@inline
def _test(sieve: Sieve, scratch: Scratch, span: range, count: int) -> int:
    """Keep the vectors of fits that are not empty, and count them."""
    kept = 0
    for i in span:
        seeds = fits(sieve.pairs, sieve.code_bytes, i, count, 0, 1)
        store(scratch.vectors, kept * WIDTH, seeds)
        scratch.owners[unsigned(kept)] = i
        kept += chosen(seeds != 0) > 0
    return kept


@inline
def _test_unrolled(sieve: Sieve, scratch: Scratch, span: range, count: int) -> int:
    """A copy of the loop for the usual numbers of pairs, in which that is a constant."""
    if count == 3:
        return _test(sieve, scratch, span, 3)
    return _test(sieve, scratch, span, 4) if count == 4 else _test(sieve, scratch, span, count)


@inline
def _enqueue(moving: Placements, numbers: Words, block: int, scratch: Scratch, kept: int, queued: int) -> int:
    owners, slots = scratch.owners, (lane_numbers() << 5) + block * BLOCK
    for i in range(kept):
        owners[i] = moving.ranks[numbers[owners[i]]] << SLOT_BITS
    for i in range(kept):
        words = load(scratch.vectors, i * WIDTH)
        pack(scratch.queue, QUEUE + queued, slots | owners[i], words != 0)
        pack(scratch.queue, queued, words, words != 0)
        queued += chosen(words != 0)
    return queued


@helper
def _tally_batch(scratch: Scratch, queued: int, offsets: Words, tally: Words) -> int:
    """Tally the lowest fit of each word in the top batch, and return the queue's new length."""
    queue, slots, ranks = scratch.queue, scratch.slots, scratch.ranks
    start = kept = max(0, queued - BATCH)
    for i in range(start, queued, WIDTH):
        words, tags = load(queue, i), load(queue, QUEUE + i)
        rest = words & words - 1
        store(slots, i - start, tags + bit_index(words ^ rest) & (1 << SLOT_BITS) - 1)
        store(ranks, i - start, tags >> SLOT_BITS)
        keep = first(queued - i) & (rest != 0)
        pack(queue, kept, rest, keep)
        pack(queue, QUEUE + kept, tags, keep)
        kept += chosen(keep)
    for i in range(queued - start):
        slots[i] = offsets[slots[i]] + ranks[i]
    for i in range(queued - start):
        tally[slots[i]] += 1
    return kept


@kernel
def visit_fits(
    blocks: Blocks, moving: Placements, sets: int, tally: Words, sieve: Sieve, scratch: Scratch, stop: Flag
) -> int:
    """Add to the tally every fit of a placement on one of the first `sets` column sets, and count them."""
    visited = 0
    for low in range(0, sets, TAG_RANKS):
        end, queued = moving.starts[min(low + TAG_RANKS, sets)], 0
        for start in range(moving.starts[low], end, RUN):
            start_run(sieve, moving, start, end)
            for step in range(len(blocks.steps)):
                level, value, block = blocks.steps[step, 0], blocks.steps[step, 1], blocks.steps[step, 2]
                if stopped(stop):
                    return 0
                if block == NARROW:
                    narrow(sieve, level, value)
                elif sieve.sizes[level]:
                    numbers = sieve.numbers[level, : sieve.sizes[level]]
                    gather(sieve, moving, numbers)
                    fill_pairs(sieve.pairs, blocks.free[block], moving, 0, 1)
                    for i in range(0, len(numbers), BATCH):
                        kept = _test_unrolled(sieve, scratch, range(i, min(i + BATCH, len(numbers))), pair_count(moving))
                        queued = _enqueue(moving, numbers, block, scratch, kept, queued)
                        while queued >= BATCH:
                            visited += BATCH
                            queued = _tally_batch(scratch, queued, blocks.offsets, tally[low:])
        while queued:
            visited += min(queued, BATCH)
            queued = _tally_batch(scratch, queued, blocks.offsets, tally[low:])
    return visited
