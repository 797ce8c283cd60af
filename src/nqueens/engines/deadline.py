"""A time limit that holds whatever the job is doing, even compiling. It loads no NumPy."""

import math
import reprlib
import threading
import time
from collections.abc import Callable
from numbers import Real
from typing import TypeVar

from nqueens.errors import InputError

T = TypeVar("T")


def seconds_of(timeout: object) -> float:
    if timeout is None:
        return math.inf
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or timeout < 0 or timeout != timeout:
        raise InputError(f"The timeout must be a number of seconds, 0 or more, not {reprlib.repr(timeout)}.")
    return float(timeout) if timeout < threading.TIMEOUT_MAX else math.inf


def within(seconds: float, job: Callable[[bytearray], T]) -> T:
    """Wait for `job(stop)` on another thread. On Ctrl-C or TimeoutError, stop[0] tells the job to end."""
    stop, deadline = bytearray(1), time.monotonic() + seconds
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(job(stop))
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        while thread.is_alive():
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(f"No answer within {seconds:g} s.")
            thread.join(min(left, 0.1))  # an endless wait is deaf to Ctrl-C on Windows
    finally:
        stop[0] = 1
    if errors:
        raise errors[0]
    return results[0]
