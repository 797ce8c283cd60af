"""Tallying a colour where many pairs fit: count bits, and never meet a fit singly.

The seeds of a stack have one column set, so the fits of all the placements on another column set add up in
one byte. The counts of WIDTH column sets are then turned, to run along the rows of the tally.
"""

from typing import NamedTuple

import numpy as np

from nqueens.engines.colours.blocks import BLOCK, BYTES, DEEPEST, Blocks, fill_pairs, fits, pair_count
from nqueens.engines.colours.placements import Placements
from nqueens.engines.colours.sieve import NARROW, RUN, Sieve, gather, narrow, start_run
from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Bytes, Flag, Ints, Words, inline, kernel
from nqueens.engines.native.lanes import (
    WIDTH,
    add_bytes,
    aligned,
    bit_counts,
    chosen,
    load,
    spread,
    store,
    transpose,
)


class Scratch(NamedTuple):
    marks: Words  # by placement: where its counts go, and all ones if they go on from the last one's
    chunks: Ints  # where the placements of each WIDTH column sets start, and the first of those sets
    counts: Words


def new_scratch() -> Scratch:
    return Scratch(aligned(2 * RUN + 1), np.empty(2 * RUN + 2, np.int64), aligned(WIDTH * WIDTH))


@inline
def _mark(moving: Placements, numbers: Words, scratch: Scratch) -> int:
    """Cut the placements into chunks, and count those."""
    marks, chunks = scratch.marks, scratch.chunks
    last, count, limit = -1, 0, 0
    for i in range(len(numbers)):
        rank = moving.ranks[numbers[i]]
        marks[2 * i], marks[2 * i + 1] = rank % WIDTH * WIDTH, -(rank == last)
        if rank >= limit:
            chunks[2 * count], chunks[2 * count + 1] = i, rank & -WIDTH
            count, limit = count + 1, (rank | WIDTH - 1) + 1
        last = rank
    chunks[2 * count] = len(numbers)
    return count


@inline
def _count(
    pairs: Words, codes: Bytes, marks: Words, counts: Words, span: range, count: int, depth: int
) -> None:
    """The innermost loop. A column set's last placement leaves its total, so no branch finds its end."""
    total, place = spread(0), marks[unsigned(2 * span.start)]
    for i in span:
        found = spread(0)
        for layer in range(DEEPEST):  # a fixed length, so that it is unrolled
            if layer < depth:
                found += bit_counts(fits(pairs, codes, i, count, layer))
        total = add_bytes(total & marks[unsigned(2 * i + 1)], found)
        place, here = marks[unsigned(2 * i + 2)], place  # read a turn early: loads wait for a store's address
        store(counts, here, total)


@inline
def _count_at_depth(
    pairs: Words, codes: Bytes, marks: Words, counts: Words, span: range, count: int, depth: int
) -> None:
    """A copy of the loop for each depth, in which that is a constant."""
    if depth == 1:
        _count(pairs, codes, marks, counts, span, count, 1)
    elif depth == 2:
        _count(pairs, codes, marks, counts, span, count, 2)
    elif depth == 3:
        _count(pairs, codes, marks, counts, span, count, 3)
    else:
        _count(pairs, codes, marks, counts, span, count, 4)


@inline
def _is_exact(counts: Words) -> bool:
    """Whether no byte has stopped at 255."""
    full = spread(0)
    for i in range(WIDTH):
        totals = load(counts, i * WIDTH)
        full |= (totals & 0x7F7F7F7F) + 0x01010101 & totals
    return chosen(full & 0x80808080 != 0) == 0


@inline
def _add_counts(counts: Words, offsets: Words, rank: int, tally: Words) -> None:
    transpose(counts, 0, WIDTH, counts, 0)
    for byte in range(BYTES):
        at = offsets[unsigned(8 * byte)] + rank
        store(tally, at, load(tally, at) + (load(counts, byte // 4 * WIDTH) >> byte % 4 * 8 & 255))


@inline
def _tally_band(
    sieve: Sieve, scratch: Scratch, chunks: int, count: int, depth: int, offsets: Words, tally: Words
) -> None:
    pairs, codes, marks, counts = sieve.pairs, sieve.code_bytes, scratch.marks, scratch.counts
    for chunk in range(0, 2 * chunks, 2):
        start, rank, end = scratch.chunks[chunk], scratch.chunks[chunk + 1], scratch.chunks[chunk + 2]
        step = end - start
        while start < end:
            span = range(start, min(end, start + step))
            for i in range(WIDTH):
                store(counts, i * WIDTH, spread(0))
            if count == 2:
                _count_at_depth(pairs, codes, marks, counts, span, 2, depth)
            elif count == 3:
                _count_at_depth(pairs, codes, marks, counts, span, 3, depth)
            elif count == 4:
                _count_at_depth(pairs, codes, marks, counts, span, 4, depth)
            else:
                _count(pairs, codes, marks, counts, span, count, depth)
            if _is_exact(counts):
                _add_counts(counts, offsets, rank, tally)
                start += step
            else:
                step = (step + 15) // 16  # one placement fits 32 seeds of a stack at most


@kernel
def count_fits(
    blocks: Blocks, moving: Placements, sets: int, tally: Words, sieve: Sieve, scratch: Scratch, stop: Flag
) -> int:
    """Add to the tally every fit of a placement on one of the first `sets` column sets."""
    for start in range(0, moving.starts[sets], RUN):
        start_run(sieve, moving, start, moving.starts[sets])
        chunks = -1  # not yet cut
        for step in range(len(blocks.steps)):
            level, value, block = blocks.steps[step, 0], blocks.steps[step, 1], blocks.steps[step, 2]
            if stopped(stop):
                return 0
            if block == NARROW:
                narrow(sieve, level, value)
                chunks = -1
            elif sieve.sizes[level]:
                if chunks < 0:
                    numbers = sieve.numbers[level, : sieve.sizes[level]]
                    gather(sieve, moving, numbers)
                    chunks = _mark(moving, numbers, scratch)
                for layer in range(value):
                    fill_pairs(sieve.pairs[layer], blocks.free[block + layer], moving)
                _tally_band(
                    sieve, scratch, chunks, pair_count(moving), value, blocks.offsets[block * BLOCK :], tally
                )
    return 0
