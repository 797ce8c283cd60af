"""`solve`: picks the method for a board, keeps it to its time, and has the judge check what it finds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias

from nqueens.api.checking import BULK, check
from nqueens.board import Board, BoardLike, Solution, as_board
from nqueens.engines.deadline import seconds_of, within
from nqueens.engines.small import list_plainly
from nqueens.engines.solving.chance import Chance
from nqueens.engines.solving.construction import column_runs
from nqueens.errors import LimitError, whole_number

if TYPE_CHECKING:
    from nqueens.engines.solving.remainder import Columns

Found: TypeAlias = "tuple[int, ...] | Columns"

MAX_SOLVE_SIZE = 50_000_000
PLAIN_ROWS = 9  # so few free rows are searched in plain Python sooner than a kernel loads
CHUNK = 1 << 16


def solve(
    board: BoardLike, *, seed: SupportsIndex | None = None, timeout: float | None = None
) -> Solution | None:
    """Any one solution, or None if a complete search or a proof shows that there is none.

    With a `seed` the solution is a random one, the same on every machine. After `timeout` seconds without
    an answer, TimeoutError is raised.
    """
    board = as_board(board)
    require_solvable_size(board.n)
    number = None if seed is None else whole_number(seed, "The seed")

    def job(stop: bytearray) -> Solution | None:
        found = find_solution(board, number, stop)
        return None if found is None else _as_solution(found)

    return within(seconds_of(timeout), job)


def require_solvable_size(n: int) -> None:
    if n > MAX_SOLVE_SIZE:
        raise LimitError(f"The largest size that can be solved is {MAX_SOLVE_SIZE:,}, not {n:,}.")


def find_solution(board: Board, seed: int | None, stop: bytearray) -> Found | None:
    """A checked solution, as an array if it is large. Garbage once `stop[0]` is set."""
    found = _search(board, seed, stop)
    if found is not None and not stop[0] and not (verdict := check(found, board)):
        raise RuntimeError(f"This is a bug: the solver's answer is {verdict}")
    return found


def _search(board: Board, seed: int | None, stop: bytearray) -> Found | None:
    if seed is None and board.is_open and board.n > 3:
        return _constructed(board.n)
    if seed is None and board.free_count <= PLAIN_ROWS:
        return next(list_plainly(board), None)
    if seed is not None and board.n <= PLAIN_ROWS:
        every = _every_solution(board)
        return every[Chance(seed).below(len(every))] if every else None

    import numpy as np

    from nqueens.engines.solving.race import race

    return race(board, seed, np.frombuffer(stop, np.uint8))


def _constructed(n: int) -> Found:
    if n < BULK:
        return tuple(chain(*column_runs(n)))

    import numpy as np

    return np.concatenate([np.arange(r.start, r.stop, r.step, dtype=np.int32) for r in column_runs(n)])


@lru_cache(maxsize=8)
def _every_solution(board: Board) -> Sequence[tuple[int, ...]]:
    return list(list_plainly(board))


def _as_solution(found: Found) -> Solution:
    if isinstance(found, tuple):
        return Solution(found)
    chunks = (found[start : start + CHUNK].tolist() for start in range(0, len(found), CHUNK))
    return Solution(chain.from_iterable(chunks))  # in chunks, between which Ctrl-C can be heard
