"""`stats`: the cost of the article's search, on boards far larger than the article's program could finish.

A small search is simply run and watched. A larger one has the same tree, so the lanes kernel counts its
levels instead. Before it reaches its first solution, a search has been through exactly the subtrees to the
left of that solution's path, so those are counted in the same way.
"""

from collections.abc import Sequence
from functools import cache, partial

from nqueens.api.running import Watcher, watching
from nqueens.board import Board, BoardLike, as_board
from nqueens.classic.rules import conflict
from nqueens.classic.tally import Stats, stats_from, watch_search
from nqueens.engines.cores import thread_count
from nqueens.engines.forecast import forecast
from nqueens.errors import LimitError
from nqueens.runs.progress import Meter

MAX_SIZE = 1000
MAX_KERNEL_SIZE = 32
MAX_OPEN_SIZE = 20  # the largest open board whose whole tree is within MAX_NODES
MAX_NODES = 10**13
MAX_WATCHED_STEPS = 1_000_000  # for boards too wide for the kernel
SMALL_SEARCH_STEPS = 50_000  # about what loading the kernel costs


def stats(
    board: BoardLike, *, first: bool = False, threads: int | None = None, progress: Watcher = None
) -> Stats:
    """What pruning saves: the states, squares tried, nodes and solutions of the article's search.

    `first` stops at the first solution, and `progress` is as for `count`. A search too large to measure
    raises `LimitError`.
    """
    board, threads = as_board(board), thread_count(threads)
    _check_size(board, first)
    if board.n > MAX_KERNEL_SIZE:
        if figures := watch_search(board, first, MAX_WATCHED_STEPS):
            return figures
        raise LimitError(
            f"Above size {MAX_KERNEL_SIZE}, statistics are for searches of at most {MAX_WATCHED_STEPS:,} "
            "steps, and this one is longer."
        )
    return watch_search(board, first, SMALL_SEARCH_STEPS) or _by_kernel(board, first, threads, progress)


def _check_size(board: Board, first: bool) -> None:
    if board.is_open and board.n > (MAX_KERNEL_SIZE if first else MAX_OPEN_SIZE):
        raise LimitError(
            f"Statistics of an open board go up to size {MAX_OPEN_SIZE}, "
            f"or {MAX_KERNEL_SIZE} when they stop at the first solution."
        )
    if board.n > MAX_SIZE:
        raise LimitError(f"Statistics go up to size {MAX_SIZE:,}.")


def _by_kernel(board: Board, first: bool, threads: int, progress: Watcher) -> Stats:
    from nqueens.api.listing import solutions

    solution = next(solutions(board, limit=1, threads=threads), None) if first else None
    if solution is None:
        return stats_from(board, _profile_of(board, [()], threads, progress))
    left = _profile_of(board, _left_of(board, solution), threads, None)
    return stats_from(board, [nodes + 1 for nodes in left], stopped_at=solution)  # + 1: the path itself


def _left_of(board: Board, solution: Sequence[int]) -> list[tuple[int, ...]]:
    """The nodes that branch off to the left of the path to a solution."""
    branches = ((*solution[:row], column) for row, taken in enumerate(solution) for column in range(taken))
    return [a for a in branches if not conflict(board, a)]


def _profile_of(board: Board, roots: list[tuple[int, ...]], threads: int, progress: Watcher) -> list[int]:
    """The nodes on each level of the subtrees of these prefixes, together."""
    if not board.is_open and (nodes := sum(forecast(board.under(root)).nodes for root in roots)) > MAX_NODES:
        raise LimitError(f"This search has about {nodes:.0e} nodes; statistics go up to {MAX_NODES:.0e}.")
    from nqueens.engines.sweep.profiles import level_profile

    with watching(progress) as watch:
        meter = cache(partial(Meter, 0))
        profiles = [
            level_profile(board, root, threads, lambda jobs: watch(meter(jobs).advance(1))) for root in roots
        ]
    return [sum(profile[level] for profile in profiles) for level in range(board.n + 1)]
