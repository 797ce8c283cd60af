"""What is left of a board once its fixed queens stand: the free rows and columns, and what bars them.

Both searches start from here, and neither looks at a fixed queen again. Memory is linear in the board.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Board

Columns: TypeAlias = NDArray[np.int32]  # a solution, or one solution a row

SLACK = 1 + 1e-9  # far more than rounding


class Remainder(NamedTuple):
    """Diagonals are numbered by row + column, and then by row − column + 3n − 1."""

    n: int
    free: Columns  # the free rows, and under them the free columns, both ascending
    fixed: Columns  # the rows of the fixed queens, and under them their columns
    barred: NDArray[np.bool_]  # the diagonals that are excluded or hold a fixed queen
    blocked: NDArray[np.int64]  # row · n + column of each blocked square, ascending

    def completed(self, columns: Columns) -> Columns:
        """Whole solutions, from the columns of the free rows along the last axis."""
        if not self.fixed.size:
            return columns
        whole = np.empty((*columns.shape[:-1], self.n), np.int32)
        whole[..., self.fixed[0]] = self.fixed[1]
        whole[..., self.free[0]] = columns
        return whole

    def after(self, prefix: Sequence[int]) -> "Remainder":
        """What is left once the first free rows hold these columns, which must be open and peaceful."""
        rows, columns = queens = np.array([self.free[0, : len(prefix)], prefix], np.int32)
        free = np.array([self.free[0, len(prefix) :], np.setdiff1d(self.free[1], columns)])
        barred = self.barred.copy()
        barred[rows + columns] = barred[rows - columns + 3 * self.n - 1] = True
        return self._replace(free=free, fixed=np.hstack([self.fixed, queens]), barred=barred)

    def lacks_diagonals(self) -> bool:
        """Whether the diagonals that are left cannot hold the queens, which proves there is no solution.

        Measured from the centre, (row + column)² + (row − column)² is 2 · (row² + column²). So the squares of
        the used diagonals have a known sum, and the nearest and the farthest diagonals must allow it.
        """
        n, size = self.n, self.free.shape[1]
        distances = np.abs(np.arange(1.0 - n, n))
        least = most = 0.0
        for barred in self.barred[: 2 * n - 1], self.barred[2 * n : -1]:
            spare = np.sort(distances[~barred]) ** 2
            if len(spare) < size:
                return True
            least, most = least + spare[:size].sum(), most + spare[len(spare) - size :].sum()
        needed = 2 * ((self.free - (n - 1) / 2) ** 2).sum()
        return bool(least > needed * SLACK or most * SLACK < needed)


def remainder_of(board: Board) -> Remainder:
    n = board.n
    fixed = np.array(board.queens, np.int32).reshape(-1, 2).T
    free = np.empty((2, board.free_count), np.int32)
    for side in range(2):
        free[side] = np.delete(np.arange(n, dtype=np.int32), fixed[side])
    barred = np.zeros(4 * n, np.bool_)
    barred[fixed[0] + fixed[1]] = barred[fixed[0] - fixed[1] + 3 * n - 1] = True
    barred[np.array(board.excluded_sums, np.int64)] = True
    barred[np.array(board.excluded_differences, np.int64) + 3 * n - 1] = True
    blocked = np.fromiter((row * n + column for row, column in board.blocked), np.int64, len(board.blocked))
    return Remainder(n, free, fixed, barred, blocked)
