"""Which seeds of a block a placement of the other quarter fits: one AND for each of its queens."""

from nqueens.engines.colours.placements import SIDE, Halves
from nqueens.engines.colours.seeds import BLOCK, Seeds
from nqueens.engines.native.bits import unsigned
from nqueens.engines.native.kernel import Ints, Words, inline
from nqueens.engines.native.lanes import WIDTH, Lanes, load, spread, store

SQUARES = SIDE * SIDE * WIDTH  # the size of a table of squares


@inline
def open_squares(seeds: Seeds, block: int, lines: Ints, table: Words) -> Lanes:
    """Fill the table with the seeds that leave each square open, and return the slots that have a seed."""
    free = seeds.free[unsigned(block)]
    for row in range(lines.shape[1]):
        falling, rising = lines[0, row] * WIDTH, BLOCK + lines[1, row] * WIDTH
        for column in range(0, seeds.side * WIDTH, WIDTH):
            store(
                table, row * SIDE * WIDTH + column, load(free, falling + column) & load(free, rising + column)
            )
    present = spread(0)
    for diagonal in range(SIDE + 1):  # no seed holds this many
        present |= load(free, diagonal * WIDTH)
    return present


@inline
def fits(table: Words, squares: Halves, placement: int, rows: int, present: Lanes) -> Lanes:
    for row in range(rows):
        present = present & load(table, squares[unsigned(placement * rows + row)])
    return present
