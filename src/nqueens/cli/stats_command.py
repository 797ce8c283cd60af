"""`nqueens stats`: what pruning saves."""

import click

from nqueens.board import Board
from nqueens.cli.board_input import board_argument
from nqueens.cli.options import json_option, threads_option
from nqueens.cli.teaching import first_option


@click.command("stats")
@board_argument
@first_option
@json_option
@threads_option
def command(board: Board, base: int, first: bool, as_json: bool, threads: int | None) -> None:
    """Show what pruning saves.

    Sets the states that blind enumeration would visit against the squares that backtracking tries.
    """
    import json

    from nqueens.api.measuring import stats
    from nqueens.views.stats_table import stats_table

    figures = stats(board, first=first, threads=threads, progress=True)
    click.echo(json.dumps(figures.as_dict()) if as_json else stats_table(figures).encode())
