"""`nqueens count`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from nqueens.board import Board
from nqueens.cli.board_input import board_argument
from nqueens.cli.options import json_option, threads_option
from nqueens.cli.run_options import (
    cluster_client,
    notify,
    print_count,
    print_json,
    scheduler_option,
    unique_option,
)
from nqueens.errors import InputError
from nqueens.runs.units import Shard

if TYPE_CHECKING:
    from distributed import Client


@click.command("count")
@board_argument
@unique_option
@threads_option
@json_option
@click.option("--checkpoint", metavar="FILE", help="Save the work in FILE, and resume from it.")
@click.option("--shard", "part", metavar="I/K", help="Do only part I of K, from 1, for `merge` to add up.")
@scheduler_option
def command(
    board: Board,
    base: int,
    unique: bool,
    threads: int | None,
    as_json: bool,
    checkpoint: str | None,
    part: str | None,
    scheduler: str | None,
) -> None:
    """Count the solutions of BOARD.

    A count that runs for a minute without --checkpoint keeps one in your state folder until it is done.
    """
    from nqueens.api.counting import count, guarded_count
    from nqueens.runs.signals import ending_gently

    if part is not None:
        shard = Shard.parse(part)
        if checkpoint is None:
            raise InputError("--shard needs --checkpoint, the file that keeps its part of the count.")
        if unique:
            raise InputError("A shard prints no count, so give --unique to `merge` instead.")
        with ending_gently(), cluster_client(scheduler) as client:
            _count_shard(board, shard, checkpoint, threads, client, as_json)
        return
    with ending_gently(), cluster_client(scheduler) as client:
        if checkpoint is None:
            with guarded_count(
                board, notify, unique=unique, threads=threads, progress=True, client=client
            ) as total:
                print_count(board, total, unique, as_json)
        else:
            total = count(
                board, unique=unique, threads=threads, progress=True, checkpoint=checkpoint, client=client
            )
            print_count(board, total, unique, as_json)


def _count_shard(
    board: Board, shard: Shard, path: str, threads: int | None, client: Client | None, as_json: bool
) -> None:
    from nqueens.api.counting import count_shard

    count_shard(
        board, shard.part, shard.parts, checkpoint=path, threads=threads, progress=True, client=client
    )
    notify(f"Shard {shard} is done and saved in {path}; `nqueens merge` adds the shards up.")
    if as_json:
        print_json({"board": board.as_dict(), "shard": shard.part, "shards": shard.parts, "checkpoint": path})
