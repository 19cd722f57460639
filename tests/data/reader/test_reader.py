"""Every row is read right, or has a problem."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from tests.helpers import random_states, states_of
from wpcore import WpcoreError
from wpcore.data.reader.columns import NAMES
from wpcore.data.reader.snaps import read_snaps
from wpcore.data.sources.seasons import read_seasons
from wpcore.football import rules
from wpcore.football.notation import clock_text

USUAL = {"yardline": 40, "yards_to_go": 2, "quarter": 3, "clock": "8:00", "lead": 0}


def read(without="", columns=None, **given):
    """The usual play with these columns, which may be lists, and without those named."""
    cells = {name: cell for name, cell in USUAL.items() if name not in without.split()} | given
    rows = max(len(cell) if isinstance(cell, list) else 1 for cell in cells.values())
    return read_snaps(pd.DataFrame(cells, range(rows)), 4, columns)


def values(field, reading):
    """Each row's field, or its problem."""
    rows = reading.snaps.itertuples()
    return [row.problem if row.state is None else getattr(row.state, field) for row in rows]


def matches(found, expected):
    """Text that is expected is part of a problem."""
    assert len(found) == len(expected)
    for got, wanted in zip(found, expected, strict=True):
        assert wanted in str(got) if isinstance(wanted, str) else got == wanted


def test_no_name_has_two_meanings():
    names = [name for names in NAMES.values() for name in names]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [
        *(("yardline", cell, 65) for cell in ("OWN 35", "own35", "-35", -35, "Our 35", "(35)")),
        *(("yardline", cell, 40) for cell in ("OPP 40", "+40", "their 40", "40 out", "Opp. 40")),
        ("yardline", "Midfield", 50),
        ("yardline", "OWN 65", "runs from 1 to 50"),
        ("yardline", "KC 35", "no column names the offense"),
        *(("yards_to_go", cell, 40) for cell in ("Goal", "G", "4th & goal", "goal to go")),
        *(("yards_to_go", cell, 1) for cell in ("inches", "4th and inches", 0.5)),
        *(("yards_to_go", cell, 7) for cell in ("4th & 7", "4&7", "4th-and-7", "7 yds")),
        ("yards_to_go", "short", "cannot be 'short'"),
        ("yards_to_go", 0, "cannot be '0"),
        *(("clock", cell, 129) for cell in ("(2:09)", "02:09", 129, dt.time(2, 9))),
        ("clock", "(:09)", 9),
        *(("clock", cell, "minutes or seconds") for cell in ("0.05", 0.05, "2.09", "2.00")),
        *(("clock", cell, "with a colon") for cell in ("0209", 1028)),
        *(("lead", cell, 0) for cell in ("tied", "Tie", "14-14", "even")),
        *(("lead", cell, -3) for cell in ("down 3", "Trailing by 3", "down 17-14", "down 14-17")),
        ("lead", "17-14", "cannot be '17-14'"),
        *(("spread", cell, 3.5) for cell in ("+3½", "3 1/2", "underdog by 3.5")),
        ("spread", "-½", -0.5),
        *(("roof", cell, "closed") for cell in ("retractable", "Closed")),
    ],
)
def test_a_cell_as_staffs_write_it(field, cell, value):
    matches(values(field, read(**{field: cell})), [value])


