"""The training tables, from nflverse's plays."""

import numpy as np
import pandas as pd

from wpcore.data.choices import choice_made
from wpcore.data.sources import nflverse
from wpcore.data.training.schema import Tables
from wpcore.data.training.timings import timings
from wpcore.errors import DataError
from wpcore.football import overtime, rules
from wpcore.football.situation import Situation
from wpcore.football.transitions import OPEN_FIELD, other_end, result

LAST_GASP_SECONDS = 15  # from here a team may forget the marker, so its plays are unlike the rest
SIDELINE_SECONDS, SIDELINE_YARDLINES = (6, 20), (OPEN_FIELD, 70)
QUICK_THROW_YARDLINE = 10
DEEP_THROW_SECONDS, LAST_SNAP_SECONDS = 8, 4
FOUL_NEAR_GOAL = 10  # a foul that ends here or closer is taken to be in the end zone
BALL_WAS_SNAPPED = r"\b(?:pass|sacked|scrambles|left|right|middle)\b"
DROPBACK = r"\b(?:pass|sacked|scrambles)\b"


def training_tables(plays: pd.DataFrame) -> Tables:
    """Derive the tables from the nflverse plays of whole games."""
    plays = nflverse.in_order(sound_games(plays)).reset_index(drop=True)
    plays = plays.assign(game=pd.factorize(plays["game_id"])[0], desc=plays["desc"].fillna(""))
    plays = plays.rename(columns=nflverse.RENAMED)
    snaps = plays.dropna(subset=["down", "posteam", "yardline", "quarter", "clock", "lead"])
    plays = plays.join(_next_snaps(plays, snaps))
    snaps = plays.loc[snaps.index].assign(
        **nflverse.derived_fields(snaps),
        quarter=snaps["quarter"].clip(upper=rules.OVERTIME),
        yards_to_go=snaps["yards_to_go"].clip(upper=snaps["yardline"]),
    )
    home = snaps["posteam"] == snaps["home_team"]
    snaps = snaps.assign(
        team=snaps["posteam"],
        opponent=snaps["defteam"],
        coach=snaps["home_coach"].where(home, snaps["away_coach"]),
        home=home,
        won=result(snaps["result"] * np.where(home, 1, -1)),
    )
    snaps = snaps[_possible(snaps)]
    scored_last = plays["safety"].where(plays["down"].notna() | (plays["play_type"] == "kickoff"))
    after_safety = scored_last.groupby(plays["game"]).ffill().groupby(plays["game"]).shift() == 1
    scrimmage = _scrimmage(snaps)
    left = pd.Series(Situation.of(scrimmage).half_seconds, scrimmage.index)
    return Tables.of(
        first_downs=_first_downs(snaps),
        later_downs=snaps[snaps["down"] > 1],
        fourth_downs=_fourth_downs(snaps),
        scrimmage=scrimmage[left > LAST_GASP_SECONDS],
        sideline_passes=scrimmage[
            scrimmage["dropback"]
            & left.between(*SIDELINE_SECONDS)
            & scrimmage["yardline"].between(*SIDELINE_YARDLINES)
            & (scrimmage["timeouts"] == 0)
        ],
        quick_throws=scrimmage[
            scrimmage["dropback"]
            & (left <= LAST_GASP_SECONDS)
            & (scrimmage["yardline"] <= QUICK_THROW_YARDLINE)
        ],
        deep_throws=_deep_throws(snaps),
        field_goals=_field_goals(snaps),
        punts=_punts(snaps),
        kickoffs=_kickoffs(plays[~after_safety]),
        free_kicks=_free_kicks(plays[after_safety]),
        tries=_tries(plays),
        timings=timings(plays),
    )


def sound_games(plays: pd.DataFrame) -> pd.DataFrame:
    """Finished games with a betting line, whose plays add up to the final score."""
    games = plays.groupby("game_id")
    margin = games["total_home_score"].transform("max") - games["total_away_score"].transform("max")
    sound = plays[
        (margin == plays["result"]) & plays[["spread_line", "total_line"]].notna().all(axis=1)
    ]
    if sound.empty:
        raise DataError("These plays hold no finished game with a spread. Give whole seasons.")
    return sound


