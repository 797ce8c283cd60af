"""The sum of a box by plain backtracking, one queen at a time: the colour split's primitive version.

It shares the list of terms with the fast counter and nothing else, so `verify` uses it as a second opinion.
"""

import numpy as np

from nqueens.board import Board, Mask
from nqueens.engines.colours.boxes import Box, slabs
from nqueens.engines.colours.terms import Sets, members, tie
from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Flag, Ints, kernel

EVEN = 0x5555555555555555


def box_sum(board: Board, box: Box, stop: Flag) -> int:
    return sum(_slab_sum(board, slab, stop) for slab in slabs(box))


def _slab_sum(board: Board, box: Box, stop: Flag) -> int:
    family, masks = box.family, board.masks()
    evens, odds = family.even_columns, family.odd_columns
    free = sum(1 << column for column in board.free_columns())
    middle_out = sorted(board.free_rows(), key=lambda row: abs(2 * row + 1 - board.n))
    total = 0
    for even in box.evens:
        key = family.even_rows.keys[even]
        weights = np.minimum.outer(*([tie(each, key) for each in sets.keys] for sets in (evens, odds)))
        weights *= np.outer(evens.weights, odds.weights)
        places = [_places(evens, odds, key, complement) for complement in (0, free)]
        for odd in box.odds:
            if stop[0] or not family.row_weight(even, odd):
                continue
            chosen = family.even_rows.masks[even], family.odd_rows.masks[odd]
            product = weights.copy()
            for dark in (0, 1):
                rows = [row for row in middle_out if chosen[row & 1] >> row // 2 & 1 != dark]
                rows.sort(key=lambda row: row + dark & 1)  # those that take even columns first
                allowed = [masks[row] & EVEN << (row + dark & 1) for row in rows]
                table = np.zeros((len(evens.masks) + 1, len(odds.masks) + 1), np.int64)
                seed_rows = sum(not row + dark & 1 for row in rows)
                lines = np.array([[*rows, 0], [*allowed, 0]], np.int64)
                tally_plainly(lines, seed_rows, places[dark], table, np.zeros((33, 4), np.int64), stop)
                product *= table[:-1, :-1]
            total += family.row_weight(even, odd) * sum(product.sum(axis=1).tolist())
    return total


def _places(evens: Sets, odds: Sets, key: int, complement: Mask) -> Ints:
    """Each column set's place in its list, or -1, indexed by its columns folded as in `tally_plainly`."""
    places = np.full((2, 1 << 16), -1, np.int64)
    for parity, sets in enumerate((evens, odds)):
        for place, mask in enumerate(sets.masks):
            columns = sum(1 << 2 * index for index in members(mask)) ^ complement >> parity & EVEN
            places[parity, (columns | columns >> 15) & 0xFFFF] = place if sets.keys[place] <= key else -1
    return places


@kernel
def tally_plainly(lines: Ints, seed_rows: int, places: Ints, table: Ints, stack: Ints, stop: Flag) -> int:
    """Count one colour's placements by their column sets. `lines` has the rows, then their masks."""
    rows, allowed, depth = lines[0], lines[1], lines.shape[1] - 1
    level = taken = falling = rising = even = 0
    open_ = allowed[0]
    arrived = True
    while not stopped(stop):
        if arrived and level == seed_rows:
            even = places[0, unsigned((taken | taken >> 15) & 0xFFFF)]
            if even < 0:
                open_ = 0
        if arrived and level == depth:
            odd = taken >> 1 & EVEN
            table[even, places[1, unsigned((odd | odd >> 15) & 0xFFFF)]] += 1
        arrived = open_ != 0
        if arrived:
            queen, saved, row = open_ & -open_, stack[unsigned(level)], rows[unsigned(level)]
            saved[0], saved[1], saved[2], saved[3] = open_ ^ queen, taken, falling, rising
            taken, falling, rising = taken | queen, falling | queen << 31 - row, rising | queen << row
            level += 1
            row = rows[unsigned(level)]
            open_ = allowed[unsigned(level)] & ~(taken | falling >> 31 - row | rising >> row)
        elif level:
            level -= 1
            saved = stack[unsigned(level)]
            open_, taken, falling, rising = saved[0], saved[1], saved[2], saved[3]
        else:
            break
    return 0
