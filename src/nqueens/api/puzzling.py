"""`puzzles`: boards of given queens whose number of completions is proved by exact search.

Each starts from a random solution. A unique puzzle takes queens away for as long as no second completion
appears. An impossible one adds a queen that the only completion does not have, and then takes queens away for
as long as none appears, which hides the reason. When chance brings nothing new, as on a small board, every
peaceful placement is tried in turn: so "there are no more" is proved too.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

from nqueens.api.solving import PLAIN_ROWS, solve
from nqueens.board import Board, Solution, Square
from nqueens.engines.small import Choices, choices_of, list_plainly, place
from nqueens.engines.solving.chance import Chance
from nqueens.errors import InputError, LimitError, whole_number

Kind: TypeAlias = Literal["unique", "solvable", "impossible"]

MAX_PUZZLE_SIZE = 2_000
COMPLETIONS = {"unique": {1}, "solvable": {1, 2}, "impossible": {0}}  # counted up to two
REMOVALS = 200  # queens that a puzzle tries to do without; on a large board, later ones are nearly all needed
PATIENCE = 30  # draws in a row that bring nothing new, before every placement is tried


class Puzzle(NamedTuple):
    board: Board
    answer: Solution | None  # a completion, if there is one

    def _repr_svg_(self) -> str | None:
        return self.board._repr_svg_()


def puzzles(
    n: SupportsIndex, *, kind: Kind = "unique", seed: SupportsIndex | None = None, count: SupportsIndex = 1
) -> Iterator[Puzzle]:
    """`count` different puzzles, lazily: with exactly one completion, with at least one, or with none.

    No two given queens attack. The same seed gives the same puzzles on every machine; without one they are
    new each time. If the size has fewer such puzzles, InputError is raised after the last of them.
    """
    size, wanted = Board(n).n, whole_number(count, "The count", least=0)
    if size > MAX_PUZZLE_SIZE:
        raise LimitError(f"The size of a puzzle can be at most {MAX_PUZZLE_SIZE:,}, not {size:,}.")
    if not isinstance(kind, str) or kind not in COMPLETIONS:
        raise InputError(f"The kind must be unique, solvable or impossible, not {kind!r}.")
    return _puzzles(size, kind, Chance(None if seed is None else whole_number(seed, "The seed")), wanted)


def _puzzles(n: int, kind: Kind, chance: Chance, wanted: int) -> Iterator[Puzzle]:
    boards = _distinct_boards(n, kind, chance)
    for made in range(wanted):
        if (board := next(boards, None)) is None:
            few = f"only {made:,}" if made else "no"
            raise InputError(f"Size {n} has {few} {kind} puzzle{'s' * (made > 1)}.")
        yield Puzzle(board, None if kind == "impossible" else solve(board))


def _distinct_boards(n: int, kind: Kind, chance: Chance) -> Iterator[Board]:
    seen: set[tuple[Square, ...]] = set()
    misses = 0
    while misses < PATIENCE:
        board = _draw(n, kind, chance)
        misses += 1
        if board and board.queens not in seen:
            seen.add(board.queens)
            misses = 0
            yield board
    for queens in _placements({row: chance.shuffled(range(n)) for row in range(n)}):
        board = Board(n, queens)
        if min(1, n - 1) <= len(queens) < n and board.queens not in seen and _is_of_kind(board, kind):
            yield board


def _draw(n: int, kind: Kind, chance: Chance) -> Board | None:
    if (solution := solve(n, seed=chance.below(2**64))) is None or n == 1:
        return None
    queens = chance.shuffled(enumerate(solution))
    if kind == "solvable":
        return Board(n, queens[: n // 4 + chance.below(n // 4 + 1)])
    unique = _thinned(n, queens, "unique")
    if kind == "unique":
        return unique
    squares = [(row, column) for row, columns in choices_of(unique).items() for column in columns]
    if not (wrong := [(row, column) for row, column in squares if solution[row] != column]):
        return None
    board = _thinned(n, [*chance.shuffled(unique.queens), wrong[chance.below(len(wrong))]], kind)
    return board if board.free_count else None


def _thinned(n: int, queens: list[Square], kind: Kind) -> Board:
    """Take away each queen in turn, if the board stays of its kind without her."""
    board = Board(n, queens)
    for queen in queens[:REMOVALS]:
        fewer = Board(n, (other for other in board.queens if other != queen))
        if fewer.queens and _is_of_kind(fewer, kind):
            board = fewer
    return board


def _placements(choices: Choices) -> Iterator[tuple[Square, ...]]:
    """Every set of peaceful queens on these squares."""
    yield ()
    for row, columns in choices.items():
        below = {other: choices[other] for other in choices if other > row}
        for column in columns:
            yield from (((row, column), *rest) for rest in _placements(place(below, row, column)))


def _is_of_kind(board: Board, kind: Kind) -> bool:
    return _count_to_two(board) in COMPLETIONS[kind]


def _count_to_two(board: Board) -> int:
    if board.n <= PLAIN_ROWS:
        return len(list(islice(list_plainly(board), 2)))

    from nqueens.engines.native.kernel import interruptible
    from nqueens.engines.solving.exact import ExactSearch

    return interruptible(lambda stop: ExactSearch(board).count((), stop, most=2))
