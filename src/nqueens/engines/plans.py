"""A count as independent units: which way to cut it, and what computes a unit's sum.

Threads, checkpoints and clusters all run these units. What a unit's sum is depends only on the board and the
cut (docs/counting.md, "Units"), never on the engine that computes it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from math import gcd, isqrt, prod
from typing import TYPE_CHECKING, Any, TypeAlias

from nqueens.board import Board
from nqueens.engines import choice
from nqueens.engines.colours.boxes import Box, Boxes, box_shape
from nqueens.engines.small import Choices, choices_of, count_choices, place
from nqueens.errors import InputError

if TYPE_CHECKING:
    from nqueens.engines.native.kernel import Flag

PLAN_VERSION = 1

Counter: TypeAlias = "Callable[[int, Flag], int]"


@dataclass(frozen=True)
class ColourPlan:
    """Each unit is a box of the colour split's terms."""

    board: Board
    height: int
    width: int

    @property
    def cut(self) -> dict[str, Any]:
        return {"method": "colours", "height": self.height, "width": self.width}

    @property
    def units(self) -> int:
        return len(self._boxes)

    def counter(self, audit: bool = False) -> Counter:
        """One thread's function from a unit to its sum, which is garbage if `stop` is set meanwhile."""
        compute: Callable[[Box, Flag], int]
        if audit:
            from nqueens.engines.colours.audit import box_sum

            compute = partial(box_sum, self.board)
        else:
            from nqueens.engines.colours.counter import BoxCounter

            compute = BoxCounter(self.board).box_sum
        return lambda unit, stop: compute(self._boxes[shuffled(unit, self.units)], stop)

    @cached_property
    def _boxes(self) -> Boxes:
        return Boxes(self.board, self.height, self.width)


@dataclass(frozen=True)
class PrefixPlan:
    """Each unit gives a column to each of the first `depth` free rows, and counts the completions."""

    board: Board
    depth: int

    @property
    def cut(self) -> dict[str, Any]:
        return {"method": "prefixes", "depth": self.depth}

    @property
    def units(self) -> int:
        return prod(map(len, self._choices.values()))

    def counter(self, audit: bool = False) -> Counter:
        """One thread's function from a unit to its sum, which is garbage if `stop` is set meanwhile."""
        complete: Callable[[list[int], Flag], int]
        if choice.sweeps(self.board) and not audit:
            from nqueens.engines.sweep.profiles import completions

            complete = completions(self.board)
        elif choice.sweeps(self.board) or not audit:
            from nqueens.engines.solving.exact import ExactSearch

            complete = ExactSearch(self.board).count
        else:
            complete = partial(_complete_plainly, choices_of(self.board))
        return lambda unit, stop: 0 if (prefix := self._prefix(unit)) is None else complete(prefix, stop)

    def _prefix(self, unit: int) -> list[int] | None:
        """The unit's columns, or None if its queens attack each other."""
        number, choices, prefix = shuffled(unit, self.units), self._choices, []
        for row, columns in self._choices.items():
            number, digit = divmod(number, len(columns))
            if columns[digit] not in choices[row]:
                return None
            prefix.append(columns[digit])
            choices = place(choices, row, columns[digit])
        return prefix

    @cached_property
    def _choices(self) -> Choices:
        return choices_of(self.board, self.depth)


Plan: TypeAlias = ColourPlan | PrefixPlan


def make_plan(board: Board) -> Plan:
    choice.require_countable(board)
    if choice.splits_by_colour(board):
        return ColourPlan(board, *box_shape(board))
    wanted, plan = choice.wanted_units(board), PrefixPlan(board, 0)
    while plan.units < wanted and plan.depth < board.free_count:
        deeper = PrefixPlan(board, plan.depth + 1)
        if not deeper.units:  # a row with no square
            break
        plan = deeper
    return plan


def restore_plan(board: Board, cut: dict[str, Any]) -> Plan:
    """The plan that a checkpoint or a cluster's coordinator describes."""
    choice.require_countable(board)
    match cut:
        case {"method": "colours", "height": int(height), "width": int(width)}:
            if min(height, width) > 0 and board.n <= choice.WORD_BITS:
                return ColourPlan(board, height, width)
        case {"method": "prefixes", "depth": int(depth)} if 0 <= depth <= board.free_count:
            return PrefixPlan(board, depth)
    raise InputError(f"The work cannot be cut as {cut}.")


def shuffled(unit: int, units: int) -> int:
    """Step through the pieces by the golden ratio, so that any run of units is a fair sample of them."""
    stride = (isqrt(5 * units * units) - units) // 2
    while gcd(stride, units) != 1:
        stride += 1
    return unit * stride % units


def unique_count(n: int, total: int) -> int:
    """By Burnside's lemma: the mean, over the eight symmetries, of the solutions that each leaves unchanged.

    No mirror leaves a solution unchanged, once there are two queens.
    """
    from nqueens.engines.turns.counting import turn_invariant

    return total if n == 1 else (total + turn_invariant(n, 2) + 2 * turn_invariant(n, 4)) // 8


def _complete_plainly(choices: Choices, prefix: list[int], stop: Flag) -> int:
    for row, column in zip(list(choices), prefix, strict=False):
        choices = place(choices, row, column)
    return count_choices(choices, stop)
