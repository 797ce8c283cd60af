"""The sum of one box: tally both colours for each of its row sets, and multiply."""

from bisect import bisect_right

import numpy as np

from nqueens.board import Board
from nqueens.engines.colours.boxes import Box, slabs
from nqueens.engines.colours.products import TALLY_BITS, Tables, multiply
from nqueens.engines.colours.quarters import Quarters
from nqueens.engines.colours.tally import Colour, Workshop
from nqueens.engines.colours.terms import Family
from nqueens.engines.native.kernel import Flag, Words
from nqueens.engines.native.lanes import WIDTH, aligned

import os
MOST_PLACEMENTS = 1 << 22  # with empty slots, their blocks still have fewer than sparse.SLOT_BITS can number
POOL_CELLS = int(os.environ.get("POOL", 1 << 19))  # the tallies of a pool stay in cache


class BoxCounter:
    """For one thread."""

    def __init__(self, board: Board, most_placements: int = MOST_PLACEMENTS) -> None:
        self._shop = Workshop.of(Quarters(board), most_placements)

    def box_sum(self, box: Box, stop: Flag) -> int:
        return sum(self._slab_sum(slab, stop) for slab in slabs(box) if not stop[0])

    def _slab_sum(self, box: Box, stop: Flag) -> int:
        family = box.family
        colours = [Colour(self._shop, family, shade, stop) for shade in (0, 1)]
        cells = _stride(len(family.even_columns.masks)) * _stride(len(family.odd_columns.masks))
        most_seeds = max(colour.most_seeds for colour in colours)
        most = max(1, min(POOL_CELLS // cells, self._shop.most_placements // most_seeds))
        size = _rounded_up(len(box.evens), _rounded_up(len(box.evens), most))
        memory = aligned(2, size * cells)
        pools = [Pool(family, box.evens[i : i + size], colours, memory) for i in range(0, len(box.evens), size)]
        total = 0
        for odd in box.odds:
            if stop[0]:
                break
            for colour in colours:
                colour.move_to(family.odd_rows.masks[odd])
            total += sum(pool.sum_with(odd) for pool in pools)
        return total


class Pool:
    """Even-row sets that are tallied together, so that their seeds make better blocks."""

    def __init__(self, family: Family, evens: range, colours: list[Colour], memory: Words) -> None:
        self._family, self._evens = family, evens
        keys = [family.even_rows.keys[even] for even in evens]
        columns = family.even_columns, family.odd_columns
        sets = [bisect_right(each.keys, keys[-1]) for each in columns]  # the rest weigh nothing
        tables = _tables(family, keys, sets, memory)
        self._talliers = []
        for shade, colour in enumerate(colours):
            members = [
                colour.member(family.even_rows.masks[even], bisect_right(columns[shade].keys, key))
                for even, key in zip(evens, keys, strict=True)
            ]
            self._talliers.append(colour.tallier(members, sets[1 - shade], tables[shade]))
        self._total, self._row_weights = np.empty(2, np.int64), np.empty(len(evens), np.int64)
        turned = aligned((tables.dark.shape[1] + WIDTH) * WIDTH)
        self._multiply = multiply.bind(tables, turned, self._row_weights, self._total)

    def sum_with(self, odd: int) -> int:
        """The sum of the terms with these even rows and this odd-row set."""
        weights = [self._family.row_weight(even, odd) for even in self._evens]
        if not any(weights):
            return 0
        self._row_weights[:] = weights
        for tally in self._talliers:
            tally()
        if self._multiply() >> TALLY_BITS:
            raise OverflowError("A tally of the colour split is too large to multiply.")
        low, high = self._total.tolist()
        return int(low + (high << 32))


def _tables(family: Family, keys: list[int], sets: list[int], memory: Words) -> Tables:
    """Empty tallies for the first `sets` even and odd column sets, and the columns' share of the weights."""
    height, width = (_rounded_up(count, WIDTH) * WIDTH for count in sets)
    shapes = (len(keys), height, _stride(width)), (len(keys), width, _stride(height))
    light, dark = (memory[shade, : np.prod(shape)].reshape(shape) for shade, shape in enumerate(shapes))
    ties = [np.zeros((len(keys), count), np.uint32) for count in (height, width)]
    for tie, columns, count in zip(ties, (family.even_columns, family.odd_columns), sets, strict=True):
        tie[:, :count] = 1 + np.sign(np.subtract.outer(keys, np.array(columns.keys[:count], np.int64)))
    weights = np.minimum(ties[1][:, None], np.arange(3, dtype=np.uint32)[:, None])
    weights[:, :, : sets[1]] *= np.array(family.odd_columns.weights[: sets[1]], np.uint32)
    return Tables(light, dark, ties[0], weights)


def _stride(count: int) -> int:
    """An odd number of cache lines, so that a table's column is spread over the whole cache."""
    return (_rounded_up(count, 16) | 1) * 16


def _rounded_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)
