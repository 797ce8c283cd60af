"""One colour's tally, for a pool of even-row sets and one odd-row set.

The quarter on the even rows gives the seeds, which serve every odd-row set of a box. The quarter on the odd
rows gives the placements that move past them, which serve every pool. The tally has a row for each column set
of the seeds, and a column for each of the placements'.
"""

from bisect import bisect_right
from collections.abc import Callable
from math import exp, factorial, perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Mask
from nqueens.engines.colours import dense, sparse
from nqueens.engines.colours.blocks import Blocks, Seeds
from nqueens.engines.colours.clustering import clustered
from nqueens.engines.colours.placements import Lister, columns_in_row
from nqueens.engines.colours.quarters import Quarter, Quarters
from nqueens.engines.colours.sieve import Sieve, new_sieve, signature
from nqueens.engines.colours.stacking import stacked
from nqueens.engines.colours.terms import Family, members
from nqueens.engines.native.kernel import Flag, Words
from nqueens.engines.native.lanes import aligned
from nqueens.engines.colours.cells import Axis, sources
from nqueens.engines.colours.products import Factor

import os
MOST_CELLS=1<<24
FEWEST_CLUSTERED=int(os.environ.get('FC',8))
DENSE_CELLS=int(os.environ.get('DC',120000))
SPARSE_CELLS=int(os.environ.get('SC',900000))
MOST_CROWDED = float(os.environ.get("DENSE", 0.0775))  # beyond this, too few pairs fit for counting bits to pay
FEWEST_STACKED = 7  # seeds of one column set that are worth a byte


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


class Member(NamedTuple):
    """An even-row set of a pool: its seeds' quarter, and how many of their column sets have any weight."""

    quarter: Quarter
    sets: int


