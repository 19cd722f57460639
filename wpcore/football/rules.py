"""The NFL's rules, as far as they bear on a fourth down. Overtime's are in `overtime`."""

import datetime as dt
from itertools import groupby
from typing import NamedTuple

FIRST_SEASON = 1999
OVERTIME = 5  # the quarter's number
QUARTER_SECONDS = 900
GAME_SECONDS = 4 * QUARTER_SECONDS
PLAY_CLOCK, PLAY_CLOCK_AFTER_FLAG = 40, 25
RUN_OFF = 10  # seconds
RUN_OFF_FROM_WARNING = 2017  # before this season, only a half's last minute had it
TWO_MINUTE_WARNING = 120
SIDELINE_STOPS_CLOCK = {2: 120, 4: 300, OVERTIME: 300}  # by quarter, with this many seconds left
TIMEOUTS = 3

WEDNESDAY = 2
WEEKS_LATE = {2000: -1, 2001: 1}  # one began before Labor Day, and one lost a week in September

FIELD = 100
FIRST_DOWN_YARDS = 10
TOUCHBACK = 80  # the yard line that the receiving team gets after a punt or a short miss
KICK_SPOT_DEPTH = 8
KICK_EXTRA_YARDS = 18  # the hold, plus the end zone
LONGEST_FIELD_GOAL = 70  # for an average leg
CLOSEST_PUNT = 30
TWO_POINT_SPOT = 2

TOUCHDOWN = 6
FIELD_GOAL = 3
SAFETY = 2

ANY_TEAM, TRAILING, TRAILING_LATE = range(3)  # who may kick onside; late is the fourth quarter


class Rules(NamedTuple):
    """The rules in force from `since` until the next row's season."""

    since: int
    kickoff_era: int
    extra_point_distance: int
    onside: int = ANY_TEAM


BY_SEASON = (
    Rules(1999, kickoff_era=0, extra_point_distance=20),
    Rules(2011, kickoff_era=1, extra_point_distance=20),
    Rules(2015, kickoff_era=1, extra_point_distance=33),
    Rules(2016, kickoff_era=2, extra_point_distance=33),
    Rules(2024, kickoff_era=3, extra_point_distance=33, onside=TRAILING_LATE),
    Rules(2025, kickoff_era=4, extra_point_distance=33, onside=TRAILING),
    Rules(2026, kickoff_era=4, extra_point_distance=33),
)


def eras(rule: str) -> list[int]:
    """The seasons in which a rule began or changed."""
    runs = groupby(BY_SEASON, lambda row: getattr(row, rule))
    return [next(rows).since for _, rows in runs]


def season_of(day: dt.date) -> int:
    """January and February belong to the year before."""
    return day.year - (day.month < 3)


def current_season() -> int:
    """The one being played or, from March on, the next."""
    return season_of(dt.date.today())


def opening_day(season: int) -> dt.date:
    """The Wednesday after Labor Day: the earliest that a season now begins."""
    return next(d for n in range(3, 10) if (d := dt.date(season, 9, n)).weekday() == WEDNESDAY)


def regular_weeks(season: int) -> int:
    return 17 if season < 2021 else 18


def in_playoffs(day: dt.date) -> bool:
    season = season_of(day)
    weeks = regular_weeks(season) + WEEKS_LATE.get(season, 0)
    return day > opening_day(season) + dt.timedelta(weeks=weeks)
