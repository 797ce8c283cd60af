"""Which engine suits a board. The constants are measured costs in nanoseconds; only their ratios matter."""

from math import comb, pow, sqrt

from nqueens.board import Board
from nqueens.engines.colours.terms import by_parity
from nqueens.engines.forecast import forecast
from nqueens.errors import LimitError

WORD_BITS = 32
MAX_FREE_ROWS = 1000
MAX_SOLUTIONS = 1e24  # the open board of 32 has about 6 · 10²²
SMALL = 12  # free rows that any engine finishes in a millisecond
LONGEST_SWEEP = 25  # free rows

SWEEP_NODE = 0.5
COLOUR_TERM, COLOUR_ROW_SET, COLOUR_START = 1.3, 4000, 3e7
EXACT_SOLUTION, EXACT_START = 400, 1e7


def require_countable(board: Board) -> None:
    if board.n <= WORD_BITS:
        return
    if board.is_open:
        raise LimitError(
            f"An open board can be counted up to size {WORD_BITS}: the counter keeps a colour's diagonals in "
            f"{WORD_BITS} bits, and size {WORD_BITS + 1} would take over a thousand core-years."
        )
    if board.free_count > MAX_FREE_ROWS:
        raise LimitError(f"A count can have {MAX_FREE_ROWS:,} free rows at most, not {board.free_count:,}.")
    if board.free_count > WORD_BITS and forecast(board).solutions > MAX_SOLUTIONS:
        raise LimitError(f"With {board.free_count} free rows, the solutions are too many to count.")


def sweeps(board: Board) -> bool:
    """Whether taking the rows from the top, on lanes, beats taking the most constrained line first."""
    return board.n <= WORD_BITS and (board.free_count <= SMALL or _sweep_cost(board) < _exact_cost(board))


def lists_by_sweeping(board: Board) -> bool:
    """As `sweeps`; but with many rows free, the first prefixes have vast subtrees and no solution."""
    return board.free_count <= LONGEST_SWEEP and sweeps(board)


def splits_by_colour(board: Board) -> bool:
    if board.n > WORD_BITS or board.free_count <= SMALL:
        return False
    return _colour_cost(board) < min(_sweep_cost(board), _exact_cost(board))


def wanted_units(board: Board) -> float:
    """Into how many units to cut a search: a few milliseconds each, and longer as the whole grows."""
    if board.free_count <= SMALL:
        return 1
    cost = _sweep_cost(board) if sweeps(board) else EXACT_SOLUTION * forecast(board).solutions
    return min(cost / 1e7, max(sqrt(cost / 1e5), cost / 3e10), 1e7)


def _sweep_cost(board: Board) -> float:
    return SWEEP_NODE * forecast(board).nodes


def _exact_cost(board: Board) -> float:
    return EXACT_START + EXACT_SOLUTION * forecast(board).solutions + pow(forecast(board).nodes, 0.73)


def _colour_cost(board: Board) -> float:
    even_rows, odd_rows = (mask.bit_count() for mask in by_parity(board.free_rows()))
    even_columns, odd_columns = (mask.bit_count() for mask in by_parity(board.free_columns()))
    cost = 0.0
    for evens in range(max(0, even_rows - odd_columns), even_rows + 1):
        odds = evens + odd_columns - even_rows
        terms = comb(even_columns, evens) * comb(odd_columns, odds)
        cost += comb(even_rows, evens) * comb(odd_rows, odds) * (COLOUR_ROW_SET + COLOUR_TERM * terms)
    return COLOUR_START + cost / (8 if board.is_open else 1)