def _next_snaps(plays: pd.DataFrame, snaps: pd.DataFrame) -> pd.DataFrame:
    """For every row, the next snap of the same half."""
    half = (plays["quarter"].clip(upper=rules.OVERTIME) + 1) // 2
    ahead = snaps[["posteam", "down", "yardline"]].reindex(plays.index)
    ahead.columns = pd.Index(["next_team", "next_down", "next_yardline"])
    halves = [plays["game"], half]
    return ahead.groupby(halves).shift(-1).groupby(halves).bfill()


def _possible(snaps: pd.DataFrame) -> pd.Series:
    possible = (
        snaps["yardline"].between(1, rules.FIELD - 1)
        & (snaps["yards_to_go"] >= 1)
        & snaps["receives_second_half"].notna()
        & snaps["timeouts"].between(0, rules.TIMEOUTS)
        & snaps["opponent_timeouts"].between(0, rules.TIMEOUTS)
    )
    for snap in snaps[snaps["quarter"] == rules.OVERTIME].itertuples():
        if snap.lead not in overtime.of(snap.season, snap.playoffs).leads(snap.overtime_possession):
            possible[snap.Index] = False
    return possible


def _first_downs(snaps: pd.DataFrame) -> pd.DataFrame:
    fresh = (snaps["yards_to_go"] == rules.FIRST_DOWN_YARDS) | (
        snaps["yards_to_go"] == snaps["yardline"]
    )
    return snaps[(snaps["down"] == 1) & fresh]


def _fourth_downs(snaps: pd.DataFrame) -> pd.DataFrame:
    downs = snaps[snaps["down"] == 4]
    choice = choice_made(downs["play_type"], downs["desc"])
    return downs.assign(choice=choice).dropna(subset="choice")


def _scrimmage(snaps: pd.DataFrame) -> pd.DataFrame:
    """How each run or pass ended, read from where the next snap was."""
    text, offense = snaps["desc"], snaps["posteam"]
    scored = snaps["td_team"] == offense
    returned = snaps["td_team"] == snaps["defteam"]
    kept = (snaps["next_team"] == offense) & snaps["td_team"].isna() & (snaps["safety"] != 1)
    new_series = (snaps["next_down"] == 1) & ((snaps["down"] > 1) | (snaps["first_down"] == 1))
    converted = scored | (kept & new_series)
    replayed = kept & ~converted & (snaps["next_down"] == snaps["down"])
    lost = ~kept & ~scored & ((snaps["interception"] == 1) | (snaps["fumble_lost"] == 1))
    end = np.select(
        [scored, kept, lost & snaps["next_yardline"].notna()],
        [0, snaps["next_yardline"], other_end(snaps["next_yardline"])],
        snaps["yardline"] - snaps["yards_gained"].fillna(0),
    )

    # On first and second down, a penalty that replays the down counts as part of its gain.
    # On later downs it is another decision, with a row of its own.
    continues = replayed.shift(fill_value=False) & (snaps["down"] <= 2)
    start = snaps[["yardline", "yards_to_go"]].mask(continues).ffill()

    wiped_out = snaps["play_type"] == "no_play"
    safety = (snaps["safety"] == 1) & ~lost
    played = snaps["play_type"].isin(["run", "pass"]) | (
        wiped_out & (converted | safety) & text.str.contains(BALL_WAS_SNAPPED)
    )
    counts = played & ~replayed & ~text.str.contains(nflverse.KICK_FORMATION)
    thrown_away = (
        (snaps["play_type"] == "pass") & (snaps["complete_pass"] != 1) & (snaps["sack"] != 1)
    )
    return snaps.assign(
        **start,
        dropback=text.str.contains(DROPBACK),
        converted=converted,
        gain=start["yardline"] - end,
        sideline=(snaps["out_of_bounds"] == 1) | wiped_out,
        incomplete=thrown_away & ~converted,
        lost=lost,
        returned=returned,
        safety=safety,
    )[counts]


