"""The count of turn-invariant solutions: in plain Python where that is sooner, else compiled."""

from functools import cache
from typing import Any

from nqueens.engines.turns.search import count_orbit_sets, orbits

LARGEST_PLAIN = 13


def turn_invariant(n: int, order: int) -> int:
    """How many solutions of the open board are unchanged by a turn of 1 / `order`, which is 2 or 4."""
    table = orbits(n, order)
    sizes, stack = [len(row) for row in table], [[0] * 3 for _ in range(n)]
    if n <= LARGEST_PLAIN:
        return count_orbit_sets(table, sizes, stack, [0])
    import numpy as np

    from nqueens.engines.native.kernel import interruptible

    padded = [row + [(0, 0)] * (n - len(row)) for row in table]
    return interruptible(lambda stop: int(_compiled()(*map(np.array, (padded, sizes, stack)), stop)))


@cache
def _compiled() -> Any:
    from nqueens.engines.native.kernel import kernel

    return kernel(count_orbit_sets)
