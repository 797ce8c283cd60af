"""Cutting the colour split's terms into boxes: some even-row sets by some odd-row sets, with all columns."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from nqueens.board import Board
from nqueens.engines.colours.terms import Family, Sets, families


class Box(NamedTuple):
    family: Family
    evens: range  # places in family.even_rows
    odds: range  # places in family.odd_rows


def box_shape(board: Board) -> tuple[int, int]:
    """Large enough to share the work of listing placements, and small enough to be worth resuming."""
    shapes = {21: (32, 128), 22: (16, 64), 24: (16, 32), 26: (8, 16), 28: (8, 2), 30: (4, 1), 32: (2, 1)}
    return next(shape for free_rows, shape in shapes.items() if board.free_count <= free_rows)


class Boxes:
    """The boxes in order of family, even rows and odd rows. They are found, not listed."""

    def __init__(self, board: Board, height: int, width: int) -> None:
        self._width = width
        self._strips: list[Box] = []
        for family in families(board):
            places = range(len(family.even_rows.masks))
            for evens in (places[start : start + height] for start in places[::height]):
                self._strips.append(Box(family, evens, family.odd_rows_for(evens[-1])))
        self._starts = [0, *accumulate(len(strip.odds[::width]) for strip in self._strips)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, number: int) -> Box:
        place = bisect_right(self._starts, number) - 1
        strip, start = self._strips[place], (number - self._starts[place]) * self._width
        return strip._replace(odds=strip.odds[start : start + self._width])


def slabs(box: Box, most_cells: int = 1 << 24) -> Iterator[Box]:
    """The box, cut along its even column sets so that no table is too large. Their sums add up to its own."""
    family, key = box.family, box.family.even_rows.keys[box.evens[-1]]
    evens, odds = family.even_columns, family.odd_columns
    start, end, width = (
        0,
        bisect_right(evens.keys, key),
        bisect_right(odds.keys, key),
    )  # the rest weigh nothing
    while start < end:
        cut = min(end, start + max(1, most_cells // width))
        if family.row_keys:  # keep each bracelet together
            cut = bisect_right(evens.keys, evens.keys[cut - 1])
        columns = Sets._make(each[start:cut] for each in evens), Sets._make(each[:width] for each in odds)
        yield box._replace(family=family._replace(even_columns=columns[0], odd_columns=columns[1]))
        start = cut
