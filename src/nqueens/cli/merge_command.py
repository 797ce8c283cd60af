"""`nqueens merge`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

import click

from nqueens.cli import status
from nqueens.cli.options import json_option
from nqueens.cli.run_options import print_count, print_json, unique_option

if TYPE_CHECKING:
    from nqueens.runs.merging import Merged


@click.command("merge")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@unique_option
@json_option
def command(files: tuple[str, ...], unique: bool, as_json: bool) -> None:
    """Add up checkpoints, or say which parts are missing.

    The status is 3 if units are missing, and 1 if files disagree on a unit.
    """
    from nqueens.api.auditing import merge

    merged = merge(files, unique=unique)
    if merged.count is not None:
        print_count(merged.board, merged.count, unique, as_json)
        return
    if as_json:
        print_json(_fields(merged, unique))
    else:
        click.echo("\n".join(_sentences(merged)).encode(errors="replace"))
    raise SystemExit(status.NO if merged.conflict_count else status.UNFINISHED)


def _fields(merged: Merged, unique: bool) -> dict[str, object]:
    return {
        "board": merged.board.as_dict(),
        "unique": unique,
        "count": None,
        "units": merged.units,
        "missing": merged.missing,
        "missing_ranges": [[gap[0], gap[-1]] for gap in merged.missing_ranges],
        "unfinished_shards": merged.unfinished_shards,
        "conflict_count": merged.conflict_count,
        "conflicts": [conflict._asdict() for conflict in merged.conflicts],
    }


def _sentences(merged: Merged) -> Iterator[str]:
    from nqueens.api.auditing import describe_conflict

    yield from map(describe_conflict, merged.conflicts)
    if merged.conflict_count:
        yield f"No total: the files disagree on {merged.conflict_count:,} of {merged.units:,} units."
    if merged.missing:
        more = ",..." if sum(map(len, merged.missing_ranges)) < merged.missing else ""
        yield f"No total: {merged.missing:,} of {merged.units:,} units are missing."
        yield f"Missing units: {_spans(merged.missing_ranges)}{more}"
    for parts, shards in groupby(merged.unfinished_shards, key=lambda shard: shard.parts):
        yield f"Unfinished shards, of {parts}: {_spans(_runs(shard.part + 1 for shard in shards))}"


def _runs(numbers: Iterable[int]) -> list[range]:
    """Rising numbers, gathered into ranges."""
    runs: list[range] = []
    for number in numbers:
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    return runs


def _spans(ranges: list[range]) -> str:
    """Written as Slurm's --array takes them: 1,4-7."""
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else f"{span[0]}" for span in ranges)
