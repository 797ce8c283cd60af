"""How many threads to use, and spreading jobs over them in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from nqueens.errors import LimitError, whole_number

MAX_THREADS = 4096

Job = TypeVar("Job")
Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """The threads that were asked for, or else the cores that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = whole_number(threads, "The number of threads", least=1)
    if threads > MAX_THREADS:
        raise LimitError(f"The number of threads can be at most {MAX_THREADS}, not {threads}.")
    return threads


def in_order(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> Iterator[Result]:
    """Like `map`, on threads, and never more than a few jobs ahead of the reader."""
    jobs = iter(jobs)
    for job in jobs:  # the first result comes at once, and a lone job starts no thread
        yield work(job)
        if threads > 1:
            break
    if (following := next(jobs, None)) is None:
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        pending = deque([pool.submit(work, following)])
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
