import pytest
from hypothesis import given
from support import boards, brute_force, published

from nqueens import Board
from nqueens.engines.sweep.profiles import level_profile


@pytest.mark.parametrize("n", range(1, 13))
def test_published_profiles(n):
    assert level_profile(Board(n)) == published("nodes_by_level")[n]


@pytest.mark.parametrize("n", [13, 14, 15])
def test_published_node_counts_on_threads(n):
    assert sum(level_profile(Board(n), threads=3)) == published("tree_nodes")[n]


def test_subtrees_add_up_to_the_tree():
    parts = [level_profile(Board(13), (column,)) for column in range(13)]
    assert [0, *level_profile(Board(13))[1:]] == [sum(level) for level in zip(*parts, strict=True)]


@given(boards())
def test_the_last_level_is_the_solutions(board):
    assert level_profile(board)[-1] == len(brute_force(board))
