"""What a search costs, in figures that no machine changes.

A *node* is a prefix that passed the check, and its *level* is its length; the root is the empty board. The
*profile* counts the nodes on each level. Everything else follows from it, since each node above the last
level tries all n squares of the next row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from operator import mul
from typing import Any

from nqueens.board import Board
from nqueens.classic.iterative import iterative_steps
from nqueens.classic.rules import peaceful
from nqueens.classic.steps import PLACE, SOLUTION


@dataclass(frozen=True)
class Stats:
    """The cost of a search. Each tuple has an entry for every level from 0 to n."""

    profile: tuple[int, ...]  # nodes
    tried_by_level: tuple[int, ...]  # squares tested, whether they passed or not
    states_below: tuple[int, ...]  # ways to fill the remaining rows, which one rejection spares

    @property
    def states(self) -> int:
        """The ways to put a queen on an allowed square of every row: nⁿ on an open board."""
        return self.states_below[0]

    @property
    def tried(self) -> int:
        return sum(self.tried_by_level)

    @property
    def nodes(self) -> int:
        return sum(self.profile)

    @property
    def solutions(self) -> int:
        return self.profile[-1]

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("states", "tried", "nodes", "profile", "solutions")}


def stats_from(board: Board, profile: Sequence[int], stopped_at: Sequence[int] | None = None) -> Stats:
    """The figures of a search with this profile, which ran to its end or stopped at a solution."""
    n = board.n
    untried = [0] * n if stopped_at is None else [n - 1 - column for column in stopped_at]
    tried = [n * parents - left for parents, left in zip(profile[:-1], untried, strict=True)]
    choices = [mask.bit_count() for mask in board.masks()]
    below = list(accumulate(reversed(choices), mul, initial=1))
    return Stats(tuple(profile), (0, *tried), tuple(reversed(below)))


def watch_search(board: Board, first: bool, most_steps: int) -> Stats | None:
    """Run the article's template and count what it does. None if it takes more steps than that."""
    profile = [1] + [0] * board.n
    steps = iterative_steps(board.n, peaceful(board))
    for kind, a in islice(steps, most_steps):
        if kind == PLACE:
            profile[len(a)] += 1
        elif kind == SOLUTION and first:
            return stats_from(board, profile, stopped_at=a)
    return None if next(steps, None) else stats_from(board, profile)
