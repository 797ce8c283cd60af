import click
import pytest

from nqueens import Board, InputError
from nqueens.cli.board_input import SIZE, board_argument, board_option, no_negative_size


@click.command()
@board_argument
@click.option("--seed", type=int)
def with_argument(board, base, seed):
    return board, base, seed


@click.command()
@board_option
def with_option(board, base):
    return board, base


@click.command()
@no_negative_size
@click.argument("n", type=SIZE)
def with_size(n):
    return n


def call(command, line):
    return command.main(line.split(), standalone_mode=False)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "棋盘.txt").write_text(".Q..\n....\n....\n....\n")
    (tmp_path / "8").write_text("5")
    (tmp_path / "bad.json").write_text('{"n": 4, "queens": [[0, 0], [1, 1]]}')
    (tmp_path / "diags.param").write_text("n = 4\ndiags = [[2, 1], [3, 1]]")


def test_sizes_files_and_squares():
    assert call(with_argument, "8 --seed -3") == (Board(8), 1, -3)
    assert call(with_argument, "./8")[0] == Board(5)
    assert call(with_argument, "棋盘.txt --queen 2,4 --block 4,4")[0] == Board(4, [(0, 1), (1, 3)], [(3, 3)])
    assert call(with_argument, "4 --queen 0,1 --base 0") == (Board(4, [(0, 1)]), 0, None)
    assert call(with_argument, "diags.param --diagonals 1")[0] == Board(4, excluded_sums=[2])
    assert call(with_option, "") == (None, None)
    assert call(with_option, "--board 4 --block 1,1") == (Board(4, blocked=[(0, 0)]), None)
    assert call(with_size, "12") == 12


@pytest.mark.parametrize("command", [with_argument, with_size])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0", "at least 1"),
        ("-3", "at least 1"),
        ("-12.5", "at least 1"),
        ("8.5", "whole number, not 8.5"),
        ("eight", "'eight'"),
        ("9" * 5000, "at most"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_sizes(command, line, message):
    with pytest.raises(InputError, match=message):
        call(command, line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("8 --queen 1,1 --queen 3,3", "The queens at (1,1) and (3,3) attack"),
        ("8 --queen 1,1 --queen 3,3 --base 0", "The queens at (1,1) and (3,3) attack"),
        ("8 --queen 0,1", "The queen at (0,1) is off the 8×8 board."),
        ("棋盘.txt --block 1,2", "The queen at (1,2) stands on a blocked square."),
        ("bad.json", "bad.json, line 1: the queens at (1,1) and (2,2) attack"),
        ("8 --diagonals all", "--diagonals is only for"),
    ],
)
def test_bad_boards_are_named_in_the_users_base(line, message):
    with pytest.raises(InputError) as caught:
        call(with_argument, line)
    assert str(caught.value).startswith(message)


def test_mistakes_in_options():
    with pytest.raises(click.NoSuchOption, match="--sed"):
        call(with_argument, "8 --sed 1")
    with pytest.raises(click.BadParameter, match="a row and a column"):
        call(with_argument, "8 --queen a1")
    with pytest.raises(InputError, match="need --board"):
        call(with_option, "--queen 1,1")
