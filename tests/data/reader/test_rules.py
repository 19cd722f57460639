"""Two ways to a field agree, a column's cells fit its name, and each message's advice works."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.data.reader import made_up_game as made
from tests.helpers import random_states
from wpcore import WpcoreError
from wpcore.data.reader.columns import cures_in
from wpcore.data.reader.snaps import read_snaps
from wpcore.data.sources import nflverse

PLAIN = ["posteam", "home_team", "down", "yards_to_go", "yardline", "quarter", "clock", "lead"]
SEEDS = range(4)


def laid_out(game, without="", fourth_downs=False, **columns):
    table = game[[name for name in [*PLAIN, "actual"] if name not in without.split()]]
    table = table.assign(**columns)
    return table[game["down"] == 4] if fourth_downs else table


def result(table, columns=None):
    """The fourth downs' states, and every problem or refusal."""
    try:
        snaps = read_snaps(table, 4, columns).snaps
    except WpcoreError as error:
        return [], [str(error)]
    return snaps["state"].tolist(), snaps["problem"].dropna().tolist()


def account(table):
    return " ".join(read_snaps(table, 4).account())


def scores(game, home="Home Score", away="Away Score"):
    return {home: game["home_score"], away: game["away_score"]}


def finals(game):
    return {name: score.iloc[-1] for name, score in made.after_the_play(game).items()}


def counted(game):
    return np.arange(len(game))


# Each of these holds the truth for a reader that checks it: what it lacks, and what it adds.
SETTLED = {
    "a home margin beside the scores": (
        "lead",
        lambda g: {"Score Diff": made.home_margin(g), **scores(g)},
    ),
    "our own name for a home margin": ("", lambda g: {"lead": made.home_margin(g), **scores(g)}),
    "a margin beside the finals": ("lead", lambda g: {"Score Diff": g["lead"], **finals(g)}),
    "a margin beside later scores": ("", lambda g: made.after_the_play(g) | {"desc": g["desc"]}),
    "a home margin by name": ("lead", lambda g: {"Home Margin": made.home_margin(g)}),
    "the home goal line beside words": (
        "yardline",
        lambda g: {"yardLine": made.from_home_goal(g), "possessionText": made.spot_by_team(g)},
    ),
    "markers beside the down's words": (
        "yardline down yards_to_go",
        lambda g: {
            "Yard Line": np.minimum(g["yardline"], 100 - g["yardline"]),
            "Down": [f"{down} & {to_go} at " for down, to_go in g[["down", "yards_to_go"]].values]
            + made.spot_by_team(g),
        },
    ),
    "ESPN's names": (
        "yardline down quarter",
        lambda g: {
            "start.yardLine": made.from_home_goal(g),
            "start.down": g["down"],
            "period.number": g["quarter"],
        },
    ),
    "the home team in the game's id": (
        "lead home_team",
        lambda g: {"Game": "2024_01_BUF_KC", "season": None, **scores(g)},
    ),
    "Side is home or away": ("", lambda g: {"Side": np.where(made.at_home(g), "Home", "Away")}),
    "Side is whose play it was": ("", lambda g: {"Side": np.where(made.at_home(g), "Us", "Them")}),
    "Leg is a foot": ("", lambda g: {"Leg": np.where(made.at_home(g), "R", "L")}),
    "Leg is a count": ("", lambda g: {"Leg": counted(g) % 9}),
    "Time is the time of day": ("", lambda g: {"Time": [f"1:{n // 3:02d}" for n in counted(g)]}),
    "Spot is where the play ended": (
        "",
        lambda g: {"Spot": made.spot_in_words(g.shift(-1).ffill().astype({"yardline": int}))},
    ),
    "Elevation is in words": ("", lambda g: {"Elevation": "high"}),
}


@pytest.mark.parametrize("name", SETTLED)
def test_a_file_that_holds_the_truth_gives_the_clean_result(name):
    without, columns = SETTLED[name]
    for game in map(made.made_up_game, SEEDS):
        clean = laid_out(game, **{"season": 2024} if "id" in name.split() else {})
        assert result(laid_out(game, without, **columns(game))) == result(clean)
        assert result(clean)[0] and not result(clean)[1]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("a home margin beside the scores", "'Score Diff' is not read as lead: 'Home Score' shows"),
        ("Side is home or away", "'Side' is not read as side: cells such as 'Home' do not fit"),
        ("Leg is a count", "'Leg' is not read as leg"),
        ("Time is the time of day", "'Time' is not read as game_clock: 'clock' says otherwise"),
    ],
)
def test_the_account_names_a_column_that_is_not_read_after_all(name, said):
    (without, columns), game = SETTLED[name], made.made_up_game(0)
    assert said in account(laid_out(game, without, **columns(game)))


def test_a_leg_that_could_be_the_kickers_is_read_and_said_to_be():
    reading = read_snaps(laid_out(made.made_up_game(0), Leg=3), 4)
    assert {state.leg for state in reading.snaps["state"]} == {3}
    assert "'Leg' is read as the kicker's yards of range" in " ".join(reading.cautions())


