"""Which team has the ball, and what was given for the home team or for ours, from its side."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from wpcore.data.reader import cells
from wpcore.data.reader.sheet import Sheet, each
from wpcore.errors import StateError
from wpcore.football.teams import same_side, team

TEAMS = ("posteam", "defteam", "home_team", "away_team")


def teams(sheet: Sheet, role: str) -> pd.Series:
    if role in cells.GAME_ID.groupindex and not sheet.has(role):
        return sheet.read("game_id", lambda cell: team(cells.in_game_id(role, cell)))
    return sheet.read(role, lambda cell: team(cells.plain(cell)))


def defenses(sheet: Sheet) -> pd.Series:
    def defense(offense: Any, defense: Any, home: Any, away: Any) -> Any:
        return defense or {home: away, away: home}.get(offense)

    return each(defense, *(teams(sheet, role) for role in TEAMS))


def knows_home(sheet: Sheet) -> bool:
    """Whether the sheet names the offense and the home team, which a game's id may do."""
    return sheet.has("posteam") and bool(
        sheet.has("home_team") or teams(sheet.whole, "home_team").notna().any()
    )


def at_home(sheet: Sheet) -> pd.Series:
    def offense_at_home(offense: Any, defense: Any, home: Any, away: Any) -> bool:
        found = same_side(offense, home, away)
        if found is None and defense is not None and defense in (home, away):
            found = defense != home
        if found is None:
            raise StateError(
                f"The offense, '{offense or ''}', is not known to be the home team, "
                f"'{home or ''}', or its visitor. Give a team one name throughout."
            )
        return found

    return each(offense_at_home, *(teams(sheet, role) for role in TEAMS))


def from_pair(function: Callable[[Any, Any], Any], sheet: Sheet, *roles: str) -> pd.Series:
    """`function` of the offense's and the defense's, from the home and the away team's columns."""

    def turned(offense_at_home: bool, home: Any, away: Any) -> Any:
        return function(home, away) if offense_at_home else function(away, home)

    return each(turned, at_home(sheet), *map(sheet.read, roles[:2]))


def from_home(function: Callable[[bool, float], Any], sheet: Sheet, *roles: str) -> pd.Series:
    """From one column that speaks for the home team. An empty cell needs no teams."""
    given = sheet.read(roles[0], cells.margin)
    turned = each(
        lambda cell, home: function(home, cells.number(roles[0], cell)), given, at_home(sheet)
    )
    return turned.where(given.notna(), None)


def spreads(sheet: Sheet, role: str) -> pd.Series:
    given = sheet.read(role, partial(cells.points, "spread"))
    shared = (given.groupby(sheet.games()).transform("nunique") == 1) & given.notna() & (given != 0)
    if not sheet.has("posteam") or not shared.any():
        return given
    unclear = StateError(
        "spread is the same for both teams of this game, so it cannot be the offense's. "
        "Give each offense its own: -3 is favored by 3."
    )
    plays = sheet.rows(shared)
    offense, game = teams(plays, "posteam"), plays.games()
    both = offense.groupby(game).transform("nunique") == 2
    if sheet.has("defteam"):  # two teams that play on one day need not play each other
        both &= pd.MultiIndex.from_arrays([game, offense]).isin(
            list(zip(game, teams(plays, "defteam"), strict=True))
        )
    return given.mask(both.reindex(given.index, fill_value=False), unclear)
