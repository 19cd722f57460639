"""nflverse's schedule and its kickers' full names: fetched on request, and kept."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wpcore.data.folders import kept_folder
from wpcore.data.kept_tables import keep_table, kept_table
from wpcore.data.sources import altitudes
from wpcore.data.sources.corrections import HOME_ROOF_ABROAD_FROM, STRONGEST_WIND, roof_of
from wpcore.errors import DataError
from wpcore.football import teams
from wpcore.football.state import INDOOR_ROOFS

GAMES, PLAYERS = "schedules/games.parquet", "players/players.parquet"
COLUMNS = {
    GAMES: [
        *("game_id", "espn", "season", "game_type", "week", "gameday", "home_team", "away_team"),
        *("location", "stadium", "result", "spread_line", "total_line", "roof", "temp", "wind"),
    ],
    PLAYERS: ["gsis_id", "display_name", "position"],
}


class Filled(NamedTuple):
    fields: dict[str, Any]  # `GameState`'s, from one team's side
    opponent: str
    gaps: list[str]  # a sentence for each thing that the schedule does not know


def download_schedule() -> list[str]:
    """Fetch both anew, and say what else the user should know. The games matter, and names less."""
    from wpcore.data.sources.download import (
        fetch_table,  # the pages open without waiting for requests
    )

    for path, columns in COLUMNS.items():
        try:
            if (table := fetch_table(path, columns)[columns]).empty:
                raise DataError("The reply is empty. Try again later.")
            kept = table[table["position"].isin(["K", "P"])] if path == PLAYERS else table
            keep_table(kept, _file(path))
        except DataError as error:
            if path == GAMES:
                raise DataError(f"The schedule was not downloaded. {error}") from error
            return [f"Kickers' full names were not downloaded. {error}"]
    return []


def games() -> pd.DataFrame | None:
    """Indexed by `game_id`, with today's team codes. None until it is downloaded."""
    return _kept(GAMES)


def by_id(game_id: str) -> Any:
    """A row of `games`, or None."""
    table = games()
    return table.loc[game_id] if table is not None and game_id in table.index else None


def by_espn_id(key: str) -> Any:
    """A row of `games`, or None."""
    if (table := games()) is None:
        return None
    found = table[table["espn"].astype("str").str.removesuffix(".0") == key]
    return found.iloc[0] if len(found) else None


def full_names() -> dict[str, str]:
    """By nflverse's id of a player."""
    players = _kept(PLAYERS)
    return {} if players is None else players["display_name"].dropna().to_dict()


def filled(game: Any, team: str) -> Filled:
    """From a row of `games`."""
    home, gaps = team == game["home_team"], []
    known = game.dropna()
    spread = known.get("spread_line", 0) * (-1 if home else 1) + 0.0  # it is the home team's margin
    if "spread_line" not in known:
        gaps.append("This game has no line yet, so the teams are taken as even.")
    neutral, altitude = game["location"] == "Neutral", altitudes.of_game(game.name) or 0
    if neutral:
        listed = altitudes.ELSEWHERE.get(game.name, 0)
        altitude = altitudes.of_stadium(known.get("stadium", "")) or listed
    abroad = neutral and game["season"] >= HOME_ROOF_ABROAD_FROM and game["game_type"] == "REG"
    roof, why = roof_of(game.name, known.get("roof"), abroad)
    gaps += [why] if why else []
    wind, outdoors = known.get("wind"), roof not in INDOOR_ROOFS
    if outdoors and "temp" not in known:
        gaps.append("The schedule has no weather for it, so the day is taken as typical.")
    fields = {
        "spread": spread,
        "over_under": known.get("total_line"),
        "season": int(game["season"]),
        "playoffs": game["game_type"] != "REG",
        "roof": roof,
        "wind": wind if outdoors and (wind or 0) <= STRONGEST_WIND else None,
        "temperature": known.get("temp") if outdoors else None,
        "altitude": altitude,
    }
    return Filled(fields, game["away_team" if home else "home_team"], gaps)


def _file(path: str) -> Path:
    return kept_folder() / Path(path).name


def _kept(path: str) -> pd.DataFrame | None:
    file = _file(path)
    return _read(file, path, file.stat().st_mtime_ns) if file.is_file() else None


@lru_cache(maxsize=2)
def _read(file: Path, path: str, version: int) -> pd.DataFrame | None:
    if (table := kept_table(file)) is None or not set(table) >= set(COLUMNS[path]):
        return None  # the page offers the download again
    table = table.set_index(COLUMNS[path][0])
    sides = table.columns.intersection(["home_team", "away_team"])
    return table.assign(**{side: table[side].map(teams.team) for side in sides})
