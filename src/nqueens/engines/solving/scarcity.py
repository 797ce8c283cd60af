"""Proofs of no solution for boards too large for the exact search, from their scarcest lines alone.

Local search reports the rows and columns in which it saw few open squares. If those cannot all get a queen
even with the rest of the board left empty, the board has no solution.
"""

import numpy as np

from nqueens.board import Square
from nqueens.engines.native.kernel import Bytes
from nqueens.engines.solving.remainder import Remainder

MOST_LINES = 64
MOST_STEPS = 500


def is_starved(remainder: Remainder, scarce: Bytes) -> bool:
    """Whether the lines that are marked in `scarce`, rows and then columns, rule out a solution."""
    marked = np.argwhere(scarce)[:MOST_LINES].tolist()
    return _cannot_all_hold([_open_squares(remainder, side, line) for side, line in marked])


def _open_squares(remainder: Remainder, side: int, line: int) -> list[Square]:
    """The open squares of a free row (side 0) or column (side 1)."""
    crossings = remainder.free[1 - side].astype(np.int64)
    rows, columns = np.broadcast_arrays(*((crossings, line) if side else (line, crossings)))
    is_open = ~(remainder.barred[rows + columns] | remainder.barred[rows - columns + 3 * remainder.n - 1])
    is_open &= ~np.isin(rows * remainder.n + columns, remainder.blocked)
    return list(zip(rows[is_open].tolist(), columns[is_open].tolist(), strict=True))


def _cannot_all_hold(lines: list[list[Square]]) -> bool:
    """Whether a short search shows that no peaceful queens meet all of the lines."""
    pending = [lines]
    for _ in range(MOST_STEPS):
        if not pending or not pending[-1]:
            break
        lines = pending.pop()
        for queen in min(lines, key=len):
            pending.append([_spared(queen, line) for line in lines if queen not in line])
    return not pending


def _spared(queen: Square, squares: list[Square]) -> list[Square]:
    top, left = queen
    return [(row, col) for row, col in squares if row != top and abs(col - left) not in (0, abs(row - top))]
