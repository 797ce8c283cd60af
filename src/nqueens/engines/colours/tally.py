"""One colour's table, for a pool of even-row sets and one odd-row set.

The quarter on the even rows gives the seeds, which serve every odd-row set of a box. The quarter on the odd
rows gives the placements that move past them, which serve every pool.
"""

from math import factorial
from typing import NamedTuple

import numpy as np

from nqueens.board import Mask
from nqueens.engines.colours import sparse
from nqueens.engines.colours.dense import count_fits
from nqueens.engines.colours.fits import SQUARES
from nqueens.engines.colours.placements import ColumnSets, Lister, Placements
from nqueens.engines.colours.quarters import Quarter, Quarters
from nqueens.engines.colours.seeds import MAX_DEPTH, Seeds, by_bytes, by_diagonals
from nqueens.engines.colours.terms import Family, members
from nqueens.engines.native.kernel import Flag, Words
from nqueens.engines.native.lanes import WIDTH

import os

DENSE = float(os.environ.get("DENSE", 2.4))
BAND = int(os.environ.get("BAND", 1 << 16))
SPARSE_BAND = float(os.environ.get("SB", 3.0))


class Pooled(NamedTuple):
    """A seed quarter, and how many of its column sets have any weight."""

    quarter: Quarter
    sets: int


class Colour:
    """Light (0) or dark (1), for one family."""

    def __init__(self, quarters: Quarters, family: Family, shade: int, lister: Lister, stop: Flag) -> None:
        self._quarters, self._shade, self._lister, self._stop = quarters, shade, lister, stop
        columns = family.even_columns.masks, family.odd_columns.masks
        seed_sets = quarters.column_sets(columns[shade], 0, shade)
        moving_sets = quarters.column_sets(columns[1 - shade], 1, 1 - shade)
        self._seed_sets, self._moving_sets = (
            ColumnSets(sets, quarters.side) for sets in (seed_sets, moving_sets)
        )
        seed_rows, moving_rows = seed_sets[0].bit_count(), moving_sets[0].bit_count()
        self.most_seeds = len(seed_sets) * factorial(seed_rows)
        # Each pair of queens, one from each quarter, clashes with a chance of about 2 / side.
        self._crowding = seed_rows * moving_rows / quarters.side
        self._dense = self._crowding <= DENSE and factorial(seed_rows) * factorial(moving_rows) < 1 << 32
        squares = np.empty(SQUARES, np.uint32)
        self._counts = squares, np.empty((len(moving_sets) + WIDTH) * WIDTH, np.uint32)
        self._scratch = sparse.Scratch(
            squares,
            np.empty(2 * sparse.LIST * MAX_DEPTH, np.uint32),
            np.empty(MAX_DEPTH, np.int64),
            np.empty(2 * (sparse.QUEUE + sparse.BATCH), np.uint32),
        )

    def seed_quarter(self, even_rows: Mask) -> Quarter:
        return self._quarters.quarter(even_rows, 0, self._shade)

    def moving_quarter(self, odd_rows: Mask) -> Quarter:
        return self._quarters.quarter(odd_rows, 1, 1 - self._shade)

    def moving(self, quarter: Quarter) -> Placements | None:
        return self._lister.whole(quarter, self._moving_sets)

    def seeds(self, pool: list[Pooled], table: Words) -> Seeds | None:
        """The seeds of a whole pool, or None if there are too many to hold."""
        _, height, stride = table.shape
        parts = []
        for place, (quarter, sets) in enumerate(pool):
            if (found := self._lister.whole(quarter, self._seed_sets)) is None:
                return None
            counts, size = np.diff(found.starts[: sets + 1]), found.starts[sets]
            offsets = np.repeat((np.arange(sets, dtype=np.uint32) + place * height) * stride, counts)
            parts.append((found.falling[:size], found.rising[:size], offsets, counts))
        falling, rising, offsets, counts = map(np.concatenate, zip(*parts, strict=True))
        if self._dense:
            return by_bytes(falling, rising, offsets, counts, self._quarters.side)
        return by_diagonals(falling, rising, offsets, self._quarters.side, self._stop)

    def tally(self, seeds: Seeds, moving: Placements, sets: int, table: Words) -> int:
        """Add the fits on the first `sets` column sets. Return how many went where a tally might wrap around."""
        cells = table.reshape(-1)
        if self._dense:
            done = count_fits(seeds, moving, sets, cells, self._counts, self._stop)
            if done == len(seeds.steps):
                return 0
            seeds = seeds._replace(steps=seeds.steps[done:])
        rows = table.shape[0] * table.shape[1]
        band = (
            min(sparse.TAG_RANKS, 1 << max(4, (BAND // rows).bit_length() - 1))
            if self._crowding < SPARSE_BAND
            else sparse.TAG_RANKS
        )
        visited = sparse.visit_fits(seeds, moving, sets, band, cells, self._scratch, self._stop)
        return 0 if self._dense else visited

    def tally_in_parts(self, pooled: Pooled, moving: Quarter, sets: int, table: Words) -> int:
        """`tally`, for quarters with too many placements to hold: backtrack until the seeds are few enough."""
        if (seeds := self.seeds([pooled], table)) is not None:
            parts = self._lister.in_parts(moving, self._moving_sets) if len(seeds.steps) else ()
            return sum(self.tally(seeds, part, sets, table) for part in parts)
        quarter = pooled.quarter
        undecided = (place for place, mask in enumerate(quarter.masks) if mask.bit_count() > 1)
        place = min(undecided, key=lambda place: abs(2 * quarter.rows[place] + 1 - self._quarters.side))
        return sum(
            self.tally_in_parts(
                pooled._replace(quarter=quarter.with_queen(place, column)),
                moving.avoiding(quarter.falling[place] + column, quarter.rising[place] + column),
                sets,
                table,
            )
            for column in members(quarter.masks[place])
        )
