"""Which cells of a colour's tally are computed, and where the value of every cell is found.

A cell is an even and an odd column set. Mirroring an even board swaps its colours, but mirroring all of it
but the first column does not. So a cell that leaves the first column empty has a twin with the same count,
and so has one that leaves the last empty. Of each two twins only one set is kept, which leaves about three
quarters of the even sets and of the odd. Going from twin to twin slides the queens along the board, so it
ends, and at a cell whose sets are both kept.
"""

from typing import NamedTuple

import numpy as np

from nqueens.board import Mask
from nqueens.engines.colours.terms import reverse
from nqueens.engines.native.kernel import Ints, Words, kernel

KEPT = -1


class Axis(NamedTuple):
    """The even or the odd column sets of one colour, by their places in the family's list."""

    twins: Ints  # where the set goes when its own outer column is left out of the mirror, or KEPT
    images: Ints  # where it goes when the other parity's is

    @staticmethod
    def of(sets: list[Mask], parity: int, side: int, mirrored: bool) -> "Axis":
        if not mirrored:
            return Axis(np.full(len(sets), KEPT), np.arange(len(sets)))
        places = {mask: place for place, mask in enumerate(sets)}
        outer = 1 << side - 1 if parity else 1
        twins = (mask if mask & outer else reverse(mask << 1 if parity else mask >> 1, side) for mask in sets)
        return Axis(
            np.array([places[twin] if twin < mask else KEPT for mask, twin in zip(sets, twins, strict=True)]),
            np.array([places[reverse(mask, side)] for mask in sets]),
        )

    def kept(self) -> list[int]:
        places: list[int] = np.flatnonzero(self.twins == KEPT).tolist()
        return places


def sources(evens: Axis, odds: Axis, even_step: int, odd_step: int) -> Words:
    """For each cell, its place in a tally of the kept sets, whose ranks are these steps apart."""
    even_places = (np.cumsum(evens.twins == KEPT) - 1) * even_step
    odd_places = (np.cumsum(odds.twins == KEPT) - 1) * odd_step
    found = np.empty((len(even_places), len(odd_places)), np.uint32)
    _follow_twins(evens, odds, even_places, odd_places, found)
    return found


@kernel
def _follow_twins(evens: Axis, odds: Axis, even_places: Ints, odd_places: Ints, found: Words) -> int:
    for row in range(found.shape[0]):
        for column in range(found.shape[1]):
            even, odd = row, column
            while evens.twins[even] != KEPT or odds.twins[odd] != KEPT:
                if evens.twins[even] != KEPT:
                    even, odd = evens.twins[even], odds.images[odd]
                else:
                    even, odd = evens.images[even], odds.twins[odd]
            found[row, column] = even_places[even] + odd_places[odd]
    return 0