def _deep_throws(snaps: pd.DataFrame) -> pd.DataFrame:
    """Deep passes as a half ends, and any last dropback that was sacked or had to score."""
    snaps = snaps[Situation.of(snaps).half_seconds <= DEEP_THROW_SECONDS]
    text, left = snaps["desc"], Situation.of(snaps).half_seconds
    must_score = (snaps["quarter"] == 4) & snaps["lead"].between(-rules.TOUCHDOWN - 2, -1)
    last = (left <= LAST_SNAP_SECONDS) & (must_score | text.str.contains("sacked"))
    thrown = text.str.contains(DROPBACK) & ~text.str.contains(nflverse.KICK_FORMATION)
    throws = snaps[thrown & (last | text.str.contains(r"\bdeep\b"))]
    again = (throws["next_team"] == throws["posteam"]) & (throws["next_yardline"] <= FOUL_NEAR_GOAL)
    return throws.assign(
        scored=throws["td_team"] == throws["posteam"], foul=again & (throws["penalty"] == 1)
    )


def _field_goals(snaps: pd.DataFrame) -> pd.DataFrame:
    kicks = snaps[snaps["play_type"] == "field_goal"]
    return kicks.assign(
        made=kicks["field_goal_result"] == "made",
        returned=kicks["td_team"] == kicks["defteam"],
        **_specialist(kicks, "kicker"),
    )


def _punts(snaps: pd.DataFrame) -> pd.DataFrame:
    punts = snaps[(snaps["play_type"] == "punt") & snaps["next_team"].notna()]
    returned = punts["td_team"] == punts["defteam"]
    kept = ~returned & (
        (punts["td_team"] == punts["posteam"]) | (punts["next_team"] == punts["posteam"])
    )
    ordinary = ~returned & ~kept & (punts["safety"] != 1)
    return punts.assign(
        returned=returned,
        kept=kept,
        safety=punts["safety"] == 1,
        next_yardline=punts["next_yardline"].where(ordinary),
        **_specialist(punts, "punter"),
    )


def _specialist(kicks: pd.DataFrame, role: str) -> dict[str, pd.Series]:
    return {"player": kicks[f"{role}_player_id"], "name": kicks[f"{role}_player_name"]}


def _kickoffs(plays: pd.DataFrame) -> pd.DataFrame:
    """Deep kicks, and the onside kicks that everyone saw coming. `posteam` is receiving."""
    kicks = plays[(plays["play_type"] == "kickoff") & plays["next_team"].notna()]
    kicks = kicks[kicks["td_team"].isna()]
    onside = kicks["desc"].str.contains("onside", case=False)
    expected = (kicks["quarter"] == 4) & (kicks["lead"] > 0)
    recovered = kicks["next_team"] != kicks["posteam"]
    table = kicks.assign(onside=onside, recovered=recovered)
    return table[np.where(onside, expected, ~recovered)]


def _free_kicks(plays: pd.DataFrame) -> pd.DataFrame:
    kicks = plays[(plays["play_type"] == "kickoff") & ~plays["desc"].str.contains("(?i)onside")]
    fielded = kicks["td_team"].isna() & (kicks["next_team"] == kicks["posteam"])
    return kicks.assign(
        next_yardline=kicks["next_yardline"].where(fielded),
        returned=kicks["td_team"] == kicks["posteam"],
    )


def _tries(plays: pd.DataFrame) -> pd.DataFrame:
    tries = plays.dropna(subset=["extra_point_result", "two_point_conv_result"], how="all")
    return tries.assign(
        for_two=tries["two_point_conv_result"].notna(),
        good=(tries["two_point_conv_result"] == "success")
        | (tries["extra_point_result"] == "good"),
    )
