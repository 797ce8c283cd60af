"""Every placement of queens on some rows of one quarter, sorted by the set of columns that it fills."""

from collections.abc import Iterator
from math import perm
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Mask
from nqueens.engines.colours.quarters import Quarter
from nqueens.engines.native.bits import unsigned
from nqueens.engines.native.kernel import Flag, Ints, Words, inline, kernel
from nqueens.engines.sweep.batches import FIELD, list_paths
from nqueens.engines.sweep.rows import NO_PREFIX, Rows

Halves: TypeAlias = NDArray[np.uint16]

MOST_PAIRS = 8  # of rows in a quarter


class Placements(NamedTuple):
    """A list that is filled again and again. Rows go in pairs, and one byte holds a pair's columns."""

    starts: Ints  # the placements on the column set of rank r are those from starts[r] to starts[r + 1]
    falling: Words  # the diagonals that each placement holds
    rising: Words
    ranks: Halves
    codes: Ints  # byte p is: the column in row 2p + side × the column in row 2p + 1
    lines: Ints  # Quarter.falling and Quarter.rising
    side: int


class Lister:
    """Lists the placements that fill one of the given column sets, whose place in that list is their rank."""

    def __init__(self, column_sets: list[Mask], side: int, limit: int, stop: Flag) -> None:
        self.limit, self.rows = limit, column_sets[0].bit_count()
        room, depth = min(limit, perm(side, self.rows)) + FIELD, self.rows
        falling, rising = np.empty((2, room), np.uint32)
        starts, lines = np.empty(len(column_sets) + 3, np.int64), np.empty((2, depth), np.int64)
        self.found = Placements(
            starts, falling, rising, np.empty(room, np.uint16), np.empty(room, np.int64), lines, side
        )
        paths = np.empty(room, np.int64)
        ranks = np.full(1 << side, len(column_sets), np.uint16)  # one past the last: not wanted
        ranks[column_sets] = np.arange(len(column_sets))
        spellings = np.empty((MOST_PAIRS << 8, 4), np.int64)
        self._sort = sort_paths.bind(paths, ranks, np.empty(room, np.uint16), spellings, self.found)
        self._rows = Rows(range(depth), [0] * depth)
        search = self._rows.search(NO_PREFIX, depth)
        self._progress, self._advance = search.sizes, list_paths.bind(search, paths, stop)

    def list_whole(self, quarter: Quarter) -> bool:
        """Fill `found` with all the placements, unless there are more than the limit."""
        size = next(self._search(quarter), 0)
        if size <= self.limit:
            self._sort(size)
        return size <= self.limit

    def list_in_parts(self, quarter: Quarter) -> Iterator[int]:
        """Fill `found` as many times as it takes."""
        return map(self._sort, self._search(quarter))

    def _search(self, quarter: Quarter) -> Iterator[int]:
        self.found.lines[:] = quarter.falling, quarter.rising
        self._rows.move_to(quarter.rows, quarter.masks)
        self._progress[:] = 0
        return iter(self._advance, 0) if quarter.rows else iter([1])


@inline
def _spell_pairs(found: Placements, spellings: Ints) -> None:
    """For each pair of rows and each byte of a path: the columns, the two kinds of diagonal, and the code."""
    lines, rows = found.lines, found.lines.shape[1]
    for pair in range(rows + 1 >> 1):
        upper, lower = 2 * pair, min(2 * pair + 1, rows - 1)
        for first in range(found.side):
            for second in range(found.side if lower > upper else 1):
                one, other = 1 << first, (lower - upper) << second
                spelling = spellings[unsigned(pair << 8 | first << 4 | second)]
                spelling[0] = one | other
                spelling[1] = one << lines[0, upper] | other << lines[0, lower]
                spelling[2] = one << lines[1, upper] | other << lines[1, lower]
                spelling[3] = first + found.side * second << 8 * pair


@inline
def _spelt(spellings: Ints, path: int, rows: int) -> tuple[int, int, int, int]:
    columns = falling = rising = codes = 0
    path <<= 4 * (16 - rows) & 63  # the first row's digit is now the highest
    for pair in range(MOST_PAIRS):  # a fixed length, so that it is unrolled
        if 2 * pair >= rows:
            break
        at = unsigned(pair << 8 | path >> 56 - 8 * pair & 255)
        columns, falling = columns | spellings[at, 0], falling | spellings[at, 1]
        rising, codes = rising | spellings[at, 2], codes | spellings[at, 3]
    return columns, falling, rising, codes


@kernel
def sort_paths(
    paths: Ints, ranks: Halves, path_ranks: Halves, spellings: Ints, found: Placements, size: int
) -> int:
    """A counting sort by rank. Those that are not wanted end up last."""
    starts, rows = found.starts, found.lines.shape[1]
    _spell_pairs(found, spellings)
    for rank in range(len(starts)):
        starts[rank] = 0
    for i in range(size):
        path_ranks[i] = rank = ranks[unsigned(_spelt(spellings, paths[i], rows)[0])]
        starts[unsigned(rank + 2)] += 1
    for rank in range(2, len(starts)):
        starts[rank] += starts[rank - 1]
    for i in range(size):
        slot = unsigned(path_ranks[i] + 1)
        found.codes[unsigned(starts[slot])] = paths[i]
        starts[slot] += 1
    for i in range(starts[len(starts) - 3]):
        columns, found.falling[i], found.rising[i], found.codes[i] = _spelt(spellings, found.codes[i], rows)
        found.ranks[i] = ranks[unsigned(columns)]
    return size
