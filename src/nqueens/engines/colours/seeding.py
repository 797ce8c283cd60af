"""From a pool of even-row sets to the blocks that hold all their seeds."""

from math import exp, factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.engines.colours.blocks import Blocks, Seeds
from nqueens.engines.colours.clustering import clustered
from nqueens.engines.colours.placements import Lister, Placements
from nqueens.engines.colours.quarters import Quarter
from nqueens.engines.colours.sieve import signature
from nqueens.engines.colours.stacking import stacked
from nqueens.engines.native.kernel import Flag

FEWEST_STACKED = 7  # seeds of one column set that are worth a byte


class Member(NamedTuple):
    """An even-row set of a pool."""

    quarter: Quarter
    sets: int  # how many of its seeds' column sets have any weight
    offset: int  # where its tally starts


def group_size(rows: int, side: int) -> float:
    """About how many placements on this many rows fill one column set."""
    return factorial(rows) * exp(-0.75 * rows * (rows - 1) / side)


def seed_blocks(pool: list[Member], lister: Lister, stride: int, dense: bool, stop: Flag) -> Blocks | None:
    """The pool's seeds, arranged for counting bits or else for visiting fits. None if they are too many."""
    found, room = lister.found, lister.limit
    parts, signatures, levels = [], dict[int, int](), None
    for quarter, sets, offset in pool:
        if not lister.list_whole(quarter) or (room := room - found.starts[sets]) < 0:
            return None
        size = found.starts[sets]
        if levels is None:
            levels = _split_levels(size / max(1, sets), len(quarter.undecided())) if dense else 0
        places = quarter.best_first(found.side)[:levels]
        queens = np.array([_queens(quarter, place, found, size, signatures) for place in places], np.uint8)
        offsets = found.ranks[:size] * np.uint32(stride) + np.uint32(offset)
        parts.append(
            (found.falling[:size].copy(), found.rising[:size].copy(), offsets, queens.reshape(levels, size))
        )
    *fields, queens = (np.concatenate(field, axis=-1) for field in zip(*parts, strict=True))
    del parts
    return (
        stacked(Seeds(*fields), queens, signatures) if dense else clustered(Seeds(*fields), found.side, stop)
    )


def _split_levels(group: float, rows: int) -> int:
    """By how many rows to split groups of this size."""
    levels = 0
    while levels < rows and group / (rows - levels) >= FEWEST_STACKED:
        group, levels = group / (rows - levels), levels + 1
    return levels


def _queens(
    quarter: Quarter, place: int, found: Placements, size: int, signatures: dict[int, int]
) -> NDArray[np.uint8]:
    """The square of each placement's queen in one row. Those squares go into `signatures`."""
    row = 16 * quarter.rows[place]
    for column in range(found.side):
        falling, rising = 1 << quarter.falling[place] + column, 1 << quarter.rising[place] + column
        signatures[row + column] = signature(falling, rising, found.side)
    codes = (found.codes[:size] >> 8 * (place // 2)).astype(np.uint8)
    return (codes // np.uint8(found.side) if place & 1 else codes % np.uint8(found.side)) + np.uint8(row)