@pytest.mark.parametrize("drives", [[2, 4, 7, 1], [2, 4, 3, 1]])
def test_drive_numbers_under_dn_hide_no_row(drives):
    table = pd.DataFrame({"DN": drives, "actual": ["punt", "go", "punt", "go"], "clock": 300})
    table = table.assign(yardline=60, yards_to_go=3, quarter=[1, 2, 3, 3], lead=0)
    assert len(result(table)[0]) == 4
    assert "'DN' is not read as down" in account(table)


def test_a_row_of_totals_does_not_make_dn_something_else():
    table = pd.DataFrame({"DN": [2, 3, 4, 9], "quarter": [1, 2, 3, 6], "clock": 300})
    states, problems = result(table.assign(yardline=60, yards_to_go=3, lead=0))
    assert (len(states), problems) == (2, ["down cannot be '9'. Give 1 to 4."])


def test_every_row_is_a_fourth_down_or_is_said_to_be_left_out():
    game = made.made_up_game(1)
    others = pd.DataFrame({"actual": ["Kickoff", "Extra Point", "PAT", "2pt", "Timeout"]})
    fourth = (game["down"] == 4).sum()
    table = pd.concat([laid_out(game), others])
    assert len(result(table)[0]) == fourth
    assert f"{len(game) - fourth} on another down, by 'down'; 5 with no snap" in account(table)
    kicks = pd.concat([laid_out(game, "down", fourth_downs=True), others])
    assert result(kicks) == result(table)


def test_a_kicking_sheet_with_nflverses_names_needs_no_downs():
    game = made.made_up_game(2).query("actual != 'go'")
    table = laid_out(game, "down actual", play_type=game["actual"].replace("fg", "field_goal"))
    assert result(table.rename(columns={"yards_to_go": "ydstogo"})) == result(laid_out(game))


@pytest.mark.parametrize(
    ("columns", "field"),
    [
        (lambda g: scores(g), "lead"),
        (lambda g: {"Ball On": made.spot_in_words(g)}, "yardline"),
        (lambda g: {"game_seconds_remaining": g["clock"] + 900 * (4 - g["quarter"])}, "clock"),
        (
            lambda g: {"D&D": [f"{d} & {y}" for d, y in g[["down", "yards_to_go"]].values]},
            "yards_to_go",
        ),
    ],
)
def test_a_slip_in_one_of_two_ways_is_that_rows_problem_and_names_both(columns, field):
    game = made.made_up_game(3)
    table, row = (
        laid_out(game, "down" * (field == "yards_to_go"), **columns(game)),
        game.query("down == 4").index[3],
    )
    table.loc[row, field] += 1
    states, (problem,) = result(table)
    assert states.index(None) == 3
    assert re.match(rf"{field} is -?\d+ by '{field}' and -?\d+ by '", problem)


def read_as(role):
    """Take the message up on one of its offers. That it makes none such fails the test."""

    def follow(message, table, game):
        (name,) = [name for found, name, read in cures_in(message) if (found, read) == (role, True)]
        return table, {role: name}

    return follow


def unread(role):
    def follow(message, table, game):
        assert (role, False) in [(found, read) for found, _, read in cures_in(message)]
        return table, {role: None}

    return follow


def rewrite(advice, columns):
    """Change the file as these words of the message say."""

    def follow(message, table, game):
        assert advice in message
        return table.assign(**columns(game)), {}

    return follow


def both_as_the_offenses(message, table, game):
    return table, {role: name for role, name, _ in cures_in(message)}


def offense_scores(game, ours, theirs):
    own = game["home_score"].where(made.at_home(game), game["away_score"])
    return {ours: own, theirs: own - game["lead"]}


