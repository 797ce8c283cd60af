import numpy as np
import pytest
from hypothesis import given
from support import boards, brute_force, published, random_board

from nqueens import Board
from nqueens.engines.colours import audit, counter
from nqueens.engines.colours.boxes import Boxes, slabs
from nqueens.engines.colours.counter import BoxCounter
from nqueens.engines.colours.quarters import Quarters
from nqueens.engines.colours.tally import Colour, Workshop
from nqueens.engines.colours.terms import Sets, families
from nqueens.engines.native.kernel import new_flag
from nqueens.engines.sweep.profiles import completions

NEVER = new_flag()


def all_boxes(board, height=16, width=16):
    found = Boxes(board, height, width)
    return [found[number] for number in range(len(found))]


def total(board, **options):
    return sum(BoxCounter(board, **options).box_sum(box, NEVER) for box in all_boxes(board))


@pytest.mark.parametrize("n", range(1, 18))
def test_published_counts(n):
    assert total(Board(n)) == published("all")[n]


@given(boards())
def test_any_small_board_against_brute_force(board):
    assert total(board) == len(brute_force(board))


@given(boards(10, 13))
def test_larger_boards_against_the_row_search(board):
    assert total(board) == completions(board)([], NEVER)


@pytest.mark.parametrize("seed", range(6))
def test_the_widest_boards_with_most_rows_fixed(seed):
    n = 31 + seed % 2
    solution = published("first_solution")[n]
    kept = np.random.default_rng(seed).permutation(n)[:19]
    board = Board(n, [(row, solution[row]) for row in kept])
    assert total(board) == completions(board)([], NEVER) > 0


@pytest.mark.parametrize("board", [Board(12), Board(13), random_board(1, 12, queens=1, blocked=0.1)])
def test_every_box_agrees_with_plain_backtracking(board):
    fast = [BoxCounter(board).box_sum(box, NEVER) for box in all_boxes(board, 3, 5)]
    assert fast == [audit.box_sum(board, box, NEVER) for box in all_boxes(board, 3, 5)]
    assert sum(fast) > 0


@pytest.mark.parametrize("n", [20, 21, 22])
def test_sampled_row_sets_of_large_boards_agree_with_plain_backtracking(n):
    found = Boxes(Board(n), 2, 1)
    sample = [found[number] for number in range(len(found) // 9, len(found), len(found) // 9)]
    fast = [BoxCounter(Board(n)).box_sum(box, NEVER) for box in sample]
    assert fast == [audit.box_sum(Board(n), box, NEVER) for box in sample]
    assert sum(fast) > 0


@pytest.mark.parametrize("n", [11, 12])
def test_quarters_too_large_to_hold_go_in_parts(n):
    assert total(Board(n), most_placements=40) == published("all")[n]


@pytest.mark.parametrize("n", [11, 12])
def test_tables_too_large_to_hold_go_in_slabs(n, monkeypatch):
    monkeypatch.setattr(counter, "slabs", lambda box: slabs(box, most_cells=70))
    assert total(Board(n)) == published("all")[n]


@pytest.mark.parametrize(("n", "family"), [(32, 4), (32, 5)])
def test_more_fits_than_a_byte_can_count(n, family):
    """On a wide board, a colour of few queens has cells of several hundred."""
    shop = Workshop.of(Quarters(Board(n)), 1 << 22)
    whole = families(Board(n))[family]
    sets = Sets._make(field[-400:] for field in whole.even_columns)
    narrow = whole._replace(even_columns=sets, odd_columns=sets, row_keys=None)
    last, found = len(whole.even_rows.masks) - 1, []
    for dense in (True, False):
        colour = Colour(shop, narrow, 0, NEVER)
        colour._dense = dense
        tally, factor = colour.tallier(range(last, last + 1))
        colour.move_to(whole.odd_rows.masks[-1])
        tally()
        found.append(factor.tallies)
    assert np.array_equal(*found)
    assert found[0].max() > 255


def test_a_tally_that_wraps_around_is_noticed(monkeypatch):
    monkeypatch.setattr(Colour, "_join", lambda *_: lambda: 1 << 32)  # so many fits, and none in the tally
    with pytest.raises(OverflowError, match="wrapped"):
        total(Board(8))


def test_a_tally_too_large_to_multiply_is_noticed(monkeypatch):
    monkeypatch.setattr(counter, "TALLY_BITS", 2)
    with pytest.raises(OverflowError):
        total(Board(14))
