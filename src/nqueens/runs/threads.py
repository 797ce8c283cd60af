"""Computing units on threads.

Counters release the GIL, so plain threads use every core. Each takes the next unit when it is free. The
calling thread only collects results, and so it is always ready to save them, draw progress or take Ctrl-C.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from nqueens import __version__
from nqueens.runs.units import Result

if TYPE_CHECKING:
    from nqueens.engines.native.kernel import Flag
    from nqueens.engines.plans import Plan

TICK_SECONDS = 0.1

Stream: TypeAlias = Generator[list[Result], None, None]  # each tick's new results; closing it stops the work


def on_threads(plan: Plan, units: Iterator[int], threads: int, audit: bool = False) -> Stream:
    taking = threading.Lock()

    def take() -> int | None:
        with taking:
            return next(units, None)

    return collect(lambda stop: compute(plan.counter(audit=audit), iter(take, None), stop), threads)


def compute(counter: Callable[[int, Flag], int], units: Iterable[int], stop: Flag) -> Iterator[Result]:
    """The result of each unit, until `stop` is set. Every result in the project is made here."""
    for unit in units:
        start = time.perf_counter_ns()
        total = counter(unit, stop)
        if stop[0]:  # the counter may have been cut short, and then its sum is garbage
            return
        yield Result(unit, total, (time.perf_counter_ns() - start) // 1000, __version__)


def collect(source: Callable[[Flag], Iterable[Result]], threads: int) -> Stream:
    """Run `source(stop)` on that many threads, and pass on what they yield or raise."""
    from nqueens.engines.native.kernel import new_flag

    stop = new_flag()
    results: deque[Result] = deque()
    errors: list[BaseException] = []
    ended = threading.Semaphore(0)

    def work() -> None:
        try:
            for result in source(stop):
                results.append(result)
        except BaseException as error:
            errors.append(error)
        finally:
            ended.release()

    try:
        for _ in range(threads):
            threading.Thread(target=work, daemon=True).start()
        running = threads
        while running:
            running -= ended.acquire(timeout=TICK_SECONDS)
            yield [results.popleft() for _ in range(len(results))]
            if errors:
                raise errors[0]
    finally:
        stop[0] = 1