@pytest.mark.parametrize(
    ("field", "given", "expected"),
    [
        ("yardline", {"Side": ["OWN", "opp", None], "Yard Line": 20}, [80, 20, "either end"]),
        ("yardline", {"Side": ["KC", "BUF"], "Yard Line": 20, "Offense": "Chiefs"}, [80, 20]),
        ("yardline", {"Side": ["L", "R"], "yardline": 20}, [20, 20]),
        ("yardline", {"yardline": 25, "yardline_100": 75}, [75]),
        ("yardline", {"YardLine": 85, "YardLineFixed": 15, "YardLineDirection": "OPP"}, [15]),
        ("yardline", {"Side": "OPP", "Ball On": ["-35", "+35"]}, ["one side of the field", 35]),
        ("yardline", {"Yard Line": [20, 35, 44, 9, 28]}, ["either end"] * 5),
        ("yardline", {"yardline": [20, 35, 44, 9, 28]}, [20, 35, 44, 9, 28]),
        ("yardline", {"yardline": ["OWN 35", "OPP 20", "40"]}, [65, 20, "either end"]),
        ("yardline", {"Dn": [1, 4], "YARD LN": [-25, 35]}, [35]),
        ("clock", {"Time": "1:24 PM", "Game Clock": "8:10"}, [490]),
        ("clock", {"Time": ["1:24 PM", "2:05 PM"]}, ["time of day"] * 2),
        ("clock", {"Time left": [12, 8]}, ["minutes or seconds"] * 2),
        ("clock", {"clock": "0 days 00:10:28"}, [628]),
        ("lead", {"Us": 31, "Them": 10, "quarter": [1, 4]}, ["final score"] * 2),
        ("lead", {"Us": 7, "Them": 0, "Play Type": ["Punt", "Punt Rec"]}, [7, "may not be"]),
        (
            "lead",
            {"Dn": [3, 4], "Off Score": [17, 24], "Def Score": 20, "desc": ["", "TOUCHDOWN"]},
            ["counts this play's own points"],
        ),
        ("spread", {"spread": -3, "Team": ["KC", "NE"], "Opponent": ["LV", "TB"]}, [-3, -3]),
        ("playoffs", {"season": 2024, "Date": "01/02/2025", "Game type": "Division"}, [False]),
        ("yardline", {"Ball On": [-28, 15]}, [72, 15]),
        ("yardline", {"Ball On": [20, 35, 50]}, ["either end", "either end", 50]),
        ("yardline", {"Ball On": ["OPP 20", "35"]}, [20, "either end"]),
        ("yardline", {"Spot": ["JAC 9", "TEN 9", "XYZ 9"], "posteam": "JAX"}, [91, 9, "either"]),
        ("yardline", {"Spot": "NE 9", "posteam": "JAX", "defteam": "TEN"}, ["either end"]),
        ("yards_to_go", {"Down": ["4th & 4", "3rd & 9"]}, [4]),
        ("yards_to_go", {"DN": [1, 2, 4], "To Go": [10, 7, 6], "Distance": 44}, [6]),
        ("yards_to_go", {"Dist": ["1st & 10", "4th & 3"]}, [3]),
        ("yards_to_go", {"Dn": 4, "Dist": "3rd & 3"}, ["does not agree"]),
        ("clock", {"game_seconds_remaining": [1000, 3000]}, [100, "cannot be 3000 in quarter 3"]),
        ("clock", {"half_seconds_remaining": 1000}, [100]),
        ("clock", {"Minute": 2, "Second": 9}, [129]),
        ("clock", {"Time": [845, 209]}, ["8:45 or 845 seconds", "2:09 or 209 seconds"]),
        ("clock", {"clock": [845, 209]}, [845, 209]),
        ("clock", {"clock": ["9:00", "8:50", "845"]}, [540, 530, "with a colon"]),
        ("clock", {"clock": "2:09", "Time": "1:05 PM"}, [129]),
        ("lead", {"our score": 17, "their score": 14}, [3]),
        ("lead", {"Us": 17, "Them": 14, "ODK": ["O", "D"]}, [3, "may not be the offense's"]),
        ("lead", {"Us": 7, "Them": 0, "Offense": ["KC", "NE"]}, ["may not be"] * 2),
        (
            "lead",
            {"Home Score": 7, "Away Score": 3, "Home Team": "KC", "Possession": ["KC", "NE", "?"]},
            [4, -4, "not known to be the home team"],
        ),
        ("lead", {"home_score": 7, "away_score": 3, "home_team": "KC", "posteam": "KC"}, ["final"]),
        ("timeouts", {"Timeouts Left": 0, "Opp Timeouts": 2}, [0]),
        ("opponent_timeouts", {"Timeouts Left": 0, "Opp Timeouts": 2}, [2]),
        (
            "spread",
            {"spread_line": 7, "home_team": "JAX", "posteam": ["JAC", "BUF", "Jags"]},
            [-7, 7, "'JAGS', is not known"],
        ),
        ("spread", {"spread_line": 7, "home_team": "LV", "posteam": "OAK"}, [-7]),
        ("spread", {"spread": -3, "posteam": ["KC", "NE"]}, ["same for both teams"] * 2),
        (
            "season",
            {"Date": ["2015-01-11", "Oct 6, 2024", "10/6", 45571]},
            [2014, 2024, None, 2024],
        ),
        ("season", {"Date": "10/01/2024"}, ["month or the day first"]),
        ("season", {"Date": ["10/01/2024", "10/20/2024"]}, [2024, 2024]),
        (
            "playoffs",
            {"game_date": ["2015-01-03", "2014-12-28", "2026-01-04"]},
            [True, False, False],
        ),
        ("playoffs", {"game_type": ["REG", "DIV", "SB"]}, [False, True, True]),
        ("playoffs", {"season": [2020, 2021], "week": 18}, [True, False]),
    ],
)
def test_a_field_from_the_columns_that_people_use(field, given, expected):
    matches(values(field, read(field, **given)), expected)


