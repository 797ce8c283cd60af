"""Seeds, stored so that one instruction tests as many as a vector has bits.

A *seed* is a placement of a colour's first quarter. A *block* has a seed for each bit of a vector, and for
each diagonal the vector of the seeds that leave it free. From those comes a table with, for each way to put
queens in a pair of rows of the other quarter, the seeds that leave both squares open. One AND for each pair
of rows then gives all the seeds that a placement *fits*.
"""

from typing import NamedTuple

import numpy as np

from nqueens.engines.colours.placements import MOST_PAIRS, Placements
from nqueens.engines.native.bits import prefetch, unsigned
from nqueens.engines.native.kernel import Bytes, Ints, Words, helper, inline, kernel
from nqueens.engines.native.lanes import WIDTH, Lanes, aligned, load, spread, store

BYTES = 4 * WIDTH
BLOCK = 8 * BYTES  # seeds in a block, and words in one kind of diagonal's 32 vectors
DEEPEST = 4  # blocks whose tables of pairs are used together
PAIR = 256 * WIDTH + 16 * 21  # a table's room for one pair of rows; the excess staggers them in the cache
PAIRS = MOST_PAIRS * PAIR + 16 * 5


class Seeds(NamedTuple):
    falling: Words  # the diagonals that each holds
    rising: Words
    offsets: Words  # where its row of the tally starts


class Blocks(NamedTuple):
    free: Words  # by block: 32 vectors for the falling diagonals, then 32 for the rising
    offsets: Words  # by slot, which is a bit of a block
    steps: Ints  # see sieve.py


def in_blocks(seeds: Seeds, order: Ints, starts: Ints, sizes: Ints, steps: Ints) -> Blocks:
    """Byte i of the blocks gets the seeds order[starts[i]:], as many as sizes[i] and at most 8."""
    blocks = Blocks(aligned(starts.size // BYTES, 2 * BLOCK), np.zeros(8 * starts.size, np.uint32), steps)
    _fill_blocks(seeds, order, starts.ravel(), sizes.ravel(), blocks)
    return blocks


@kernel
def _fill_blocks(seeds: Seeds, order: Ints, starts: Ints, sizes: Ints, blocks: Blocks) -> int:
    """An empty slot leaves no diagonal free, so nothing fits it."""
    for block in range(len(blocks.free)):
        free = blocks.free[block]
        for byte in range(block * BYTES, (block + 1) * BYTES):
            for bit in range(min(8, sizes[byte])):
                seed, slot = unsigned(order[unsigned(starts[byte] + bit)]), 8 * byte + bit
                at = slot % 32 * WIDTH + slot % BLOCK // 32
                free[unsigned(at)], free[unsigned(at + BLOCK)] = ~seeds.falling[seed], ~seeds.rising[seed]
                blocks.offsets[unsigned(slot)] = seeds.offsets[seed]
        _transpose_bits(free)
    return 0


@inline
def _transpose_bits(vectors: Words) -> None:
    """In each run of 32 vectors, and in every lane, swap bit i of vector j with bit j of vector i."""
    half, mask = 16, 0xFFFF
    while half:
        for vector in range(64):
            if not vector & half:
                upper, lower = load(vectors, vector * WIDTH), load(vectors, (vector + half) * WIDTH)
                change = (upper >> half ^ lower) & mask
                store(vectors, vector * WIDTH, upper ^ change << half)
                store(vectors, (vector + half) * WIDTH, lower ^ change)
        half >>= 1
        mask ^= mask << half


@helper
def fill_pairs(pairs: Words, free: Words, moving: Placements) -> None:
    """Write a block's table of pairs."""
    lines, side, rows = moving.lines, moving.side, moving.lines.shape[1]
    for ahead in range(2 * BLOCK * DEEPEST, 2 * BLOCK * DEEPEST + 2 * side * WIDTH, 16):  # a later block's
        prefetch(free, ahead)
        prefetch(free, BLOCK + ahead)
    for pair in range(pair_count(moving)):
        at = pair * PAIR
        if 2 * pair >= rows:  # with no queens, any slot fits that has a seed, and no seed holds 17 diagonals
            present = spread(0)
            for diagonal in range(17):
                present |= load(free, diagonal * WIDTH)
            store(pairs, at, present)
            continue
        singles = at + (side - 1) * side * WIDTH if 2 * pair + 1 < rows else at
        falling, rising = lines[0, 2 * pair] * WIDTH, BLOCK + lines[1, 2 * pair] * WIDTH
        for column in range(0, side * WIDTH, WIDTH):
            store(pairs, singles + column, load(free, falling + column) & load(free, rising + column))
        if 2 * pair + 1 == rows:
            continue
        falling, rising = lines[0, 2 * pair + 1] * WIDTH, BLOCK + lines[1, 2 * pair + 1] * WIDTH
        for column in range(0, side * WIDTH, WIDTH):  # the last turn overwrites the singles
            second = load(free, falling + column) & load(free, rising + column)
            for first in range(16):  # a fixed length, so that it is unrolled
                if first < side:
                    store(pairs, at + first * WIDTH, load(pairs, singles + first * WIDTH) & second)
            at += side * WIDTH


@inline
def pair_count(moving: Placements) -> int:
    count: int = max(2, moving.lines.shape[1] + 1 >> 1)
    return count


@inline
def fits(pairs: Words, codes: Bytes, placement: int, count: int, layer: int) -> Lanes:
    """The seeds of a block that a placement fits. It is fastest where `count` is a constant."""
    seeds = ~spread(0)
    for pair in range(MOST_PAIRS):  # a fixed length, so that it is unrolled
        if pair < count:
            seeds &= load(pairs, layer * PAIRS + pair * PAIR + codes[unsigned(8 * placement + pair)] * WIDTH)
    return seeds
