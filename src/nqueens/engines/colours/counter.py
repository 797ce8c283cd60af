"""The sum of one box: tally both colours for each of its row sets, and multiply."""

import numpy as np

from nqueens.board import Board
from nqueens.engines.colours.boxes import Box, slabs
from nqueens.engines.colours.products import TALLY_BITS, Weights, multiply
from nqueens.engines.colours.quarters import Quarters
from nqueens.engines.colours.tally import Colour, Workshop
from nqueens.engines.colours.terms import Family
from nqueens.engines.native.kernel import Flag

MOST_PLACEMENTS = 1 << 22  # with empty slots, their blocks still have fewer than sparse.SLOT_BITS can number


class BoxCounter:
    """For one thread."""

    def __init__(self, board: Board, most_placements: int = MOST_PLACEMENTS) -> None:
        self._shop = Workshop.of(Quarters(board), most_placements)

    def box_sum(self, box: Box, stop: Flag) -> int:
        return sum(self._slab_sum(slab, stop) for slab in slabs(box) if not stop[0])

    def _slab_sum(self, box: Box, stop: Flag) -> int:
        family, evens = box.family, box.evens
        colours = [Colour(self._shop, family, shade, stop) for shade in (0, 1)]
        size = max(colour.best_pool() for colour in colours)
        size = max(1, min(size, *(colour.largest_pool() for colour in colours)))
        count = -(-len(evens) // size)
        cuts = [len(evens) * i // count for i in range(count + 1)]
        pools = [Pool(family, evens[cuts[i] : cuts[i + 1]], colours) for i in range(count) if not stop[0]]
        total = 0
        for odd in box.odds:
            if stop[0]:
                break
            for colour in colours:
                colour.move_to(family.odd_rows.masks[odd])
            total += sum(pool.sum_with(odd) for pool in pools)
        return total


class Pool:
    """Even-row sets that are tallied together, so that their seeds make fuller and better blocks."""

    def __init__(self, family: Family, evens: range, colours: list[Colour]) -> None:
        self._family, self._evens = family, evens
        self._talliers, factors = zip(*(colour.tallier(evens) for colour in colours), strict=True)
        self._weights, self._total = Weights.of(family, evens), np.empty(2, np.int64)
        self._multiply = multiply.bind(*factors, self._weights, self._total)

    def sum_with(self, odd: int) -> int:
        """The sum of the terms with these even rows and this odd-row set."""
        weights = [self._family.row_weight(even, odd) for even in self._evens]
        if not any(weights):
            return 0
        self._weights.rows[:] = weights
        for tally in self._talliers:
            tally()
        if self._multiply() >> TALLY_BITS:
            raise OverflowError("A tally of the colour split is too large to multiply.")
        low, high = self._total.tolist()
        return int(low + (high << 32))
