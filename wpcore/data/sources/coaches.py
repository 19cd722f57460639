"""Who coached each game, where nflverse's coach columns are stale or misspelled.

A change holds from its week to the season's end, or to that team's next change. wpcore ships its
own, and the user's file, in the same four columns, outranks them.
"""

import csv
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wpcore.data.files.write_file import WRITERS, writer_for
from wpcore.data.folders import coaches_file
from wpcore.errors import DataError
from wpcore.football import rules, teams

SHIPPED = Path(__file__).with_suffix(".csv")
LAST_WEEK = 22


class Change(NamedTuple):
    season: int
    team: str
    week: int
    coach: str


def changes(season: int) -> tuple[Change, ...]:
    """The season's, in the order in which to apply them."""
    return tuple(change for change in (*_shipped(), *_users()) if change.season == season)


def with_changes(games: pd.DataFrame) -> pd.DataFrame:
    """For a table with nflverse's `season`, `week`, and both sides' team and coach."""
    coaches = games[["home_coach", "away_coach"]].astype("str")
    for season in games["season"].unique():
        for change in changes(season):
            after = (games["season"] == season) & (games["week"] >= change.week)
            for side in ("home", "away"):
                codes = teams.spellings(change.team)
                coaches.loc[after & games[f"{side}_team"].isin(codes), f"{side}_coach"] = (
                    change.coach
                )
    return games.assign(**coaches)


def add_change(*row: Any) -> Change:
    """Put it in the user's file, in place of any for the same team and week."""
    new, file = _checked(*row), coaches_file()
    had = _table(file) if file.is_file() else pd.DataFrame(columns=Change._fields)
    others = had[[change[:3] != new[:3] for change in _rows(had, file)]] if len(had) else had
    writer_for(file, WRITERS)(pd.concat([others, pd.DataFrame([new])]))
    return new


@lru_cache(maxsize=1)
def _shipped() -> list[Change]:
    _, *rows = csv.reader(SHIPPED.read_text(encoding="utf-8").splitlines())
    return [_checked(*row) for row in rows]


def _users() -> list[Change]:
    file = coaches_file()
    return _read(file, file.stat().st_mtime_ns) if file.is_file() else []


@lru_cache(maxsize=1)
def _read(file: Path, version: int) -> list[Change]:
    return sorted(_rows(_table(file), file), key=lambda change: change.week)


def _table(file: Path) -> pd.DataFrame:
    from wpcore.data.files.read_file import read_file  # few have such a file, so few wait for it

    columns = ", ".join(Change._fields)
    table = read_file(file, str(file), needed=columns).rename(columns=lambda n: n.strip().lower())
    if sorted(name for name in table if name in Change._fields) != sorted(Change._fields):
        raise DataError(f"{file} must have one column each for {columns}.")
    return table


def _rows(table: pd.DataFrame, file: Path) -> list[Change]:
    try:
        return [_checked(*row) for row in table[list(Change._fields)].fillna("").to_numpy()]
    except DataError as error:
        raise DataError(f"In {file}: {error}") from None


def _checked(season: Any, team: Any, week: Any, coach: Any) -> Change:
    def whole(name: str, cell: Any, least: int, most: int) -> int:
        number = pd.to_numeric(str(cell).strip(), errors="coerce")
        if number not in range(least, most + 1):
            raise DataError(f"{name} cannot be '{cell}'. Give {least} to {most}.")
        return int(number)

    if (code := teams.team(str(team).strip())) not in teams.CODES:
        raise DataError(f"No team is named '{team}'. Give one as DET or Lions.")
    if not (name := " ".join(str(coach).split())):
        raise DataError(f"The change for {code} names no coach.")
    year = whole("season", season, rules.FIRST_SEASON, rules.current_season() + 1)
    return Change(year, str(code), whole("week", week, 1, LAST_WEEK), name)
