"""Plain Python for jobs that end before NumPy and a kernel could be loaded.

Each free row keeps the list of its open columns, and placing a queen strikes what it attacks from the
other lists. This works at any size, and shares nothing with the kernels, so it audits them too.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from nqueens.board import Board

Choices: TypeAlias = dict[int, list[int]]  # the open columns of each free row

# A search of f free rows costs about 4^f. Once a process has spent in Python what loading the kernels would
# have cost, it loads them: so one small job starts at once, and a thousand small jobs run at full speed.
_allowance = 4**10


def worth_doing_plainly(board: Board) -> bool:
    global _allowance
    if board.free_count > 10 or 4**board.free_count > _allowance:
        return False
    _allowance -= 4**board.free_count
    return True


def count_plainly(board: Board) -> int | None:
    """The number of solutions, or None if a kernel would find it sooner."""
    return count_choices(choices_of(board)) if worth_doing_plainly(board) else None


def choices_of(board: Board, depth: int | None = None) -> Choices:
    """For every free row, or for the first `depth` of them."""
    rows, columns = board.free_rows()[:depth], board.free_columns()
    return {row: [column for column in columns if board.allows(row, column)] for row in rows}


def place(choices: Choices, row: int, column: int) -> Choices:
    """What is left to the other rows by a queen on this square."""
    return {
        other: [each for each in columns if each != column and abs(each - column) != abs(other - row)]
        for other, columns in choices.items()
        if other != row
    }


def count_choices(choices: Choices, stop: Iterable[object] = ()) -> int:
    """The ways to fill every row, fewest choices first. It gives up, with garbage, once `stop` is set."""
    if not choices or any(stop):
        return 1
    row = min(choices, key=lambda row: len(choices[row]))
    return sum(count_choices(place(choices, row, column), stop) for column in choices[row])


def list_plainly(board: Board) -> Iterator[tuple[int, ...]]:
    """The solutions in order."""
    solution = [0] * board.n
    for row, column in board.queens:
        solution[row] = column

    def complete(choices: Choices) -> Iterator[tuple[int, ...]]:
        if not choices:
            yield tuple(solution)
        elif all(choices.values()):
            row = min(choices)
            for column in choices[row]:
                solution[row] = column
                yield from complete(place(choices, row, column))

    return complete(choices_of(board))
