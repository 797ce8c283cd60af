"""The size of a search tree, without searching it (Knuth, "Estimating the efficiency of backtrack programs").

Walk from the root to a dead end, choosing each child at random, and suppose that every node had as many
children as the one that the walk met on its level. The mean of many such guesses tends to the true size.
"""

from collections.abc import Sequence
from random import Random

from nqueens.board import Board
from nqueens.classic.rules import queen_conflict
from nqueens.classic.steps import Prefix

WALKS = 100


def estimate_nodes(board: Board, roots: Sequence[Prefix]) -> int:
    """Roughly how many nodes the subtrees of these prefixes hold. The same call gives the same guess."""
    chance = Random(0)
    allowed = [[column for column in range(board.n) if mask >> column & 1] for mask in board.masks()]
    guesses = (_guess(allowed, chance.choice(roots), chance) for _ in range(WALKS))
    return len(roots) * sum(guesses) // WALKS if roots else 0


def _guess(allowed: list[list[int]], a: Prefix, chance: Random) -> int:
    nodes = width = 1
    for columns in allowed[len(a) :]:
        children = [child for column in columns if not queen_conflict(child := [*a, column])]
        if not children:
            break
        width *= len(children)
        nodes += width
        a = chance.choice(children)
    return nodes
