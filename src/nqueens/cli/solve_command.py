"""`nqueens solve`: one solution, or the proof that there is none."""

import os
import sys
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from nqueens.board import Board
from nqueens.cli import status
from nqueens.cli.board_input import board_argument
from nqueens.cli.options import format_option, seed_option

Text = bytes | memoryview


def _printed_in_time(solve: Callable[..., Text | None]) -> Callable[..., None]:
    """Print what `solve` returns, if it comes in time. The clock also covers the reading of the board."""

    @wraps(solve)
    def run(timeout: float | None, **options: Any) -> None:
        from nqueens.engines.deadline import seconds_of

        voice = threading.Lock()  # whoever takes it gives the answer

        def give_up() -> None:
            if voice.acquire(blocking=False):
                click.echo(f"nqueens: No answer within {timeout:g} s.", err=True)
                os._exit(status.UNFINISHED)

        clock = threading.Timer(min(seconds_of(timeout), threading.TIMEOUT_MAX), give_up)
        clock.daemon = True
        clock.start()
        try:
            text = solve(**options)
        finally:
            voice.acquire()
            clock.cancel()
        if text is None:
            click.echo("nqueens: The board has no solution.", err=True)
            raise SystemExit(status.NO)
        sys.stdout.buffer.write(text)

    return run


@click.command("solve")
@_printed_in_time
@board_argument
@seed_option
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long, with status 3.")
@format_option
def command(board: Board, base: int, seed: int | None, form: str) -> Text | None:
    """Find one solution, or prove that there is none.

    BOARD is a size of up to 50,000,000, a file, or - for standard input. With --seed the solution is a random
    one. The status is 1 if there is no solution.
    """
    from nqueens.api.checking import BULK
    from nqueens.api.solving import find_solution, require_solvable_size
    from nqueens.engines.deadline import seconds_of, within
    from nqueens.formats.writing import format_solutions, require_writable

    require_solvable_size(board.n)
    require_writable(board.n, form)
    found = within(seconds_of(None), lambda stop: find_solution(board, seed, stop))
    if found is None:
        return None
    if isinstance(found, tuple):
        return format_solutions([found], form, base)
    return format_solutions(found[None] if board.n >= BULK else [found.tolist()], form, base)
