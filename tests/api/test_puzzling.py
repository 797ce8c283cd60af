from itertools import product

import pytest
from support import brute_force

import nqueens
from nqueens import Board, BoardError, InputError

FITS = {"unique": lambda k: k == 1, "solvable": lambda k: k >= 1, "impossible": lambda k: k == 0}


@pytest.mark.parametrize("kind", FITS)
@pytest.mark.parametrize("n", [6, 8, 11])
def test_puzzles_are_of_their_kind_and_all_different(n, kind):
    made = list(nqueens.puzzles(n, kind=kind, seed=n, count=12))
    assert len({puzzle.board for puzzle in made}) == 12
    for board, answer in made:
        completions = brute_force(board)
        assert FITS[kind](len(completions))
        assert answer in completions if completions else answer is None
        assert 0 < len(board.queens) < n


@pytest.mark.parametrize("kind", ["unique", "impossible"])
def test_size_thirty(kind):
    ((board, answer),) = nqueens.puzzles(30, kind=kind, seed=1)
    assert board.free_count >= 10
    assert brute_force(board) == ([answer] if kind == "unique" else [])


def partial_boards(n):
    for columns in product([None, *range(n)], repeat=n):
        queens = [(row, column) for row, column in enumerate(columns) if column is not None]
        try:
            if min(1, n - 1) <= len(queens) < n:
                yield Board(n, queens)
        except BoardError:
            continue


@pytest.mark.parametrize("kind", FITS)
@pytest.mark.parametrize("n", range(1, 6))
def test_small_sizes_give_every_puzzle_and_then_say_so(n, kind):
    expected = {board for board in partial_boards(n) if FITS[kind](len(brute_force(board)))}
    made = []
    with pytest.raises(InputError, match=f"only {len(expected)} " if expected else f"no {kind} puzzle"):
        made.extend(puzzle.board for puzzle in nqueens.puzzles(n, kind=kind, seed=1, count=10**9))
    assert len(made) == len(expected) and set(made) == expected


def test_the_seed_decides():
    def made(seed):
        return list(nqueens.puzzles(14, seed=seed, count=3))

    assert made(-5) == made(-5) != made(5)
    assert made(None) != made(None)


@pytest.mark.parametrize(
    "options", [{"n": 0}, {"n": 2001}, {"kind": "easy"}, {"kind": []}, {"count": -1}, {"seed": 0.5}]
)
def test_bad_arguments_are_refused_at_the_call(options):
    with pytest.raises(InputError):
        nqueens.puzzles(**{"n": 8, **options})
