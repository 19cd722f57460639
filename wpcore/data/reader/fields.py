"""Each of `GameState`'s fields, from whichever of a sheet's columns can give it.

A field is a column of values. Where a row's cells could mean two things, its value is a
`StateError` that says so.
"""

import datetime as dt
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import pandas as pd

from wpcore.data import choices
from wpcore.data.reader import cells, clocks, scores, sides, spots
from wpcore.data.reader.sheet import Sheet, each
from wpcore.data.sources import altitudes
from wpcore.errors import ColumnError, StateError
from wpcore.football import rules
from wpcore.football.state import GameState

REQUIRED = [name for name, field in GameState.model_fields.items() if field.is_required()]
# A later way fills in these fields' gaps too.
FILLED_IN = ("spread", "season", "playoffs", "receives_second_half", "altitude")


def read_field(sheet: Sheet, field: str) -> tuple[pd.Series, list[str]]:
    """The values, and the roles that gave them: none, if the sheet has no way to the field."""
    ways = [way for way in WAYS[field].items() if sheet.has(*way[0].split())]
    ways.sort(key=lambda way: not sheet.chosen.keys() & set(way[0].split()))
    values = sheet.filled(None)
    sources: list[str] = []
    for roles, read in ways if field in FILLED_IN else ways[:1]:
        if (gaps := values.isna()).any() or not sources:
            values = values.mask(gaps, read(sheet, *roles.split()))
            if roles == field or field not in FILLED_IN or values[gaps].notna().any():
                sources += roles.split()
    return values, sources


def check_required(sheet: Sheet, without: Collection[str] = ()) -> None:
    needed = [field for field in REQUIRED if field not in without]
    if missing := [f for f in needed if not any(sheet.has(*way.split()) for way in WAYS[f])]:
        raise ColumnError(f"The plays have no column for {', '.join(missing)}.")
    if sheet.has("spread_line") and not (sheet.has("spread") or sheet.has("posteam", "home_team")):
        raise ColumnError(
            "spread_line is the home team's, so the plays need posteam and home_team too. "
            "Or give the offense's own as spread."
        )
    if sheet.from_nflverse and sheet.has("play_type") and sheet.overlooks("down"):
        raise ColumnError("The plays have no column for down, so the fourth downs cannot be found.")


def read_downs(sheet: Sheet, usual: int | str) -> pd.Series:
    """Empty for a row that is no snap: a kickoff, a try or a timeout."""

    def down(given: Any, with_distance: Any, play_type: Any) -> Any:
        if given and with_distance and given != with_distance:
            raise StateError(f"down does not agree with the distance, which says {with_distance}.")
        if given or with_distance or not sheet.has("down"):
            return given or with_distance or usual
        no_snap = sheet.has("play_type") and play_type not in choices.WORDS
        return None if no_snap else ""

    given = sheet.read("down", partial(cells.ordinal, "down"))
    if sheet.from_nflverse and sheet.has("down"):
        return given.mask(given == 0, None)
    with_distance = sheet.read("yards_to_go", cells.down_with_distance)
    return each(down, given, with_distance, sheet.read("play_type", cells.word))


def _cells(reader: Callable[..., Any], *arguments: Any) -> Callable[[Sheet, str], pd.Series]:
    return lambda sheet, role: sheet.read(role, partial(reader, *arguments))


def _from_dates(field: str, tell: Callable[[dt.date], Any], sheet: Sheet, role: str) -> pd.Series:
    """A column's other dates often show whether the month comes first."""
    days = {cell: cells.dates(cell) for cell in sheet.raw(role).dropna().unique()}
    orders = {order for found in days.values() if len(found) == 1 for order in found}

    def read(cell: Any) -> Any:
        found = days[cell]
        if len(found) > 1 and len(orders) == 1:
            found = {order: found[order] for order in orders & found.keys()} or found
        if len(answers := set(map(tell, found.values()))) > 1:
            if field == "playoffs":  # it matters in overtime only, and a note says so there
                return None
            raise StateError(
                f"{field} cannot be told from '{cell}', which could have the month or the day "
                "first. Give dates as 2024-10-06."
            )
        return next(iter(answers), None)

    return sheet.read(role, read)


def _playoffs_by_week(sheet: Sheet, role: str) -> pd.Series:
    def in_playoffs(week: Any, season: Any) -> bool | None:
        if not cells.is_number(week):
            return cells.in_playoffs(week)
        return week > rules.regular_weeks(season) if cells.is_number(season) else None

    weeks = sheet.read(
        role, partial(cells.in_game_id, "week") if role == "game_id" else cells.plain
    )
    return each(in_playoffs, weeks, read_field(sheet, "season")[0])


# For each field, best first: the roles that a way needs, and what reads them.
WAYS: dict[str, dict[str, Callable[..., pd.Series]]] = {
    **{field: {field: _cells(cells.plain)} for field in GameState.model_fields},
    "yardline": {
        **dict.fromkeys(("yardline_100", "marker side", "yardline", "ball_on"), spots.spots),
        "from_own_goal": _cells(spots.from_own_goal),
    },
    "yards_to_go": {"yards_to_go": _cells(cells.distance)},
    "quarter": {"quarter": _cells(cells.quarter)},
    "clock": {
        "clock": clocks.clocks,
        **dict.fromkeys(clocks.LAST_QUARTERS, clocks.from_seconds_left),
        "game_clock": clocks.clocks,
        "minute second": clocks.from_minutes,
    },
    "lead": {
        "lead": _cells(cells.points, "lead"),
        "offense_score defense_score": scores.leads,
        "our_score their_score": scores.leads_from_ours,
        "home_score away_score posteam": scores.leads_from_home,
    },
    "timeouts": {
        "timeouts": _cells(cells.plain),
        "home_timeouts away_timeouts posteam": partial(sides.from_pair, lambda ours, _: ours),
    },
    "opponent_timeouts": {
        "opponent_timeouts": _cells(cells.plain),
        "home_timeouts away_timeouts posteam": partial(sides.from_pair, lambda _, theirs: theirs),
    },
    "spread": {
        "spread": sides.spreads,
        "spread_line posteam home_team": partial(
            sides.from_home, lambda at_home, margin: -margin if at_home else margin
        ),
    },
    "receives_second_half": {
        "receives_second_half": _cells(cells.plain),
        "home_opening_kickoff posteam home_team": partial(
            sides.from_home, lambda at_home, received: at_home != bool(received)
        ),
    },
    "season": {
        "season": _cells(cells.thousands),
        "game_id": _cells(cells.in_game_id, "season"),
        "date": partial(_from_dates, "season", rules.season_of),
    },
    "playoffs": {
        "playoffs": _cells(lambda cell: cells.in_playoffs(cell) or cells.plain(cell)),
        "season_type": _cells(cells.in_playoffs),
        "date": partial(_from_dates, "playoffs", rules.in_playoffs),
        "game_id": _playoffs_by_week,
        "week": _playoffs_by_week,
    },
    "overtime_possession": {"overtime_possession": _cells(cells.ordinal, "overtime_possession")},
    "roof": {"roof": _cells(cells.roof)},
    "altitude": {"altitude": _cells(cells.thousands), "game_id": _cells(altitudes.of_game)},
    **{
        field: {field: _cells(cells.quality)}
        for field in ("kicker", "punter", "opponent_kicker", "opponent_punter")
    },
}
