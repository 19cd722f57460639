"""Promises that the table, the chart and the look-ahead keep on any state."""

import json
import pickle

import numpy as np
import pytest

from tests.helpers import call, play, random_states, same, states_of
from wpcore import decide, decision_chart
from wpcore.text import sentences
from wpcore.valuation.results import RESULT_NAMES
from wpcore.valuation.vote import vote

STATES = [
    *states_of(random_states(12, seed=6)),
    *states_of(random_states(12, seed=7, quarter=4, clock=range(200), lead=range(-9, 10))),
    play("-3 4 35 5 3:00", overtime_possession=2),
]


@pytest.mark.parametrize("name", ["default", "paper"])
def test_every_answer_adds_up(name):
    for state in STATES:
        d = decide(state, name)
        assert tuple(json.loads(json.dumps(d.to_dict(), allow_nan=False))) == RESULT_NAMES
        wps = [d.of_option("wp", option) for option in d.options]
        assert wps[0] == pytest.approx(max(wps), abs=2e-6)
        assert d.gain == pytest.approx(wps[0] - wps[1], abs=2e-6)
        assert d.gain_low <= d.gain_high
        for kind in ("boot", "coach"):
            assert sum(d.of_option(kind, option) or 0 for option in d.options) == pytest.approx(1)
        go = d.p_convert * d.wp_go_success + (1 - d.p_convert) * d.wp_go_fail
        assert d.wp_go == pytest.approx(go, abs=1e-5)


def test_a_decision_survives_being_sent_to_another_process():
    decision = call("0 2 40 1 9:00")
    assert pickle.loads(pickle.dumps(decision)).call == decision.call


def test_a_charts_cell_is_that_plays_decision():
    for state in STATES:
        chart = decision_chart(state).set_index(["yardline", "yards_to_go"])
        same(chart.loc[state.yardline, state.yards_to_go], decide(state))


def test_a_chart_holds_only_cells_that_can_occur_and_grows_for_a_long_play():
    chart = decision_chart(play("0 22 60 1 9:00"))
    assert chart["yards_to_go"].max() == 22
    assert (chart["yardline"] - chart["yards_to_go"]).between(0, 89).all()
    assert len(decision_chart(play("0 2 60 1 9:00"))) == 15 * 90 - sum(range(1, 6))


def test_go_breaks_even_where_it_says():
    d = call("0 4 30 2 9:00")
    assert d.break_even * d.wp_go_success + (1 - d.break_even) * d.wp_go_fail == pytest.approx(
        d.wp_fg
    )


def test_members_vote_and_ties_split():
    go, punt = np.array([[0.5, 0.5, 0.4, 0.3]], "f4"), np.array([[0.4, 0.5, 0.5, 0.5]], "f4")
    yes, no = np.array([True]), np.array([False])
    results = vote({"go": (go, yes), "fg": (go + 0.1, no), "punt": (punt, yes)}, 1.0).results
    first = {name: values[0] for name, values in results.items()}
    assert (first["call"], first["verdict"], first["boot_pct"]) == ("go", "toss-up", 1.5 / 4)
    assert (first["gain"], first["gain_low"], first["gain_high"]) == pytest.approx((0.1, -0.2, 0.1))
    assert np.isnan(first["wp_fg"])


@pytest.mark.parametrize(
    ("field", "worse", "better", "result"),
    [
        ("kicker", -1, 1, "p_fg"),
        ("punter", -1, 1, "wp_punt"),
        ("roof", "outdoors", "dome", "p_fg"),
        ("wind", 20, 2, "p_fg"),
        ("wind", 20, 2, "wp_punt"),
        ("temperature", 20, 80, "p_fg"),
        ("temperature", 20, 80, "wp_punt"),
        ("conversion_edge", -5, 5, "wp_go"),
        ("over_under", 36, 54, "p_convert"),
        ("spread", 3, -3, "wp_go"),
        ("timeouts", 0, 3, "wp_punt"),
        ("opponent_timeouts", 3, 0, "wp_punt"),
        ("lead", -3, 3, "wp_go"),
        ("season", 2005, 2025, "p_fg"),
        ("season", 2025, 2015, "wp_fg_make"),
        ("yardline", 48, 40, "wp_go"),
        ("yards_to_go", 6, 2, "wp_go"),
    ],
)
def test_every_input_moves_an_output_the_right_way(field, worse, better, result):
    low, high = (
        call("0 4 45 3 5:00", **{field: value}).to_dict()[result] for value in (worse, better)
    )
    assert high > low


def test_in_midgame_todays_team_bears_on_no_later_play_but_the_try():
    usual, today = (
        call("0 4 35 3 5:00"),
        call("0 4 35 3 5:00", kicker=2, wind=25, conversion_edge=9),
    )
    assert today.wp_fg_make == usual.wp_fg_make
    assert today.wp_go_success == pytest.approx(usual.wp_go_success, abs=1e-4)


def test_the_conversion_edge_is_in_points_at_an_even_chance():
    usual, better = (call("0 4 45 3 5:00", conversion_edge=edge).p_convert for edge in (0, 5))
    assert usual == pytest.approx(0.5, abs=0.04)
    assert better - usual == pytest.approx(0.05, abs=0.001)


def test_the_longest_kick_takes_the_field_goal_away():
    assert call("0 9 32 1 9:00", max_kick_distance=50).call == "fg"
    assert call("0 9 33 1 9:00", max_kick_distance=50).wp_fg is None
    only = call("0 9 25 1 9:00", max_kick_distance=40)
    assert (only.options, only.gain, only.break_even) == (("go",), None, None)
    assert "no other option" in sentences.headline(only)


def test_late_a_conversion_leaves_the_clock_to_whichever_team_wants_it():
    def converted(words, **timeouts):
        return call(words, **timeouts).wp_go_success

    assert converted("-4 1 30 4 0:16", timeouts=1) > 1.3 * converted("-4 1 30 4 0:16", timeouts=0)
    assert converted("3 1 60 4 2:04", opponent_timeouts=0) > 0.99
    assert converted("3 1 60 4 2:30", opponent_timeouts=3) < 0.95
