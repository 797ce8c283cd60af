import numpy as np
import pytest
from hypothesis import given, settings
from support import boards, brute_force, published, random_board

import nqueens
from nqueens import Board, InputError, LimitError
from nqueens.api.counting import count_shard
from nqueens.runs.published import PUBLISHED_COUNTS


@pytest.mark.parametrize("n", range(1, 16))
def test_open_boards(n):
    assert nqueens.count(n) == published("all")[n]
    assert nqueens.count(np.int64(n), unique=True, threads=1) == published("unique")[n]


@given(boards())
def test_any_board(board):
    assert nqueens.count(board) == len(brute_force(board))


@settings(max_examples=25)
@given(board=boards())
def test_any_board_has_a_checkpoint_that_resumes_merges_and_verifies(tmp_path_factory, board):
    path, expected = tmp_path_factory.mktemp("count") / "file", len(brute_force(board))
    assert [nqueens.count(board, checkpoint=path) for _ in range(2)] == [expected] * 2
    assert nqueens.merge(path).count == expected
    assert nqueens.verify(path, fraction=1)


@pytest.mark.parametrize("board", [Board(1), Board(15), random_board(1, 15, queens=1, blocked=0.1)])
def test_shards_add_up(tmp_path, board):
    for index in range(3):
        count_shard(board, index, 3, checkpoint=tmp_path / str(index))
    assert nqueens.merge(tmp_path.iterdir()).count == nqueens.count(board)


@pytest.mark.parametrize("n", [4, 15])
def test_progress_rises_to_the_whole(n):
    seen = []
    nqueens.count(n, progress=seen.append)
    assert [progress.done for progress in seen] == sorted(progress.done for progress in seen)
    assert (seen[-1].done, seen[-1].seconds_left) == (seen[-1].total, 0)


@pytest.mark.parametrize(
    ("board", "options", "error", "reason"),
    [
        (Board(8, queens=[(0, 0)]), {"unique": True}, InputError, "open boards only"),
        (8, {"threads": 0}, InputError, "at least 1"),
        (8, {"progress": "yes"}, InputError, "function"),
        (8.0, {}, InputError, "whole number"),
        (1000, {}, LimitError, None),
    ],
)
def test_bad_input_makes_no_file(tmp_path, board, options, error, reason):
    for checkpoint in (None, tmp_path / "file"):
        with pytest.raises(error, match=reason):
            nqueens.count(board, checkpoint=checkpoint, **options)
    assert not list(tmp_path.iterdir())


def test_the_values_for_self_checks_are_the_published_ones():
    assert published("all") == PUBLISHED_COUNTS
