"""`nqueens list`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from nqueens.cli.board_input import board_argument
from nqueens.cli.options import format_option, threads_option

if TYPE_CHECKING:
    from nqueens.api.listing import Method
    from nqueens.board import Board

WRITE_CELLS = 1 << 17  # the text of this many stays in cache


@click.command("list")
@board_argument
@click.option("--numbered", is_flag=True, help="End each line with its running number, as the article does.")
@click.option("--limit", type=click.IntRange(min=0), metavar="K", help="Stop after K solutions.")
@click.option("--skip", type=click.IntRange(min=0), default=0, metavar="K", help="Leave out the first K.")
@click.option("--unique", is_flag=True, help="Only the least of each class of rotations and reflections.")
@format_option
@click.option(
    "--method",
    type=click.Choice(["auto", "nested", "iterative"]),
    default="auto",
    show_default=True,
    help="The fast way, or one of the article's two algorithms.",
)
@threads_option
def command(
    board: Board,
    base: int,
    numbered: bool,
    limit: int | None,
    skip: int,
    unique: bool,
    form: str,
    method: Method,
    threads: int | None,
) -> None:
    """List the solutions of BOARD in lexicographic order."""
    from nqueens.api.listing import solution_blocks
    from nqueens.formats.writing import PICTURES, format_solutions, require_writable

    require_writable(board.n, form, numbered)
    step = max(1, WRITE_CELLS // board.n ** (2 if form in PICTURES else 1))
    number = skip + 1
    for block in solution_blocks(
        board, limit=limit, skip=skip, unique=unique, method=method, threads=threads
    ):
        for start in range(0, len(block), step):
            part = block[start : start + step]
            sys.stdout.buffer.write(format_solutions(part, form, base, number if numbered else None))
            number += len(part)
        sys.stdout.buffer.flush()
