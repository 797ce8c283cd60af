"""Ruling out most pairs of a seed and a placement before any is tested.

The blocks hang in a tree. Each node names some diagonals that all the seeds under it hold, so a placement
that holds one of them can go no further. The tree is a list of steps, depth first. A step is
(level, diagonals, NARROW), which makes the next level's list from this level's, or
(level, depth, block), which tests this level's list against `depth` blocks.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from nqueens.engines.colours.blocks import DEEPEST, PAIRS
from nqueens.engines.colours.placements import Placements
from nqueens.engines.native.kernel import Bytes, Ints, Words, helper, inline
from nqueens.engines.native.lanes import WIDTH, Lanes, aligned, chosen, first, lane_numbers, load, pack, store

NARROW = -1
RUN = 1 << 16  # placements that go down the tree together
LIST = RUN + 48
LEVELS = 34  # each level names another bit of a signature

Bits = TypeVar("Bits", int, Lanes)


class Sieve(NamedTuple):
    signatures: Words  # by level, those of the placements still in play
    numbers: Words
    sizes: Ints
    codes: Ints  # those of the placements that have reached a block
    code_bytes: Bytes
    pairs: Words


def new_sieve() -> Sieve:
    codes = np.empty(RUN, np.int64)
    signatures, numbers = aligned(2, LEVELS, LIST)
    return Sieve(
        signatures, numbers, np.empty(LEVELS, np.int64), codes, codes.view(np.uint8), aligned(DEEPEST, PAIRS)
    )


@inline
def signature(falling: Bits, rising: Bits, side: int) -> Bits:
    """The 16 longest diagonals each way, which are the ones that placements are likely to share."""
    margin = max(0, side - 8)
    return falling >> margin & 0xFFFF | rising >> margin << 16


@helper
def start_run(sieve: Sieve, moving: Placements, start: int, end: int) -> None:
    size = sieve.sizes[0] = min(RUN, end - start)
    for i in range(0, size, WIDTH):
        store(
            sieve.signatures,
            i,
            signature(load(moving.falling, start + i), load(moving.rising, start + i), moving.side),
        )
        store(sieve.numbers, i, lane_numbers() + (start + i))


@inline
def narrow(sieve: Sieve, level: int, diagonals: int) -> None:
    """Copy to the next level the placements that hold none of these diagonals."""
    below = kept = (level + 1) * LIST
    end = level * LIST + sieve.sizes[level]
    for at in range(level * LIST, end, WIDTH):
        signatures = load(sieve.signatures, at)
        keep = first(end - at) & (signatures & diagonals == 0)
        pack(sieve.numbers, kept, load(sieve.numbers, at), keep)
        pack(sieve.signatures, kept, signatures, keep)
        kept += chosen(keep)
    sieve.sizes[level + 1] = kept - below


@inline
def gather(sieve: Sieve, moving: Placements, numbers: Words) -> None:
    """Fetch the codes of some placements. In a loop of their own, the cache misses overlap."""
    for i in range(len(numbers)):
        sieve.codes[i] = moving.codes[numbers[i]]
