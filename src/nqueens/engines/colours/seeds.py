"""Seeds: the placements of a colour's first quarter, stored so that one instruction tests a vector's bits of them.

A *block* has one seed to each bit of a vector, and for each diagonal the vector of the seeds that leave it
free. ANDing those along a placement of the other quarter gives all the seeds that it fits.

Where most pairs fit, seeds of one column set share a byte, ready for counting bits. Where few do, the seeds
of a block are chosen to have diagonals in common, which rules out most placements before any is tested.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Flag, Ints, Words, inline, kernel
from nqueens.engines.native.lanes import WIDTH, Lanes, lane_numbers, load, spread, store

BLOCK = 32 * WIDTH
NO_SEED = 0xFFFFFFFF  # an empty slot holds every diagonal, so nothing fits it
MAX_DEPTH = 34  # of the tree of blocks: each level adds a bit of the signature
SAMPLE = 64

Bits = TypeVar("Bits", int, Lanes)


class Seeds(NamedTuple):
    free: Words  # by block: 32 vectors for the falling diagonals, then 32 for the rising
    offsets: Words  # by slot: where the seed's row of the table starts
    steps: Ints  # the tree of blocks, depth first: (level, diagonals in common, block or -1)
    side: int


@inline
def signature(falling: Bits, rising: Bits, side: int) -> Bits:
    """The 16 longest diagonals each way: the ones that placements are likely to share."""
    margin = max(0, side - 8)
    return falling >> margin & 0xFFFF | rising >> margin << 16


def by_bytes(falling: Words, rising: Words, offsets: Words, counts: Ints, side: int) -> Seeds:
    """Seeds that come in runs of `counts` with one offset, each run starting a new byte."""
    padding = -counts % 8
    slots = np.arange(len(offsets)) + np.repeat(np.cumsum(padding) - padding, counts)
    order = np.full(-(-(len(offsets) + int(padding.sum())) // BLOCK) * BLOCK, -1)
    order[slots] = np.arange(len(offsets))
    steps = np.zeros((len(order) // BLOCK, 3), np.int64)
    steps[:, 2] = np.arange(len(steps))
    return _lay_out(falling, rising, offsets, order, steps, side)


def by_diagonals(falling: Words, rising: Words, offsets: Words, side: int, stop: Flag) -> Seeds:
    """Seeds in a tree of blocks: all those under a node hold that node's diagonals."""
    blocks = -(-len(offsets) // BLOCK)
    order = np.arange(blocks * BLOCK)
    order[: len(offsets)] |= signature(falling, rising, side).astype(np.int64) << 32
    order[len(offsets) :] = -1
    # A placement is likelier to hold a longer diagonal.
    lengths = np.maximum(0, side - abs(np.arange(32) % 16 + max(0, side - 8) - side + 0.5)).astype(np.int64)
    steps = np.empty((MAX_DEPTH * blocks, 3), np.int64)
    scratch = np.empty((2, MAX_DEPTH), np.int64), np.empty(32, np.uint32)
    used = grow_tree(order[: len(offsets)], lengths, steps, *scratch, stop)
    return _lay_out(falling, rising, offsets, order, steps[:used].copy(), side)


def _lay_out(falling: Words, rising: Words, offsets: Words, order: Ints, steps: Ints, side: int) -> Seeds:
    seeds = Seeds(
        np.empty((len(order) // BLOCK, 2 * BLOCK), np.uint32), np.zeros(len(order), np.uint32), steps, side
    )
    fill_blocks(falling, rising, offsets, order, seeds)
    return seeds


@kernel
def fill_blocks(falling: Words, rising: Words, offsets: Words, order: Ints, seeds: Seeds) -> int:
    """Put in each slot the seed that the low half of `order` names. A slot is a bit of a lane of a block."""
    for block in range(len(seeds.free)):
        free = seeds.free[block]
        for slot in range(BLOCK):
            seed, at = order[block * BLOCK + slot] & NO_SEED, slot % 32 * WIDTH + slot // 32
            free[at] = free[at + BLOCK] = 0
            if seed != NO_SEED:
                free[at], free[at + BLOCK] = ~falling[seed], ~rising[seed]
                seeds.offsets[block * BLOCK + slot] = offsets[seed]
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


@inline
def _best_diagonal(seeds: Ints, held: int, lengths: Ints, counts: Words) -> int:
    """The bit, not among `held`, that rules out most: long, and held by many of a sample of the seeds."""
    for bit in range(0, 32, WIDTH):
        holders = spread(0)
        for i in range(0, len(seeds), 1 + len(seeds) // SAMPLE):
            holders = holders + (spread(seeds[unsigned(i)] >> 32) >> lane_numbers() + bit & 1)
        store(counts, bit, holders)
    best = best_score = 0
    for bit in range(32):
        score = 0 if held >> bit & 1 else counts[bit] * lengths[bit]
        if score > best_score:
            best, best_score = 1 << bit, score
    return best


@inline
def _bring_forward(seeds: Ints, diagonal: int) -> int:
    """Move the seeds that hold a diagonal to the front, and count them."""
    front = 0
    for i in range(len(seeds)):
        seed = seeds[i]
        seeds[i], seeds[unsigned(front)] = seeds[unsigned(front)], seed
        front += seed >> 32 & diagonal != 0
    return front


@kernel
def grow_tree(seeds: Ints, lengths: Ints, steps: Ints, path: Ints, counts: Words, stop: Flag) -> int:
    """Order the seeds, each its signature over its number, into blocks; write the steps and count them.

    A node hands the seeds that hold its best diagonal to a child, for as long as they fill a block.
    What a child cannot use goes back to its parent.
    """
    ends, held = path[0], path[1]
    ends[0], held[0] = len(seeds), 0
    start = level = used = 0
    while start < len(seeds) and not stopped(stop):
        if level and ends[level] - start < BLOCK:
            level -= 1
            continue
        waiting = seeds[start : ends[level]]
        diagonal = _best_diagonal(waiting, held[level], lengths, counts)
        holders = _bring_forward(waiting, diagonal)
        if holders >= BLOCK:
            steps[used, 0], steps[used, 1], steps[used, 2] = level, diagonal, -1
            level += 1
            ends[level], held[level] = start + holders, held[level - 1] | diagonal
        else:
            steps[used, 0], steps[used, 1], steps[used, 2] = level, 0, start // BLOCK
            start += BLOCK
        used += 1
    return used
