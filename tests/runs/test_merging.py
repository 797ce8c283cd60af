"""Shards, `merge` and `verify`, on a plan whose units the tests know."""

import json
import resource
import shutil

import pytest
from runs.toy_plan import BOARD, ToyPlan, computed, finished, miscount, saved_sums, sql, toy_sum, toy_total
from support import run

import nqueens
from nqueens import Board, CheckpointError, InputError
from nqueens.api.counting import count_shard
from nqueens.runs import merging


@pytest.fixture
def shards(tmp_path):
    def make(parts, board=BOARD):
        paths = [tmp_path / f"{board.n}-{part}-of-{parts}" for part in range(parts)]
        for part, path in enumerate(paths):
            assert count_shard(board, part, parts, checkpoint=path) is None
        return paths

    return make


@pytest.mark.parametrize(("units", "parts"), [(1, 1), (2, 5), (41, 4), (600, 3)])
def test_shards_share_the_units_evenly_and_add_up(toy, shards, monkeypatch, units, parts):
    monkeypatch.setattr(merging, "ROWS_IN_MEMORY", 0)  # several pages to a file
    toy(units)
    paths = shards(parts)
    assert sorted(unit for unit, _ in computed) == list(range(units))
    assert {len(saved_sums(path)) for path in paths} <= {units // parts, units // parts + 1}
    assert nqueens.merge(paths[::-1]).count == toy_total(units)


def test_a_shard_resumes(toy, shards):
    toy(40)
    paths = shards(3)
    sql(paths[1], "DELETE FROM units WHERE unit IN (14, 19, 20, 26)")
    computed.clear()
    shards(3)
    assert sorted(unit for unit, _ in computed) == [14, 19, 20, 26]


def test_more_files_than_a_process_may_open(toy, shards):
    toy(200)
    paths, usual = shards(70), resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (64, usual[1]))
    try:
        assert nqueens.merge(paths).count == toy_total(200)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)


def test_repeats_that_agree_count_once(toy, shards):
    toy(40)
    halves, quarters = shards(2), shards(4)
    assert nqueens.merge([halves[0], halves[0], *quarters[1:]]).count == toy_total(40)


def test_missing_parts_are_named_and_no_sum_is_shown(toy, shards):
    toy(16)
    paths = shards(8)
    sql(paths[7], "DELETE FROM units WHERE unit = 15")
    given = [paths[0], *paths[4:]]
    text = run("merge", *given)
    assert text.returncode == 3
    assert text.stdout.splitlines() == [
        "No total: 7 of 16 units are missing.",
        "Missing units: 2-7,15",
        "Unfinished shards, of 8: 2-4,8",
    ]
    fields = json.loads(run("merge", "--json", *given).stdout)
    assert fields["count"] is None
    assert fields["missing_ranges"] == [[2, 7], [15, 15]]
    assert fields["unfinished_shards"] == [[1, 8], [2, 8], [3, 8], [7, 8]]


def test_repeats_that_disagree_are_reported(toy, shards, path):
    toy(40)
    paths = shards(2)
    shutil.copy(paths[0], path)
    miscount(path, 5, error=1)
    result = run("merge", *paths, path)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        f"The files disagree on unit 5: {toy_sum(5)} in {paths[0]}, {toy_sum(5) + 1} in {path}.",
        "No total: the files disagree on 1 of 40 units.",
    ]
    assert "disagree on unit 5" in nqueens.verify([*paths, path]).faults[0]


@pytest.mark.parametrize("command", ["merge", "verify"])
def test_a_chinese_file_name_is_reported_in_any_encoding(tmp_path, command):
    paths = [tmp_path / "甲", tmp_path / "乙"]
    for path in paths:
        nqueens.count(8, checkpoint=path)
    miscount(paths[1], 0)
    result = run(command, *paths, env={"PYTHONIOENCODING": "latin1"})
    assert (result.returncode, result.stderr) == (1, "")
    assert f"92 in {paths[0]}, 100 in {paths[1]}" in result.stdout