@pytest.mark.parametrize(
    ("word", "yardline", "choice"),
    [
        *((word, 40, "punt") for word in ("Punted", "punted it away", "Blocked Punt")),
        *((word, 40, "fg") for word in ("Kicked FG", "kicked a field goal", "Field Goal Good")),
        *((word, 40, "go") for word in ("Ran", "passed", "Pass Incompletion", "Rushing Touchdown")),
        *(("kicked", *row) for row in ((12, "fg"), (40, None), (70, "punt"))),
        ("took a knee", 40, None),
    ],
)
def test_what_was_done_as_staffs_say_it(word, yardline, choice):
    (did,) = read(Choice=word, yardline=yardline).snaps["actual"]
    assert (None if pd.isna(did) else did) == choice


def test_a_user_says_which_column_gives_a_field():
    given = {"Ball On": 20, "yardline_100": 5, "Left": "1:00"}
    assert values("clock", read(columns={"clock": "left"}, Left="1:00")) == [60]
    assert values("yardline", read(columns={"yardline": "Ball On"}, **given)) == [20]
    assert values("yardline", read(columns={"from_own_goal": "Ball On"}, **given)) == [80]
    assert values("yardline", read(columns={"yardline_100": None}, **given)) == [40]
    for columns, message in (({"clock": "Gone"}, "no column named 'Gone'"), ({"x": "Left"}, "'x'")):
        with pytest.raises(WpcoreError, match=message):
            read(columns=columns, **given)


def test_a_refusal_names_only_what_is_missing():
    with pytest.raises(WpcoreError, match=r"no column for clock, lead\.$"):
        read_snaps(pd.DataFrame({"DN": [4], "DIST": 4, "YARD LN": -28, "QTR": 1}), 4)


def test_a_column_of_sides_under_a_strange_name_is_not_passed_over():
    with pytest.raises(WpcoreError, match="'Half' looks like the side of the field"):
        read(Half=["Own", "Opp"])
    assert values("yardline", read(columns={"side": "Half"}, Half=["Own", "Opp"])) == [60, 40]


def test_lists_in_a_column_that_is_not_needed_do_no_harm():
    assert values("lead", read(result=[{"a": 1}], time=[[1]])) == [0]


def test_a_column_of_downs_under_a_strange_name_is_not_passed_over():
    given = {"Try": [1, 2, 4, 1], "yards_to_go": [10, 7, 2, 10]}
    with pytest.raises(WpcoreError, match="'Try' looks like the down"):
        read(**given)
    assert values("yards_to_go", read(columns={"down": "Try"}, **given)) == [2]
    assert len(read(columns={"down": None}, **given).snaps) == 4
    with pytest.raises(WpcoreError, match="'Dwn No' looks like the down"):
        read(**{"Dwn No": [3, 4, 2]})


