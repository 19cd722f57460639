import pytest

from tests.helpers import play, random_states, states_of
from wpcore import GameState, WpcoreError
from wpcore.text.wording import caption

STATE = play("6 2 72 4 2:08")


@pytest.mark.parametrize(
    "line",
    [
        "4&2 own 28 Q4 2:08 up 6",
        "up 6 2:08 q4 OWN28 4th & 2",
        "Fourth and 2 from our own 28, 2:08 left in the 4th, leading by 6.",
        "we're up 20-14; 4th quarter (2:08), 4th-and-2 at the -28",
        "4th down, 2 to go, 72 yards out, 4Q 2:08, ahead 6",
    ],
)
def test_a_line_in_any_order_and_in_coaches_words(line):
    assert GameState.parse(line) == STATE


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("up 3", {"lead": 3}),
        ("tied", {"lead": 0}),
        ("4th & 3 down 3", {"yards_to_go": 3, "lead": -3}),
        ("Q3 down 4", {"quarter": 3, "lead": -4}),
        ("4th & goal at the 3", {"yardline": 3, "yards_to_go": 3}),
        ("4&inches at the 50", {"yardline": 50, "yards_to_go": 1}),
        ("timeouts 2-1 favored by 3", {"timeouts": 2, "opponent_timeouts": 1, "spread": -3}),
        ("opp 3 timeouts 2-2", {"yardline": 3, "timeouts": 2, "opponent_timeouts": 2}),
        ("no timeouts, they have 1", {"timeouts": 0, "opponent_timeouts": 1}),
        ("opp 2 timeouts", {"opponent_timeouts": 2}),
        ("dog by 3½ o/u 47.5 dome", {"spread": 3.5, "over_under": 47.5, "roof": "dome"}),
        (
            "OT second possession down 3, 2023 playoffs",
            {"quarter": 5, "overtime_possession": 2, "lead": -3, "season": 2023, "playoffs": True},
        ),
    ],
)
def test_what_a_line_leaves_out_keeps_its_value(line, changes):
    assert GameState.parse(line, **STATE.model_dump()) == STATE.replace(**changes)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4&2 own 28 Q4 2:08 upp 6", "Could not read 'upp', '6'"),
        ("4&2 own 28 Q4 2:08 -3", "Could not read '-3'"),
        ("4&2 at the 28 Q4 2:08 up 6", "Write own 28 or opp 28"),
        ("4&2 own 28 Q4 2:08 up 6 down 6", "lead twice"),
        ("4&2 own 68 Q4 2:08 up 6", "runs from 1 to 50"),
        ("4&2 own 28 Q4 22:08 up 6", "clock cannot be '22:08'"),
        ("4&2 own 28 Q4 2:08", "lead is required"),
        ("up 6 " * 200, "400 characters or fewer"),
    ],
)
def test_what_cannot_be_read_is_named(line, message):
    with pytest.raises(WpcoreError, match=message):
        GameState.parse(line)


def test_what_the_product_says_of_a_state_reads_back_as_that_state():
    today = {
        "wind": range(30),
        "temperature": range(-9, 90),
        "kicker": -0.75,
        "leg": 2.5,
        "opponent_leg": -3,
        "opponent_kicker": 1,
        "opponent_punter": 2,
        "opponent_max_kick_distance": 50,
        "altitude": 5280,
        "short_edge": 4,
        "season": 2021,
    }
    today |= {"max_kick_distance": 55, "conversion_edge": 4, "over_under": 41.5, "roof": "open"}
    for state in states_of(random_states(200, seed=2, quarter=range(1, 3), **today)):
        assert GameState.parse(caption(state)) == state
