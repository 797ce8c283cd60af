import pytest
from support import published

from nqueens.engines.turns.counting import turn_invariant


@pytest.mark.parametrize("n", range(1, 21))
def test_half_turn(n):
    assert turn_invariant(n, 2) == published("half_turn")[n]


@pytest.mark.parametrize("n", range(1, 33))
def test_quarter_turn(n):
    assert turn_invariant(n, 4) == published("quarter_turn")[n]
