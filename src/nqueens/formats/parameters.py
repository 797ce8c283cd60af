"""Parameter files: MiniZinc's `n = 8;` and CSPLib's `blocks`, `init` and `diags` (problems 079 and 080).

`blocks` counts from 1, the other two from 0. A pair [v, 1] of `diags` excludes row + column = v, and [v, 0]
excludes row − column + n − 1 = v. An instance is the first so many pairs, and the file does not say how many.
"""

import re
from typing import Any, Literal, TypeAlias

from nqueens.board import Board
from nqueens.errors import FormatError, whole_number
from nqueens.formats.source import excerpt
from nqueens.formats.structured import BracketError, parse_list, require_known

Diagonals: TypeAlias = int | Literal["all"] | None

NAMES = ("n", "blocks", "init", "numdiags", "diags")
START = re.compile(r"\s*(?:letting\s+|int\s*:\s*)?([A-Za-z]\w*)\s*(?:=|be\b)\s*(?=[-\d\[]|$)")

_ASSIGNMENT = re.compile(START.pattern + r"(-?[\d.]++|\[[-\d\s,\[\]]*+)[\s;]*+")


def read_parameters(text: str) -> dict[str, Any]:
    """The value of each name."""
    values: dict[str, Any] = {}
    at = 0
    while at < len(text):
        assignment = _ASSIGNMENT.match(text, at)
        lines_down = text.count("\n", 0, assignment.start(2) if assignment else at)
        if not assignment:
            rest = text[at : at + 80].partition("\n")[0]
            raise BracketError(f"{excerpt(rest)} is not a name with a number or a list", lines_down)
        name, value = assignment[1].lower(), assignment[2]
        try:
            require_known([name], NAMES)
        except FormatError as error:
            raise BracketError(str(error), lines_down) from None
        if name in values:
            raise BracketError(f"{name} is given twice", lines_down)
        try:
            values[name] = parse_list(value)
        except BracketError as error:
            cause = f"the value of {name} is cut off or broken"
            raise BracketError(cause, lines_down + error.lines_down) from None
        at = assignment.end()
    return values


def board_of_parameters(values: dict[str, Any], diagonals: Diagonals) -> Board:
    if "n" not in values:
        raise FormatError("the size, n, is missing")
    n = whole_number(values["n"], "The size", least=1)
    excluded = _chosen(values, diagonals)
    return Board(
        n,
        queens=_pairs(values, "init"),
        blocked=[(row - 1, column - 1) for row, column in _pairs(values, "blocks")],
        excluded_sums=[value for value, kind in excluded if kind == 1],
        excluded_differences=[value - n + 1 for value, kind in excluded if kind == 0],
    )


def _pairs(values: dict[str, Any], name: str) -> list[list[int]]:
    pairs = values.get(name, [])
    for pair in pairs if isinstance(pairs, list) else [pairs]:
        if not (isinstance(pair, list) and list(map(type, pair)) == [int, int]):
            raise FormatError(f"{name} must be a list of pairs of numbers, but it has {excerpt(str(pair))}")
    return list(pairs)


def _chosen(values: dict[str, Any], diagonals: Diagonals) -> list[list[int]]:
    """The pairs of `diags` that this instance excludes."""
    pairs = _pairs(values, "diags")
    if values.get("numdiags", len(pairs)) != len(pairs):
        raise FormatError(f"numdiags is {values['numdiags']}, but diags has {len(pairs)} pairs")
    for pair in pairs:
        if pair[1] not in (0, 1):
            raise FormatError(f"the second number of {pair} in diags must be 0 or 1")
    if "diags" not in values or diagonals == "all":
        return pairs
    if diagonals is None:
        raise FormatError(
            f"say how many of its {len(pairs)} diagonals to exclude, with --diagonals D or --diagonals all"
            " (diagonals= in Python)"
        )
    if diagonals > len(pairs):
        raise FormatError(f"{diagonals} diagonals are asked for, but it has only {len(pairs)}")
    return pairs[:diagonals]
