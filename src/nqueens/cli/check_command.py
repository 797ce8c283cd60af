"""`nqueens check`: a line for each answer, valid or not."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import TYPE_CHECKING

import click

from nqueens.cli import status
from nqueens.cli.board_input import board_option, require_free_stdin
from nqueens.cli.options import json_option

if TYPE_CHECKING:
    from nqueens.board import Board
    from nqueens.judge import Conflict

# Output waits until there is this much, so a short file of mixed sizes gets its error and no verdicts.
HELD_LENGTH = 1 << 18


@click.command()
@click.argument("file", default="-")
@board_option
@click.option("--numbered", is_flag=True, help="Each line ends with a running number, as the article's do.")
@json_option
def command(file: str, board: Board | None, base: int | None, numbered: bool, as_json: bool) -> None:
    """Judge the answers in FILE, or on standard input.

    An answer is each row's column (2 4 1 3), a grid, a LeetCode list, or any format of `list`. The status is
    1 unless there is an answer and every answer is valid.
    """
    from nqueens.api.checking import Referee, ValidRun

    require_free_stdin(file)
    describe = _as_json if as_json else _as_text
    shown_base = 1 if base is None else base
    held: list[str] = []
    length, is_valid = 0, True
    for result in Referee(board, notes=1).judge_file(file, base, numbered):
        if isinstance(result, ValidRun):
            text = _lines(describe(result.n, (), 0, shown_base), result.lines, as_json)
        else:
            is_valid = is_valid and not result.conflicts
            said = describe(result.n, result.conflicts, result.attacking_pairs, shown_base)
            text = _lines(said, [result.line or "null"], as_json)
        held.append(text)
        if (length := length + len(text)) > HELD_LENGTH:
            _write(held)
            length = 0
    _write(held)
    if not is_valid:
        raise SystemExit(status.NO)


def _lines(said: str, lines: list[int] | list[int | str], as_json: bool) -> str:
    """The same verdict for the answer on each of these lines."""
    return "".join([f'{{"line": {line}, {said}' for line in lines]) if as_json else said * len(lines)


def _write(held: list[str]) -> None:
    sys.stdout.buffer.write("".join(held).encode(errors="replace"))
    held.clear()


@lru_cache(maxsize=1 << 16)
def _as_text(n: int | None, conflicts: tuple[Conflict, ...], pairs: int, base: int) -> str:
    from nqueens.judge import Verdict

    return Verdict(n, conflicts, pairs).message(base) + "\n"


@lru_cache(maxsize=1 << 16)
def _as_json(n: int | None, conflicts: tuple[Conflict, ...], pairs: int, _base: int) -> str:
    """The JSON object without its opening, which has the line."""
    import json

    first = conflicts[0] if conflicts else None
    conflict = first and {"kind": first.kind, "squares": first.squares, "message": first.message()}
    fields = {"valid": not conflicts, "n": n, "attacking_pairs": pairs, "conflict": conflict}
    return json.dumps(fields).removeprefix("{") + "\n"
