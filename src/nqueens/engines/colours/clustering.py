"""Arranging seeds for visiting fits (`sparse.py`): those in one block have diagonals in common.

The tree grows greedily. A node hands the seeds that hold its best diagonal to a child. Once it has placed
most of its seeds in blocks, it gives the rest back to its parent, where they may find better company.
"""

import numpy as np

from nqueens.engines.colours.blocks import BLOCK, BYTES, Blocks, Seeds, in_blocks
from nqueens.engines.colours.sieve import LEVELS, NARROW, signature
from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Flag, Ints, Words, inline, kernel
from nqueens.engines.native.lanes import WIDTH, lane_numbers, spread, store

FEWEST = BLOCK * 3 // 4  # seeds that are worth a block of their own, if they share one more diagonal
SAMPLE = 64


def clustered(seeds: Seeds, side: int, stop: Flag) -> Blocks:
    count = len(seeds.offsets)
    order = signature(seeds.falling, seeds.rising, side).astype(np.int64) << 32 | np.arange(count)
    # A placement is likelier to hold a longer diagonal.
    lengths = np.maximum(0, 2 * side - abs(2 * (np.arange(32) % 16 - min(side, 8)) + 1))
    steps = np.empty((LEVELS * (count // FEWEST + 1), 3), np.int64)
    steps = steps[
        : _grow_tree(order, lengths, steps, np.empty((LEVELS, 3), np.int64), np.empty(32, np.uint32), stop)
    ]
    leaves = steps[:, 2] != NARROW
    sizes, starts = steps[leaves, 1:].T[:, :, None]
    steps[leaves, 1], steps[leaves, 2] = 1, np.arange(len(starts))
    skipped = 8 * np.arange(BYTES)
    return in_blocks(seeds, order & 0xFFFFFFFF, starts + skipped, sizes - skipped, steps.copy())


@inline
def _best_diagonal(seeds: Ints, held: int, lengths: Ints, counts: Words) -> int:
    """The bit, not among `held`, that rules out most: long, and held by many of a sample of the seeds."""
    for bit in range(0, 32, WIDTH):
        holders = spread(0)
        for i in range(0, len(seeds), 1 + len(seeds) // SAMPLE):
            holders += spread(seeds[unsigned(i)] >> 32) >> lane_numbers() + bit & 1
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
def _grow_tree(seeds: Ints, lengths: Ints, steps: Ints, path: Ints, counts: Words, stop: Flag) -> int:
    """Order the seeds, each its signature over its number, and write the steps and count them.

    For now, the step of a block is (level, size, start).
    """
    start = level = used = held = 0
    end, fewest = len(seeds), 1
    while start < len(seeds) and not stopped(stop):
        if end - start < fewest:
            level -= 1
            end, fewest, held = path[level, 0], path[level, 1], path[level, 2]
            continue
        diagonal = _best_diagonal(seeds[start:end], held, lengths, counts)
        holders = _bring_forward(seeds[start:end], diagonal)
        if holders >= FEWEST:
            steps[used, 0], steps[used, 1], steps[used, 2] = level, diagonal, NARROW
            path[level, 0], path[level, 1], path[level, 2] = end, fewest, held
            level, end, fewest, held = level + 1, start + holders, max(FEWEST, holders // 4), held | diagonal
        else:
            size = min(BLOCK, end - start)
            steps[used, 0], steps[used, 1], steps[used, 2] = level, size, start
            start += size
        used += 1
    return used
