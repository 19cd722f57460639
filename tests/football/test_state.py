import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import play
from wpcore import GameState, WpcoreError


@pytest.mark.parametrize(
    ("words", "more", "field"),
    [
        ("0 8 5 1 10:00", {}, "yards_to_go"),
        ("0 1 5 1 10:00", {"timeouts": 4}, "timeouts"),
        ("0 1 5 1 16:00", {}, "clock"),
        ("0 1 5 1 10:75", {}, "clock"),
        ("0 1 5 1 " + "9" * 400, {}, "clock"),
        ("0 1 5 1 10.28", {}, "clock"),
        ("0 1 100 1 10:00", {}, "yardline"),
        ("0 1 5 6 10:00", {}, "quarter"),
        ("1.5 1 5 1 10:00", {}, "lead"),
        ("0 1 5 1 10:00", {"spread": np.nan}, "spread"),
        ("0 1 5 1 10:00", {"wind": np.inf}, "wind"),
        ("0 1 5 1 10:00", {"season": 1998}, "season"),
        ("0 1 5 1 10:00", {"season": 2062}, "season"),
        ("0 1 5 1 10:00", {"roof": "tent"}, "roof"),
        ("0 1 5 1 10:00", {"distance": 3}, "distance"),
        ("0 1 5 5 5:00", {}, "overtime_possession"),
        ("0 1 5 5 12:00", {"overtime_possession": 1}, "clock"),
        ("0 1 5 5 5:00", {"overtime_possession": 1, "opponent_timeouts": 3}, "opponent_timeouts"),
        ("-3 1 5 5 5:00", {"overtime_possession": 1}, "lead"),
        ("3 1 5 5 5:00", {"overtime_possession": 2}, "lead"),
        ("-3 1 5 5 5:00", {"overtime_possession": 3}, "lead"),
        ("-7 1 5 5 5:00", {"overtime_possession": 2, "season": 2024}, "lead"),
        ("-3 1 5 5 5:00", {"overtime_possession": 2, "season": 2011}, "lead"),
    ],
)
def test_an_impossible_state_names_its_field(words, more, field):
    with pytest.raises(WpcoreError, match=f"^{field} ") as caught:
        play(words, **more)
    assert caught.value.field == field


def test_a_missing_field_is_named():
    with pytest.raises(WpcoreError, match="lead is required"):
        GameState(yardline=5, yards_to_go=1, quarter=1, clock=0)


@pytest.mark.parametrize("clock", ["10:28", " 10:28 ", 628, "628", 628.0, np.int64(628)])
def test_the_clock_is_minutes_and_seconds_or_seconds(clock):
    assert play("0 1 5 1 0", clock=clock).clock == 628


def test_timeouts_default_to_all_that_the_period_allows():
    regulation = play("0 1 5 4 5:00", overtime_possession=1)
    assert regulation.timeouts == 3
    assert regulation.replace(quarter=5).timeouts == 2
    assert regulation.replace(quarter=5, playoffs=True).opponent_timeouts == 3


def test_overtime_was_longer_before_2017():
    assert play("0 1 5 5 15:00", overtime_possession=1, season=2016).clock == 900


def test_a_state_is_frozen_and_a_copy_is_checked():
    state = play("0 1 5 1 10:00")
    with pytest.raises(ValueError, match="frozen"):
        state.lead = 3
    with pytest.raises(WpcoreError):
        state.replace(yards_to_go=6)


@given(
    st.sampled_from(list(GameState.model_fields)),
    st.one_of(st.text(), st.floats(), st.integers(), st.lists(st.integers()), st.binary()),
)
def test_any_value_gives_a_state_or_a_message_about_that_field(field, value):
    try:
        state = play("0 1 99 1 0:00", **{field: value})
    except WpcoreError as error:
        assert field in str(error) or (field, value) == ("quarter", 5)
    else:
        assert GameState(**state.model_dump()) == state
