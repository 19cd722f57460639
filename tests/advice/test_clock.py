"""Football facts about the clock and the kickoff."""

from itertools import product

import pytest

from tests.helpers import play
from wpcore import WpcoreError, clock_call, onside, overtime_toss, timeout
from wpcore.football.clock import kneel_chart
from wpcore.text.sentences import headline

NO_TIMEOUTS = {"timeouts": 0, "opponent_timeouts": 0}


@pytest.mark.parametrize(("clock", "lead"), list(product((80, 90, 110), (1, 7))))
def test_a_leader_kneels_it_out(clock, lead):
    decision = clock_call(play(f"{lead} 10 70 4 {clock}", opponent_timeouts=0), 1)
    assert (decision.call, decision.wp_kneel) == ("kneel", 1)
    assert headline(decision).startswith("Kneel it out")


@pytest.mark.parametrize("words", ["1 10 70 4 1:50", "0 10 75 1 9:00", "-4 10 40 4 0:50"])
def test_a_team_that_needs_yards_runs_a_play(words):
    decision = clock_call(play(words), 1)
    assert (decision.call, decision.verdict) == ("play", "confident")


@pytest.mark.parametrize(("clock", "down"), list(product((1, 2, 3), (1, 2, 3))))
def test_with_time_for_one_snap_a_team_in_range_kicks_now(clock, down):
    for words in (f"-2 10 20 4 {clock}", f"0 10 20 2 {clock}"):
        decision = clock_call(play(words, **NO_TIMEOUTS), down)
        assert decision.wp_fg > decision.wp_play + 0.02
        assert decision.wp_fg == pytest.approx(decision.of_option("wp", decision.call), abs=0.001)


@pytest.mark.parametrize("clock", [5, 7, 9])
def test_with_the_clock_running_and_no_time_for_the_kicking_team_it_spikes(clock):
    decision = clock_call(play(f"-2 10 20 4 {clock}", **NO_TIMEOUTS), 1, running=True)
    assert (decision.call, decision.verdict) == ("spike", "confident")
    assert decision.wp_fg < decision.wp_spike - 0.2


@pytest.mark.parametrize("clock", [11, 14, 18])
def test_the_kicking_team_never_has_to_race_on_while_there_is_a_down_to_spike(clock):
    decision = clock_call(play(f"0 10 20 4 {clock}", **NO_TIMEOUTS), 2, running=True)
    assert decision.wp_spike >= decision.wp_fg - 0.001


def test_there_is_no_spike_with_the_clock_stopped():
    assert clock_call(play("0 10 20 4 0:14", **NO_TIMEOUTS), 2).wp_spike is None


@pytest.mark.parametrize("clock", [12, 15, 17])
def test_a_team_in_range_has_time_for_a_pass_that_it_can_throw_away(clock):
    decision = clock_call(play(f"0 10 25 4 {clock}", **NO_TIMEOUTS), 1)
    assert decision.wp_play >= decision.wp_fg - 0.001
    assert decision.plan.startswith("Throw")


@pytest.mark.parametrize(("down", "theirs"), list(product((1, 2, 3), range(4))))
def test_the_game_is_over_from_the_kneel_charts_clock_and_not_before(model, down, theirs):
    most = kneel_chart(model.outcomes.timing.exactly("kneel"))[down][theirs]
    at, before = (
        clock_call(play(f"1 10 60 4 {most + more}", opponent_timeouts=theirs), down)
        for more in (0, 1)
    )
    assert before.wp_kneel < at.wp_kneel == 1


@pytest.mark.parametrize(("clock", "down"), list(product((70, 100), (2, 3, 4))))
def test_a_defense_that_trails_late_stops_the_clock(clock, down):
    decision = timeout(play(f"3 6 60 4 {clock}"), down, side="defense")
    assert (decision.call, decision.verdict) == ("timeout", "confident")


@pytest.mark.parametrize("clock", [8, 14, 25])
def test_an_offense_that_is_short_of_time_stops_the_clock(clock):
    decision = timeout(play(f"-4 10 30 4 {clock}", timeouts=2), 1)
    assert (decision.call, decision.verdict) == ("timeout", "confident")


def test_nobody_stops_the_clock_for_the_other_team_or_with_plenty_left():
    assert timeout(play("3 6 60 4 1:40", opponent_timeouts=0), 3).call == "wait"
    assert timeout(play("-4 6 60 4 0:40", timeouts=0), 2, side="defense").call == "wait"
    for side in ("offense", "defense"):
        assert timeout(play("0 6 60 3 9:00"), 2, side).call == "wait"


def test_the_two_sidelines_see_one_game():
    state = play("3 6 60 4 1:40", timeouts=0)
    ours, theirs = timeout(state, 3), timeout(state, 3, "defense")
    assert (ours.wp_timeout, ours.gain) == (None, None)
    assert ours.wp_wait == pytest.approx(1 - theirs.wp_wait, abs=1e-5)


@pytest.mark.parametrize("words", ["-2 6 16 4 0:14", "-4 10 40 4 0:20", "0 5 60 2 0:30"])
def test_a_defense_that_waits_faces_the_offenses_best_choice_timeout_and_all(words):
    ours, theirs = (timeout(play(words), 3, side) for side in ("offense", "defense"))
    assert theirs.wp_wait == pytest.approx(1 - max(ours.wp_timeout, ours.wp_wait), abs=1e-5)


def test_a_team_kicks_onside_only_when_it_will_not_get_the_ball_back():
    late = {"quarter": 4, "lead": -5}
    assert onside(**late, clock="1:00", timeouts=0).call == "onside"
    assert onside(**late, clock="5:00").call == "deep"
    assert onside(quarter=1, clock="9:00", lead=7).call == "deep"


@pytest.mark.parametrize(
    ("season", "allowed"),
    [(2023, [1, 1, 1]), (2024, [0, 0, 1]), (2025, [0, 1, 1]), (2026, [1, 1, 1])],
)
def test_an_onside_kick_is_on_offer_as_the_seasons_rules_say(season, allowed):
    kicks = [
        onside(quarter=q, clock=300, lead=lead, season=season)
        for q, lead in ((4, 3), (3, -3), (4, -3))
    ]
    assert [kick.wp_onside is not None for kick in kicks] == allowed


def test_the_toss_is_worth_most_in_sudden_death():
    sudden, both = (overtime_toss(season=season, playoffs=True) for season in (2009, 2025))
    assert (sudden.call, sudden.wp_receive + sudden.wp_kick) == ("receive", pytest.approx(1))
    assert 0.55 < sudden.wp_receive < 0.70
    assert abs(both.wp_receive - 0.5) < 0.04
    assert "extra point" not in headline(overtime_toss(season=2009))


@pytest.mark.parametrize(
    ("ask", "field"),
    [
        (lambda: clock_call(play("0 5 40 4 1:00"), 4), "down"),
        (lambda: timeout(play("0 5 40 4 1:00"), 2, "us"), "side"),
        (lambda: onside(quarter=4, clock=60, lead=-3, yardline=65), "yardline"),
        (lambda: overtime_toss(lead=3), "lead"),
    ],
)
def test_a_bad_question_names_its_field(ask, field):
    with pytest.raises(WpcoreError, match=f"^{field} "):
        ask()
