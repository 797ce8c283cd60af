"""Computing units on Dask distributed.

A task costs the scheduler about a millisecond, so short units travel in batches, sized from the times
measured so far. Only a few batches for each worker thread are in flight, whatever the size of the plan.
Dask may run a task twice, but each future is read once, so each unit is recorded once. All talk with the
scheduler happens on a thread of its own: a stalled network never holds up a save or Ctrl-C.
"""

from __future__ import annotations

import json
import operator
import pkgutil
import queue
import time
import uuid
from array import array
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from nqueens.engines import plans
from nqueens.errors import InputError
from nqueens.runs.threads import TICK_SECONDS, Stream, collect
from nqueens.runs.units import Result

try:
    from dask.task_spec import Task
    from distributed import Client, Future, KilledWorker
    from distributed.client import ClosedClientError
except ImportError:
    raise InputError(
        'Counting on a cluster needs Dask: run `pip install ".[cluster]"` in a clone of nqueens-kit.'
    ) from None

if TYPE_CHECKING:
    from nqueens.engines.native.kernel import Flag

CONNECT_SECONDS = 10.0
CENSUS_SECONDS = 1.0  # how often the workers' threads are counted
TASKS_PER_THREAD = 2  # in flight, so that a thread has its next task at hand
TASK_SECONDS = 0.5  # longer in a large cluster, to keep to TASK_RATE
TASK_RATE = 100  # tasks a second
LARGEST_BATCH = 10_000
MOST_ATTEMPTS = 5  # at one batch, in each of which Dask itself has outlived several workers


def connect(address: str) -> Client:
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("The scheduler's address is empty.")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{address} cannot be used as a scheduler's address: {_brief(error)}") from None


def check_client(client: object) -> None:
    if not isinstance(client, Client) or client.asynchronous or client.status != "running":
        raise InputError("The client must be a running Dask `Client`, and not an asynchronous one.")


def worker_threads(client: Client) -> int:
    return sum(client.nthreads().values())  # type: ignore[no-untyped-call]


def on_cluster(client: Client, plan: plans.Plan, units: Iterator[int], size: int, audit: bool) -> Stream:
    """The results of the `size` units, as `on_threads` gives them."""
    feeder = _Feeder(client, plan, units, size, audit)
    try:
        yield from collect(feeder.results, threads=1)
    finally:
        feeder.release()  # here too, in case its own thread is waiting on the network


def batch_size(threads: int, unsent: int, measured: int, seconds: float) -> int:
    """How many units to send next, when `measured` of them have taken `seconds` in all.

    A batch is no larger than the evidence for its cost, and batches shrink at the end so all finish together.
    """
    affordable = max(TASK_SECONDS, threads / TASK_RATE) * measured / max(seconds, 1e-9)
    fair_share = unsent // (2 * TASKS_PER_THREAD * threads)
    return max(1, int(min(affordable, measured, fair_share, LARGEST_BATCH)))


class _Batch(NamedTuple):
    units: array[int]  # Dask would search a list for futures
    attempt: int


class _Feeder:
    """Keeps a cluster supplied with one plan's units."""

    def __init__(self, client: Any, plan: plans.Plan, units: Iterator[int], size: int, audit: bool) -> None:
        job = {"plan_version": plans.PLAN_VERSION, "board": plan.board.as_dict(), "cut": plan.cut}
        self._job = json.dumps(job | {"units": plan.units, "audit": audit})
        self._client, self._units, self._unsent = client, units, size
        self._address = client.scheduler.address
        self._flying: dict[Future[Any], _Batch] = {}
        self._landed: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._threads, self._census_due = 1, 0.0
        self._measured, self._seconds = 0, 0.0

    def results(self, stop: Flag) -> Iterator[Result]:
        try:
            while (self._unsent or self._flying) and not stop[0]:
                self._fill()
                yield from self._gather()
        except (OSError, ClosedClientError) as error:
            raise self._lost() from error
        finally:
            self.release()

    def release(self) -> None:
        """Give up the tasks in flight, which makes their workers stop them."""
        for future in list(self._flying):
            future.release()  # type: ignore[no-untyped-call]

    def _fill(self) -> None:
        if self._client.status != "running":
            raise self._lost()
        if time.monotonic() >= self._census_due:
            self._threads = max(1, worker_threads(self._client))
            self._census_due = time.monotonic() + CENSUS_SECONDS
        while self._unsent and len(self._flying) < TASKS_PER_THREAD * self._threads:
            size = batch_size(self._threads, self._unsent, self._measured, self._seconds)
            self._submit(_Batch(array("q", islice(self._units, size)), attempt=1))
            self._unsent -= size

    def _submit(self, batch: _Batch) -> None:
        # The function goes by name and is imported inside the task. So the scheduler need not have this
        # package, and a worker that lacks it reports so instead of dying on a message that it cannot read.
        function = Task(None, pkgutil.resolve_name, "nqueens.runs.worker:count_batch")
        key = f"nqueens-{uuid.uuid4().hex}"
        future = self._client.submit(operator.call, function, self._job, batch.units, key=key, pure=False)
        self._flying[future] = batch
        future.add_done_callback(self._landed.put)

    def _gather(self) -> Iterator[Result]:
        try:
            futures = [self._landed.get(timeout=TICK_SECONDS)]
        except queue.Empty:
            return
        futures += [self._landed.get() for _ in range(self._landed.qsize())]
        if any(future.status == "cancelled" for future in futures):
            raise self._lost()
        answers = self._client.gather(dict(enumerate(futures)), errors="skip")  # None for one that failed
        for index, future in enumerate(futures):
            if answers[index] is None:
                self._raise_unless_killed(future)
            results = list(map(Result._make, answers[index] or ()))
            self._measured += len(results)
            self._seconds += sum(result.microseconds for result in results) / 1e6
            yield from results
            self._finish(future, len(results))

    def _finish(self, future: Future[Any], answered: int) -> None:
        """Forget the task, and send again whatever part of its batch it did not answer."""
        units, attempt = self._flying.pop(future)
        future.release()  # type: ignore[no-untyped-call]
        if answered < len(units):
            if attempt == MOST_ATTEMPTS:
                raise InputError(
                    f"Workers keep dying on the batch from unit {units[answered]}; see their logs."
                )
            self._submit(_Batch(units[answered:], attempt + 1))

    def _raise_unless_killed(self, future: Future[Any]) -> None:
        if future.status != "error":
            raise self._lost()
        error = future.exception()  # type: ignore[no-untyped-call]
        if isinstance(error, InputError):
            raise error
        if not isinstance(error, KilledWorker):
            raise InputError(f"A worker failed with {type(error).__name__}: {_brief(error)}") from error

    def _lost(self) -> InputError:
        return InputError(f"The scheduler at {self._address} was lost, or it cancelled the count.")


def _brief(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".") + "."
