import numpy as np
import pandas as pd
import pytest

from tests.helpers import random_states
from wpcore import WpcoreError, win_probability
from wpcore.models.wp.labels import lambda_returns

STRETCHES = {
    "any time": {},
    "last 5:00": {"quarter": 4, "clock": range(1, 301)},
    "end of the half": {"quarter": 2, "clock": range(1, 301)},
}


def change_in_wp(states, **steps):
    moved = states.assign(**{name: states[name] + step for name, step in steps.items()})
    return win_probability(moved.drop(columns="yards_to_go"))["wp"] - win_probability(states)["wp"]


@pytest.mark.parametrize("stretch", STRETCHES)
@pytest.mark.parametrize(
    ("field", "step", "room"),
    [
        ("lead", 1, {}),
        ("timeouts", 1, {"timeouts": range(3)}),
        ("opponent_timeouts", -1, {"opponent_timeouts": range(1, 4)}),
        ("spread", -1, {}),
    ],
)
def test_an_advantage_does_not_lower_wp(stretch, field, step, room):
    states = random_states(4000, seed=1, **STRETCHES[stretch], **room)
    assert (change_in_wp(states, **{field: step}) < -0.005).mean() < 0.001


def test_a_yard_closer_seldom_lowers_wp():
    assert (change_in_wp(random_states(8000, seed=2), yardline=-1) < -0.005).mean() < 0.005


@pytest.mark.parametrize(("quarter", "clocks"), [(4, range(300, 606)), (2, range(180, 306))])
def test_there_is_no_seam_where_the_solver_fades_in(quarter, clocks):
    states = random_states(8000, seed=3, quarter=quarter, clock=clocks)
    assert change_in_wp(states, clock=-5).abs().quantile(0.99) < 0.007


def test_leads_past_the_solved_table_keep_rising():
    leads = pd.DataFrame({"lead": range(-60, 61), "yardline": 75, "quarter": 4, "clock": 280})
    wp = win_probability(leads)["wp"]
    assert (wp.diff().dropna() >= 0).all()
    assert wp.iloc[0] < 0.0001
    assert wp.iloc[-1] > 0.9999


def test_the_band_holds_the_estimate_and_opens_at_the_ends():
    bands = win_probability(random_states(2000, seed=4).set_axis(range(7, 2007)))
    assert list(bands.index) == list(range(7, 2007))
    assert bands["wp"].between(bands["wp_low"], bands["wp_high"]).mean() > 0.99
    assert (bands.loc[bands["wp"] < 0.025, "wp_low"] == 0).all()
    assert (bands.loc[bands["wp"] > 0.975, "wp_high"] == 1).all()


@pytest.mark.parametrize(
    ("field", "bad"), [("lead", np.nan), ("spread", np.inf), ("spread", np.nan), ("yardline", 0)]
)
def test_a_bad_row_is_named(field, bad):
    states = random_states(3, seed=5).astype(float)
    states.loc[2, field] = bad
    with pytest.raises(WpcoreError, match=f"Row 2: {field}"):
        win_probability(states)


def test_no_rows_give_no_rows():
    assert win_probability(random_states(3, seed=5).iloc[:0]).shape == (0, 3)


def test_labels_look_ahead_from_one_teams_side_within_one_game():
    labels = lambda_returns(
        game=np.array([0, 0, 0, 1]),
        home=np.array([True, False, True, False]),
        won=np.array([1.0, 0.0, 1.0, 0.5]),
        wp=np.array([0.5, 0.4, 0.8, 0.3]),
        memory=0.7,
    )
    second = 0.3 * 0.8 + 0.7 * 1
    assert labels == pytest.approx([0.3 * 0.6 + 0.7 * second, 1 - second, 1, 0.5])


def test_columns_are_read_in_any_case_and_a_down_that_cannot_be_is_refused():
    states = random_states(3, seed=5)
    assert win_probability(states.rename(columns=str.title)).equals(win_probability(states))
    with pytest.raises(WpcoreError, match="down cannot be '5'"):
        win_probability(states.assign(down=5))
