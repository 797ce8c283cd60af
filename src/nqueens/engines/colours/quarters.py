"""A quarter of the board: the rows of one parity by the columns of one parity, as a board of its own.

Each colour is two quarters. They share no row or column, only diagonals, and a colour has at most 32
diagonals each way, so those that a placement holds fit in two words.
"""

from typing import NamedTuple

from nqueens.board import Board, Mask
from nqueens.engines.colours.terms import by_parity, members


class Quarter(NamedTuple):
    """Some rows of a quarter. The queen in rows[i] on column c holds the falling diagonal
    falling[i] + c and the rising diagonal rising[i] + c, numbered alike in both quarters of a colour."""

    rows: list[int]
    masks: list[Mask]  # the columns that each row allows
    falling: list[int]
    rising: list[int]

    def undecided(self) -> list[int]:
        """The rows that allow more than one column."""
        return [row for row, mask in zip(self.rows, self.masks, strict=True) if mask.bit_count() > 1]

    def best_first(self, side: int) -> list[int]:
        """The rows' places, starting with the undecided rows whose diagonals are longest."""
        scores = [
            (mask.bit_count() < 2, abs(2 * row + 1 - side))
            for row, mask in zip(self.rows, self.masks, strict=True)
        ]
        return sorted(range(len(scores)), key=scores.__getitem__)

    def diagonals(self, row: int, column: int) -> tuple[int, int]:
        place = self.rows.index(row)
        return self.falling[place] + column, self.rising[place] + column

    def with_queen(self, row: int, column: int) -> "Quarter":
        """This quarter with at most one column left to a row."""
        rows = zip(self.rows, self.masks, strict=True)
        return self._replace(masks=[mask & 1 << column if each == row else mask for each, mask in rows])

    def avoiding(self, falling: int, rising: int) -> "Quarter":
        """This quarter without the squares on two diagonals."""
        rows = zip(self.masks, self.falling, self.rising, strict=True)
        return self._replace(masks=[mask & ~(1 << falling >> f | 1 << rising >> r) for mask, f, r in rows])


class Quarters:
    """The four quarters of a board's free rows and columns."""

    def __init__(self, board: Board) -> None:
        self.n, self.side = board.n, (board.n + 1) // 2
        self.free_rows, self.free_columns = by_parity(board.free_rows()), by_parity(board.free_columns())
        self._masks = [by_parity(members(mask)) for mask in board.masks()]

    def quarter(self, light_rows: Mask, row_parity: int, column_parity: int) -> Quarter:
        """In a light quarter the given rows, in a dark one the other free rows of their parity."""
        rows = members(light_rows if row_parity == column_parity else light_rows ^ self.free_rows[row_parity])
        return Quarter(
            rows,
            [self._masks[2 * row + row_parity][column_parity] for row in rows],
            [self.side - 1 - row + (row_parity < column_parity) for row in rows],
            [row + (row_parity & column_parity) for row in rows],
        )

    def column_sets(self, light_sets: list[Mask], shade: int, parity: int) -> list[Mask]:
        """The columns of this parity that a colour must fill, for each set of light ones."""
        return [mask ^ self.free_columns[parity] for mask in light_sets] if shade else light_sets
