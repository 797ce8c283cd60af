"""The sum of one box: tally both colours for each of its row sets, and multiply."""

from bisect import bisect_right
from math import perm

import numpy as np

from nqueens.board import Board
from nqueens.engines.colours.boxes import Box, slabs
from nqueens.engines.colours.placements import SLOT_BITS, Lister
from nqueens.engines.colours.products import TALLY_BITS, Tables, multiply
from nqueens.engines.colours.quarters import Quarters
from nqueens.engines.colours.tally import Colour, Pooled
from nqueens.engines.colours.terms import Family
from nqueens.engines.native.kernel import Flag, Words
from nqueens.engines.native.lanes import WIDTH

import os

MOST_PLACEMENTS = (1 << SLOT_BITS) - (1 << 18)  # leaves room for empty slots
POOL_CELLS = int(os.environ.get("POOL", 1 << 19))  # the tables of a pool stay in cache


class BoxCounter:
    def __init__(self, board: Board, most_placements: int = MOST_PLACEMENTS) -> None:
        self._quarters, self._most = Quarters(board), most_placements

    def box_sum(self, box: Box, stop: Flag) -> int:
        lister = Lister(self._most, stop)
        return sum(_slab_sum(self._quarters, lister, slab, self._most, stop) for slab in slabs(box))


def _slab_sum(quarters: Quarters, lister: Lister, box: Box, most_placements: int, stop: Flag) -> int:
    family = box.family
    colours = [Colour(quarters, family, shade, lister, stop) for shade in (0, 1)]
    cells = len(family.even_columns.masks) * len(family.odd_columns.masks)
    size = max(
        1, min(POOL_CELLS // cells, most_placements // 8 // max(colour.most_seeds for colour in colours))
    )
    size = -(-len(box.evens) // -(-len(box.evens) // size))
    memory = np.zeros(
        (2, size * _stride(len(family.even_columns.masks)) * _stride(len(family.odd_columns.masks))),
        np.uint32,
    )
    pools = [Pool(family, box.evens[i : i + size], colours, memory) for i in range(0, len(box.evens), size)]
    total = 0
    for odd in box.odds:
        if stop[0]:
            break
        moving = [colour.moving_quarter(family.odd_rows.masks[odd]) for colour in colours]
        listed = [colour.moving(quarter) for colour, quarter in zip(colours, moving, strict=True)]
        for pool in pools:
            weights = [family.row_weight(even, odd) for even in pool.evens]
            if not any(weights):
                continue
            for shade, colour in enumerate(colours):
                seeds, placements, table = pool.seeds[shade], listed[shade], pool.tables[shade]
                if seeds is not None and placements is not None:
                    visited = colour.tally(seeds, placements, pool.sets[1 - shade], table)
                else:
                    visited = sum(
                        colour.tally_in_parts(
                            pooled, moving[shade], pool.sets[1 - shade], table[place : place + 1]
                        )
                        for place, pooled in enumerate(pool.members[shade])
                    )
                if visited >> 32 and table.sum(dtype=np.int64) != visited and not stop[0]:
                    raise OverflowError("A tally of the colour split wrapped around.")
            total += pool.product(weights)
    return total


class Pool:
    """Even-row sets that are tallied together, so that their seeds make better blocks."""

    def __init__(self, family: Family, evens: range, colours: list[Colour], memory: Words) -> None:
        self.evens = evens
        keys = [family.even_rows.keys[even] for even in evens]
        columns = family.even_columns, family.odd_columns
        self.sets = [bisect_right(sets.keys, keys[-1]) for sets in columns]
        height, width = (-(-count // WIDTH) * WIDTH for count in self.sets)
        shapes = (len(evens), height, _stride(width)), (len(evens), width, _stride(height))
        light, dark = (memory[shade, : np.prod(shape)].reshape(shape) for shade, shape in enumerate(shapes))
        ties = [np.zeros((len(evens), count), np.uint32) for count in (height, width)]
        for tie, sets, count in zip(ties, columns, self.sets, strict=True):
            tie[:, :count] = 1 + np.sign(np.subtract.outer(keys, np.array(sets.keys[:count], np.int64)))
        weights = np.minimum(ties[1][:, None], np.arange(3, dtype=np.uint32)[:, None])
        weights[:, :, : self.sets[1]] *= np.array(columns[1].weights[: self.sets[1]], np.uint32)
        self.tables = Tables(light, dark, ties[0], weights)
        self.members = [
            [
                Pooled(colour.seed_quarter(family.even_rows.masks[even]), bisect_right(sets.keys, key))
                for even, key in zip(evens, keys, strict=True)
            ]
            for colour, sets in zip(colours, columns, strict=True)
        ]
        self.seeds = [colours[shade].seeds(self.members[shade], self.tables[shade]) for shade in (0, 1)]
        self._turned, self._total = np.empty((width + WIDTH) * WIDTH, np.uint32), np.empty(2, np.int64)

    def product(self, row_weights: list[int]) -> int:
        if multiply(self.tables, self._turned, self._total, np.array(row_weights, np.int64)) >> TALLY_BITS:
            raise OverflowError("A tally of the colour split is too large to multiply.")
        low, high = self._total.tolist()
        return int(low + (high << 32))


def _stride(count: int) -> int:
    """An odd number of cache lines, so that a table's column is spread over the whole cache."""
    return (-(-count // 16) | 1) * 16
