"""The trace: each step of an algorithm as an event that can be kept, with the reason for each rejection."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nqueens.board import Board, Square
from nqueens.classic.iterative import iterative_steps
from nqueens.classic.nested import nested_steps
from nqueens.classic.rules import OWN_RULE, Conflict, board_conflict, conflict, own_rules, peaceful
from nqueens.classic.steps import BACKTRACK, REJECT, SOLUTION, Accept, Kind, Prefix, Steps
from nqueens.errors import InputError

ALGORITHMS: dict[str, Callable[[int, Accept], Steps]] = {"nested": nested_steps, "iterative": iterative_steps}


class Event(NamedTuple):
    """One step of a search, counting from 0.

    `row` and `column` are the square in question, and `prefix` ends with it. A backtrack has no column: its
    row is the one that ran out, and its prefix is the queens above. Only a rejection has a `rule`, and an
    `attacker` if a queen is to blame.
    """

    kind: Kind
    row: int
    column: int | None
    prefix: tuple[int, ...]
    attacker: Square | None = None
    rule: str | None = None


class Search(NamedTuple):
    """Which search to watch. `accept`, if given, replaces the rules of the queens."""

    board: Board
    method: str = "iterative"
    first: bool = False
    accept: Accept | None = None

    def steps(self) -> Steps:
        """The algorithm's own generator, at its start."""
        if self.method not in ALGORITHMS:
            raise InputError(f"The method must be {' or '.join(ALGORITHMS)}, not {self.method!r}.")
        accept = peaceful(self.board) if self.accept is None else own_rules(self.board, self.accept)
        return ALGORITHMS[self.method](self.board.n, accept)

    def events(self, steps: Steps) -> Iterator[Event]:
        for kind, a in steps:
            if kind == BACKTRACK:
                yield Event(kind, len(a), None, tuple(a))
            elif kind == REJECT:
                yield Event(kind, len(a) - 1, a[-1], tuple(a), *self._reason(a))
            else:
                yield Event(kind, len(a) - 1, a[-1], tuple(a))
                if kind == SOLUTION and self.first:
                    return

    def _reason(self, a: Prefix) -> Conflict:
        found = conflict(self.board, a) if self.accept is None else board_conflict(self.board, a)
        return found or (None, OWN_RULE)
