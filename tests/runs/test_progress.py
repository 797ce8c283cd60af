import pytest

from nqueens.runs.progress import Meter


def simulate(rates, done=0, total=10**6):
    """The progress after a run that did each of these numbers of units in one second."""
    now = [100.0]
    meter = Meter(done, total, clock=lambda: now[0])
    for units in rates:
        now[0] += 1
        progress = meter.advance(units)
    return progress


def test_resumed_units_are_no_part_of_the_rate():
    assert simulate([10] * 5, done=900, total=1000) == (950, 1000, 5, 5)


def test_there_is_no_estimate_without_evidence():
    assert simulate([0, 0, 1]).seconds_left is None


@pytest.mark.parametrize("start", [[0] * 20, [10] * 20, [1000] * 20])
def test_the_estimate_forgets_compilation_and_follows_a_change_of_speed(start):
    progress = simulate(start + [100] * 30)
    assert progress.seconds_left == pytest.approx((progress.total - progress.done) / 100)


def test_a_stall_lengthens_the_estimate():
    assert simulate([100] * 10 + [0] * 100).seconds_left > 10 * simulate([100] * 10).seconds_left
