"""From nflverse's columns to `GameState`'s. Only what was known before the snap is used."""

import numpy as np
import pandas as pd

from wpcore import rules
from wpcore.situation import overtime_seconds

RENAMED = {
    "yardline_100": "yardline",
    "ydstogo": "yards_to_go",
    "qtr": "quarter",
    "quarter_seconds_remaining": "clock",
    "score_differential": "lead",
    "posteam_timeouts_remaining": "timeouts",
    "defteam_timeouts_remaining": "opponent_timeouts",
    "total_line": "over_under",
    "temp": "temperature",
}
KICK_FORMATION = r"(?i)punt formation|field goal formation|\bpunts\b|yard field goal|\bfake"
CHOICES = {"run": "go", "pass": "go", "field_goal": "fg", "punt": "punt"}
OPENING_KICKOFF_SECONDS = 20  # overtime's first snap comes within this much of its start


def in_order(plays: pd.DataFrame) -> pd.DataFrame:
    """Games apart, and each game's rows as they were played. `play_id` alone is not in order."""
    order = plays["order_sequence"].fillna(plays["play_id"])
    return plays.assign(order_sequence=order).sort_values(["game_id", "order_sequence"])


def renamed(plays: pd.DataFrame) -> pd.DataFrame:
    """With `GameState`'s names, where the plays do not have such a column already."""
    return plays.rename(columns={old: new for old, new in RENAMED.items() if new not in plays})


def derived_fields(snaps: pd.DataFrame) -> pd.DataFrame:
    """The fields that nflverse has from the home side or in other words. Unknown ones are empty."""
    home, away = (snaps["posteam"] == snaps[f"{side}_team"] for side in ("home", "away"))
    by_elimination = (
        snaps["away_team"].isna() & snaps["posteam"].notna() & snaps["home_team"].notna()
    )
    side = np.select([home, away | by_elimination], [1, -1], np.nan)
    opening = 2 * snaps["home_opening_kickoff"] - 1  # 1 if the home team received
    playoffs = snaps["season_type"] == "POST"
    return pd.DataFrame(
        {
            "spread": -side * snaps["spread_line"],  # spread_line is the home team's margin
            "receives_second_half": (1 - side * opening) / 2,
            "playoffs": playoffs,
            "overtime_possession": overtime_possessions(snaps.assign(playoffs=playoffs)),
        }
    )


def overtime_possessions(snaps: pd.DataFrame) -> pd.Series:
    """1 on overtime's opening possession, 2 on one that trails, else 3; empty if it can't be told.

    A second possession with the score level plays just as a later one does. The snaps may be one
    team's, or fourth downs alone: an earlier change of possession among them settles it, and so
    does when the drive began.
    """
    overtime = snaps[snaps["quarter"] >= rules.OVERTIME].sort_values(
        ["quarter", "clock"], ascending=[True, False], kind="stable"
    )
    game = overtime["game_id"]
    lost = (overtime["interception"] == 1) | (overtime["fumble_lost"] == 1)
    gave_up = (lost | overtime["play_type"].isin(["punt", "field_goal"])).astype(int)
    team = overtime["posteam"]
    changed = (team.notna() & (team != team.groupby(game).transform("first"))).astype(int)
    later = (changed.groupby(game).cumsum() + gave_up.groupby(game).cumsum() - gave_up) > 0

    # A game with its early downs in the file shows when the first drive in it began.
    whole = game.isin(snaps.loc[snaps["down"] == 1, "game_id"].dropna())
    began = overtime.groupby(game)["clock"].transform("first").where(whole)
    if "drive_game_clock_start" in overtime:
        began = overtime["drive_game_clock_start"].fillna(began)
    season = overtime["season"].fillna(rules.BY_SEASON[-1].since).to_numpy()
    length = overtime_seconds(season, overtime["playoffs"].to_numpy())
    opening = began >= length - OPENING_KICKOFF_SECONDS
    possession = np.select(
        [overtime["lead"] < 0, later, opening, began.notna()], [2, 3, 1, 3], np.nan
    )
    return pd.Series(possession, overtime.index).reindex(snaps.index)


def choice_made(plays: pd.DataFrame, choices: dict[str, str] = CHOICES) -> pd.Series:
    """Go, fg or punt. Empty for a kneel, a spike, a safety on purpose or a wiped-out play."""
    choice = plays["play_type"].map(choices).astype(object)
    text = plays["desc"].astype("str").str.lower().where(choice == "go")
    punt_team = text.str.contains("punt formation")
    choice[punt_team & text.str.contains("safety")] = None
    # A botched snap on a kick is recorded as a run, but the coach had chosen to kick.
    botched = text.str.contains("aborted")
    choice[botched & punt_team] = "punt"
    choice[botched & text.str.contains("field goal formation")] = "fg"
    return choice
