"""The sum that the colour split computes, and the weights that fold its symmetries.

Queens on light squares never share a diagonal with queens on dark squares. So if light[R, C] counts the
placements on light squares that fill exactly the rows R and the columns C, and dark likewise,

    solutions = Σ light[R, C] · dark[not R, not C].

The method is that of SergeyChere/colorsplit-nqueens and peterallenwebb/pnqueens. Split by parity, R and C
are four sets, each a mask over index // 2. The light queens pair even rows with even columns and odd with
odd, so one size fixes all four; the terms with that size are a *family*.

Checkpoints store sums of these weighted terms, so the order of the sets and their weights are part of the
file format (docs/counting.md, "Units").
"""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple

from nqueens.board import Board, Mask


class Sets(NamedTuple):
    """Sets of lines, sorted by key and then by mask."""

    masks: list[Mask]
    keys: list[int]
    weights: list[int]


class Family(NamedTuple):
    """A term takes one set from each list. Its weight is the product of the sets' own weights,
    of tie(the greater key of its columns, the key of its even rows) and, where `rows_tie`,
    of tie(the key of its odd rows, the key of its even rows)."""

    even_rows: Sets
    odd_rows: Sets
    even_columns: Sets
    odd_columns: Sets
    rows_tie: bool = False

    def row_weight(self, even: int, odd: int) -> int:
        """The rows' share of the weight, for the sets at these places in their lists."""
        weight = self.even_rows.weights[even] * self.odd_rows.weights[odd]
        return weight * tie(self.odd_rows.keys[odd], self.even_rows.keys[even]) if self.rows_tie else weight


def tie(own: int, image: int) -> int:
    """Of two terms that a symmetry swaps, the lesser stands for both; equals stand for themselves."""
    return (own < image) + (own <= image)


def by_parity(lines: Iterable[int]) -> tuple[Mask, Mask]:
    masks = [0, 0]
    for line in lines:
        masks[line & 1] |= 1 << (line >> 1)
    return masks[0], masks[1]


def members(mask: Mask) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


def families(board: Board) -> list[Family]:
    if not board.is_open:
        return _plain_families(board)
    return _odd_families(board.n // 2) if board.n & 1 else _even_families(board.n // 2)


def _plain_families(board: Board) -> list[Family]:
    """No symmetry: every term of the free rows and columns, once."""
    (even_rows, odd_rows), (even_columns, odd_columns) = map(
        by_parity, (board.free_rows(), board.free_columns())
    )
    surplus = odd_columns.bit_count() - even_rows.bit_count()
    found = []
    for size in range(max(0, -surplus), even_rows.bit_count() + 1):
        rows = _sets(even_rows, size), _sets(odd_rows, size + surplus)
        columns = _sets(even_columns, size), _sets(odd_columns, size + surplus)
        if all(sets.masks for sets in rows + columns):
            found.append(Family(*rows, *columns))
    return found


def _odd_families(half: int) -> list[Family]:
    """The mirrors reverse each set in place: they are folded on the odd sets, the transpose on the even."""
    found = []
    for size in range(1, half + 2):
        evens = _sets((2 << half) - 1, size, key=lambda mask: min(mask, _reverse(mask, half + 1)))
        odds = _sets((1 << half) - 1, size - 1, weight=lambda mask: tie(mask, _reverse(mask, half)))
        found.append(Family(evens, odds, evens, odds))
    return found


def _even_families(half: int) -> list[Family]:
    """The eight symmetries shuffle the four sets, up to complement and reversal. Keep the terms whose even
    rows have the greatest key; of the two that remain, one has the complement of the other's even rows."""
    every = (1 << half) - 1

    def key(mask: Mask) -> int:
        return min(mask, every ^ mask) if 2 * mask.bit_count() == half else mask

    found = []
    for size in range(half // 2 + 1):
        leading = _sets(every, size, key, weight=lambda mask: 2 * (mask == key(mask)))
        odds = _sets(every, size, key=lambda mask: key(_reverse(mask, half)))
        found.append(Family(leading, odds, _sets(every, size, key), odds, rows_tie=True))
    return found


def _sets(
    lines: Mask,
    size: int,
    key: Callable[[Mask], int] = lambda _: 0,
    weight: Callable[[Mask], int] = lambda _: 1,
) -> Sets:
    """The sets of `size` of these lines that have any weight."""
    subsets = map(sum, combinations([1 << index for index in members(lines)], size))
    masks = sorted(filter(weight, subsets), key=lambda mask: (key(mask), mask))
    return Sets(masks, list(map(key, masks)), list(map(weight, masks)))


def _reverse(mask: Mask, width: int) -> Mask:
    return int(f"{mask:0{width}b}"[::-1], 2)
