"""Counting solutions: cut the work into units, run them here or on a cluster, and add up their sums."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import TYPE_CHECKING

from nqueens.api.running import Runner, Watcher
from nqueens.board import Board, BoardLike, as_board
from nqueens.engines import plans
from nqueens.engines.small import count_plainly
from nqueens.runs.ledger import Ledger
from nqueens.runs.units import FilePath, Shard

if TYPE_CHECKING:
    from distributed import Client


def count(
    board: BoardLike,
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: Watcher = None,
    checkpoint: FilePath | None = None,
    client: Client | None = None,
) -> int:
    """How many solutions the board has.

    unique: count solutions that are rotations or reflections of each other once. For open boards only.
    threads: how many to use; by default, as many as this process has cores.
    progress: a function to call with a `Progress` several times a second, or True for a bar on a terminal.
    checkpoint: a file that saves the work as it is done. The same call resumes from it.
    client: a Dask client, whose workers then do the counting.
    """
    board = _countable(board, unique)
    runner = Runner(threads, client, progress)
    if checkpoint is not None:
        total = _run_saved(board, Shard.whole(), checkpoint, runner).total
    elif (plain := _plain_count(board, runner)) is not None:
        total = plain
    else:
        total = _run(Ledger(plans.make_plan(board)), runner).total
    return plans.unique_count(board.n, total) if unique else total


def count_shard(
    board: BoardLike,
    index: int,
    shards: int,
    *,
    checkpoint: FilePath,
    threads: int | None = None,
    progress: Watcher = None,
    client: Client | None = None,
) -> None:
    """Do part `index` (from 0) of a count that is dealt into `shards` parts, and save it for `merge`."""
    _run_saved(as_board(board), Shard.checked(index, shards), checkpoint, Runner(threads, client, progress))


@contextmanager
def guarded_count(
    board: BoardLike,
    notify: Callable[[str], None],
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: Watcher = None,
    client: Client | None = None,
) -> Iterator[int]:
    """The count, under the command's automatic checkpoint, about which `notify` is told.

    The checkpoint is removed only when the `with` block ends well, so the result is delivered first.
    """
    board = _countable(board, unique)
    runner = Runner(threads, client, progress)
    if (plain := _plain_count(board, runner)) is not None:
        yield plans.unique_count(board.n, plain) if unique else plain
        return
    from nqueens.runs.automatic import AutomaticLedger

    ledger = AutomaticLedger(board, notify)
    total = _run(ledger, runner).total
    yield plans.unique_count(board.n, total) if unique else total
    ledger.remove_files()


def _countable(board: BoardLike, unique: bool) -> Board:
    board = as_board(board)
    if unique:
        board.require_open()
    return board


def _plain_count(board: Board, runner: Runner) -> int | None:
    """The count of a board that is too small to be worth a plan."""
    total = count_plainly(board) if runner.client is None else None
    if total is not None:
        runner.report_done()
    return total


def _run_saved(board: Board, shard: Shard, path: FilePath, runner: Runner) -> Ledger:
    from nqueens.runs.checkpoint import Checkpoint
    from nqueens.runs.signals import ending_gently

    with ending_gently():
        return _run(Checkpoint(path, board, shard), runner)


def _run(ledger: Ledger, runner: Runner) -> Ledger:
    """Compute every unit that the ledger lacks, and close it."""
    with closing(ledger):
        units = chain.from_iterable(ledger.missing)
        runner.run(ledger.plan, units, ledger.record, done=ledger.done, total=ledger.size)
    return ledger
