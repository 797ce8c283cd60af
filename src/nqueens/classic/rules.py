"""The article's `check`: may the newest queen stand where she is?

Each row gets one queen, so rows never clash. That leaves three constraints between rows i and k: not the
same column, not the same main diagonal (╲), not the same antidiagonal (╱). The article folds the last two
into |a[i] − a[k]| ≠ |i − k|. They are kept apart here, so that a trace can say which one failed.
"""

import reprlib
from typing import TypeAlias

from nqueens.board import Board, Square
from nqueens.classic.steps import Accept, Prefix
from nqueens.errors import InputError

BLOCKED = "blocked square"
OWN_RULE = "accept"

Conflict: TypeAlias = tuple[Square | None, str]  # the queen that attacks, if one does, and the rule


def queen_conflict(a: Prefix) -> Conflict | None:
    """The first queen above the newest that attacks her."""
    k = len(a) - 1
    for i in range(k):
        if a[i] == a[k]:
            return (i, a[i]), "column"
        if a[i] - i == a[k] - k:
            return (i, a[i]), "main diagonal"
        if a[i] + i == a[k] + k:
            return (i, a[i]), "antidiagonal"
    return None


def board_conflict(board: Board, a: Prefix) -> Conflict | None:
    """What the board has against the newest queen. A fixed queen attacks from the start, even from below."""
    if board.is_open:
        return None
    square = len(a) - 1, a[-1]
    return (None, BLOCKED) if board.is_blocked(*square) else board.fixed_attacker(*square)


def conflict(board: Board, a: Prefix) -> Conflict | None:
    """Why the newest queen may not stand where she is, or None if she may."""
    return board_conflict(board, a) or queen_conflict(a)


def peaceful(board: Board) -> Accept:
    """The rules of the queens on this board, as an `accept`."""
    return lambda a: conflict(board, a) is None


def own_rules(board: Board, accept: Accept) -> Accept:
    """A user's `accept`, asked only about squares that the board allows. It gets a copy of the prefix."""
    if not callable(accept):
        raise InputError(f"accept must be a function of the prefix, not {reprlib.repr(accept)}.")
    return lambda a: board_conflict(board, a) is None and accept(tuple(a))