def test_files_of_different_counts_do_not_merge(toy, shards, path):
    toy(40)
    halves = shards(2)
    with pytest.raises(CheckpointError, match="another board"):
        nqueens.merge([halves[0], shards(2, Board(29))[1]])
    toy(41)
    with pytest.raises(CheckpointError, match="other units"):
        nqueens.merge([*halves, *shards(1)])
    with pytest.raises(CheckpointError, match="does not exist"):
        nqueens.merge([*halves, path])
    path.touch()
    with pytest.raises(CheckpointError, match="empty"):
        nqueens.merge([*halves, path])
    assert path.read_bytes() == b""


def test_verify_takes_a_seeded_sample_by_the_other_path(toy, shards):
    toy(100)
    paths = shards(2)

    def sample(**options):
        computed.clear()
        audit = nqueens.verify(paths, **options)
        assert audit
        assert (audit.checked, audit.saved) == (len(set(computed)), 100)
        assert all(by_audit for _, by_audit in computed)
        return {unit for unit, _ in computed}

    assert [len(sample(fraction=fraction)) for fraction in (1e-9, 0.07, 0.5, 1)] == [1, 7, 50, 100]
    assert sample(fraction=0.2, seed=1, threads=1) == sample(fraction=0.2, seed=1, threads=3)
    assert sample(fraction=0.2, seed=1) != sample(fraction=0.2, seed=2)
    assert set().union(*(sample(fraction=0.3, seed=seed) for seed in range(30))) == set(range(100))


def test_the_default_sample_is_sized_by_the_recorded_times(toy, path, monkeypatch):
    toy(100)
    ticks = iter(range(0, 10**15, 500_000_000))
    with monkeypatch.context() as patch:
        patch.setattr("time.perf_counter_ns", lambda: next(ticks))  # half a second a unit
        nqueens.count(BOARD, checkpoint=path, threads=1)
    assert nqueens.verify(path).checked == 20


def test_verify_catches_a_wrong_sum_and_a_changed_digit(toy, shards):
    plan, (path, _) = toy(40), shards(2)
    assert finished(plan, "verify", path, "--fraction", 0.25).stdout.splitlines() == [
        "Recomputed 5 of 20 saved units (25%): all agree.",
        "The count is not finished: 20 of its 40 units are saved.",
    ]
    miscount(path, 6, error=8)
    result = finished(plan, "verify", path)
    assert result.returncode == 1
    assert result.stdout.splitlines()[:2] == [
        f"Unit 6 is saved as {toy_sum(6) + 8}, but recomputes to {toy_sum(6)}.",
        "Recomputed 20 of 20 saved units (100%): 1 wrong.",
    ]
    sql(path, "UPDATE units SET sum = '7' WHERE unit = 2")
    result = finished(ToyPlan(), "verify", path, "--fraction", 0.01)
    assert (result.returncode, result.stdout) == (1, f"{path} is damaged: unit 2 is not what was saved.\n")


def test_verify_holds_a_finished_open_board_to_the_published_value(toy, shards):
    toy(40)  # every unit agrees with its audit, and the total is nonsense
    paths = shards(2, Board(8))
    assert nqueens.verify(paths).faults == [f"The total is {toy_total(40)}, but the published value is 92."]
    assert nqueens.verify(paths[0])
    assert nqueens.verify(shards(1, Board(8, blocked=[(0, 0)])))


@pytest.mark.parametrize("fraction", [0, -1, 1.5, float("nan"), "all"])
def test_verify_refuses_a_bad_fraction(path, fraction):
    with pytest.raises(InputError, match="fraction"):
        nqueens.verify(path, fraction=fraction)


def test_a_file_with_no_units_is_not_called_verified(toy, shards):
    toy(1)
    with pytest.raises(CheckpointError, match="no finished unit"):
        nqueens.verify(shards(2)[1])
