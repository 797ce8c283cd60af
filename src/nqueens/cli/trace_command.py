"""`nqueens trace`: the search step by step, as text, JSON Lines or the player."""

from collections.abc import Iterator
from itertools import islice

import click

from nqueens.board import Board
from nqueens.cli.board_input import board_argument
from nqueens.cli.teaching import first_option, write_document

LINES_PER_WRITE = 256


@click.command("trace")
@board_argument
@click.option(
    "--method",
    type=click.Choice(["nested", "iterative"]),
    default="iterative",
    show_default=True,
    help="Which of the article's algorithms to watch.",
)
@first_option
@click.option(
    "--format", "form", type=click.Choice(["text", "jsonl"]), help="How to write a step.  [default: text]"
)
@click.option("--html", metavar="FILE", help="Write the player instead: one page that works offline.")
@click.option(
    "--lang", type=click.Choice(["en", "zh"]), default="en", show_default=True, help="English or Chinese."
)
def command(
    board: Board, base: int, method: str, first: bool, form: str | None, html: str | None, lang: str
) -> None:
    """Show the search step by step.

    Every square that is tried is either placed or rejected, and a rejection names the queen that attacks it.
    """
    from nqueens.api.tracing import trace
    from nqueens.views.narration import json_lines, text_lines

    events = trace(board, method=method, first=first)
    if html is None:
        _print(json_lines(events) if form == "jsonl" else text_lines(events, lang, base))
    elif form is None:
        write_document(html, events.html(lang, base))
    else:
        raise click.UsageError("Give --html or --format, not both.")


def _print(lines: Iterator[str]) -> None:
    while batch := list(islice(lines, LINES_PER_WRITE)):
        click.echo("\n".join(batch).encode())
