"""From nflverse's columns to `GameState`'s. Only what was known before the snap is used."""

import numpy as np
import pandas as pd

from wpcore import rules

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


def in_order(plays: pd.DataFrame) -> pd.DataFrame:
    """Games apart, and each game's rows as they were played. `play_id` alone is not in order."""
    order = plays["order_sequence"].fillna(plays["play_id"])
    return plays.assign(order_sequence=order).sort_values(["game_id", "order_sequence"])


def states_of(snaps: pd.DataFrame) -> pd.DataFrame:
    """`GameState`'s columns for every snap of whole games, given in order."""
    home = snaps["posteam"] == snaps["home_team"]
    states = snaps[[*RENAMED, "season", "roof", "wind"]].rename(columns=RENAMED)
    return states.assign(
        quarter=states["quarter"].clip(upper=rules.OVERTIME),
        yards_to_go=states["yards_to_go"].clip(upper=states["yardline"]),
        # spread_line is positive when the home team is favored.
        spread=snaps["spread_line"] * np.where(home, -1, 1),
        receives_second_half=home != (snaps["home_opening_kickoff"] == 1),
        playoffs=snaps["season_type"] == "POST",
        overtime_possession=overtime_possessions(snaps),
    )


def overtime_possessions(snaps: pd.DataFrame) -> pd.Series:
    """Which possession of overtime each snap belongs to: 1, 2, or 3 for any later one."""
    overtime = snaps.loc[snaps["qtr"] >= rules.OVERTIME, ["game_id", "posteam", "play_type"]]
    before = overtime.groupby("game_id")[["posteam", "play_type"]].shift()
    changed = overtime["posteam"] != before["posteam"]
    # A muffed punt was the receiving team's chance to have the ball.
    muffed = ~changed & (before["play_type"] == "punt")
    count = (changed + 2 * muffed).groupby(overtime["game_id"]).cumsum()
    return count.clip(upper=3).reindex(snaps.index)


def choice_made(plays: pd.DataFrame) -> pd.Series:
    """What the coach chose: go, fg or punt. Empty for a kneel, a spike or a wiped-out play."""
    choices = {"run": "go", "pass": "go", "field_goal": "fg", "punt": "punt"}
    choice = plays["play_type"].map(choices)
    # A botched snap on a kick is recorded as a run, but the coach had chosen to kick.
    text = plays["desc"].fillna("")
    botched = (choice == "go") & text.str.contains("aborted", case=False)
    choice[botched & text.str.contains("punt formation", case=False)] = "punt"
    choice[botched & text.str.contains("field goal formation", case=False)] = "fg"
    return choice
