"""Backtracking for solutions that a half or quarter turn leaves unchanged. A kernel runs this too.

Such a solution is made of orbits of two or four queens. Fold the board about its centre, so that each line
and its image under the half turn become one: two orbits are then peaceful when they share no folded line. On
an odd board the centre has a queen, whose lines no orbit can use anyway.
"""

from typing import Any

from nqueens.engines.native.bits import stopped, trailing_zeros


def orbits(n: int, order: int) -> list[list[tuple[int, int]]]:
    """For each folded row, outermost first, the lines of the orbits that have it as their first."""
    offsets = [offset for offset in range(n - 1, -n, -2) if offset]  # from the centre, doubled

    def lines(y: int, x: int) -> tuple[int, int]:
        squares = [(y, x), (x, -y)][: order // 2]
        return (
            sum(1 << (n - 1 - abs(y)) // 2 | 1 << 16 + abs(y + x) // 2 for y, x in squares),
            sum(1 << (n - 1 - abs(x)) // 2 | 1 << 16 + abs(y - x) // 2 for y, x in squares),
        )

    return [
        [lines(y, x) for x in offsets if abs(x) < y or (order == 2 and abs(x) > y)] for y in offsets[: n // 2]
    ]


def count_orbit_sets(orbits: Any, sizes: Any, stack: Any, stop: Any) -> int:
    """The ways to cover every folded row. `stack` has room for three numbers on each."""
    found = level = first = second = 0
    untried = -1  # a bit for each orbit of the row; -1 on arrival
    while level >= 0 and not stopped(stop):
        row = trailing_zeros(~first)
        if untried < 0:
            untried = 0
            if row >= len(sizes):
                found += 1
            else:
                for i in range(sizes[row]):
                    untried |= int(orbits[row][i][0] & first | orbits[row][i][1] & second == 0) << i
        if untried:
            saved, orbit = stack[level], orbits[row][trailing_zeros(untried)]
            saved[0], saved[1], saved[2] = untried & untried - 1, first, second
            untried, first, second = -1, first | orbit[0], second | orbit[1]
            level += 1
        else:
            level -= 1
            untried, first, second = stack[level][0], stack[level][1], stack[level][2]
    return found
