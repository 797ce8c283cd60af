"""How far a run is, and how long it has left.

Plans shuffle their units, so those done are a fair sample of those to come, and the time left is the units
left over the recent rate. Units resumed from a checkpoint are no part of that rate. "Recent" is the later
half of the run, up to ten minutes, so the estimate forgets compilation and follows workers that come and go.
"""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

FEWEST_UNITS = 4  # no estimate is made from fewer
WINDOW_UNITS = 50  # the window does not shrink below this many units, as their costs vary
WINDOW_SECONDS = 600


class Progress(NamedTuple):
    """Units done (resumed ones too) of the total, the seconds since the start, and an estimate or None."""

    done: int
    total: int
    seconds: float
    seconds_left: float | None


class Meter:
    def __init__(self, done: int, total: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._done, self._total, self._clock, self._start = done, total, clock, clock()
        self._marks = deque([(0.0, done)])  # seconds and units done; the first mark opens the window

    def advance(self, units: int) -> Progress:
        self._done += units
        now, marks = self._clock() - self._start, self._marks
        if units:
            marks.append((now, self._done))
        opening = max(now / 2, now - WINDOW_SECONDS)
        while len(marks) > 1 and marks[1][0] <= opening and self._done - marks[1][1] >= WINDOW_UNITS:
            marks.popleft()
        return Progress(self._done, self._total, now, self._seconds_left(now))

    def _seconds_left(self, now: float) -> float | None:
        since, done_then = self._marks[0]
        left, recent = self._total - self._done, self._done - done_then
        if not left:
            return 0.0
        return left * (now - since) / recent if recent >= FEWEST_UNITS else None
