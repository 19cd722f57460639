"""Each sentence under Why? is a claim."""

import re

import pytest

from tests.helpers import call, random_states, states_of
from wpcore import decide
from wpcore.advice.record import record
from wpcore.advice.story import story
from wpcore.data.league import FILE
from wpcore.data.sources.seasons import read_seasons
from wpcore.data.training.league_counts import as_json, count_league
from wpcore.models.outcomes.timing import LONGEST_PLAY

OVERTIME = {"quarter": 5, "timeouts": 1, "opponent_timeouts": 2, "clock": range(1, 600, 7)}
SWEEPS = [
    {},
    {"quarter": range(2, 5, 2), "clock": range(200), "lead": range(-9, 10), "leg": range(-5, 6)},
    {"quarter": range(2, 5, 2), "clock": range(16), "lead": range(-9, 10)},
    OVERTIME | {"lead": 0, "overtime_possession": range(1, 4)},
    OVERTIME | {"lead": range(-7, -2, 4), "overtime_possession": 2},
]


@pytest.mark.parametrize("where", SWEEPS)
def test_the_story_adds_up_to_the_table_and_ends_the_game_only_when_it_ends(model, where):
    for state in states_of(random_states(80, 7, **where)):
        decision = decide(state)
        told = story(decision, model)
        assert tuple(told) == decision.options
        for option, branches in told.items():
            assert sum(branch.chance for branch in branches) == pytest.approx(1)
            total = sum(branch.chance * branch.wp for branch in branches)
            assert total == pytest.approx(decision.of_option("wp", option), abs=1e-4)
            for branch in branches:
                if "the game is over" in branch.words.lower() and "Convert" not in branch.words:
                    assert min(abs(branch.wp - end) for end in (0, 0.5, 1)) < 0.02
                if state.clock > LONGEST_PLAY and state.quarter < 5:
                    assert not re.search("over|time", branch.words.replace("of the time", ""), re.I)
        if state.quarter == 5 and state.lead < 0:
            assert told["go"][1].words == "Fail: the game is over"
        assert all(record(state, told)[1].values())


def test_the_story_says_where_they_get_the_ball(model):
    told = story(call("6 2 72 4 2:08"), model)
    assert told["go"][1].words == "Fail: they start near our 28"
    assert re.fullmatch(r"They start near their (2[5-9]|3[0-2])", told["punt"][0].words)
    made, missed = story(call("-1 5 30 2 9:00"), model)["fg"]
    assert (made.words, missed.words) == (
        "Good from 48: up 2, we kick off",
        "Miss: they start at their 38",
    )
    assert story(call("-3 5 30 4 0:02"), model)["fg"][0].words.endswith("tied, it goes to overtime")
    assert "a touchdown" in story(call("0 1 1 1 9:00"), model)["go"][0].words


def test_the_record_is_the_leagues_own_count(model, real_folder):
    plays = read_seasons(real_folder)
    assert as_json(count_league(plays)) == FILE.read_bytes()
    decision = call("0 2 35 1 9:00")
    title, lines = record(decision.state, story(decision, model))
    recent = plays[plays["season"] >= int(title[-9:-5])]
    kicks = recent[(recent["play_type"] == "field_goal") & recent["yardline_100"].between(33, 37)]
    made = (kicks["field_goal_result"] == "made").sum()
    assert lines["Kicks of 51-55 yards"].startswith(f"{made:,} of {len(kicks):,} good")
    far, near = (int(re.search(r"(\d+)%", line)[1]) for line in list(lines.values())[:1:-1])
    assert 20 < far < near < 55