IN_WORDS = rewrite("OWN", lambda g: {"Yard Line": made.spot_in_words(g)})
BEFORE_THE_SNAP = rewrite("Give the score before each snap", scores)
# Each of these cannot be read as it is: what it lacks, what it adds, and each cure that fits it.
REFUSED = {
    "from the own goal line": (
        "yardline",
        lambda g: {"Yard Line": 100 - g["yardline"]},
        [read_as("from_own_goal"), IN_WORDS],
    ),
    "from the home goal line": (
        "yardline",
        lambda g: {"Yard Line": made.from_home_goal(g)},
        [read_as("from_home_goal"), IN_WORDS],
    ),
    "from the own goal line, with no kicks named": (
        "yardline actual",
        lambda g: {"Yard Line": 100 - g["yardline"]},
        [read_as("from_own_goal")],
    ),
    "markers": (
        "yardline",
        lambda g: {"Yard Line": np.minimum(g["yardline"], 100 - g["yardline"])},
        [IN_WORDS],
    ),
    "sides under a strange name": (
        "",
        lambda g: {
            "yardline": np.minimum(g["yardline"], 100 - g["yardline"]),
            "Half": np.where(g["yardline"] > 50, "Own", "Opp"),
        },
        [read_as("side")],
    ),
    "another column of own and opp": ("", lambda g: {"Bench": "Own"}, [unread("side")]),
    "downs under a strange name": ("down", lambda g: {"Try": g["down"]}, [read_as("down")]),
    "nflverse's names with no downs": (
        "down yards_to_go",
        lambda g: {"ydstogo": g["yards_to_go"], "play_type": g["actual"]},
        [rewrite("Add a column named down", lambda g: {"down": g["down"]})],
    ),
    "a home margin alone": (
        "lead",
        lambda g: {"Score Diff": made.home_margin(g)},
        [read_as("home_lead")],
    ),
    "the final score": ("lead", finals, [BEFORE_THE_SNAP]),
    "the score after the play": (
        "lead",
        lambda g: made.after_the_play(g) | {"desc": g["desc"]},
        [BEFORE_THE_SNAP],
    ),
    "the lead after the play, with no words": (
        "",
        lambda g: {"lead": g["lead"] + g["points"]},
        [rewrite("Give the score before each snap", lambda g: {"lead": g["lead"]})],
    ),
    "scores with no home team": (
        "lead home_team",
        lambda g: scores(g, "home_score", "away_score"),
        [rewrite("Add a column named home_team", lambda g: {"home_team": made.HOME})],
    ),
    "a home line with no home team": (
        "home_team",
        lambda g: {"spread_line": 0},
        [
            unread("spread_line"),
            rewrite("Add a column named home_team", lambda g: {"home_team": made.HOME}),
        ],
    ),
    "us and them, with both teams' plays": (
        "lead",
        lambda g: offense_scores(g, "Us", "Them"),
        [both_as_the_offenses, rewrite("add a column named lead", lambda g: {"lead": g["lead"]})],
    ),
    "a wrong lead beside the scores": (
        "",
        lambda g: offense_scores(g, "offense_score", "defense_score") | {"lead": g["lead"] + 1},
        [unread("lead"), rewrite("Mend the one that is wrong", lambda g: {"lead": g["lead"]})],
    ),
    "wrong scores beside the lead": (
        "",
        lambda g: {"offense_score": counted(g), "defense_score": 99},
        [unread("offense_score")],
    ),
    "a clock with no colons": (
        "",
        lambda g: {"clock": [f"{left // 60:02d}{left % 60:02d}" for left in g["clock"]]},
        [
            rewrite(
                "with a colon", lambda g: {"clock": [f"{t // 60}:{t % 60:02d}" for t in g["clock"]]}
            )
        ],
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_following_a_messages_advice_gives_the_clean_result(name):
    without, columns, cures = REFUSED[name]
    for game in map(made.made_up_game, SEEDS):
        table, clean = laid_out(game, without, **columns(game)), result(laid_out(game))
        states, messages = result(table)
        assert messages
        if "colons" not in name:  # 0045 is 45 seconds either way
            assert all(got in (None, right) for got, right in zip(states, clean[0], strict=False))
        for follow in cures:
            assert result(*follow(" ".join(set(messages)), table, game)) == clean


@pytest.mark.parametrize(
    ("table", "role", "field", "value"),
    [
        ({"Us": 21, "Them": 20, "quarter": [1, 4], "yardline": 40}, "our_score", "lead", 1),
        ({"lead": 0, "quarter": 2, "Ball On": [20, 35]}, "yardline_100", "yardline", 35),
        (
            {"lead": 0, "quarter": 2, "Yard Line": [60, 31, 30], "actual": "punt"},
            "yardline_100",
            "yardline",
            30,
        ),
        (
            {"Score Diff": 3, "quarter": [1, 2], "yardline": 40, "Offense": ["KC", "NE"]},
            "lead",
            "lead",
            3,
        ),
    ],
)
def test_a_file_that_only_looks_wrong_can_be_had_as_it_is(table, role, field, value):
    table = pd.DataFrame(table | {"yards_to_go": 2, "clock": "9:00"})
    states, problems = result(*read_as(role)(result(table)[1][0], table, None))
    assert (getattr(states[-1], field), problems) == (value, [])


@pytest.mark.parametrize("order", [None, "clock"])
def test_made_up_rows_are_not_held_to_follow_one_another(order):
    rows = random_states(4000, seed=0, quarter=4, clock=range(1, 60), lead=range(-3, 4))
    rows = rows.assign(down=counted(rows) % 4 + 1)
    rows = rows.sort_values(order, ascending=False, kind="stable") if order else rows
    assert read_snaps(rows, None).snaps["problem"].isna().all()


@pytest.mark.parametrize("fourth_downs", [False, True])
def test_no_check_faults_real_games_under_everyday_names(season_2025, fourth_downs):
    plays = nflverse.in_order(season_2025).query("week <= 2 and qtr < 5").dropna(subset="down")
    plays = plays[plays["down"] == 4] if fourth_downs else plays
    names = {"yardline_100": "Yard Line", "score_differential": "Score Diff", "down": "Dn"}
    names |= {"ydstogo": "Dist", "desc": "Description", "play_type": "Play Type"}
    for _, game in plays.drop(columns="roof").groupby("game_id"):
        assert result(game.rename(columns=names)) == result(game)
        assert not result(game)[1]
