"""The article's second algorithm: the template for backtracking without recursion.

All that the search knows is the array `a` and the row `k`. Row k moves its queen right until `accept` passes
her. If she finds a square, the search goes down a row; if she runs off the board, it goes up one, where the
queen moves on from where she stood. Only `accept` knows about queens, so the template solves any problem
that asks for n numbers below n, chosen one at a time.

The article counts from 1 and starts a row at 0, just off the board. Python counts from 0, so that is −1.
"""

from collections.abc import Iterator

from nqueens.board import Board, BoardLike, Solution, as_board
from nqueens.classic.rules import own_rules, peaceful
from nqueens.classic.steps import BACKTRACK, PLACE, REJECT, SOLUTION, TRY, Accept, Steps, solutions_among


def iterative_steps(n: int, accept: Accept) -> Steps:
    a, k = [-1], 0
    while k >= 0:
        a[k] += 1
        while a[k] < n:  # find a square for queen k
            yield TRY, a
            if accept(a):
                break
            yield REJECT, a  # prune
            a[k] += 1
        if a[k] < n:
            yield PLACE, a
            if k == n - 1:
                yield SOLUTION, a
            else:  # on to the next row
                k += 1
                a.append(-1)  # from the left
        else:  # no column left: turn back
            a.pop()
            k -= 1
            yield BACKTRACK, a


def iterative_solutions(board: Board) -> Iterator[Solution]:
    return solutions_among(iterative_steps(board.n, peaceful(board)))


def backtrack(n: BoardLike, accept: Accept) -> Iterator[Solution]:
    """Every tuple of n numbers below n whose prefixes all pass `accept`, lazily and in lexicographic order.

    `accept(prefix)` gets a tuple, and need only judge its newest entry. Given a board for `n`, the search
    keeps to the squares that the board allows.
    """
    board = as_board(n)
    return solutions_among(iterative_steps(board.n, own_rules(board, accept)))
