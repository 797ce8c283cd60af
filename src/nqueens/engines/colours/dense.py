"""Tallying a colour of few queens, where many pairs fit: test every pair, and count bits.

The eight seeds of a byte have one column set, so the fits of all the placements on another column set add up
in a vector of bytes. No fit is ever met singly.
"""

from nqueens.engines.colours.fits import fits, open_squares
from nqueens.engines.colours.placements import Placements
from nqueens.engines.colours.seeds import BLOCK, Seeds
from nqueens.engines.native.bits import stopped, unsigned
from nqueens.engines.native.kernel import Flag, Words, inline, kernel
from nqueens.engines.native.lanes import WIDTH, Lanes, add_bit_counts, chosen, load, spread, store, transpose


@inline
def _count_block(
    moving: Placements, sets: int, rows: int, squares: Words, present: Lanes, counts: Words
) -> bool:
    """A vector of byte counts for each column set; false if a byte came near its limit."""
    seen = spread(0)
    for rank in range(sets):
        total = spread(0)
        for placement in range(moving.starts[rank], moving.starts[rank + 1]):
            total = add_bit_counts(total, fits(squares, moving.squares, placement, rows, present))
        store(counts, rank * WIDTH, total)
        seen |= total
    for rank in range(sets, sets + WIDTH):
        store(counts, rank * WIDTH, spread(0))
    return chosen(seen & 0x80808080 != 0) == 0


@inline
def _add_counts(counts: Words, sets: int, offsets: Words, table: Words, turned: Words) -> None:
    """Add each byte's counts, turned to run along the column sets, to its seeds' row of the table."""
    for rank in range(0, sets, WIDTH):
        transpose(counts, rank * WIDTH, WIDTH, turned, 0)
        for byte in range(4 * WIDTH):
            at = offsets[unsigned(8 * byte)] + rank
            store(table, at, load(table, at) + (load(turned, byte // 4 * WIDTH) >> byte % 4 * 8 & 255))


@kernel
def count_fits(
    seeds: Seeds, moving: Placements, sets: int, table: Words, scratch: tuple[Words, Words], stop: Flag
) -> int:
    """Tally blocks until one has more fits than bytes can count, and return how many are done."""
    squares, counts = scratch
    rows = moving.lines.shape[1]
    for block in range(len(seeds.free)):
        present = open_squares(seeds, block, moving.lines, squares)
        if rows == 4:
            ok = _count_block(moving, sets, 4, squares, present, counts)
        elif rows == 5:
            ok = _count_block(moving, sets, 5, squares, present, counts)
        else:
            ok = _count_block(moving, sets, rows, squares, present, counts)
        if not ok or stopped(stop):
            return block
        _add_counts(counts, sets, seeds.offsets[block * BLOCK :], table, squares)
    return len(seeds.free)
