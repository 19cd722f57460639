"""The NFL's rules, as far as they bear on a fourth down."""

import datetime as dt
from typing import NamedTuple

FIRST_SEASON = 1999
OVERTIME = 5  # the quarter's number
QUARTER_SECONDS = 900
GAME_SECONDS = 4 * QUARTER_SECONDS
PLAY_CLOCK = 40
TWO_MINUTE_WARNING = 120
SIDELINE_STOPS_CLOCK = {2: 120, 4: 300, OVERTIME: 300}  # by quarter, with this many seconds left
TIMEOUTS = 3
REGULAR_OVERTIME_TIMEOUTS = 2

WEDNESDAY = 2
WEEKS_LATE = {2000: -1, 2001: 1}  # one began before Labor Day, and one lost a week in September

FIELD = 100
FIRST_DOWN_YARDS = 10
TOUCHBACK = 80  # the yard line that the receiving team gets after a punt or a short miss
KICK_SPOT_DEPTH = 8
KICK_EXTRA_YARDS = 18  # the hold, plus the end zone
LONGEST_FIELD_GOAL = 70
CLOSEST_PUNT = 30

TOUCHDOWN = 6
FIELD_GOAL = 3

# An overtime format is the largest opening score that the other team may answer.
SUDDEN_DEATH = 0
FIELD_GOAL_ANSWERED = FIELD_GOAL
ANY_SCORE_ANSWERED = TOUCHDOWN + 2
OPENING_SCORES = (FIELD_GOAL, TOUCHDOWN, TOUCHDOWN + 1, TOUCHDOWN + 2)


class Rules(NamedTuple):
    """The rules in force from `since` until the next row's season."""

    since: int
    kickoff_era: int
    extra_point_distance: int
    overtime_seconds: int
    overtime_format: int
    playoff_overtime_format: int


BY_SEASON = (
    Rules(1999, 0, 20, 900, SUDDEN_DEATH, SUDDEN_DEATH),
    Rules(2010, 0, 20, 900, SUDDEN_DEATH, FIELD_GOAL_ANSWERED),
    Rules(2011, 1, 20, 900, SUDDEN_DEATH, FIELD_GOAL_ANSWERED),
    Rules(2012, 1, 20, 900, FIELD_GOAL_ANSWERED, FIELD_GOAL_ANSWERED),
    Rules(2015, 1, 33, 900, FIELD_GOAL_ANSWERED, FIELD_GOAL_ANSWERED),
    Rules(2016, 2, 33, 900, FIELD_GOAL_ANSWERED, FIELD_GOAL_ANSWERED),
    Rules(2017, 2, 33, 600, FIELD_GOAL_ANSWERED, FIELD_GOAL_ANSWERED),
    Rules(2022, 2, 33, 600, FIELD_GOAL_ANSWERED, ANY_SCORE_ANSWERED),
    Rules(2024, 3, 33, 600, FIELD_GOAL_ANSWERED, ANY_SCORE_ANSWERED),
    Rules(2025, 4, 33, 600, ANY_SCORE_ANSWERED, ANY_SCORE_ANSWERED),
)


def of_season(season: int | None) -> Rules:
    """A season's rules. No season, or one past the table's end, gets the last row."""
    return next(row for row in reversed(BY_SEASON) if season is None or season >= row.since)


def season_of(day: dt.date) -> int:
    """January and February belong to the year before."""
    return day.year - (day.month < 3)


def opening_day(season: int) -> dt.date:
    """The Wednesday after Labor Day: the earliest that a season now begins."""
    return next(d for n in range(3, 10) if (d := dt.date(season, 9, n)).weekday() == WEDNESDAY)


def regular_weeks(season: int) -> int:
    return 17 if season < 2021 else 18


def in_playoffs(day: dt.date) -> bool:
    season = season_of(day)
    weeks = regular_weeks(season) + WEEKS_LATE.get(season, 0)
    return day > opening_day(season) + dt.timedelta(weeks=weeks)


def overtime_format(season: int | None, playoffs: bool) -> int:
    row = of_season(season)
    return row.playoff_overtime_format if playoffs else row.overtime_format


def quarter_seconds(quarter: int, season: int | None, playoffs: bool) -> int:
    if quarter == OVERTIME and not playoffs:
        return of_season(season).overtime_seconds
    return QUARTER_SECONDS


def timeouts_allowed(quarter: int, playoffs: bool) -> int:
    return REGULAR_OVERTIME_TIMEOUTS if quarter == OVERTIME and not playoffs else TIMEOUTS


def overtime_leads(possession: int, season: int | None, playoffs: bool) -> tuple[int, ...]:
    """The leads that an offense can have on this possession with the game still on."""
    answerable = overtime_format(season, playoffs) if possession == 2 else SUDDEN_DEATH
    return (0, *(-points for points in OPENING_SCORES if points <= answerable))