@pytest.mark.parametrize(
    ("yardline", "actual"),
    [([80, 88, 45], ["fg", "fg", "punt"]), ([10, 38], ["punt"] * 2), ([9, 15, 20], "punt punt fg")],
)
def test_mirrored_yard_lines_are_refused(yardline, actual):
    with pytest.raises(WpcoreError, match="'yardline' look mirrored"):
        read(yardline=yardline, actual=actual.split() if isinstance(actual, str) else actual)


def test_one_impossible_kick_among_sound_ones_is_that_rows_problem():
    reading = read(yardline=[10, 90, 20], actual=["punt", "punt", "fg"])
    matches(values("yardline", reading), ["a punt from 10 yards out", 90, 20])


@pytest.mark.parametrize(
    ("kind", "given", "noted"),
    [
        ("repeated", {"yardline": [40, 41, 40], "Play #": [1, 2, 3]}, [0, 0, 1]),
        ("wind", {"wind": [70, 35]}, [1, 0]),
        ("playoffs", {"quarter": [4, 5], "lead": -3}, [0, 1]),
        (
            "scores",
            {"Game": list("aab"), "quarter": [1, 2, 3], "Us": [7, 3, 0], "Them": 0},
            [1, 1, 0],
        ),
        (
            "scores",
            {"game_id": ["a", "b"], "total_home_score": 38, "total_away_score": 0}
            | {"result": [31, 38], "desc": "END GAME"},
            [1, 0],
        ),
    ],
)
def test_what_looks_wrong_is_noted(kind, given, noted):
    assert read("lead" * ("Us" in given), **given).notes[kind].notna().tolist() == noted


def test_a_wind_that_cannot_be_is_not_used():
    assert values("wind", read(wind=[70, 35])) == [None, 35]


@pytest.mark.parametrize(("given", "counts"), [([2, -1], [3, 0]), ([3, 1], [3, 1])])
def test_nflverses_playoff_overtime_has_three_timeouts(given, counts):
    nflverse = {"posteam_timeouts_remaining": given, "defteam_timeouts_remaining": given[0]}
    reading = read(quarter=5, lead=-3, season_type="POST", game_id="g", **nflverse)
    assert values("timeouts", reading) == counts


def spot_words(yardline, own, opp):
    return f"{own}{100 - yardline}" if yardline > 50 else f"{opp}{yardline}"


def marker(yardline):
    return min(yardline, 100 - yardline)


def at_home(state):
    return state.clock % 2 == 0


