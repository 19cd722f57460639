import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import play, random_states, states_of
from wpcore import (
    GameState,
    Snap,
    WpcoreError,
    clock_call,
    compare,
    decide,
    game_card,
    look_ahead,
    timeout,
)
from wpcore.football.line import read_line
from wpcore.football.notation import written
from wpcore.text.wording import caption

STATE = play("6 2 72 4 2:08")
TEAMS = {"team": "Chiefs", "opponent": "BUF"}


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
        ("4&2 own 28 Q4 2:08 -3", "could be 'down 3' or 'favored by 3'"),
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


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("4th and one", {"down": 4, "yards_to_go": 1}),
        ("at KC 35", {"yardline": 65}),
        ("4-2-KC 35", {"down": 4, "yards_to_go": 2, "yardline": 65}),
        ("+35", {"yardline": 35}),
        ("Buffalo's 35-yard line", {"yardline": 35}),
        ("2:08 4th", {"quarter": 4, "clock": 128}),
        ("1:50 to go in the 4th", {"quarter": 4, "clock": 110}),
        ("35 seconds left", {"clock": 35}),
        ("they're up 3", {"lead": -3}),
        ("tied at 17", {"lead": 0}),
        ("out of timeouts", {"timeouts": 0}),
        ("3-point underdog", {"spread": 3}),
        ("down 6 to 3", {"lead": -3}),
        ("down 3 with 5 to go in the 4th", {"lead": -3, "quarter": 4, "clock": 300}),
        ("own 28 up 6 minus 3", {"yardline": 72, "lead": 6, "spread": -3}),
        ("They take over at their own 25.", {"side": "defense", "yardline": 75}),
        ("they have it at our 30", {"side": "defense", "yardline": 30}),
        ("their ball at their 40, we're down 3", {"side": "defense", "yardline": 60, "lead": 3}),
    ],
)
def test_as_people_say_it(line, said):
    assert read_line(line, TEAMS) == said


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("minus 3", ["ball on own 3", "down 3", "favored by 3"]),
        ("tied at 50", ["tied", "ball on 50, tied"]),
        ("5 to go", ["5 yards to go", "5:00 left"]),
        ("24-21 game", ["up 3", "down 3"]),
        ("4th down 3", ["4th down, 3 yards to go", "Q4, down 3"]),
        ("Bills lead by 3 with two timeouts", ["we have 2 timeouts", "they have 2 timeouts"]),
    ],
)
def test_two_fair_readings_are_both_named_in_words_that_can_be_typed(line, readings):
    with pytest.raises(WpcoreError, match=" or ".join(map(repr, readings))):
        read_line(line, TEAMS)
    assert len({str(read_line(reading, TEAMS)) for reading in readings}) == len(readings)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4th & 2 at the 35-yard line", "own 35 or opp 35"),
        ("4th & 2 own 28 banana", "'banana'"),
        ("Denver leads by 3.", "once it is picked"),
        ("Bufalo leads by 3.", "'bufalo'"),
        ("The Chiefs are not down 3.", "'not'"),
        ("It is tide with 2:00 left.", "'tide'"),
        ("Kansas City has burned two timeouts.", "'burned'"),
        ("With two minutes gone in the third, it is fourth and one.", "'gone'"),
        ("It is second and forever at midfield.", "'forever'"),
        ("The Chiefs are driving, and they trail by 3.", "'they' could be Chiefs or BUF"),
        ("Buffalo goes for it on 4th and 2 at the KC 35.", "'BUF'"),
        ("4th & 2, should we call a timeout", "'call'"),
        ("What a game.", "'game'"),
    ],
)
def test_no_word_that_may_change_the_situation_is_passed_over(line, message):
    with pytest.raises(WpcoreError, match=message):
        read_line(line, TEAMS | {"yardline": 42, "yards_to_go": 2})


def test_a_code_that_is_also_a_word_is_a_team_only_where_it_must_be():
    teams = {"team": "NO", "opponent": "MIN"}
    said = {"down": 4, "yards_to_go": 2, "yardline": 35, "clock": 120, "timeouts": 0}
    assert read_line("4-2-MIN 35, 2 MIN LEFT, NO TIMEOUTS", teams) == said


def test_a_defense_speaks_from_its_own_side_and_the_fields_are_the_offenses():
    before = TEAMS | {"side": "defense"}  # so the Bills are speaking
    said = read_line("own 40, we're up 3, no timeouts, Bills favored by 2, leg +3", before)
    assert said == {"yardline": 40, "lead": -3, "opponent_timeouts": 0, "spread": 2} | {
        "opponent_leg": 3
    }
    assert read_line("goal to go at the 4", before) == {"yardline": 4, "yards_to_go": 4}
    with pytest.raises(WpcoreError, match="either end"):
        read_line("at the -35", before)


def test_lines_in_three_voices_are_read_right_or_refused():
    """`lines.csv` is model-labelled. Its writer had not seen the reader."""
    with Path(__file__).with_name("lines.csv").open(encoding="utf-8") as file:
        rows, right = list(csv.DictReader(file)), 0
    for row in rows:
        try:
            said = read_line(row["line"], TEAMS)
        except WpcoreError:
            right += row["expected"] == "ambiguous"
            continue
        assert said.pop("side", "offense") == "offense"
        assert " ".join(sorted(f"{n}={value:g}" for n, value in said.items())) == row["expected"]
        right += 1
    assert right >= 0.95 * len(rows)


def test_what_the_page_says_it_understood_reads_back_the_same():
    for state in states_of(random_states(100, seed=3)):
        fields = {name: getattr(state, name) for name in state.model_fields_set}
        del fields["receives_second_half"]
        assert read_line(", ".join(written(fields | {"down": 2})), {}) == fields | {"down": 2}


PIECES = "4th 2nd & and 0 2 35 77 - + -3 own opp KC Bills down up to go left in the of , 2:08 a"


@given(st.lists(st.sampled_from([*PIECES.split(), "tied", "timeouts", "goal"]), max_size=12))
def test_any_run_of_words_gives_a_state_or_a_message(words):
    try:
        state = GameState.parse(" ".join(words), **TEAMS, **STATE.model_dump())
    except WpcoreError as error:
        assert "@" not in str(error)
    else:
        assert state.yards_to_go <= state.yardline


def test_a_state_remembers_its_lines_down():
    third = GameState.parse("3&2 own 28 Q4 1:08 up 6")
    for fourth_only in (decide, game_card().call):
        with pytest.raises(WpcoreError, match="This is 3rd down"):
            fourth_only(third.replace(lead=3))
    assert decide(third.replace(down=4)).call == decide(play("6 2 72 4 1:08")).call
    assert timeout(third).to_dict() == timeout(third, 3).to_dict() != timeout(third, 1).to_dict()
    assert clock_call(third).to_dict() == clock_call(third, 3).to_dict()
    assert look_ahead(third).equals(look_ahead(third, 3))
    assert (Snap(third).down, Snap(third, 1).down, Snap(STATE).down) == (3, 1, 4)
    with pytest.raises(WpcoreError, match="down cannot be '0'"):
        compare(Snap(third, 0), Snap(third))
    with pytest.raises(WpcoreError, match="down is required"):
        timeout(STATE)
