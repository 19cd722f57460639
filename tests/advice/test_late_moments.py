"""The moments that the clock calls exist for, and the states around each."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from tests.helpers import play, random_states, states_of
from wpcore import GameState, clock_call, decide, look_ahead, timeout, win_probability
from wpcore.advice import clock as questions
from wpcore.advice.look_ahead import plan_series, worth_of_gains
from wpcore.text.sentences import headline, support
from wpcore.validation import clock_checks

NEAR = (-1, 0, 1)


def snap(line, **more):
    return GameState.parse(line, **{"season": 2025} | more)


def best(decision):
    return decision.of_option("wp", decision.call)


@pytest.mark.parametrize("clock", ["0:45", "0:49", "0:53"])
def test_there_is_no_room_to_kneel_at_the_own_one(clock):
    decision = clock_call(snap(f"1&10 own 1 Q4 {clock} up 4 timeouts 3-1"))
    assert (decision.call, decision.wp_kneel) == ("play", None)
    assert 0.85 < decision.wp_play < 0.995
    assert "no room to kneel" in support(decision)


def test_there_is_no_room_to_run_out_the_clock_there_either():
    assert decide(snap("4&10 own 1 Q4 0:04 up 4")).wp_run_out is None


def test_a_team_in_range_lets_it_run_and_then_calls_timeout():
    answers = [timeout(snap(f"4&3 opp 15 Q4 0:{n} down 1 timeouts 1-3")) for n in (14, 15, 16)]
    for decision in answers:
        assert (decision.call, decision.tempo, decision.act_at) == ("wait", "bleed", 3)
        assert decision.plan == "Let it run to 0:03, then call timeout"
    assert np.ptp([decision.wp_wait for decision in answers]) < 0.01


@pytest.mark.parametrize(("clock", "step"), list(product((30, 32, 33), NEAR)))
def test_chicago_at_detroit_must_not_let_the_clock_run(clock, step):
    decision = timeout(snap(f"3&26 opp {41 + step} Q4 0:{clock} down 3 timeouts 1-2", season=2024))
    assert decision.plan in ("Hurry, and keep the timeout", "Call timeout now")
    assert (decision.tempo, decision.act_at) == ("hurry", None)
    assert "run" not in headline(decision)


@pytest.mark.parametrize("step", NEAR)
def test_ten_seconds_are_often_enough_to_spike(step):
    decision = timeout(snap(f"1&10 opp {33 + step} Q4 0:10 down 1 timeouts 0-3"))
    assert 0.35 < decision.wp_wait < 0.72
    assert (decision.decided, decision.plan) == (False, "Hurry to the line, and spike it")


@pytest.mark.parametrize(("clock", "step"), list(product((1, 2, 3), NEAR)))
def test_at_the_line_with_a_second_left_a_team_calls_timeout(clock, step):
    decision = clock_call(snap(f"1&10 opp {20 + step} Q4 0:0{clock} down 2"), running=True)
    assert decision.wp_timeout > 0.85
    assert decision.call == "timeout" or (clock > 1 and decision.call == "spike")


def test_no_option_jumps_where_a_spike_and_a_play_are_close():
    lines = (f"1&10 opp 43 Q4 0:{clock} down 1 timeouts 0-2" for clock in range(22, 29))
    answers = pd.DataFrame(clock_call(snap(line), running=True).to_dict() for line in lines)
    assert answers[["wp_play", "wp_spike", "wp_fg", "wp_kneel"]].diff().abs().max(axis=None) < 0.03


@pytest.mark.parametrize("clock", [66, 68, 70])
def test_a_leader_lets_the_play_clock_run_down_first(clock):
    decision = clock_call(play(f"2 10 60 4 {clock}", opponent_timeouts=0), 3, running=True)
    assert (decision.tempo, best(decision) > 0.99) == ("bleed", True)
    assert decision.act_at < clock - 25
    assert decision.plan.startswith("Let it run to 0:")


def test_one_second_does_not_turn_a_fourth_down_near_midfield():
    goes = [decide(snap(f"4&2 opp 48 Q4 0:{n} down 2 timeouts 0-3")).wp_go for n in range(20, 24)]
    assert min(goes) > 0.25
    assert np.abs(np.diff(goes)).max() < 0.04


def test_more_time_is_never_worse_for_a_team_that_needs_a_touchdown(model):
    state, more = snap("3&20 opp 35 Q4 0:01 down 4 timeouts 0-3"), np.arange(119)
    (wps,) = questions.around_the_clock([questions.at_the_line(state, 3, model, False)], more)
    assert np.diff(np.max([wp[:, 0] for wp in wps.values()], axis=0)).min() > -0.005


def test_more_time_is_not_worse_for_a_trailing_team_in_random_states():
    late = {"quarter": 4, "clock": range(1, 119), "lead": range(-16, -3), "down": range(1, 5)}
    states = random_states(120, seed=5, **late)
    now, later = (win_probability(states.eval(f"clock = clock + {n}"))["wp"] for n in (0, 1))
    assert (later - now).min() > -0.005


def test_at_two_minutes_on_a_running_clock_the_warning_is_still_to_come():
    at, before = (
        timeout(snap(f"2&8 own 40 Q4 {clock} up 3 timeouts 3-1"), side="defense")
        for clock in ("2:00", "2:01")
    )
    assert at.call == "wait"
    assert best(at) == pytest.approx(best(before), abs=0.01)


@pytest.mark.parametrize(("clock", "lead"), list(product((120, 122, 126), (-4, 3))))
def test_nobody_is_told_to_hurry_into_the_warning(clock, lead):
    decision = timeout(play(f"{lead} 6 60 4 {clock}", timeouts=0), 2)
    assert (decision.plan, decision.act_at) == ("Let it run to the warning", 120)


@pytest.mark.parametrize(("clock", "yardline"), list(product((6, 7), (4, 5, 6))))
def test_near_the_goal_there_is_time_to_throw_once_and_then_kick(clock, yardline):
    decision = clock_call(snap(f"2&goal opp {yardline} Q2 0:0{clock} tied timeouts 0-0"))
    assert (decision.call, decision.plan) == ("play", "Throw for the end zone")


@pytest.mark.parametrize("clock", [10, 12, 14])
def test_a_first_down_is_worth_at_least_what_a_loss_is(model, clock):
    state = snap(f"3&10 opp 25 Q4 0:{clock} down 2 timeouts 0-0")
    gains = worth_of_gains(plan_series(state, 3, model, None, {}).usual, look_ahead(state), model)
    assert gains["wp"].iloc[-1] >= gains["wp"].iloc[0] > 0.5


def test_the_verdict_does_not_jump_where_the_solver_takes_over():
    states = (play(f"10 7 65 4 {clock}") for clock in range(296, 312, 2))
    answers = [timeout(state, 2, "defense") for state in states]
    assert len({decision.call for decision in answers}) == 1
    assert np.abs(np.diff([decision.boot_pct for decision in answers])).max() < 0.1
    assert np.ptp([decision.gain for decision in answers]) < 0.001


@pytest.mark.parametrize("clock", [540, 600, 660])
def test_a_touchdown_is_worth_more_than_first_and_goal_at_the_one(clock):
    touchdown = decide(play(f"-3 1 1 4 {clock}")).wp_go_success
    downs = random_states(1, 0, yardline=1, quarter=4, clock=clock - 6, lead=-3, spread=0)
    assert touchdown > win_probability(downs.assign(timeouts=3, opponent_timeouts=3))["wp"].item()


def test_a_snap_has_one_chance_on_the_clock_page_and_in_win_probability():
    late = {"quarter": range(2, 5, 2), "clock": range(1, 330), "lead": range(-9, 10)}
    states = random_states(45, seed=6, **late).assign(down=[1, 2, 3] * 15)
    snaps = zip(states_of(states.drop(columns="down")), states["down"], strict=True)
    on_the_page = [best(clock_call(state, down)) for state, down in snaps]
    assert on_the_page == pytest.approx(win_probability(states)["wp"].tolist(), abs=0.002)


def test_no_second_turns_a_confident_call_or_moves_the_best_option_far(model):
    steps = clock_checks.stepped(clock_checks.late_states(60, seed=7), model).query("not by_rule")
    assert len(steps) > 1500
    assert not steps["flips"].any()
    assert steps["moves"].max() < clock_checks.LARGE_STEP


def test_nobody_is_urged_to_stop_the_clock_with_most_of_a_half_left():
    early = {"quarter": range(1, 4), "clock": range(301, 901), "lead": range(-17, 18)}
    for number, state in enumerate(states_of(random_states(30, seed=9, **early))):
        for side in ("offense", "defense"):
            decision = timeout(state, 1 + number % 4, side)
            assert decision.call == "wait" or decision.verdict in ("toss-up", "decided")


@pytest.mark.parametrize("line", ["3&9 own 5 Q2 0:35 tied", "1&goal opp 2 Q4 1:00 down 1"])
def test_a_team_that_has_no_use_for_the_time_is_not_told_to_hurry(line):
    assert timeout(snap(line)).tempo != "hurry"


def test_the_clock_is_nothing_to_playoff_overtime():
    decision = timeout(snap("2&5 own 40 OT 0:03 tied", overtime_possession=3, playoffs=True))
    assert (decision.call, decision.tempo) == ("wait", "usual")


def test_every_answer_says_what_to_do_and_when():
    late = {"quarter": range(2, 5), "clock": range(1, 200), "lead": range(-9, 10)}
    for number, state in enumerate(states_of(random_states(45, seed=8, **late))):
        down = 1 + number % 3
        for decision in (timeout(state, down), clock_call(state, down, running=True)):
            assert (decision.act_at is not None) == (decision.tempo == "bleed")
            assert decision.act_at is None or 0 <= decision.act_at <= state.clock
            assert decision.act_at is None or decision.act_at >= state.clock - 39
            said = decision.words.get("wait", decision.words[decision.call])[1]
            assert said.startswith("Let") == (decision.tempo == "bleed")
            assert "keep the timeout" not in said or state.timeouts


def test_the_chart_against_the_clock_passes_through_the_answer(model):
    question = questions.at_the_line(
        snap("1&10 opp 43 Q4 0:25 down 1 timeouts 1-2"), 1, model, True
    )
    now = questions.against_the_clock(question).query("clock == 25").set_index("option")["wp"]
    decision = questions.answer(question)
    assert now.to_dict() == pytest.approx(
        {option: decision.of_option("wp", option) for option in decision.options}, abs=1e-4
    )