# For each field, the layouts that a sheet may have: each is its columns, and a cell's spellings.
LAYOUTS = [
    [
        {"yardline": [lambda s: s.yardline, lambda s: spot_words(s.yardline, "own ", "opp ")]},
        {"yardline_100": [lambda s: s.yardline], "Yard Line": [lambda s: marker(s.yardline)]},
        {"YARD LN": [lambda s: spot_words(s.yardline, "-", "")]},
        {"Ball On": [lambda s: spot_words(s.yardline, "-", "+"), lambda s: f"{s.yardline} out"]},
        {"Ball On": [lambda s: marker(s.yardline)]},
        {
            "Field Position": [
                lambda s: spot_words(
                    s.yardline, *(("KC ", "JAC "), ("JAC ", "KC "))[not at_home(s)]
                )
            ]
        },
        {
            "Yard Line": [lambda s: marker(s.yardline), lambda s: 100 - s.yardline],
            "Side": [lambda s: "OWN" if s.yardline > 50 else "OPP", lambda s: None],
        },
    ],
    [
        {"Dist": [lambda s: "Goal" if s.yards_to_go == s.yardline else s.yards_to_go]},
        {"To Go": [lambda s: f"4th & {s.yards_to_go}", lambda s: f"{s.yards_to_go} yds"]},
        {"Down": [lambda s: f"4th and {s.yards_to_go}"]},
    ],
    [{"Qtr": [lambda s: s.quarter, lambda s: f"Q{s.quarter}", lambda s: f"{s.quarter}Q"]}],
    [
        {"clock": [lambda s: s.clock]},
        {"Time": [lambda s: clock_text(s.clock), lambda s: f"({clock_text(s.clock)})"]},
        {"Time": [lambda s: int(clock_text(s.clock).replace(":", ""))]},
        {"Clock": [lambda s: clock_text(s.clock).replace(":", "").zfill(4)]},
        {"Clock": [lambda s: clock_text(s.clock).replace(":", ".")]},
        {"Clock": [lambda s: dt.time(*divmod(s.clock, 60))]},
        {"game_seconds_remaining": [lambda s: s.clock + 900 * (4 - s.quarter)]},
        {"Min": [lambda s: s.clock // 60], "Sec": [lambda s: s.clock % 60]},
    ],
    [
        {
            "Lead": [
                lambda s: f"{s.lead:+}",
                lambda s: f"{'up' * (s.lead > 0) or 'down'} {abs(s.lead)}",
            ]
        },
        {"Off Score": [lambda s: 30 + s.lead], "Def Score": [lambda s: 30]},
        {
            "Home Team Score": [lambda s: 30 + s.lead * at_home(s)],
            "Away Team Score": [lambda s: 30 + s.lead * (not at_home(s))],
        },
    ],
    [
        {"Timeouts Left": [lambda s: s.timeouts], "Opp TOs": [lambda s: s.opponent_timeouts]},
        {
            "home_timeouts_remaining": [lambda s: (s.opponent_timeouts, s.timeouts)[at_home(s)]],
            "away_timeouts_remaining": [lambda s: (s.timeouts, s.opponent_timeouts)[at_home(s)]],
        },
    ],
    [
        {"Spread": [lambda s: f"{s.spread:+}".replace("-", "\u2212"), lambda s: s.spread or "PK"]},
        {"spread_line": [lambda s: -s.spread if at_home(s) else s.spread]},
    ],
    [
        {
            "Offense": [
                lambda s: ("JAC", "KC")[at_home(s)],
                lambda s: ("Jags", "Chiefs")[at_home(s)],
            ],
            "Home Team": [lambda s: "KC", lambda s: "Kansas City"],
            "Away Team": [lambda s: "JAX"],
        }
    ],
]


def test_random_plays_in_random_layouts_are_read_right_or_have_a_problem():
    random, right, problems = np.random.default_rng(10), 0, 0
    for seed in range(150):
        states = states_of(random_states(random.integers(1, 12), seed, receives_second_half=False))
        layout = {n: c for part in LAYOUTS for n, c in part[random.integers(len(part))].items()}
        columns = {
            random.choice([str, str.upper, " {} ".format])(name): [
                random.choice(layout[name])(state) for state in states
            ]
            for name in random.permutation(list(layout))
        }
        snaps = read_snaps(pd.DataFrame(columns, dtype=object), 4).snaps
        for state, snap in zip(states, snaps.itertuples(), strict=True):
            assert snap.state == state or (snap.state is None and snap.problem), columns
            right, problems = right + (snap.state is not None), problems + (snap.state is None)
    assert min(right, problems) > 300  # many of the layouts are unclear on purpose


def test_a_date_shows_the_playoffs_as_the_schedule_does(real_folder):
    games = read_seasons(real_folder, [2011, 2025]).drop_duplicates("game_id")
    told = pd.to_datetime(games["game_date"]).dt.date.map(rules.in_playoffs)
    assert told.tolist() == (games["season_type"] == "POST").tolist()


def test_real_seasons_read_whole_and_the_game_with_wrong_scores_is_noted(real_folder):
    plays = read_seasons(real_folder, [2011, 2025])
    reading = read_snaps(plays, 4)
    assert reading.snaps["state"].notna().sum() == (plays["down"] == 4).sum()
    assert set(reading.snaps["game_id"][reading.notes["scores"].notna()]) == {"2011_13_DET_NO"}
