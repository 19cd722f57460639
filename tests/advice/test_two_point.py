import pytest

from tests.helpers import play
from wpcore import WpcoreError, load_model, two_point
from wpcore.advice.score_and_time import tries_by_score_and_time
from wpcore.football.clock import IN_BOUNDS
from wpcore.models.outcomes.branches import OUR_BALL, Ending
from wpcore.valuation.curves import Curves
from wpcore.valuation.snaps import Snaps


@pytest.mark.parametrize(
    ("lead", "clock", "best"),
    [
        (-8, "4:00", "two"),
        (-2, "1:00", "two"),
        (1, "1:00", "two"),
        (0, "0:00", "kick"),
        (2, "1:00", "kick"),
    ],
)
def test_the_classic_late_calls(lead, clock, best):
    decision = two_point(quarter=4, clock=clock, lead=lead)
    assert decision.call == best
    assert decision.verdict == "confident"


def test_a_try_at_the_end_is_worth_its_chance():
    decision = two_point(quarter=4, clock=0, lead=-1)
    assert decision.wp_two == pytest.approx(decision.p_convert, abs=1e-5)
    assert decision.wp_kick == pytest.approx(decision.p_kick / 2, abs=1e-5)


@pytest.mark.parametrize(("lead", "quarter", "clock"), [(-8, 4, 200), (0, 2, 500), (-14, 3, 100)])
def test_it_is_the_logic_that_values_a_touchdown(lead, quarter, clock):
    after = two_point(quarter=quarter, clock=clock - 6, lead=lead + 6)
    snap = Snaps.of_states([play(f"{lead} 1 1 {quarter} {clock}")], load_model()).moments
    touchdown = Curves(snap, load_model()).of(Ending(OUR_BALL, "gain", IN_BOUNDS))[0, 0, 0]
    assert touchdown == pytest.approx(max(after.wp_kick, after.wp_two), abs=1e-5)


def test_the_kicker_the_era_and_the_edge_all_count():
    def tried(**today):
        return two_point(quarter=1, clock=300, lead=6, **today)

    assert tried(kicker=-2).p_kick < tried().p_kick < tried(season=2014).p_kick
    assert tried(conversion_edge=10).call == "two"
    assert tried(conversion_edge=-10).call == "kick"


def test_overtime_has_a_try_only_where_the_game_goes_on():
    answering = two_point(quarter=5, clock=200, lead=-2, overtime_possession=2)
    assert (answering.call, answering.wp_kick) == ("two", 0)
    assert two_point(quarter=5, clock=400, lead=6, overtime_possession=1).wp_kick < 0.95
    with pytest.raises(WpcoreError, match="ends the game"):
        two_point(quarter=5, clock=400, lead=6, overtime_possession=1, season=2024)


@pytest.mark.parametrize(
    ("more", "field"),
    [({"yardline": 2}, "yardline"), ({"lead": None}, "lead"), ({"clock": "16:00"}, "clock")],
)
def test_bad_input_names_its_field(more, field):
    with pytest.raises(WpcoreError, match=f"^{field} "):
        two_point(**{"quarter": 4, "clock": 0, "lead": 0} | more)


def test_the_try_chart_is_two_point_at_each_cell(model):
    grid = tries_by_score_and_time(two_point(quarter=2, clock=500, lead=-4, leg=5).state, model)
    for row in grid.sample(8, random_state=0).itertuples():
        one = two_point(quarter=row.quarter, clock=row.clock, lead=row.lead, leg=5)
        assert (row.wp_two, row.p_kick) == pytest.approx((one.wp_two, one.p_kick), abs=1e-5)
