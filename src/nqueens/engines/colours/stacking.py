"""Arranging seeds for counting bits (`dense.py`): those in one byte have one column set.

A *stack* is up to DEEPEST bytes of such seeds, in the same place in blocks that follow each other; those
blocks are a *band*. If a column set has seeds enough, they are first split by the queens in their middle
rows, each of which rules out about two thirds of the placements.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.engines.colours.blocks import BYTES, DEEPEST, Blocks, Seeds, in_blocks
from nqueens.engines.colours.sieve import NARROW
from nqueens.engines.native.kernel import Ints


def stacked(seeds: Seeds, queens: NDArray[np.uint8], signatures: dict[int, int]) -> Blocks:
    """The seeds come sorted by offset. `queens` has a line for each level of splitting, and in it the square
    that each seed has there, as a key of `signatures`."""
    order = np.lexsort(queens[::-1]) if len(queens) else np.arange(len(seeds.offsets))
    queens, offsets = queens[:, order], seeds.offsets[order]
    opens_part = np.ones(len(order), bool)
    opens_part[1:] = (queens[:, 1:] != queens[:, :-1]).any(axis=0)
    opens_group = opens_part.copy()
    opens_group[1:] |= offsets[1:] != offsets[:-1]

    groups = np.flatnonzero(opens_group)
    group_sizes = np.diff(groups, append=len(order))
    group, place = _spread(-(-group_sizes // (8 * DEEPEST)))
    starts = groups[group] + 8 * DEEPEST * place
    sizes = np.minimum(8 * DEEPEST, group_sizes[group] - 8 * DEEPEST * place)
    parts = np.cumsum(opens_part[groups])[group] - 1

    deepest_first = np.argsort(DEEPEST * parts - (sizes - 1) // 8, kind="stable")
    starts, sizes, (_, place) = starts[deepest_first], sizes[deepest_first], _spread(np.bincount(parts))
    leaders = np.flatnonzero(place % BYTES == 0)
    depths = (sizes[leaders] + 7) // 8
    bands = np.zeros((2, len(leaders), BYTES), np.int64)
    bands[:, np.cumsum(place % BYTES == 0) - 1, place % BYTES] = starts, sizes

    band, layer = _spread(depths)
    steps = _steps(queens[:, starts[leaders]].T.tolist(), depths.tolist(), signatures)
    return in_blocks(
        seeds, order, bands[0, band] + 8 * layer[:, None], bands[1, band] - 8 * layer[:, None], steps
    )


def _spread(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths, laid end to end: each entry's run, and its place in that run."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) - (np.cumsum(counts) - counts)[runs]


def _steps(paths: list[list[int]], depths: list[int], signatures: dict[int, int]) -> Ints:
    steps: list[tuple[int, int, int]] = []
    block, last = 0, list[int]()
    for path, depth in zip(paths, depths, strict=True):
        new = (level for level in range(len(path)) if path[: level + 1] != last[: level + 1])
        steps += [(level, signatures[path[level]], NARROW) for level in new]
        steps.append((len(path), depth, block))
        block, last = block + depth, path
    return np.array(steps, np.int64).reshape(-1, 3)
