"""Every placement of queens on some rows of one quarter, sorted by the set of columns that it fills."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Mask
from nqueens.engines.colours.quarters import Quarter
from nqueens.engines.native.bits import unsigned
from nqueens.engines.native.kernel import Flag, Ints, Words, kernel
from nqueens.engines.native.lanes import WIDTH
from nqueens.engines.sweep.batches import FIELD
from nqueens.engines.sweep.rows import NO_PREFIX, Rows

SIDE = 16  # a quarter has at most this many rows and columns
SLOT_BITS = 22  # a tag holds a seed's slot, and above it the low bits of a column set's rank

Halves: TypeAlias = NDArray[np.uint16]


class Placements(NamedTuple):
    starts: Ints  # the placements on the column set of rank r are starts[r] to starts[r + 1]
    falling: Words  # the diagonals that each placement holds
    rising: Words
    tags: Words
    squares: Halves  # for each placement and row, where that square's vector is in a table of squares
    lines: Ints  # Quarter.falling and Quarter.rising


class ColumnSets:
    """The column sets that are wanted of a quarter, numbered by rank."""

    def __init__(self, masks: list[Mask], side: int) -> None:
        self.count = len(masks)
        self.ranks = np.full(1 << side, self.count, np.uint16)  # one past the last: not wanted
        self.ranks[masks] = np.arange(self.count)


class Lister:
    """Lists placements, `limit` or so at a time."""

    def __init__(self, limit: int, stop: Flag) -> None:
        self._limit, self._stop = limit, stop
        self._paths = np.empty(limit + FIELD, np.int64)
        self._ranks = np.empty(limit + FIELD, np.uint16)

    def whole(self, quarter: Quarter, sets: ColumnSets) -> Placements | None:
        """All the placements on wanted column sets, or None if there are too many."""
        paths = next(self._search(quarter), self._paths[:0])
        return self._sort(paths, quarter, sets) if len(paths) <= self._limit else None

    def in_parts(self, quarter: Quarter, sets: ColumnSets) -> Iterator[Placements]:
        return (self._sort(paths, quarter, sets) for paths in self._search(quarter))

    def _search(self, quarter: Quarter) -> Iterator[Ints]:
        if not quarter.rows:
            return iter([np.zeros(1, np.int64)])
        return Rows(quarter.rows, quarter.masks).paths(NO_PREFIX, len(quarter.rows), self._paths, self._stop)

    def _sort(self, paths: Ints, quarter: Quarter, sets: ColumnSets) -> Placements:
        falling, rising, tags = np.empty((3, len(paths) + WIDTH), np.uint32)
        squares = np.empty(len(paths) * len(quarter.rows), np.uint16)
        lines = np.array([quarter.falling, quarter.rising], np.int64)
        found = Placements(np.zeros(sets.count + 3, np.int64), falling, rising, tags, squares, lines)
        sort_paths(paths, sets.ranks, self._ranks, found)
        return found


@kernel
def sort_paths(paths: Ints, ranks: Halves, found_ranks: Halves, result: Placements) -> int:
    """A counting sort by rank, which also spells each path out."""
    starts, depth = result.starts, result.lines.shape[1]
    unwanted = len(starts) - 3
    for i in range(len(paths)):
        path, columns = paths[i], 0
        for _ in range(depth):
            columns |= 1 << (path & 15)
            path >>= 4
        found_ranks[i] = ranks[unsigned(columns)]
        starts[found_ranks[i] + 2] += 1
    for rank in range(2, len(starts)):
        starts[rank] += starts[rank - 1]
    for i in range(len(paths)):
        path, rank = paths[i], found_ranks[i]
        if rank == unwanted:
            continue
        at = unsigned(starts[rank + 1])
        starts[rank + 1] += 1
        falling = rising = 0
        for back in range(depth):
            row, column = unsigned(depth - 1 - back), path & 15
            falling |= 1 << result.lines[0, row] + column
            rising |= 1 << result.lines[1, row] + column
            result.squares[unsigned(at * depth + row)] = (row * SIDE + column) * WIDTH
            path >>= 4
        result.falling[at], result.rising[at], result.tags[at] = falling, rising, rank << SLOT_BITS
    return 0
