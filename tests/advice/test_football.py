"""Facts of football that every answer of the shipped model must respect, and states near them."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tests.helpers import call, play, random_states
from wpcore import decide, decision_chart, grade, win_probability
from wpcore.advice.examples import EXAMPLES
from wpcore.football.rules import current_season
from wpcore.text import sentences

NEAR = (-1, 0, 1)
LAST_SECONDS = (0, 1, 2, 3)
NO_TIMEOUTS = {"timeouts": 0, "opponent_timeouts": 0}


@pytest.mark.parametrize(
    ("to_go", "yardline", "best"), [(1, 40, "go"), (15, 80, "punt"), (12, 15, "fg")]
)
def test_obvious_first_quarter_calls_are_confident(to_go, yardline, best):
    for step, clock in product(NEAR, (570, 600, 630)):
        decision = call(f"0 {to_go} {yardline + 2 * step} 1 {clock}")
        assert (decision.call, decision.verdict) == (best, "confident")


def test_no_cell_differs_from_all_its_neighbors():
    chart = decision_chart(play("0 1 40 1 10:00")).set_index(["yardline", "yards_to_go"])
    calls = chart["call"].to_dict()
    for (x, y), here in calls.items():
        around = [calls.get(cell) for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        assert here in around, (x, y)


@pytest.mark.parametrize(("clock", "step"), list(product(LAST_SECONDS, NEAR)))
def test_a_last_second_kick_to_win_is_worth_its_chance(clock, step):
    decision = call(f"-2 1 {25 + step} 4 {clock}")
    assert decision.call == "fg"
    assert decision.wp_fg == pytest.approx(decision.p_fg, abs=0.02)
    assert decision.wp_go < 0.15


@pytest.mark.parametrize(("clock", "lead"), list(product(LAST_SECONDS, (-4, -5))))
def test_a_conversion_at_the_goal_line_scores(clock, lead):
    decision = call(f"{lead} 1 1 4 {clock}")
    assert decision.call == "go"
    assert decision.wp_go_success > 0.98
    assert decision.wp_fg < 0.02


@pytest.mark.parametrize(("clock", "step"), list(product(LAST_SECONDS, NEAR)))
def test_a_tie_at_the_end_is_worth_half(clock, step):
    tied, behind = (call(f"{lead} 5 {20 + step} 4 {clock}") for lead in (0, -3))
    assert tied.wp_fg == pytest.approx(tied.p_fg + (1 - tied.p_fg) / 2, abs=0.03)
    assert behind.wp_fg == pytest.approx(behind.p_fg / 2, abs=0.03)


def test_a_tie_at_the_end_is_worth_more_to_the_favorite():
    favorite, underdog = (call("-3 5 20 4 0:03", spread=spread).wp_fg_make for spread in (-7, 7))
    assert 0.53 < favorite < 0.70
    assert favorite + underdog == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(("clock", "lead"), list(product((70, 90, 110), (1, 2, 6))))
def test_a_leader_who_converts_kneels_it_out(clock, lead):
    assert call(f"{lead} 1 45 4 {clock}", opponent_timeouts=0).wp_go_success > 0.99


def test_the_opponents_timeouts_stop_the_kneel_down():
    assert call("2 1 45 4 1:30", opponent_timeouts=3).wp_go_success < 0.99


@pytest.mark.parametrize(("clock", "step"), list(product((55, 60, 65), NEAR)))
def test_with_a_minute_left_the_leader_punts_and_the_trailer_goes(clock, step):
    ahead, behind = (call(f"{lead} 8 {60 + step} 4 {clock}", **NO_TIMEOUTS) for lead in (3, -3))
    assert ahead.call == "punt"
    assert 0.80 < ahead.wp_punt < 0.97
    assert behind.call == "go"
    assert behind.wp_punt < 0.02


@pytest.mark.parametrize("clock", range(4, 25, 2))
def test_a_team_that_trails_in_the_last_seconds_does_not_punt_and_hope_for_a_muff(clock):
    assert call(f"-2 10 75 4 {clock}", **NO_TIMEOUTS).wp_punt < 0.002


@pytest.mark.parametrize("clock", range(4, 12))
def test_a_leader_backed_up_does_not_risk_a_quick_incompletion(clock):
    decision = call(f"1 10 95 4 {clock}")
    assert decision.call == ("run_out" if clock <= 4 else "punt")
    assert decision.boot_go == 0


@pytest.mark.parametrize(("clock", "step"), list(product((7, 8, 9), NEAR)))
def test_a_leader_with_points_to_spare_takes_the_safety(clock, step):
    decision = call(f"5 10 {95 + step} 4 {clock}", **NO_TIMEOUTS)
    assert (decision.call, decision.wp_safety >= 0.98) == ("safety", True)
    for lead in (1, 2):
        assert call(f"{lead} 10 {95 + step} 4 {clock}", **NO_TIMEOUTS).call != "safety"


@pytest.mark.parametrize(("clock", "step"), list(product((2, 3, 4), NEAR)))
def test_a_leader_runs_out_the_last_seconds(clock, step):
    decision = call(f"2 8 {70 + step} 4 {clock}")
    assert (decision.call, decision.wp_run_out >= 0.995) == ("run_out", True)


@pytest.mark.parametrize(
    "words", ["5 10 95 3 0:08", "5 10 95 4 9:00", "0 10 95 4 0:04", "5 5 40 4 0:21"]
)
def test_the_two_rare_calls_are_on_offer_only_to_a_team_that_leads_late(words):
    decision = call(words)
    assert [decision.wp_safety, decision.boot_safety, decision.wp_run_out] == [None] * 3


def test_a_try_from_the_own_goal_line_can_end_in_a_safety(model):
    """Third and fourth downs from the own 1 did 14 times in 149, and from the 3, 10 in 232."""
    yardlines = np.array([99, 97, 90, 60])
    fails = 1 - np.array([call(f"0 10 {at} 1 9:00").p_convert for at in yardlines])
    safeties = fails * model.outcomes.go.safeties.chance(yardlines)[:, 0]
    assert safeties == pytest.approx([0.094, 0.043, 0.005, 0], abs=0.025)
    assert (np.diff(safeties) < 0).all()


@pytest.mark.parametrize(("clock", "yardline"), list(product(LAST_SECONDS, (2, 3, 4, 7, 8, 9))))
def test_on_the_last_play_the_marker_does_not_matter(clock, yardline):
    to_goal, short = (call(f"-5 {yardline - less} {yardline} 4 {clock}") for less in (0, 1))
    assert to_goal.wp_go == pytest.approx(short.wp_go, abs=0.02)


def test_a_foul_on_goal_to_go_is_a_first_down_and_the_half_does_not_end_on_it():
    decision = call("-5 8 8 4 0:01")
    assert 0.85 < decision.wp_go_success < 0.97


@pytest.mark.parametrize(("clock", "step"), list(product(LAST_SECONDS, NEAR)))
def test_a_last_throw_scores_at_its_real_rate(clock, step):
    near, far = (call(f"-5 10 {yardline + step} 4 {clock}") for yardline in (42, 55))
    assert 0.035 < near.wp_go < 0.09
    assert 0.01 < far.wp_go < 0.05
    assert near.for_end_zone


@pytest.mark.parametrize(("clock", "step"), list(product((400, 450, 500), NEAR)))
def test_the_ball_is_worth_more_in_a_high_scoring_game(clock, step):
    downs = random_states(2, 0, yardline=75 + step, quarter=3, clock=clock, lead=0, spread=0)
    low, high = win_probability(downs.assign(over_under=[36, 56], timeouts=3, opponent_timeouts=3))[
        "wp"
    ]
    assert 0.015 < high - low < 0.04


def test_no_decided_play_reads_confident():
    graded = grade(random_states(400, seed=1, quarter=4))
    assert 50 < graded["decided"].sum() < 350
    assert ((graded["verdict"] == "decided") == graded["decided"]).all()
    assert call("-17 5 60 4 7:00").to_dict()["decided"] is True


def test_with_no_season_the_rules_are_todays(model):
    older = replace(model, seasons=[2018, 2019])
    assert call("-7 5 32 5 5:00", older, overtime_possession=2).state.season == current_season()


@pytest.mark.parametrize("clock", [2, 6])
def test_a_long_kick_is_not_a_safe_way_to_run_out_the_clock(clock):
    decision = call(f"1 5 43 4 {clock}")
    assert decision.wp_fg_miss < 0.995
    assert decision.call != "fg"


def test_with_nothing_to_lose_the_call_is_to_go():
    assert call("-3 15 90 4 0:01").call == "go"


def test_down_eight_at_the_eight_in_the_2020_playoffs_goes():
    game = {"spread": -3, "season": 2020, "playoffs": True}
    decision = call("-8 8 8 4 2:09", **game)
    assert decision.call == "go"
    assert 0.08 < decision.wp_go < 0.17
    assert 0.03 < decision.wp_fg < 0.14
    for words in ("-8 8 8 4 2:06", "-8 8 8 4 2:12", "-8 9 9 4 2:09", "-8 7 7 4 2:09"):
        near = call(words, **game)
        assert near.call == "go"
        assert near.wp_go == pytest.approx(decision.wp_go, abs=0.015)


@pytest.mark.parametrize("clock", LAST_SECONDS)
def test_a_first_down_earns_nothing_as_the_half_ends(clock):
    kick, deep = call(f"0 2 20 2 {clock}"), call(f"0 5 70 2 {clock}")
    assert (kick.call, kick.verdict) == ("fg", "confident")
    assert deep.wp_go == pytest.approx(deep.wp_punt, abs=0.015)


@pytest.mark.parametrize("words", ["0 2 20 2 0:03", "0 5 70 2 0:03", "3 4 35 1 5:00"])
def test_getting_the_second_half_kickoff_raises_every_option(words):
    kicking, receiving = (call(words, receives_second_half=gets) for gets in (False, True))
    for option in kicking.options:
        assert receiving.of_option("wp", option) > kicking.of_option("wp", option)


@pytest.mark.parametrize("clock", ["5:30", "6:00", "7:00"])
def test_an_opening_touchdown_wins_overtime_only_under_the_old_rule(clock):
    def touchdown(**rules):
        return call(f"0 1 1 5 {clock}", overtime_possession=1, **rules).wp_go_success

    assert touchdown(season=2024) > 0.99
    assert touchdown(season=2021, playoffs=True) > 0.99
    assert 0.65 < touchdown(season=2025) < 0.95
    assert 0.65 < touchdown(season=2022, playoffs=True) < 0.95


@pytest.mark.parametrize(
    ("season", "playoffs", "wins"),
    [(2011, False, True), (2012, False, False), (2009, True, True), (2010, True, False)],
)
def test_an_opening_field_goal_wins_only_in_sudden_death(season, playoffs, wins):
    decision = call("0 5 20 5 9:00", overtime_possession=1, season=season, playoffs=playoffs)
    assert (decision.wp_fg_make > 0.99) == wins


@pytest.mark.parametrize(("clock", "step"), list(product((270, 300, 330), NEAR)))
def test_the_second_overtime_possession_must_answer(clock, step):
    three, seven, tied = (
        call(f"{lead} 5 {32 + step} 5 {clock}", overtime_possession=2) for lead in (-3, -7, 0)
    )
    assert 0.30 < three.wp_fg_make < 0.60
    assert max(three.wp_fg_miss, three.wp_punt, seven.wp_fg_make) < 0.01
    assert tied.wp_fg_make > 0.99


@pytest.mark.parametrize("clock", [*LAST_SECONDS, 4, 5, 6])
def test_overtime_running_out_is_half_a_win(clock):
    decision = call(f"0 10 75 5 {clock}", overtime_possession=3, spread=-7)
    assert decision.of_option("wp", decision.call) == pytest.approx(0.5, abs=0.03)


def test_playoff_overtime_never_runs_out():
    early, late = (call(f"0 10 75 5 {c}", overtime_possession=3, playoffs=True) for c in (800, 5))
    assert late.to_dict() == early.to_dict()
    assert late.wp_go_fail < 0.2


@pytest.mark.parametrize("words", ["0 1 60 1 10:00", "-14 1 60 4 3:00", "10 1 60 4 3:00"])
def test_conversion_falls_with_distance(words):
    chart = decision_chart(play(words))
    assert (chart.groupby("yardline")["p_convert"].diff().dropna() < 0).all()


def test_conversion_is_near_the_leagues_rates():
    rates = {to_go: call(f"0 {to_go} 45 2 10:00").p_convert for to_go in (1, 2, 3, 10)}
    assert rates == pytest.approx({1: 0.68, 2: 0.59, 3: 0.51, 10: 0.29}, abs=0.05)


def test_an_ordinary_long_try_does_not_inherit_the_desperate_rate():
    assert call("0 10 45 2 10:00").p_convert < call("-10 10 45 4 3:00").p_convert - 0.02


def test_a_field_goal_never_gets_easier_with_distance():
    chart = decision_chart(play("0 1 40 1 10:00")).query("yards_to_go == 1")
    chance = chart.set_index(chart["yardline"] + 18)["p_fg"].dropna()
    assert (np.diff(chance) <= 0).all()
    assert chance[65] > 0
    assert chance.loc[30:39].mean() == pytest.approx(0.94, abs=0.03)
    assert chance.loc[50:54].mean() == pytest.approx(0.74, abs=0.05)
    assert chance.loc[55:59].mean() < 0.64
    assert chance.loc[60:64].mean() < 0.48


def test_impossible_kicks_are_empty_not_zero():
    assert call("0 5 52 1 10:00").wp_fg > 0
    far, close = call("0 5 53 1 10:00"), call("0 5 29 1 10:00")
    assert [far.wp_fg, far.p_fg, far.boot_fg, far.wp_fg_make, far.coach_fg] == [None] * 5
    assert [close.wp_punt, close.boot_punt, close.coach_punt] == [None] * 3
    assert call("0 5 30 1 10:00").wp_punt > 0


@pytest.mark.parametrize(
    "words", ["35 2 40 4 5:00", "-35 2 40 4 5:00", "59 9 70 4 12:00", "-17 1 9 4 0:20"]
)
def test_a_decided_game_says_so_and_never_reads_go_100(words):
    decision = call(words)
    assert "all but decided" in sentences.headline(decision)
    assert (decision.verdict, decision.decided) == ("decided", True)


def test_near_the_ends_the_gain_is_also_relative():
    assert "cuts the risk of losing by" in sentences.support(call("10 1 40 4 5:00"))
    assert "times the chance" in sentences.support(call("-14 3 40 4 5:00"))


@pytest.mark.parametrize(
    ("number", "published"),
    [
        (1, {"go": 0.737, "fg": 0.722}),
        (2, {"go": 0.559, "fg": 0.541, "punt": 0.524}),
        (4, {"punt": 0.440, "go": 0.436}),
        (7, {"go": 0.420, "punt": 0.393}),
    ],
)
def test_the_papers_plays_come_out_near_its_levels(number, published):
    decision = decide(EXAMPLES[number - 1].state)
    ours = {option: decision.of_option("wp", option) for option in published}
    assert ours == pytest.approx(published, abs=0.06)
