"""Who kicks for a team in a given week."""

from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from wpcore.data.league import league
from wpcore.data.sources.seasons import GAME, read_seasons, season_stamp
from wpcore.data.training.league_counts import game_kickers
from wpcore.errors import DataError
from wpcore.models.model import Model


class Kicker(NamedTuple):
    name: str  # empty if none is known
    season: int  # in which he was last seen to kick for the team
    rated: dict[str, Any]  # as the model has him; empty if it does not


def kicker_of(team: str, season: int, week: int, folder: Path, model: Model) -> Kicker:
    """Who kicked for the team in its latest game before this one.

    Teams change kickers over the summer, so for a season's first game it is who kicked in it, if
    that is known. The folder's plays add to the record that ships with wpcore.
    """
    seen = {(int(year), int(at)): name for code, year, at, name in league().kickers if code == team}
    for year in (season - 1, season):
        with suppress(DataError):
            seen |= _in_folder(team, year, folder, season_stamp(folder, year))
    opener = min((game for game in seen if game[0] == season), default=(0, 0))
    latest = max([opener, *(game for game in seen if game < (season, week))])
    name = str(seen.get(latest, ""))
    namesakes = [kicker for kicker in model.specialists["kicker"] if kicker["name"] == name]
    return Kicker(name, latest[0], namesakes[-1] if namesakes else {})


@lru_cache(maxsize=16)
def _in_folder(team: str, season: int, folder: Path, stamp: Hashable) -> dict[tuple[int, int], str]:
    """By season and week."""
    plays = read_seasons(folder, [season], [*GAME, "posteam", "play_type", "kicker_player_name"])
    kickers = game_kickers(plays[plays["posteam"] == team])
    return {(game.season, game.week): game.name for game in kickers.itertuples()}
