"""The counter's speed on boards too large to finish, from a fixed sample of their units.

    python benchmarks/large_boards.py [--sizes 24 28] [--beside 22 24 28]

The estimate times, in each family, the unit that lies 70% of the way through its even-row sets, and scales it
by the family's row sets. Units later in a family cost more, and this is about where the mean lies.

For the sizes in --beside, row sets of those same units are also summed by plain backtracking, the scalar
colour split that `verify` uses. The sums must agree, and its time is scaled in the same way.
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor

from nqueens import Board
from nqueens.engines.colours import audit
from nqueens.engines.colours.boxes import Box, box_shape
from nqueens.engines.colours.counter import BoxCounter
from nqueens.engines.colours.terms import families
from nqueens.engines.native.kernel import new_flag

LEAST_SHARE = 0.02  # families with fewer of the row sets are left out, and the rest scaled up


def row_sets(box):
    return sum(bool(box.family.row_weight(even, odd)) for even in box.evens for odd in box.odds)


def sample(board):
    """A unit of each large family, with the number of row sets that it stands for."""
    height, width = box_shape(board)
    found = []
    for family in families(board):
        places = range(len(family.even_rows.masks))
        start = int(0.7 * len(places)) // height * height
        odds = family.odd_rows_for(start)
        odds = odds[len(odds) // 2 // width * width :][:width]
        size = sum(len(family.odd_rows_for(even)) for even in places)
        found.append((Box(family, places[start : start + height], odds), size))
    whole = sum(size for _, size in found)
    kept = [(box, size) for box, size in found if size > LEAST_SHARE * whole]
    return [(box, size * whole / sum(size for _, size in kept)) for box, size in kept]


def hours(box_sum, units):
    total = 0
    for box, size in units:
        start = time.process_time()
        box_sum(box, new_flag())
        total += (time.process_time() - start) / row_sets(box) * size / 3600
    return total


def ours(n):
    """Core-hours, and the peak memory in MB. It runs in a process of its own."""
    for box, _ in sample(Board(17)):  # loads the kernels
        BoxCounter(Board(17)).box_sum(box, new_flag())
    estimate = hours(BoxCounter(Board(n)).box_sum, sample(Board(n)))
    return estimate, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def plain(n):
    board, sums = Board(n), []
    audit.box_sum(Board(8), sample(Board(8))[0][0], new_flag())
    step = 4 if n < 25 else 16
    units = [
        (box._replace(evens=box.evens[1::step], odds=box.odds[:: 4 * step]), size)
        for box, size in sample(board)
    ]
    estimate = hours(lambda box, stop: sums.append(audit.box_sum(board, box, stop)), units)
    if sums != [BoxCounter(board).box_sum(box, new_flag()) for box, _ in units]:
        raise SystemExit(f"The sums differ at n={n}.")
    return estimate


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[20, 22, 24, 25, 26, 27, 28, 29])
    parser.add_argument("--beside", type=int, nargs="*", default=[20, 22, 24, 28])
    options = parser.parse_args()
    print("| n | Core-hours | MB | Plain backtracking | Ratio |\n|--:|--:|--:|--:|--:|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for n in options.sizes:
            estimate, megabytes = pool.submit(ours, n).result()
            theirs = pool.submit(plain, n).result() if n in options.beside else None
            beside = f"{theirs:.3g} | {theirs / estimate:.1f}" if theirs else " | "
            print(f"| {n} | {estimate:.3g} | {megabytes:.0f} | {beside} |", flush=True)


if __name__ == "__main__":
    main()
