"""Options that several subcommands take, each defined once. The BOARD argument is in `board_input.py`."""

import click

threads_option = click.option(
    "--threads",
    type=click.IntRange(min=1),
    metavar="K",
    help="Threads to use.  [default: the cores this process may use]",
)
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["line", "grid", "jsonl", "leetcode"]),
    default="line",
    show_default=True,
    help="How to write a solution.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, which counts from 0.")
seed_option = click.option("--seed", type=int, metavar="S", help="The same seed gives the same result.")
