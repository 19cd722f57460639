"""From nflverse's columns to `GameState`'s. Only what was known before the snap is used."""

import numpy as np
import pandas as pd

from wpcore.data import choices
from wpcore.data.sources import altitudes, corrections
from wpcore.football import rules
from wpcore.football.situation import overtime_rule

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
OPENING_KICKOFF_SECONDS = 20  # overtime's first snap comes within this much of its start


def in_order(plays: pd.DataFrame) -> pd.DataFrame:
    """Games apart, and each game's rows as they were played. `play_id` alone is not in order."""
    order = plays["order_sequence"].fillna(plays["play_id"])
    return plays.assign(order_sequence=order).sort_values(["game_id", "order_sequence"])


def derived_fields(snaps: pd.DataFrame) -> pd.DataFrame:
    """For whole games: what nflverse has from the home side, in other words, or wrong."""
    side = np.where(snaps["posteam"] == snaps["home_team"], 1, -1)
    opening = 2 * snaps["home_opening_kickoff"] - 1  # 1 if the home team received
    snaps = snaps.assign(
        playoffs=snaps["season_type"] == "POST",
        gave_up=gives_up_the_ball(snaps["play_type"], snaps["interception"], snaps["fumble_lost"]),
        drive_began=np.nan,
    )
    missing = corrections.missing_timeouts(snaps)
    return pd.DataFrame(
        {
            "spread": -side * snaps["spread_line"],  # spread_line is the home team's margin
            "receives_second_half": (1 - side * opening) / 2,
            "playoffs": snaps["playoffs"],
            "overtime_possession": overtime_possessions(snaps, pd.Series(True, snaps.index)),
            "timeouts": snaps["timeouts"] + missing,
            "opponent_timeouts": snaps["opponent_timeouts"] + missing,
            "roof": corrections.roofs(snaps["game_id"], snaps["roof"])["roof"],
            "wind": snaps["wind"].mask(snaps["wind"] > corrections.STRONGEST_WIND),
            "altitude": snaps["game_id"].map(
                {game: altitudes.of_game(game) for game in snaps["game_id"].unique()}
            ),
        }
    )


def gives_up_the_ball(play_type: pd.Series, *turnovers: pd.Series) -> pd.Series:
    return choices.named(play_type).isin(["punt", "fg"]) | (sum(t == 1 for t in turnovers) > 0)


def overtime_possessions(snaps: pd.DataFrame, every_down: pd.Series) -> pd.Series:
    """1 on overtime's opening possession, 2 on one that trails, else 3; empty if it can't be told.

    A second possession with the score level plays just as a later one does. The snaps may be one
    team's, or fourth downs alone: an earlier change of possession among them settles it, and so
    does when the drive began. A game with `every_down` in the file shows that too.
    """
    overtime = snaps[snaps["quarter"] >= rules.OVERTIME].sort_values(
        ["quarter", "clock"], ascending=[True, False], kind="stable"
    )
    game, team, gave_up = overtime["game_id"], overtime["posteam"], overtime["gave_up"].astype(int)
    changed = (team.notna() & (team != team.groupby(game).transform("first"))).astype(int)
    later = (changed.groupby(game).cumsum() + gave_up.groupby(game).cumsum() - gave_up) > 0

    first_snap = overtime.groupby(game)["clock"].transform("first").where(every_down)
    began = overtime["drive_began"].fillna(first_snap)
    season = overtime["season"].fillna(np.inf).to_numpy()
    length = overtime_rule("seconds", season, overtime["playoffs"].to_numpy())
    opening = began >= length - OPENING_KICKOFF_SECONDS
    possession = np.select(
        [overtime["lead"] < 0, later, opening, began.notna()], [2, 3, 1, 3], np.nan
    )
    return pd.Series(possession, overtime.index).reindex(snaps.index)
