"""Where nflverse's plays are known to be wrong."""

import pandas as pd

from wpcore.football import rules

# Its coach columns miss these changes: (season, team, the successor's first week, the successor).
SUCCESSORS = (
    (2024, "NYJ", 6, "Jeff Ulbrich"),
    (2024, "NO", 10, "Darren Rizzi"),
    (2024, "CHI", 14, "Thomas Brown"),
    (2025, "TEN", 7, "Mike McCoy"),
    (2025, "NYG", 11, "Mike Kafka"),
)
STRONGEST_WIND = 50  # mph. The windiest games on record have about 40, and two typing slips 70.


def with_successors(plays: pd.DataFrame) -> pd.DataFrame:
    coaches = plays[["home_coach", "away_coach"]].astype("str")
    for season, team, week, successor in SUCCESSORS:
        after = (plays["season"] == season) & (plays["week"] >= week)
        for side in ("home", "away"):
            coaches.loc[after & (plays[f"{side}_team"] == team), f"{side}_coach"] = successor
    return plays.assign(**coaches)


def missing_timeouts(snaps: pd.DataFrame) -> pd.Series:
    """1 where both counts are a timeout short, else 0.

    nflverse starts playoff overtime with the regular season's two. A copy that has been put right
    shows three somewhere in that overtime.
    """
    overtime = snaps["playoffs"] & (snaps["quarter"] >= rules.OVERTIME)
    counts = snaps.loc[overtime, ["timeouts", "opponent_timeouts"]].max(axis="columns")
    most = counts.groupby(snaps["game_id"], dropna=False).transform("max")
    return (most < rules.TIMEOUTS).reindex(snaps.index, fill_value=False).astype(int)
