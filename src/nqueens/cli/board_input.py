"""The BOARD argument and the options that go with it, for every command that takes a board."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import click

from nqueens.errors import BoardError, InputError

if TYPE_CHECKING:
    from nqueens.board import Board, Square

Command: TypeAlias = Callable[..., Any]

if TYPE_CHECKING:
    _Type = click.ParamType[Any]
else:
    _Type = click.ParamType  # generic only in later versions of Click

BOARD_HELP = "A size, a file, or - for standard input."
_READ_STDIN = "nqueens.board_from_stdin"


class _Size(_Type):
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        from nqueens.formats.sizes import parse_size

        if (n := parse_size(str(value))) is None:
            raise InputError(f"The size must be a whole number, not {value!r}.")
        return n


class _Square(_Type):
    name = "row,col"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Square:
        if not (square := re.fullmatch(r"[(\[ ]*(-?\d{1,18}) *[,，] *(-?\d{1,18})[)\] ]*", value)):
            self.fail(f"{value!r} is not a row and a column, such as 1,3.", param, ctx)
        return int(square[1]), int(square[2])


class _Diagonals(_Type):
    name = "d|all"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> int | Literal["all"]:
        if not re.fullmatch(r"all|\d{1,18}", value):
            self.fail(f"{value!r} is neither a number of diagonals nor 'all'.", param, ctx)
        return "all" if value == "all" else int(value)


SIZE = _Size()


def _refuse_negative(ctx: click.Context, param: click.Parameter, value: str | None) -> None:
    if value is not None:
        raise InputError("The size must be at least 1, not a negative number.")


# To Click, -3 is an option. So -0 to -9 are made one, which takes the rest of the number as its value.
no_negative_size = click.option(
    "negative",
    *(f"-{digit}" for digit in range(10)),
    is_flag=False,
    flag_value="negative",
    hidden=True,
    is_eager=True,
    expose_value=False,
    callback=_refuse_negative,
)


def _base_option(default: int | None, text: str) -> Callable[[Command], Command]:
    return click.option("--base", type=click.Choice([0, 1]), metavar="0|1", default=default, help=text)


base_option = _base_option(1, "What the first row and column are called.  [default: 1]")

_MARK_OPTIONS = (
    click.option("--queen", "queens", type=_Square(), multiple=True, help="Fix a queen here; repeatable."),
    click.option("--block", "blocked", type=_Square(), multiple=True, help="Block this square; repeatable."),
    click.option(
        "--diagonals",
        type=_Diagonals(),
        metavar="D|all",
        help="Exclude the first D diagonals of a CSPLib diags file.",
    ),
)


def board_argument(command: Command) -> Command:
    """Add BOARD and its options, and pass the command `board: Board` and `base: int`."""
    return _with_board(command, no_negative_size, click.argument("board"), *_MARK_OPTIONS, base_option)


def board_option(command: Command) -> Command:
    """Add --board and its options, and pass `board` and `base`, each None when it is not given."""
    board = click.option("--board", metavar="BOARD", help=BOARD_HELP)
    base = _base_option(
        None, "What the first row and column are called.  [default: 1, but 0 in an answer that holds a 0]"
    )
    return _with_board(command, board, *_MARK_OPTIONS, base)


def is_board_from_stdin() -> bool:
    return _READ_STDIN in click.get_current_context().meta


def require_free_stdin(path: str) -> None:
    """Refuse to read answers from standard input when the board came from there."""
    if path == "-" and is_board_from_stdin():
        raise InputError("The board and the answers cannot both come from standard input.")


def _with_board(command: Command, *parameters: Callable[[Command], Command]) -> Command:
    @wraps(command)
    def run(
        *args: Any,
        board: str | None,
        queens: tuple[Square, ...],
        blocked: tuple[Square, ...],
        diagonals: int | Literal["all"] | None,
        base: int | None,
        **others: Any,
    ) -> Any:
        if board is None:
            if queens or blocked or diagonals is not None:
                raise InputError("--queen, --block and --diagonals need --board.")
            return command(*args, board=None, base=base, **others)
        first = 1 if base is None else base
        return command(
            *args, board=_marked(_read(board, diagonals, first), queens, blocked, first), base=base, **others
        )

    decorated: Command = run
    for parameter in reversed(parameters):
        decorated = parameter(decorated)
    return decorated


def _read(text: str, diagonals: int | Literal["all"] | None, base: int) -> Board:
    from nqueens.board import Board
    from nqueens.formats.sizes import parse_size

    if text == "-":
        click.get_current_context().meta[_READ_STDIN] = True
    elif text.isdecimal() or not os.path.exists(text):
        if (n := parse_size(text)) is None:
            raise InputError(f"The board {text!r} is neither a size, such as 8, nor a file that exists.")
        if diagonals is not None:
            raise InputError("--diagonals is only for a CSPLib file with diags, not for a size.")
        return Board(n)
    from nqueens.formats.boards import read_board

    try:
        return read_board(text, diagonals)
    except BoardError as error:  # the file may count otherwise than the command line
        counting = f" (counting from {base})." if error.squares else "."
        raise InputError(error.message(base).removesuffix(".") + counting) from None


def _marked(board: Board, queens: tuple[Square, ...], blocked: tuple[Square, ...], base: int) -> Board:
    """The board with the squares of --queen and --block added."""
    from dataclasses import replace

    if not queens and not blocked:
        return board
    try:
        return replace(
            board,
            queens=(*board.queens, *((row - base, column - base) for row, column in queens)),
            blocked=(*board.blocked, *((row - base, column - base) for row, column in blocked)),
        )
    except BoardError as error:
        raise InputError(error.message(base)) from None
