"""The article's two algorithms, their trace and their statistics: plain Python, no NumPy.

Read in this order: `steps`, `rules`, `nested`, `iterative`; then `events` and `tally`, which watch them.
"""

from collections.abc import Callable, Iterator

from nqueens.board import Board
from nqueens.classic.iterative import iterative_solutions
from nqueens.classic.nested import nested_solutions

METHODS: dict[str, Callable[[Board], Iterator[tuple[int, ...]]]] = {
    "nested": nested_solutions,
    "iterative": iterative_solutions,
}
