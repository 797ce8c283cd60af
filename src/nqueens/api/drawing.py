"""Answers become scenes: each is judged, so that its picture can mark the conflicts."""

from collections.abc import Iterable, Iterator

from nqueens.api.checking import MAX_CONFLICTS, Referee
from nqueens.board import Board
from nqueens.errors import FormatError, LimitError
from nqueens.formats.answers import Answer
from nqueens.formats.source import located
from nqueens.views.scene import DETAILED_SIZE, Scene

MAX_SIZE = 10_000_000


def scenes_of(answers: Iterable[Answer], name: str, board: Board | None, base: int) -> Iterator[Scene]:
    """A scene for each answer in the file of this name. It is bad input if none of them can be read."""
    answers = iter(answers)
    unreadable: list[Answer] = []
    for answer in answers:
        if answer.n is not None:
            yield from (_scene(each, board, base) for each in (*unreadable, answer))
            yield from (_scene(each, board, base) for each in answers)
            return
        unreadable.append(answer)
    if unreadable:
        raise FormatError(located(name, unreadable[0].line, unreadable[0].flaw))
    raise FormatError(located(name, None, "there is no answer to draw"))


def _scene(answer: Answer, board: Board | None, base: int) -> Scene:
    n = answer.n
    if n is None:
        return Scene(None, caption=Referee(None).verdict(answer).message(base))
    if n > MAX_SIZE:
        raise LimitError(f"An answer can be drawn up to size {MAX_SIZE:,}, and this one has size {n:,}.")
    notes = MAX_CONFLICTS + (
        n * n if n <= DETAILED_SIZE else 0
    )  # room for every pair, where they can be seen
    verdict = Referee(board, notes).verdict(answer)
    under = board if board and board.n == n else answer.board or Board(n)
    rows = range(n) if answer.rows is None else answer.rows
    return Scene(under, rows, answer.columns, verdict.conflicts, verdict.message(base))
