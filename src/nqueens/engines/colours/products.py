"""Multiplying the two colours' tables, entry by entry, and leaving them empty for the next row sets."""

from typing import NamedTuple

from nqueens.engines.native.kernel import Ints, Words, inline, kernel
from nqueens.engines.native.lanes import WIDTH, load, spread, store, transpose

TALLY_BITS = 23  # below this, a row's sum fits in a word: 2 × 23 bits, 2 for the weight, 14 for its length


class Tables(NamedTuple):
    """The first index is the even-row set within its pool."""

    light: Words  # by even column set, then odd
    dark: Words  # by odd column set, then even
    ties: Words  # by even column set: which line of `weights` it takes
    weights: Words  # by that line, then odd column set


@inline
def _turn(dark: Words, even: int, turned: Words) -> None:
    """Take WIDTH columns out of the dark table, and make them the rows of `turned`."""
    odds, stride = dark.shape
    square = WIDTH * odds
    for odd in range(0, odds, WIDTH):
        transpose(dark, odd * stride + even, stride, turned, square)
        for i in range(WIDTH):
            store(turned, i * odds + odd, load(turned, square + i * WIDTH))
            store(dark, (odd + i) * stride + even, spread(0))


@kernel
def multiply(tables: Tables, turned: Words, row_weights: Ints, total: Ints) -> int:
    """Put the weighted sum in `total`, as total[0] + total[1] · 2³². Return the OR of all the tallies."""
    evens, odds = tables.ties.shape[1], tables.weights.shape[2]
    total[0] = total[1] = seen = 0
    for pooled in range(len(row_weights)):
        for even in range(evens):
            if even % WIDTH == 0:
                _turn(tables.dark[pooled], even, turned)
            light, dark = tables.light[pooled, even], turned[even % WIDTH * odds :]
            weights = tables.weights[pooled, tables.ties[pooled, even]]
            row = 0
            for odd in range(odds):
                row += (light[odd] * weights[odd] & 0xFFFFFFFF) * dark[odd]
                seen |= light[odd] | dark[odd]
                light[odd] = 0
            total[0] += row_weights[pooled] * (row & 0xFFFFFFFF)
            total[1] += row_weights[pooled] * (row >> 32)
    return seen
