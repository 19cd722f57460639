"""Where nflverse's plays are known to be wrong."""

from typing import Any

import pandas as pd

from wpcore.football import rules

STRONGEST_WIND = 50  # mph. The windiest games on record have about 40, and two typing slips 70.
# Since 2025 a game abroad is listed with the home team's own roof. The plays do not say where a
# game was, so these are those whose home team has one.
HOME_ROOF_ABROAD_FROM = 2025
ABROAD_UNDER_HOME_ROOF = {
    *("2025_01_KC_LAC", "2025_10_ATL_IND", "2026_01_SF_LA", "2026_03_BAL_DAL"),
    *("2026_07_PIT_NO", "2026_09_CIN_ATL", "2026_10_NE_DET"),
}
ABROAD = "The game is abroad, and is taken as outdoors."
RETRACTABLE = "A retractable roof is taken as closed."


def roof_of(game_id: Any, listed: Any, abroad: bool = False) -> tuple[str, str | None]:
    """The roof, and a sentence if it is not as nflverse lists it.

    nflverse leaves a roof that can close blank until it is known. Five in six are then closed.
    """
    if abroad or game_id in ABROAD_UNDER_HOME_ROOF:
        return "outdoors", ABROAD
    return ("closed", RETRACTABLE) if listed in (None, "", "retractable") else (listed, None)


def roofs(game_ids: pd.Series, listed: pd.Series) -> pd.DataFrame:
    """`roof_of` each row, as `roof` and `note`."""
    rows = list(zip(game_ids.fillna(""), listed.fillna(""), strict=True))
    found = {row: roof_of(*row) for row in set(rows)}
    return pd.DataFrame([found[row] for row in rows], listed.index, ["roof", "note"], object)


def missing_timeouts(snaps: pd.DataFrame) -> pd.Series:
    """1 where both counts are a timeout short, else 0.

    nflverse starts playoff overtime with the regular season's two. A copy that has been put right
    shows three somewhere in that overtime.
    """
    overtime = snaps["playoffs"] & (snaps["quarter"] >= rules.OVERTIME)
    counts = snaps.loc[overtime, ["timeouts", "opponent_timeouts"]].max(axis="columns")
    most = counts.groupby(snaps["game_id"], dropna=False).transform("max")
    return (most < rules.TIMEOUTS).reindex(snaps.index, fill_value=False).astype(int)
