"""`nqueens puzzle`: boards to complete."""

from typing import Literal

import click

from nqueens.cli.board_input import SIZE, no_negative_size
from nqueens.cli.options import seed_option


@click.command("puzzle")
@no_negative_size
@click.argument("n", type=SIZE)
@click.option(
    "--kind",
    type=click.Choice(["unique", "solvable", "impossible"]),
    default="unique",
    show_default=True,
    help="Exactly one completion, at least one, or none.",
)
@seed_option
@click.option("--count", type=click.IntRange(min=0), default=1, metavar="K", help="How many.  [default: 1]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["grid", "jsonl"]),
    default="grid",
    show_default=True,
    help="How to write a puzzle; jsonl adds the answer.",
)
def command(
    n: int, kind: Literal["unique", "solvable", "impossible"], seed: int | None, count: int, form: str
) -> None:
    """Make boards of given queens to complete.

    The number of completions is proved, and no board comes twice.
    """
    from nqueens.api.puzzling import puzzles
    from nqueens.formats.writing import format_board

    for board, answer in puzzles(n, kind=kind, seed=seed, count=count):
        click.echo(format_board(board, form, answer).encode(), nl=False)
