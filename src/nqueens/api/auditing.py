"""Adding checkpoints up, and checking them by computing their units again another way."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, TypeVar

from nqueens.api.running import Runner, Watcher
from nqueens.engines import plans
from nqueens.errors import CheckpointError, InputError, whole_number
from nqueens.runs.merging import MOST_NAMED, CheckpointSet, Conflict, Merged
from nqueens.runs.published import PUBLISHED_COUNTS
from nqueens.runs.schema import DamagedUnitError
from nqueens.runs.units import FilePath, Result

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

SAMPLE_SECONDS = 10  # the default sample is as many units as took this long to count,
SAMPLE_UNITS = 4  # and at least this many


def merge(paths: FilePath | Iterable[FilePath], *, unique: bool = False) -> Merged:
    """What checkpoints of one count add up to. The result's `count` is None unless they give the answer."""
    files = CheckpointSet(paths)
    if unique:
        files.header.board.require_open()
    merged = files.take_stock()
    if unique and merged.count is not None:
        merged.count = plans.unique_count(merged.board.n, merged.count)
    return merged


@dataclass
class Audit:
    """What `verify` found. It is true when nothing is wrong."""

    units: int  # in the whole count
    saved: int = 0
    checked: int = 0
    wrong: int = 0  # checked units whose sum came out differently
    count: int | None = None  # if every unit is saved
    published: int | None = None  # if there is a count, and a published value to hold it to
    faults: list[str] = field(default_factory=list)  # sentences; of wrong units, only the first few

    def __bool__(self) -> bool:
        return not self.faults


def verify(
    paths: FilePath | Iterable[FilePath],
    *,
    fraction: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Watcher = None,
    client: Client | None = None,
) -> Audit:
    """Recompute a sample of the saved units by a different code path, and compare.

    `fraction` is the share of them to take, up to 1. By default, as many as took ten seconds to count.
    """
    if fraction is not None and not (isinstance(fraction, Real) and 0 < fraction <= 1):
        raise InputError(f"The fraction must be above 0 and at most 1, not {fraction!r}.")
    chance = random.Random(whole_number(seed, "The seed"))
    runner = Runner(threads, client, progress)
    files = CheckpointSet(paths)
    plan = files.header.restore_plan(files.first_path)
    try:
        merged = files.take_stock()
    except DamagedUnitError as error:
        return Audit(plan.units, faults=[str(error)])
    if not merged.present:
        raise CheckpointError(f"{files.first_path} has no finished unit to verify.")
    audit = Audit(plan.units, merged.present, count=merged.count)
    audit.faults += map(describe_conflict, merged.conflicts)
    _hold_to_published(audit, merged)
    size = _sample_size(merged, fraction)
    sample = _sample((copies[0][0] for copies in files.units()), merged.present, size, chance)
    _recompute(audit, plan, sample, size, runner)
    return audit


def describe_conflict(conflict: Conflict) -> str:
    sums = ", ".join(f"{total} in {name}" for name, total in conflict.sums.items())
    return f"The files disagree on unit {conflict.unit}: {sums}."


def _hold_to_published(audit: Audit, merged: Merged) -> None:
    if merged.count is not None and merged.board.is_open:
        audit.published = PUBLISHED_COUNTS.get(merged.board.n)
        if audit.published not in (None, merged.count):
            audit.faults.append(f"The total is {merged.count}, but the published value is {audit.published}.")


def _sample_size(merged: Merged, fraction: float | None) -> int:
    if fraction is not None:
        return math.ceil(Fraction(str(float(fraction))) * merged.present)  # in floats, 0.07 · 100 is over 7
    affordable = merged.present * SAMPLE_SECONDS * 10**6 // max(merged.microseconds, 1)
    return min(merged.present, max(SAMPLE_UNITS, affordable))


def _sample(items: Iterable[T], total: int, size: int, chance: random.Random) -> Iterator[T]:
    """`size` of the `total` items, every choice equally likely, in one pass: Knuth's selection sampling."""
    for left, item in zip(range(total, 0, -1), items, strict=False):
        if chance.random() * left < size:
            yield item
            size -= 1


def _recompute(audit: Audit, plan: plans.Plan, sample: Iterator[Result], size: int, runner: Runner) -> None:
    awaited: dict[int, int] = {}  # the saved sums of the units in flight

    def units() -> Iterator[int]:
        for saved in sample:
            awaited[saved.unit] = saved.sum
            yield saved.unit

    def compare(results: list[Result]) -> None:
        for unit, total, *_ in results:
            audit.checked += 1
            if (saved := awaited.pop(unit)) != total:
                audit.wrong += 1
                if audit.wrong <= MOST_NAMED:
                    audit.faults.append(f"Unit {unit} is saved as {saved}, but recomputes to {total}.")

    runner.run(plan, units(), compare, done=0, total=size, audit=True)
