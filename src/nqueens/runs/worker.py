"""What runs on a Dask worker: one batch of units.

The job arrives as JSON and the results leave as plain tuples, so that a worker with another version of this
package can still read the job and refuse it. Dask cannot stop a task that has started, but the worker does
mark it as cancelled when no client wants it any more. A watcher turns that mark into the stop flag.
"""

import json
import threading
from collections.abc import Callable, Iterable
from typing import Any

from distributed import Worker, get_worker

from nqueens.board import Board
from nqueens.engines import plans
from nqueens.engines.native.kernel import Flag, new_flag
from nqueens.errors import InputError
from nqueens.runs.threads import TICK_SECONDS, compute

_kept = threading.local()  # each of the worker's threads keeps the counter of its last job


def count_batch(job: str, units: Iterable[int]) -> list[tuple[Any, ...]]:
    """The results of the units, in order. If the task is cancelled, only those that were finished."""
    worker, stop, finished = get_worker(), new_flag(), threading.Event()
    counter = _counter(job, worker.address)
    watched = (worker, worker.get_current_task(), stop, finished)
    threading.Thread(target=_watch, args=watched, daemon=True).start()
    try:
        return [tuple(result) for result in compute(counter, units, stop)]
    finally:
        finished.set()


def _counter(job: str, address: str) -> Callable[[int, Flag], int]:
    if getattr(_kept, "job", None) != job:
        fields = json.loads(job)
        if fields["plan_version"] != plans.PLAN_VERSION:
            raise InputError(
                f"The worker at {address} has plan version {plans.PLAN_VERSION}, and this count has "
                f"{fields['plan_version']}; install the same nqueens-kit everywhere."
            )
        plan = plans.restore_plan(Board(**fields["board"]), fields["cut"])
        if plan.units != fields["units"]:
            raise InputError(f"The worker at {address} cuts {plan.units:,} units, not {fields['units']:,}.")
        _kept.counter, _kept.job = plan.counter(audit=fields["audit"]), job
    counter: Callable[[int, Flag], int] = _kept.counter
    return counter


def _watch(worker: Worker, key: Any, stop: Flag, finished: threading.Event) -> None:
    while not finished.wait(TICK_SECONDS):
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            stop[0] = 1
            return