class Colour:
    """Light (0) or dark (1), for one family."""

    def __init__(self, shop: Workshop, family: Family, shade: int, stop: Flag) -> None:
        self._shop, self._family, self._shade, self._stop = shop, family, shade, stop
        self._side = side = shop.quarters.side
        axes, listers, self._keys = [], [], []
        for parity, columns in enumerate((family.even_columns, family.odd_columns)):
            sets = shop.quarters.column_sets(columns.masks, shade, parity)
            axes.append(Axis.of(sets, parity, side, mirrored=family.row_keys is not None))
            kept, most = axes[-1].kept(), min(shop.most_placements, perm(side, sets[0].bit_count()))
            listers.append(Lister([sets[place] for place in kept], side, most, stop))
            self._keys.append([columns.keys[place] for place in kept])
        # The seeds of the light colour are on the even columns, those of the dark on the odd.
        self._seeds, self._moving = listers[shade], listers[1 - shade]
        height, width = len(self._keys[shade]), len(self._keys[1 - shade])
        self._stride = (-(-width // 16) | 1) * 16  # an odd number of cache lines spreads a column over the cache
        self._sources = sources(axes[0], axes[1], *((1, self._stride) if shade else (self._stride, 1)))

        seed_rows, moving_rows = self._seeds.found.lines.shape[1], self._moving.found.lines.shape[1]
        # Counting bits keeps no check on the tallies, so it is also kept to sizes where none can reach 2^32.
        roomy = seed_rows * moving_rows <= MOST_CROWDED * shop.quarters.n**2
        self._dense = roomy and factorial(seed_rows) * factorial(moving_rows) < 1 << 32
        self._levels = None
        cells = height * self._stride
        self.best_pool = max(1, DENSE_CELLS // cells) if self._dense else max(FEWEST_CLUSTERED, SPARSE_CELLS // cells)
        self.largest_pool = max(1, min(MOST_CELLS // cells, int(shop.most_placements / (height * _group(seed_rows, side)))))
        self._tallies = aligned(self.largest_pool, height, self._stride)

    def move_to(self, odd_rows: Mask) -> None:
        """Choose the odd rows for the tallies that follow."""
        self._quarter = self._shop.quarters.quarter(odd_rows, 1, 1 - self._shade)
        self._is_listed = self._moving.list_whole(self._quarter)

    def tallier(self, evens: range) -> tuple[Callable[[], None], Factor]:
        """A function that fills the tallies of a pool, and those tallies."""
        masks, keys = self._family.even_rows.masks, self._family.even_rows.keys
        seed_keys, moving_keys = self._keys[self._shade], self._keys[1 - self._shade]
        quarters = (self._shop.quarters.quarter(masks[even], 0, self._shade) for even in evens)
        pool = [Member(each, bisect_right(seed_keys, keys[even])) for even, each in zip(evens, quarters, strict=True)]
        sets, tallies = bisect_right(moving_keys, keys[evens[-1]]), self._tallies[: len(pool)]
        join = self._join(pool, sets, tallies)

        def tally() -> None:
            if join and self._is_listed:
                visited = join()
            else:
                self._is_listed = False
                each = zip(pool, tallies[:, None], strict=True)
                visited = sum(self._join_in_parts(member, self._quarter, sets, own) for member, own in each)
            if visited >> 32 and tallies.sum(dtype=np.int64) != visited and not self._stop[0]:
                raise OverflowError("A tally of the colour split wrapped around.")

        return tally, Factor(tallies.reshape(len(pool), -1), pool[-1].sets * self._stride, self._sources)

    def _join(self, pool: list[Member], sets: int, tallies: Words) -> Callable[[], int] | None:
        """The kernel, ready for the placements that are listed at the time; None if the seeds are too many."""
        if (blocks := self._blocks(pool, *tallies.shape[1:])) is None:
            return None
        shop, common = self._shop, (blocks, self._moving.found, sets, tallies.reshape(-1), self._shop.sieve)
        if self._dense:
            return dense.count_fits.bind(*common, shop.dense, self._stop)
        return sparse.visit_fits.bind(*common, shop.sparse, self._stop)

    def _join_in_parts(self, member: Member, moving: Quarter, sets: int, tallies: Words) -> int:
        """For quarters with too many placements to hold: backtrack until the seeds are few enough."""
        if join := self._join([member], sets, tallies):
            return sum(join() for _ in self._moving.list_in_parts(moving))
        quarter = member.quarter
        row = next(row for row in quarter.middle_first(self._side) if quarter.masks[row].bit_count() > 1)
        return sum(
            self._join_in_parts(
                member._replace(quarter=quarter.with_queen(row, column)),
                moving.avoiding(quarter.falling[row] + column, quarter.rising[row] + column),
                sets,
                tallies,
            )
            for column in members(quarter.masks[row])
        )

    def _blocks(self, pool: list[Member], height: int, stride: int) -> Blocks | None:
        found, levels = self._seeds.found, self._levels
        parts, signatures = [], {}
        for place, (quarter, sets) in enumerate(pool):
            if not self._seeds.list_whole(quarter):
                return None
            size = found.starts[sets]
            rows = [row for row in quarter.middle_first(self._side) if quarter.masks[row].bit_count() > 1]
            if levels is None:
                levels = _split_levels(size / max(1, sets), len(rows)) if self._dense else 0
            queens = np.zeros((levels, size), np.uint8)
            for level, row in enumerate(quarter.middle_first(self._side)[:levels] if len(rows) < levels else rows[:levels]):
                queens[level] = columns_in_row(found, row, size) + 16 * quarter.rows[row]
                for column in range(self._side):
                    diagonals = 1 << quarter.falling[row] + column, 1 << quarter.rising[row] + column
                    signatures[16 * quarter.rows[row] + column] = signature(*diagonals, self._side)
            if size + sum(len(part[0]) for part in parts) > self._shop.most_placements:
                return None
            offsets = (found.ranks[:size] + np.uint32(place * height)) * np.uint32(stride)
            parts.append((found.falling[:size].copy(), found.rising[:size].copy(), offsets, queens))
        *fields, queens = (np.concatenate(field, axis=-1) for field in zip(*parts, strict=True))
        seeds = Seeds(*fields)
        return stacked(seeds, queens, signatures) if self._dense else clustered(seeds, self._side, self._stop)


def _group(rows: int, side: int) -> float:
    """Generously, how many placements on this many rows fill one column set."""
    return 1.5 * factorial(rows) * exp(-0.7 * rows * (rows - 1) / side)


def _split_levels(group: float, rows: int) -> int:
    """By how many rows to split groups of this size."""
    levels = 0
    while levels < rows and group / (rows - levels) >= FEWEST_STACKED:
        group, levels = group / (rows - levels), levels + 1
    return levels
