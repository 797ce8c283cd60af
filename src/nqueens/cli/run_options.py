"""What `count`, `merge` and `verify` share: two options, the cluster connection and their ways to print."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from nqueens.board import Board

if TYPE_CHECKING:
    from distributed import Client

unique_option = click.option(
    "--unique", is_flag=True, help="Count rotations and reflections of a solution once (open boards only)."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Compute on the workers of this Dask scheduler."
)


@contextmanager
def cluster_client(address: str | None) -> Iterator[Client | None]:
    """A client of the scheduler, if one is named.

    After an error or Ctrl-C it is not closed, which could wait on a dead scheduler: the process ends
    instead, and the scheduler drops the tasks of a client that is gone.
    """
    if address is None:
        yield None
        return
    from nqueens.runs.cluster import connect, worker_threads

    client = connect(address)
    if not worker_threads(client):
        notify(f"The scheduler at {address} has no workers yet; waiting for some to join.")
    yield client
    client.close()  # type: ignore[no-untyped-call]


def notify(message: str) -> None:
    """Tell the user something that is not a result. A log that cannot be written does not end a count."""
    with suppress(OSError):
        print(message, file=sys.stderr, flush=True)


def print_count(board: Board, total: int, unique: bool, as_json: bool) -> None:
    if as_json:
        print_json({"board": board.as_dict(), "unique": unique, "count": total})
    else:
        click.echo(total)


def print_json(fields: dict[str, object]) -> None:
    import json

    click.echo(json.dumps(fields))
