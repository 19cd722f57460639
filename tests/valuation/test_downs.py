"""Win probability on any down and distance, and the look-ahead's clock."""

import numpy as np
import pytest

from tests.helpers import play, random_states
from wpcore import GameState, decide, grade, look_ahead, win_probability
from wpcore.advice.look_ahead import worth_of_gains
from wpcore.data.reader.snaps import read_snaps
from wpcore.data.sources.seasons import read_seasons
from wpcore.text.sentences import plan_lines


def wp(states, **changes):
    return win_probability(states.assign(**changes))["wp"]


def test_a_fresh_first_down_is_the_fitted_one_and_a_fourth_down_is_decides_best():
    states = random_states(60, seed=1)
    fresh = states.assign(yards_to_go=states["yardline"].clip(upper=10))
    assert wp(fresh, down=1).tolist() == pytest.approx(wp(states).tolist(), abs=1e-6)
    best = grade(states).filter(regex="^wp_(go|fg|punt|safety|run_out)$").max(axis="columns")
    assert wp(states, down=4).tolist() == pytest.approx(best.tolist(), abs=1e-5)


def test_a_yard_less_to_go_or_an_earlier_down_seldom_lowers_it():
    states = random_states(500, seed=2, yardline=range(17, 90), down=range(1, 5))
    states["yards_to_go"] += 1
    usual, later = wp(states), states["down"] > 1
    assert (wp(states, yards_to_go=states["yards_to_go"] - 1) - usual < -0.005).mean() < 0.005
    assert (wp(states[later], down=states["down"] - 1) - usual[later] < -0.005).mean() < 0.005


def test_first_and_fifteen_is_worse_than_first_and_ten_and_long_distances_keep_falling():
    snaps = random_states(5, seed=0, yardline=70, quarter=2, clock=600, lead=0, spread=0)
    snaps = snaps.assign(timeouts=3, opponent_timeouts=3, receives_second_half=False)
    assert (np.diff(wp(snaps, down=1, yards_to_go=[5, 10, 15, 25, 40])) < -0.002).all()


def test_a_whole_game_has_a_chance_at_every_snap_and_none_on_a_kickoff(season_2025):
    game = season_2025[season_2025["game_id"] == "2025_11_CAR_ATL"]
    chances = win_probability(game)["wp"]
    assert (chances.notna() == game["down"].notna()).all()
    assert (chances - game["vegas_wp"]).abs().median() < 0.04


@pytest.mark.parametrize(("clock", "step"), [(110, 0), (105, 1), (115, -1)])
def test_a_leaders_fourth_down_comes_once_the_defense_has_spent_its_timeouts(clock, step):
    first = look_ahead(play(f"2 10 {60 + step} 4 {clock}"), 1).iloc[0]
    assert (first["call"], first["opponent_timeouts"]) == ("go", 0)
    assert first["clock"] == pytest.approx(clock - 18, abs=2)


@pytest.mark.parametrize(
    ("state", "ending", "words"),
    [
        (play("1 10 70 4 1:30", opponent_timeouts=0), "kneel", "Kneel it out"),
        (play("-4 10 70 4 0:03"), "time", "Time will run out first"),
    ],
)
def test_there_may_be_no_fourth_down_to_plan(state, ending, words):
    ahead = look_ahead(state, 1)
    assert (len(ahead), ahead.attrs["ending"]) == (0, ending)
    assert plan_lines(ahead, state, ending, 0, 1)[0].startswith(words)


def test_a_series_is_said_to_end_early_only_where_the_clock_allows_it():
    late = random_states(150, seed=3, quarter=4, clock=range(1, 300), lead=range(-30, 31))
    for number, fields in enumerate(late.to_dict("records")):
        state, down = GameState(**fields), 1 + number % 3
        if look_ahead(state, down).attrs["ending"]:
            assert state.clock <= 48 * (4 - down), (state, down)


def test_a_late_look_ahead_has_one_clock_and_go_does_not_zigzag():
    ahead = look_ahead(play("3 7 55 4 2:30"), 2)
    assert len(ahead[["clock", "timeouts", "opponent_timeouts"]].drop_duplicates()) == 1
    assert ahead["wp_go"].is_monotonic_decreasing


def test_seconds_and_timeouts_that_are_given_stand():
    state = play("2 10 60 4 1:50")
    moment = ["clock", "timeouts", "opponent_timeouts"]
    assert look_ahead(state, 1, seconds=82)[moment].drop_duplicates().values.tolist() == [
        [28, 3, 3]
    ]
    assert set(look_ahead(state, 1, opponent_timeouts=1)["opponent_timeouts"]) == {1}


def test_third_downs_gains_are_worth_the_fourth_downs_that_they_leave(model):
    state = play("0 7 60 2 9:00")
    ahead = look_ahead(state, 3)
    gains = worth_of_gains(state, ahead, model).set_index("gain")
    assert gains["wp"].is_monotonic_increasing
    assert gains.loc[5, "wp"] == pytest.approx(decide(play("0 2 55 2 8:24")).wp_go, abs=1e-5)
    assert (gains.index[-1], gains["call"].iloc[-1]) == (7, "converted")
    needs = gains.query("call == 'go' and verdict != 'toss-up'").index[0]
    assert f"needs only {needs} of its 7" in plan_lines(ahead, state, "", 36, 3)[1]


def late_leads(plays):
    """Third downs in the last 3:00, up 1-8 on a defense with timeouts, and the fourth that came."""
    plays = plays[(plays["qtr"] == 4) & (plays["quarter_seconds_remaining"] <= 180)]
    snaps = read_snaps(plays.sort_values(["game_id", "order_sequence"]), None).snaps
    pairs = zip(snaps[:-1].itertuples(), snaps[1:].itertuples(), strict=True)
    return [
        (third.state, fourth.state)
        for third, fourth in pairs
        if (third.down, fourth.down, third.posteam) == (3, 4, fourth.posteam)
        and 1 <= third.state.lead <= 8
        and third.state.opponent_timeouts
    ]


def test_on_real_late_third_downs_the_look_ahead_makes_the_call_that_followed(real_folder):
    differs = []
    for third, fourth in late_leads(read_seasons(real_folder, range(2021, 2026))):
        calls = look_ahead(third, 3).set_index("yards_to_go")["call"]
        if fourth.yards_to_go <= third.yards_to_go + 10:  # it makes no call on a longer loss
            differs.append(calls[fourth.yards_to_go] != decide(fourth).call)
    assert len(differs) > 150
    assert np.mean(differs) < 0.04


@pytest.mark.parametrize(("quarter", "latest"), [(2, 150), (4, 300)])
def test_late_a_down_in_hand_is_never_a_loss_even_with_a_punt_to_come(quarter, latest):
    late = {"quarter": quarter, "clock": range(20, latest), "lead": range(-8, 9)}
    states = random_states(40, seed=0, **late, yardline=range(30, 96))
    long = states["yards_to_go"] + 8
    second, third, fourth = (wp(states, yards_to_go=long, down=n) for n in (2, 3, 4))
    assert min((second - third).min(), (third - fourth).min()) > -0.003
