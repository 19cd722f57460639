import numpy as np
import pytest

from tests.helpers import situation
from wpcore.football import transitions as to
from wpcore.football.clock import half_is_over


def test_timeouts_spread_and_kickoff_swap_with_possession():
    now = situation("3 1 40 1 9:00", timeouts=1, spread=-7, receives_second_half=True)
    theirs = to.their_turn(now)
    assert (theirs.lead, theirs.timeouts, theirs.opponent_timeouts) == (-3, 3, 1)
    assert (theirs.spread, theirs.receives_second_half) == (7, False)


def test_a_miss_goes_to_the_spot_of_the_kick_or_the_20():
    assert to.miss_spot(np.array([5, 12, 13, 35])).tolist() == [80, 80, 79, 57]


@pytest.mark.parametrize(
    ("season", "possession", "lead", "points", "goes_on"),
    [
        (2025, 1, 0, 8, True),
        (2025, 1, 0, -6, False),
        (2024, 1, 0, 6, False),
        (2024, 1, 0, 3, True),
        (2011, 1, 0, 3, False),
        (2025, 2, -7, 7, True),
        (2025, 2, -7, 6, False),
        (2025, 2, -3, 0, False),
        (2025, 2, 0, 3, False),
        (2025, 3, 0, 0, True),
    ],
)
def test_what_ends_overtime(season, possession, lead, points, goes_on):
    now = situation(f"{lead} 1 40 5 5:00", season=season, overtime_possession=possession)
    assert half_is_over(to.end_possession(now, points)) != goes_on


def test_timeouts_do_not_carry_over():
    now = situation("0 1 40 2 0", timeouts=0)
    assert to.second_half_kickoff(now).timeouts == 3
    assert (to.overtime_kickoff(now).timeouts, to.overtime_kickoff(now).clock) == (2, 600)
