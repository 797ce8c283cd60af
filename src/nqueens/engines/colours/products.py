"""Multiplying the two colours' tallies, cell by cell, and leaving them empty for the next row sets."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from nqueens.engines.colours.terms import Family
from nqueens.engines.native.kernel import Ints, Words, inline, kernel

TALLY_BITS = 23  # below this, a line's sum fits in a word: 2 × 23 bits, 2 for the weight, 14 for its length


class Factor(NamedTuple):
    tallies: Words  # one line for each even-row set of a pool
    used: int  # how much of a line
    sources: Words  # by even and odd column set: where in a line that cell is


class Weights(NamedTuple):
    """The first index is the even-row set within its pool."""

    rows: Ints  # the rows' share, which changes with the odd rows
    ties: Ints  # by even column set: which line of `columns` it takes, or 0 for no weight
    columns: Words  # by that line and the odd column set: the columns' share
    lengths: Ints  # how many odd column sets have any weight

    @staticmethod
    def of(family: Family, evens: range) -> "Weights":
        keys = [family.even_rows.keys[even] for even in evens]
        even_ties, odd_ties = (
            1 + np.sign(np.subtract.outer(keys, sets.keys))
            for sets in (family.even_columns, family.odd_columns)
        )
        columns = np.minimum(odd_ties[:, None], np.arange(3)[:, None]) * family.odd_columns.weights
        lengths = np.array([bisect_right(family.odd_columns.keys, key) for key in keys])
        return Weights(np.empty(len(keys), np.int64), even_ties, columns.astype(np.uint32), lengths)


@inline
def _clear(tally: Words) -> int:
    """Returns the OR of all that it held."""
    seen = np.uint32(0)
    for i in range(len(tally)):
        seen = np.uint32(seen | tally[i])
        tally[i] = 0
    return int(seen)


@kernel
def multiply(light: Factor, dark: Factor, weights: Weights, total: Ints) -> int:
    """Put the weighted sum in `total`, as total[0] + total[1] · 2³². Return the OR of all the tallies."""
    total[0] = total[1] = seen = 0
    for member in range(len(weights.rows)):
        lights, darks = light.tallies[member], dark.tallies[member]
        for even in range(weights.ties.shape[1]):
            tie = weights.ties[member, even]
            light_at, dark_at, columns = light.sources[even], dark.sources[even], weights.columns[member, tie]
            line = 0
            for odd in range(weights.lengths[member] if tie and weights.rows[member] else 0):
                line += lights[light_at[odd]] * columns[odd] * darks[dark_at[odd]] + 0
            total[0] += weights.rows[member] * (line & 0xFFFFFFFF)
            total[1] += weights.rows[member] * (line >> 32)
        seen |= _clear(lights[: light.used]) | _clear(darks[: dark.used])
    return seen
