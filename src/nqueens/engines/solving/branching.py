"""Where the exact search tries its next queen: on the likeliest square of the most constrained line.

A square's likelihood comes from a guide: the factors of the bound (`bound.py`) at this position or the
nearest one above it. A guide made for this very position also picks the line better than counting does.
"""

import numpy as np

from nqueens.engines.native.bits import unsigned
from nqueens.engines.native.kernel import Words, helper, inline
from nqueens.engines.solving.bound import Bound, Reals, share
from nqueens.engines.solving.cover import Cover
from nqueens.engines.solving.position import WAITING, Layout, member


def first_guide(cover: Cover) -> Reals:
    """Before the bound has run, squares on short lines are the likely ones."""
    guide: Reals = 1 / np.diff(cover.starts).clip(1)
    return guide


@inline
def likeliest_square(
    cover: Cover, layout: Layout, position: Words, guide: Reals, luck: Reals, line: int
) -> int:
    best, most = 0, -1.0
    for plane in range(layout.planes):
        mask = position[unsigned(plane * layout.stride + line)] & ~WAITING
        while mask:
            square = member(cover, line, plane, mask)
            likelihood = share(cover, guide, unsigned(square)) * luck[unsigned(square)]
            best, most = square if likelihood > most else best, max(likelihood, most)
            mask &= mask - 1
    return best


@helper
def surest_line(cover: Cover, bound: Bound, guide: Reals) -> int:
    """The row or column whose shares are spread least, in the position that the bound has just seen."""
    best, least = 0, np.inf
    for line in range(2 * cover.size):
        total = roots = 0.0
        for i in range(bound.ends[line], bound.ends[line + 1]):
            part = share(cover, guide, bound.squares[i])
            total, roots = total + part, roots + part**0.5
        if total and roots * roots < least * total:  # roots² / total is k for k equal shares
            best, least = line, roots * roots / total
    return best
