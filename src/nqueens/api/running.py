"""What counting and auditing share: where the units are computed, and who is told of the progress."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING, TypeAlias

from nqueens.engines.cores import thread_count
from nqueens.errors import InputError
from nqueens.runs.progress import Meter, Progress
from nqueens.runs.threads import Stream, on_threads
from nqueens.runs.units import Result

if TYPE_CHECKING:
    from distributed import Client

    from nqueens.engines.plans import Plan

Watcher: TypeAlias = Callable[[Progress], object] | bool | None  # True asks for a bar on the terminal


class Runner:
    """Computes units on threads or on a cluster. Making one checks the options, before a file is touched."""

    def __init__(self, threads: int | None, client: Client | None, progress: Watcher) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise InputError("The progress argument must be a function, or True for a bar.")
        if client is not None:
            from nqueens.runs.cluster import check_client

            if threads is not None:
                raise InputError("A cluster's workers have their own threads, so give no number of threads.")
            check_client(client)
        self.threads, self.client, self.progress = thread_count(threads), client, progress

    def run(
        self,
        plan: Plan,
        units: Iterator[int],
        record: Callable[[list[Result]], None],
        *,
        done: int,
        total: int,
        audit: bool = False,
    ) -> None:
        """Compute the `total - done` units. `record` gets the new results, if any, several times a second."""
        meter = Meter(done, total)
        with watching(self.progress) as watch:
            watch(meter.advance(0))
            if done < total:
                with closing(self._results(plan, units, total - done, audit)) as stream:
                    for results in stream:
                        record(results)
                        watch(meter.advance(len(results)))

    def report_done(self) -> None:
        """Tell the watcher of a job that was done in one step."""
        if callable(self.progress):
            self.progress(Progress(done=1, total=1, seconds=0.0, seconds_left=0.0))

    def _results(self, plan: Plan, units: Iterator[int], size: int, audit: bool) -> Stream:
        if self.client is None:
            return on_threads(plan, units, min(self.threads, size), audit)
        from nqueens.runs.cluster import on_cluster

        return on_cluster(self.client, plan, units, size, audit)


def watching(progress: Watcher) -> AbstractContextManager[Callable[[Progress], object]]:
    """The function to tell of the progress, for as long as the job runs."""
    if progress is True:
        from nqueens.views.progress_bar import ProgressBar

        return closing(ProgressBar())
    return nullcontext(progress or (lambda _: None))
