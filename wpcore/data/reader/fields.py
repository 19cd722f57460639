"""Each of `GameState`'s fields, and the ways in which a sheet's columns can give it."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from functools import partial
from operator import neg
from typing import Any

import pandas as pd

from wpcore.data.reader import cells, clocks, scores, sides, spots
from wpcore.data.reader.sheet import Sheet, each
from wpcore.data.reader.ways import Field, from_cells, read_field, ways_to
from wpcore.data.sources import altitudes
from wpcore.errors import ColumnError, StateError
from wpcore.football import rules
from wpcore.football.state import GameState

REQUIRED = [name for name, field in GameState.model_fields.items() if field.is_required()]


def read_fields(sheet: Sheet, names: Sequence[str]) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """Their values, and the roles that gave each."""
    read = {name: read_field(sheet, FIELDS[name]) for name in names}
    fields = pd.DataFrame({name: values for name, (values, _) in read.items()})
    return fields, {name: roles for name, (_, roles) in read.items() if roles}


def check_required(sheet: Sheet, without: Collection[str] = ()) -> None:
    """Refuse a sheet that lacks a field, or that has one only for a home team that it omits."""
    lacking = [f for f in FIELDS.values() if f.name not in without and not ways_to(f, sheet)]
    for field in (field for field in lacking if field.name != "receives_second_half"):
        for role, *rest in map(str.split, field.ways):
            if rest[-1:] == ["posteam"] and sheet.has(role, *rest[:-1]):
                needed = " and ".join(r for r in ("posteam", "home_team") if not sheet.has(r))
                instead = "" if field.name in REQUIRED else f" Or {sheet.unread(role)}."
                raise ColumnError(
                    f"'{sheet.name(role)}' speaks for the home team, and the plays do not say "
                    f"whether that is the offense. Add a column named {needed}.{instead}"
                )
    if missing := [field.name for field in lacking if field.name in REQUIRED]:
        raise ColumnError(f"The plays have no column for {', '.join(missing)}.")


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
    return each(in_playoffs, weeks, read_field(sheet, FIELDS["season"])[0])


def _timeouts(name: str, theirs: bool) -> Field:
    from_pair = partial(sides.from_pair, lambda *both: both[theirs])
    return Field(name, {name: _PLAIN, "home_timeouts away_timeouts posteam": from_pair})


_PLAIN = from_cells(cells.plain)
_READ_APART = [
    spots.YARDLINE,
    clocks.CLOCK,
    scores.LEAD,
    _timeouts("timeouts", theirs=False),
    _timeouts("opponent_timeouts", theirs=True),
    Field(
        "yards_to_go",
        {
            "yards_to_go": from_cells(cells.distance),
            "down_and_distance": from_cells(cells.in_phrase, "yards_to_go"),
        },
    ),
    Field(
        "spread",
        {
            "spread": sides.spreads,
            "spread_line posteam": partial(sides.from_home, lambda home, by: -by if home else by),
        },
        outranks=True,
        mirror=neg,
        may_be_mirrored=lambda sheet, role: role == "spread",
    ),
    Field(
        "receives_second_half",
        {
            "receives_second_half": _PLAIN,
            "home_opening_kickoff posteam": partial(
                sides.from_home, lambda home, received: home != bool(received)
            ),
        },
        outranks=True,
    ),
    Field(
        "season",
        {
            "season": from_cells(cells.thousands),
            "game_id": from_cells(cells.in_game_id, "season"),
            "date": partial(_from_dates, "season", rules.season_of),
        },
        outranks=True,
    ),
    Field(
        "playoffs",
        {
            "playoffs": from_cells(lambda cell: cells.in_playoffs(cell) or cells.plain(cell)),
            "season_type": from_cells(cells.in_playoffs),
            "date": partial(_from_dates, "playoffs", rules.in_playoffs),
            **dict.fromkeys(("game_id", "week"), _playoffs_by_week),
        },
        outranks=True,
    ),
    Field(
        "altitude",
        {"altitude": from_cells(cells.thousands), "game_id": from_cells(altitudes.of_game)},
        outranks=True,
    ),
]
_ONE_WAY = {
    "quarter": from_cells(cells.quarter),
    "overtime_possession": from_cells(cells.ordinal, "overtime_possession"),
    "roof": from_cells(cells.roof),
    **dict.fromkeys(
        ("kicker", "punter", "opponent_kicker", "opponent_punter"), from_cells(cells.quality)
    ),
}
FIELDS = {name: Field(name, {name: _ONE_WAY.get(name, _PLAIN)}) for name in GameState.model_fields}
FIELDS |= {field.name: field for field in _READ_APART}
