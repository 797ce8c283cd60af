"""Tallying a colour where few pairs fit: skip most pairs, and visit each fit.

The few placements that reach a block are tested against all its seeds at once. Words that show a fit wait in
a queue, which gives up one bit of each at a time, so that no branch depends on how many fits there were. Each
stage is a short loop of its own, which lets the processor overlap many of its turns.
"""

from typing import NamedTuple

from nqueens.engines.colours.blocks import BLOCK, Blocks, fill_pairs, fits, pair_count
from nqueens.engines.colours.placements import Placements
from nqueens.engines.colours.sieve import NARROW, RUN, Sieve, gather, narrow, start_run
from nqueens.engines.native.bits import prefetch, stopped, unsigned
from nqueens.engines.native.kernel import Bytes, Flag, Words, helper, inline, kernel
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
    vectors: Words  # of fits, for a batch of placements
    sizes: Words  # how many words of each are not empty
    owners: Words  # the placements that have any
    queue: Words  # QUEUE words with a bit for each fit, then QUEUE tags
    slots: Words  # of a batch of fits
    ranks: Words


def new_scratch() -> Scratch:
    sizes, owners, slots, ranks = aligned(4, BATCH + 16)
    return Scratch(aligned(BATCH * WIDTH), sizes, owners, aligned(2 * QUEUE), slots, ranks)


@inline
def _test(pairs: Words, codes: Bytes, size: int, count: int, scratch: Scratch) -> None:
    for i in range(size):
        seeds = fits(pairs, codes, i, count, 0)
        store(scratch.vectors, i * WIDTH, seeds)
        scratch.sizes[i] = chosen(seeds != 0)


@inline
def _test_unrolled(pairs: Words, codes: Bytes, size: int, count: int, scratch: Scratch) -> None:
    """A copy of the loop for the usual numbers of pairs, in which that is a constant."""
    if count == 3:
        _test(pairs, codes, size, 3, scratch)
    elif count == 4:
        _test(pairs, codes, size, 4, scratch)
    else:
        _test(pairs, codes, size, count, scratch)


@inline
def _enqueue(moving: Placements, numbers: Words, block: int, scratch: Scratch, queued: int) -> int:
    """Queue the words of a tested batch that show a fit, and return the queue's new length.

    Where each vector's words will end is worked out first, as loads wait for a store's address.
    """
    vectors, sizes, owners, queue, ends, tags = scratch  # the last two are idle between batches of fits
    kept = 0
    for i in range(0, len(numbers), WIDTH):
        keep = first(len(numbers) - i) & (load(sizes, i) != 0)
        pack(owners, kept, lane_numbers() + i, keep)
        kept += chosen(keep)
    end = queued
    for i in range(kept):
        end += sizes[owners[i]]
        ends[i], tags[i] = end, moving.ranks[numbers[owners[i]]] << SLOT_BITS | block * BLOCK
    following = ends[0]
    for i in range(kept):
        words = load(vectors, owners[i] * WIDTH)
        at, queued, following = queued, following + 0, ends[unsigned(i + 1)]
        pack(queue, QUEUE + at, (lane_numbers() << 5) + tags[i], words != 0)
        pack(queue, at, words, words != 0)
    return end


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
        prefetch(tally, slots[i])
    for i in range(queued - start & -4, queued - start):
        tally[slots[i]] += 1
    for i in range(0, queued - start & -4, 4):  # four places first, as loads wait for a store's address
        four = slots[unsigned(i) :]
        for place in (four[0], four[1], four[2], four[3]):
            tally[place] += 1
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
                    for i in range(0, BLOCK, 16):
                        prefetch(blocks.offsets, block * BLOCK + i)
                    gather(sieve, moving, numbers)
                    fill_pairs(sieve.pairs[0], blocks.free[block], moving)
                    for i in range(0, len(numbers), BATCH):
                        batch = numbers[i : i + BATCH]
                        _test_unrolled(
                            sieve.pairs, sieve.code_bytes[8 * i :], len(batch), pair_count(moving), scratch
                        )
                        queued = _enqueue(moving, batch, block, scratch, queued)
                        while queued >= BATCH:
                            visited += BATCH
                            queued = _tally_batch(scratch, queued, blocks.offsets, tally[low:])
        while queued:
            visited += min(queued, BATCH)
            queued = _tally_batch(scratch, queued, blocks.offsets, tally[low:])
    return visited
