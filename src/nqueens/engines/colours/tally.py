"""One colour's tallies, for a pool of even-row sets and one odd-row set.

The quarter on the even rows gives the seeds, which serve every odd-row set of a box. The quarter on the odd
rows gives the placements that move past them, which serve every pool. A tally has a row for each column set
of the seeds, and a column for each of the placements'.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from math import factorial
from typing import NamedTuple

import numpy as np

from nqueens.board import Mask
from nqueens.engines.colours import dense, sparse
from nqueens.engines.colours.cells import Axis, sources
from nqueens.engines.colours.placements import Lister
from nqueens.engines.colours.products import Factor
from nqueens.engines.colours.quarters import Quarter, Quarters
from nqueens.engines.colours.seeding import Member, group_size, seed_blocks
from nqueens.engines.colours.sieve import Sieve, new_sieve
from nqueens.engines.colours.terms import Family
from nqueens.engines.native.kernel import Flag, Words
from nqueens.engines.native.lanes import aligned

# Measured with AVX2. Counting bits pays until the pairs of queens, one a quarter, are this share of n².
MOST_CROWDED = 0.0775
DENSE_CELLS, SPARSE_CELLS = 120_000, 900_000  # of a pool's tallies: about the second and the third cache
MOST_CELLS = 3 << 24
FEWEST_CLUSTERED = 8  # a pool of eight has less than half the tests that its members would have alone


class Workshop(NamedTuple):
    """What one thread's colours share."""

    quarters: Quarters
    most_placements: int  # that are held at a time
    sieve: Sieve
    dense: dense.Scratch
    sparse: sparse.Scratch

    @staticmethod
    def of(quarters: Quarters, most_placements: int) -> "Workshop":
        return Workshop(quarters, most_placements, new_sieve(), dense.new_scratch(), sparse.new_scratch())


class Colour:
    """Light (0) or dark (1), for one family. The seeds of the light colour are on the even columns."""

    def __init__(self, shop: Workshop, family: Family, shade: int, stop: Flag) -> None:
        self._shop, self._family, self._shade, self._stop = shop, family, shade, stop
        side = shop.quarters.side
        axes, listers, keys = [], [], []
        for parity, columns in enumerate((family.even_columns, family.odd_columns)):
            sets = shop.quarters.column_sets(columns.masks, shade, parity)
            axes.append(Axis.of(sets, parity, side, mirrored=family.row_keys is not None))
            kept = axes[-1].kept()
            listers.append(Lister([sets[place] for place in kept], side, shop.most_placements, stop))
            keys.append([columns.keys[place] for place in kept])
        self._seeds, self._seed_keys = listers[shade], keys[shade]
        self._moving, self._moving_keys = listers[1 - shade], keys[1 - shade]
        self._stride = (-(-len(self._moving_keys) // 16) | 1) * 16  # an odd number of cache lines
        self._cells = len(self._seed_keys) * self._stride
        self._sources = sources(axes[0], axes[1], *((1, self._stride) if shade else (self._stride, 1)))
        self._tallies = aligned(0, self._cells)

        # Counting bits keeps no check on the tallies, so it is also kept to sizes where none can reach 2^32.
        rows = self._seeds.rows, self._moving.rows
        roomy = rows[0] * rows[1] <= MOST_CROWDED * shop.quarters.n**2
        self._dense = roomy and factorial(rows[0]) * factorial(rows[1]) < 1 << 32

    def best_pool(self) -> int:
        """How many even-row sets this colour would tally together."""
        if self._dense:
            return DENSE_CELLS // self._cells
        seeds = len(self._seed_keys) * group_size(self._seeds.rows, self._shop.quarters.side)
        whole = int(self._shop.most_placements / (1.3 * seeds))  # so many need not go in parts
        return min(
            max(FEWEST_CLUSTERED, SPARSE_CELLS // self._cells), whole if whole > 2 else FEWEST_CLUSTERED
        )

    def largest_pool(self) -> int:
        return MOST_CELLS // self._cells

    def move_to(self, odd_rows: Mask) -> None:
        """Choose the odd rows for the tallies that follow."""
        self._quarter = self._shop.quarters.quarter(odd_rows, 1, 1 - self._shade)
        self._is_listed = self._moving.list_whole(self._quarter)

    def tallier(self, evens: range) -> tuple[Callable[[], None], Factor]:
        """A function that fills the tallies of a pool, and those tallies. Pools share their memory."""
        masks, keys = self._family.even_rows.masks, self._family.even_rows.keys
        pool = [
            Member(
                self._shop.quarters.quarter(masks[even], 0, self._shade),
                bisect_right(self._seed_keys, keys[even]),
                place * self._cells,
            )
            for place, even in enumerate(evens)
        ]
        if len(self._tallies) < len(pool):
            self._tallies = aligned(len(pool) + 1, self._cells)  # pools differ by one at most
        sets, tallies = bisect_right(self._moving_keys, keys[evens[-1]]), self._tallies[: len(pool)]
        join = self._join(pool, sets, tallies)

        def tally() -> None:
            if join and self._is_listed:
                visited = join()
            else:
                self._is_listed = False
                visited = self._join_in_parts(pool, self._quarter, sets, tallies, join)
            if visited >> 32 and tallies.sum(dtype=np.int64) != visited and not self._stop[0]:
                raise OverflowError("A tally of the colour split wrapped around.")

        return tally, Factor(tallies, pool[-1].sets * self._stride, self._sources)

    def _join(self, pool: list[Member], sets: int, tallies: Words) -> Callable[[], int] | None:
        """The kernel, ready for whatever placements are then listed; None if the seeds are too many."""
        if (blocks := seed_blocks(pool, self._seeds, self._stride, self._dense, self._stop)) is None:
            return None
        common = blocks, self._moving.found, sets, tallies.reshape(-1), self._shop.sieve
        if self._dense:
            return dense.count_fits.bind(*common, self._shop.dense, self._stop)
        return sparse.visit_fits.bind(*common, self._shop.sparse, self._stop)

    def _join_in_parts(
        self, pool: list[Member], moving: Quarter, sets: int, tallies: Words, join: Callable[[], int] | None
    ) -> int:
        """For quarters with too many placements to hold: backtrack until the seeds are few enough."""
        if join:
            return sum(join() for _ in self._moving.list_in_parts(moving))
        side = self._shop.quarters.side
        shared = Counter(row for member in pool for row in member.quarter.undecided())
        row = max(shared, key=lambda row: shared[row] * (2 * side - abs(2 * row + 1 - side)))
        having = [member for member in pool if row in member.quarter.undecided()]
        parts = [([member for member in pool if member not in having], moving)]
        for column in range(side):
            placed = [member._replace(quarter=member.quarter.with_queen(row, column)) for member in having]
            parts.append((placed, moving.avoiding(*having[0].quarter.diagonals(row, column))))
        return sum(
            self._join_in_parts(part, rest, sets, tallies, self._join(part, sets, tallies))
            for part, rest in parts
            if part and not self._stop[0]
        )
