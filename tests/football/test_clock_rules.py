"""The rules of the game clock."""

import pytest

from tests.helpers import situation
from wpcore.football.clock import half_is_over, kneel_chart, let_clock_run, untimed_down


@pytest.mark.parametrize(
    ("quarter", "clock", "left"),
    [
        *((4, 140, 120), (2, 140, 120), (4, 120, 120), (4, 119, 80)),
        *((3, 140, 101), (1, 10, 0), (4, 30, 0)),
    ],
)
def test_a_running_clock_stops_at_the_warning_and_the_quarters_end(quarter, clock, left):
    assert let_clock_run(situation(f"0 1 40 {quarter} {clock}"), 39).clock == left


@pytest.mark.parametrize(("quarter", "over"), [(1, False), (2, True), (3, False), (4, True)])
def test_only_even_quarters_end_a_half(quarter, over):
    assert half_is_over(situation(f"0 1 40 {quarter} 0")) == over


def test_a_half_cannot_end_on_a_foul_by_the_defense():
    assert not half_is_over(untimed_down(situation("0 1 40 4 0")))


def test_each_timeout_takes_one_wait_from_the_kneel_chart():
    assert kneel_chart(2) == {1: [120, 84, 45, 6], 2: [82, 43, 4, 4], 3: [41, 2, 2, 2]}
