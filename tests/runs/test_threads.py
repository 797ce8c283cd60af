import os

import pytest
from runs.toy_plan import BOARD, computed, counters_made, toy_total, wait_until

import nqueens
from nqueens.engines.native.kernel import new_flag
from nqueens.runs.threads import compute


@pytest.mark.parametrize(("units", "threads"), [(1, 4), (3, 8), (2000, 1), (2000, 5)])
def test_each_unit_is_computed_once_with_one_counter_a_thread(toy, units, threads):
    toy(units)
    assert nqueens.count(BOARD, threads=threads) == toy_total(units)
    assert sorted(computed) == [(unit, False) for unit in range(units)]
    assert len(counters_made) == min(units, threads)


def test_a_sum_computed_under_the_stop_flag_is_dropped():
    def counter(unit, stop):
        stop[0] = unit == 2
        return unit

    assert [result.unit for result in compute(counter, range(5), new_flag())] == [0, 1]


def test_an_error_in_a_thread_reaches_the_caller(toy):
    toy(fail_at=7)
    with pytest.raises(ZeroDivisionError):
        nqueens.count(BOARD, threads=3)


def test_an_error_in_the_progress_function_stops_the_counters(toy, gate):
    plan = toy(gate=gate)

    def give_up(progress):
        if plan.waiting():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        nqueens.count(BOARD, progress=give_up)
    wait_until(lambda: os.path.exists(f"{gate}.stopped"))
