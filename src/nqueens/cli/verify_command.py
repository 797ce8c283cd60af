"""`nqueens verify`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from nqueens.cli import status
from nqueens.cli.options import json_option, seed_option, threads_option
from nqueens.cli.run_options import cluster_client, print_json, scheduler_option

if TYPE_CHECKING:
    from nqueens.api.auditing import Audit


@click.command("verify")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--fraction",
    type=float,
    metavar="F",
    help="The share of the saved units to recompute, up to 1.  [default: ten seconds' worth of counting]",
)
@seed_option
@threads_option
@scheduler_option
@json_option
def command(
    files: tuple[str, ...],
    fraction: float | None,
    seed: int | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Recompute a sample of a checkpoint another way.

    Several files are taken as the shards of one count. The status is 1 if anything is wrong.
    """
    from nqueens.api.auditing import verify
    from nqueens.runs.signals import ending_gently

    with ending_gently(), cluster_client(scheduler) as client:
        audit = verify(
            files, fraction=fraction, seed=seed or 0, threads=threads, progress=True, client=client
        )
    if as_json:
        print_json({"ok": bool(audit), **vars(audit)})
    else:
        click.echo("\n".join(_sentences(audit)).encode(errors="replace"))
    if not audit:
        raise SystemExit(status.NO)


def _sentences(audit: Audit) -> Iterator[str]:
    from nqueens.views.progress_bar import percent

    yield from audit.faults
    if not audit.checked:
        return
    outcome = f"{audit.wrong:,} wrong" if audit.wrong else "all agree"
    share = percent(audit.checked, audit.saved)
    yield f"Recomputed {audit.checked:,} of {audit.saved:,} saved units ({share}): {outcome}."
    if audit.saved < audit.units:
        yield f"The count is not finished: {audit.saved:,} of its {audit.units:,} units are saved."
    elif audit.published is not None and audit.count == audit.published:
        yield f"The total, {audit.count}, is the published value."
