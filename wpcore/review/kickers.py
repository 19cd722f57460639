"""Who kicks for a team in a given week."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from wpcore.data.seasons import GAME, read_seasons, season_stamp
from wpcore.errors import DataError
from wpcore.models.model import Model


def kicker_of(
    team: str, season: int, week: int, folder: Path, model: Model
) -> dict[str, Any] | None:
    """As the model rates him. It is who last kicked by that week, if the folder has the season.

    Else it is the model's last for that team, unless the season is an earlier one.
    """
    rated = model.specialists["kicker"]
    with suppress(DataError):
        kicks = _kicks(folder, season, season_stamp(folder, season))
        if len(own := kicks[(kicks["posteam"] == team) & (kicks["week"] <= week)]):
            name = own["kicker_player_name"].iloc[-1]
            return next((kicker for kicker in rated if kicker["name"] == name), None)
    if season < model.seasons[-1]:
        return None
    latest_first = [kicker for kicker in rated[::-1] if kicker["team"] == team]
    return max(latest_first, key=lambda kicker: kicker["season"], default=None)


@lru_cache(maxsize=4)
def _kicks(folder: Path, season: int, stamp: tuple[int, int]) -> pd.DataFrame:
    plays = read_seasons(folder, [season], [*GAME, "posteam", "play_type", "kicker_player_name"])
    kicks = plays[plays["play_type"].isin(["field_goal", "extra_point"])]
    return kicks.sort_values("week", kind="stable")
