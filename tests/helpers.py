"""States for tests: one from a few words, or many at random."""

import numpy as np
import pandas as pd
import pytest

from wpcore import GameState, decide, grade
from wpcore.football.situation import Situation, columns_of
from wpcore.valuation.results import RESULT_NAMES


def play(words, **more):
    """From "lead to_go yardline quarter clock", such as "-3 2 40 4 1:30"."""
    names = ("lead", "yards_to_go", "yardline", "quarter", "clock")
    return GameState(**dict(zip(names, words.split(), strict=True)) | more)


def situation(words, **more):
    return Situation.of(columns_of([play(words, **{"season": 2025, "over_under": 45} | more)]))


def call(words, model=None, **more):
    return decide(play(words, **more), model)


def random_states(count, seed, **fixed):
    """Regulation states as a frame. A fixed value that is a range is drawn from."""
    random = np.random.default_rng(seed)
    columns = {
        "yardline": range(2, 100),
        "quarter": range(1, 5),
        "clock": range(1, 901),
        "lead": range(-24, 25),
        "timeouts": range(4),
        "opponent_timeouts": range(4),
        "spread": range(-14, 15),
        "receives_second_half": range(2),
    } | fixed
    frame = pd.DataFrame(
        {
            name: random.choice(v, count) if isinstance(v, range) else v
            for name, v in columns.items()
        }
    )
    return frame.assign(yards_to_go=np.minimum(random.integers(1, 16, count), frame["yardline"]))


def states_of(frame):
    return [GameState(**row) for row in frame.to_dict("records")]


def same(row, decision):
    """Assert that a table's row holds the decision's results."""
    got = {name: None if row[name] != row[name] else row[name] for name in RESULT_NAMES}
    expected = decision.to_dict()
    votes = [name for name in RESULT_NAMES if name.startswith("boot")]
    for name in votes:  # rounding can move one member across the edge of a tie
        assert got.pop(name) == pytest.approx(expected.pop(name), abs=0.011)
    assert got.pop("break_even") == pytest.approx(expected.pop("break_even"), abs=0.002)
    assert got == pytest.approx(expected, abs=1e-5)


def recounted(season, team):
    """A team's graded fourth downs, and the sentences that its scouting report must have."""
    games = season[(season["home_team"] == team) | (season["away_team"] == team)]
    downs = grade(games).query("posteam == @team")
    stood = downs["actual"].notna()
    sure = (downs["verdict"] == "confident") & downs["call"].isin(["go", "fg", "punt"])
    downs = downs.assign(counts=stood & sure & ~(downs["gain"] < 0.01))
    alive, counted = downs[stood & (downs["verdict"] != "decided")], downs[downs["counts"]]
    lost, followed = 100 * counted["wp_lost"].sum(), (counted["call"] == counted["actual"]).sum()
    return downs, [
        f"Went on {(alive['actual'] == 'go').sum()} of {len(alive)} fourth downs",
        f"Gave up {lost / games['game_id'].nunique():.1f} win % a game",
        f"Followed {followed} of {len(counted)} calls that counted, and gave up {lost:.1f} in all",
    ]
