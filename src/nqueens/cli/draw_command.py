"""`nqueens draw`: answers and boards, in the terminal or as SVG."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from nqueens.cli.board_input import board_option, require_free_stdin
from nqueens.cli.teaching import write_document
from nqueens.errors import FormatError, LimitError

if TYPE_CHECKING:
    from nqueens.board import Board
    from nqueens.views.scene import Scene

MAX_IN_ONE_SVG = 1000


@click.command("draw")
@click.argument("file", required=False)
@board_option
@click.option("--numbered", is_flag=True, help="Each line ends with a running number, as the article's do.")
@click.option("--svg", metavar="FILE", help="Write an SVG picture instead.")
def command(file: str | None, board: Board | None, base: int | None, numbered: bool, svg: str | None) -> None:
    """Draw answers, right or wrong, or a board.

    The answers come from FILE or standard input, and their conflicts are marked. --board is drawn under them,
    or alone if there are none. ♛ is a queen, ♕ a fixed queen, # a blocked square, and ! marks a fault.
    """
    from nqueens.views.svg import svg_picture
    from nqueens.views.terminal import terminal_picture

    shown_base = 1 if base is None else base
    scenes = _scenes(file, board, base, numbered, shown_base)
    if svg is None:
        for index, scene in enumerate(scenes):
            _print("\n" * (index > 0) + terminal_picture(scene, shown_base))
    elif len(sheet := list(islice(scenes, MAX_IN_ONE_SVG + 1))) <= MAX_IN_ONE_SVG:
        write_document(svg, svg_picture(sheet, shown_base))
    else:
        raise LimitError(f"One SVG picture holds at most {MAX_IN_ONE_SVG:,} answers.")


def _scenes(
    file: str | None, board: Board | None, base: int | None, numbered: bool, shown_base: int
) -> Iterator[Scene]:
    from nqueens.api.drawing import scenes_of
    from nqueens.formats.answers import read_answers
    from nqueens.formats.source import located, name_of
    from nqueens.views.scene import Scene

    path, is_empty = file or "-", True
    if file or not board or _answers_may_be_piped():
        require_free_stdin(path)
        for scene in scenes_of(read_answers(path, base, numbered), name_of(path), board, shown_base):
            is_empty = False
            yield scene
    if is_empty:
        if file or not board:
            raise FormatError(located(name_of(path), None, "there is no answer to draw"))
        yield Scene(board)


def _answers_may_be_piped() -> bool:
    is_taken = click.get_current_context().params["board"] == "-"
    return not (is_taken or sys.stdin is None or sys.stdin.isatty())


def _print(picture: str) -> None:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        picture = "\n".join(line.rstrip() for line in click.unstyle(picture).split("\n"))
    click.echo(picture.encode(errors="replace"))
