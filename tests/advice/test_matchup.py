"""Both kickers, the day and both offenses, on this play and on every later one."""

from itertools import product

import numpy as np
import pytest

from tests.helpers import call, play, random_states, states_of
from wpcore import GameState, Snap, compare, decision_chart, grade, two_point
from wpcore.data.training.tables import training_tables
from wpcore.football.sides import other_side
from wpcore.football.transitions import swap_sides
from wpcore.validation.blends import MATCHUPS, gaps
from wpcore.valuation.snaps import Snaps

UNEQUAL = {"spread": -4, "over_under": 51, "wind": 17, "kicker": 2, "leg": 5, "punter": 1}
UNEQUAL |= {"opponent_kicker": -1, "opponent_leg": -3, "opponent_max_kick_distance": 47}


def rising(values, by=0.0):
    return bool((np.diff(values) > by).all())


@pytest.mark.parametrize(("clock", "step"), list(product((105, 115), (-2, 0, 2))))
def test_a_higher_total_makes_their_last_drive_better_too(clock, step):
    words = f"2 4 {70 + step} 4 {clock}"
    punts = [call(words, opponent_timeouts=0, over_under=t).wp_punt for t in (56, 45, 35)]
    assert rising(punts, by=0.01)


@pytest.mark.parametrize(("clock", "step"), list(product((35, 40, 45), (-2, 0, 2))))
def test_a_last_drive_is_worth_more_with_a_better_leg(clock, step):
    words = f"-2 3 {50 + step} 4 {clock}"
    assert rising([call(words, leg=leg).wp_go for leg in (-8, -4, 0, 4, 8)], by=0.002)
    assert call(words, max_kick_distance=35).wp_go < call(words).wp_go - 0.05


def test_their_kicker_and_the_weather_bear_on_their_last_drive():
    def stopped(**day):
        return call("2 8 35 4 0:50", **day).wp_go_fail

    for better in ({"opponent_leg": 6}, {"opponent_kicker": 3}, {"altitude": 5280}):
        assert stopped(**better) < stopped() - 0.005
    for worse in ({"opponent_max_kick_distance": 40}, {"wind": 30, "temperature": 10}):
        assert stopped(**worse) > stopped() + 0.02
    assert stopped(leg=8) == pytest.approx(stopped(), abs=0.005)


def test_a_first_down_past_the_longest_kick_has_no_last_kick(model):
    def wp(yardline, longest):
        state = play(f"-2 10 {yardline} 4 0:03", max_kick_distance=longest)
        return model.wp.first_down(Snaps.of_states([state], model).now[:, 0, 0])[0, 0]

    for longest in (40, 43, 49, 52, 57):
        assert wp(longest - 18, longest) > 0.5
        assert wp(longest - 17, longest) < 0.2


def test_kickers_last_in_overtime_and_at_the_end_of_the_half_and_not_in_midgame():
    def gain(words, **more):
        return call(words, leg=8, **more).wp_go - call(words, **more).wp_go

    assert gain("0 2 55 5 5:00", overtime_possession=3) > 0.01
    assert gain("0 2 55 2 0:25") > 0.002
    assert gain("0 2 55 3 10:00") == 0


def test_aubrey_is_well_above_folk_from_sixty(model):
    rated = {kicker["name"]: kicker for kicker in model.specialists["kicker"]}
    aubrey, folk = (
        call("0 8 42 1 9:00", roof="dome", kicker=rated[n]["rating"], leg=rated[n]["leg"]).p_fg
        for n in ("B.Aubrey", "N.Folk")
    )
    assert aubrey > folk + 0.08


def test_long_kicks_carry_in_denver_and_plays_say_where_they_were(season_2025):
    assert 0.04 < call("0 8 36 1 9:00", altitude=5280).p_fg - call("0 8 36 1 9:00").p_fg < 0.11
    kick = season_2025[(season_2025["down"] == 4) & (season_2025["yardline_100"] == 37)][:1]
    at = [grade(kick.assign(game_id=f"2025_01_KC_{h}"))["p_fg"].item() for h in ("SEA", "DEN")]
    assert at[1] > at[0] + 0.04


@pytest.mark.parametrize("leg", [-10, -3, 0, 4.5, 10])
def test_the_longest_kick_on_offer_follows_the_leg_and_none_is_easier_than_a_shorter(leg):
    chart = decision_chart(play("0 1 40 1 9:00", leg=leg, altitude=10_000))
    kicks = chart[chart["yards_to_go"] == 1].dropna(subset="p_fg")
    assert kicks["yardline"].max() + 18 == int(70 + leg)
    assert rising(-kicks["p_fg"])


def test_the_short_edge_adds_to_the_other_with_one_yard_to_go_only():
    def converts(to_go, **edges):
        return call(f"0 {to_go} 45 2 9:00", **edges).p_convert

    assert converts(1, short_edge=6, conversion_edge=3) == converts(1, conversion_edge=9)
    assert converts(2, short_edge=6) == converts(2)
    assert 0.98 < converts(1, short_edge=40, conversion_edge=40) < 1
    edged, plain = (two_point(quarter=4, clock=60, lead=-1, short_edge=e) for e in (9, 0))
    assert edged.p_convert == plain.p_convert


def test_swapping_the_teams_mirrors_win_probability(model):
    theirs = other_side(UNEQUAL)
    assert (theirs["spread"], theirs["opponent_leg"], theirs["max_kick_distance"]) == (4, 5, 47)
    for state in states_of(random_states(40, 5, quarter=range(2, 5, 2), clock=range(1, 300))):
        ours = state.replace(**UNEQUAL)
        other = GameState(**Snap.parse("", False, ours.model_dump()).state.model_dump())
        assert {name: getattr(other, name) for name in theirs} == theirs
        we, they = (Snaps.of_states([s], model).now[:, 0, 0] for s in (ours, other))
        handed_over = swap_sides(we).replace(yardline=they.yardline)
        assert (model.wp.first_down(handed_over) == model.wp.first_down(they)).all()
    both = compare(Snap(other, 1, ours=False), Snap(other, 1))
    assert both.wp_first + both.wp_second == pytest.approx(1)


def test_an_average_team_on_a_typical_day_changes_nothing(model):
    state = play("-2 3 50 4 0:40", wind=8, temperature=60, max_kick_distance=70, over_under=45)
    now = Snaps.of_states([state], model).now[:, 0, 0]
    blended, offenses, _ = model.wp.endgame.stopped.at(now, offenses=True)
    assert (blended, offenses) == (model.wp.endgame.stopped.usual.game.at(now)[0], 0)


def test_a_blend_is_within_a_point_of_the_matchups_own_solve(model, season_2025):
    downs, late = (
        training_tables(season_2025).first_downs,
        {"game": 45, "half": 30, "overtime": 600},
    )
    apart = np.concatenate(
        [*gaps(downs, MATCHUPS["underdog with a short kicker"], model, late).values()]
    )
    assert np.mean(apart <= 0.01) >= 0.95
    assert apart.max() > 0
