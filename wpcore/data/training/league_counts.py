"""Count the league's record from its plays."""

import json

import numpy as np
import pandas as pd

from wpcore.data.league import CLOCK_ENDS, LONGEST_DISTANCE, MOST_LEAD, League
from wpcore.data.sources import nflverse
from wpcore.data.training.tables import sound_games, training_tables
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.situation import Array

RECORD_SEASONS, SCORED_SEASONS = 8, 2


def count_league(plays: pd.DataFrame) -> League:
    tables = training_tables(plays)
    seasons = tables.seasons
    if len(seasons) <= SCORED_SEASONS:
        raise DataError(f"Give at least {SCORED_SEASONS + 1} seasons.")
    recent, usual = seasons[-RECORD_SEASONS:], seasons[:-SCORED_SEASONS]
    record, downs = tables.of_seasons(recent[0], recent[-1]), tables.of_seasons(0, usual[-1])
    tries, kicks = record.scrimmage[record.scrimmage["down"] == 4], record.field_goals
    drives, fourth = _drives(sound_games(plays[plays["season"].isin(recent)])), downs.fourth_downs
    moment = fourth["quarter"] - 1, np.searchsorted(CLOCK_ENDS, fourth["clock"])
    moments, counts = (rules.OVERTIME, len(CLOCK_ENDS)), rules.TIMEOUTS + 1
    lead = fourth["lead"].clip(-MOST_LEAD, MOST_LEAD)
    early = (record.scrimmage[record.scrimmage["down"] == down] for down in (1, 2, 3))
    distances = LONGEST_DISTANCE + 1
    return League(
        record_seasons=np.array([recent[0], recent[-1]]),
        tries=_record(_distance(tries), tries["converted"], distances),
        kicks=_record(kicks["yardline"], kicks["made"], rules.FIELD),
        drives=_record(drives["yardline"], drives["scored"], rules.FIELD),
        passes=np.stack([_record(_distance(on), on["dropback"], distances) for on in early]),
        kickers=np.array(_changes(game_kickers(plays)), str),
        usual_seasons=np.array([usual[0], usual[-1]]),
        team_games=np.array(2 * len(downs.games)),
        spots=_counts((rules.FIELD, distances), fourth["yardline"], _distance(fourth)),
        leads=_counts((*moments, 2 * MOST_LEAD + 1), *moment, lead + MOST_LEAD),
        timeouts=_counts(
            (*moments, 3, counts, counts),
            *(*moment, np.sign(lead) + 1, fourth["timeouts"], fourth["opponent_timeouts"]),
        ),
    )


def as_json(counted: League) -> bytes:
    plain = {name: values.tolist() for name, values in vars(counted).items()}
    return json.dumps(plain, separators=(",", ":")).encode()


def game_kickers(plays: pd.DataFrame) -> pd.DataFrame:
    """`team`, `season`, `week` and the `name` of who kicked most in that game, in order of play."""
    kicks = plays[plays["play_type"].isin(["field_goal", "extra_point"])]
    counts = kicks.groupby(
        ["posteam", "season", "week", "kicker_player_name"], observed=True
    ).size()
    most = counts.sort_values(kind="stable").reset_index().iloc[:, :4]
    most = most.set_axis(["team", "season", "week", "name"], axis="columns")
    most = most.drop_duplicates(["team", "season", "week"], keep="last")
    return most.astype({"season": int, "week": int}).sort_values(["team", "season", "week"])


def _changes(kickers: pd.DataFrame) -> pd.DataFrame:
    """The games in which a season began, or a team's kicker was not its last game's."""
    who = kickers[["team", "season", "name"]]
    return kickers[(who != who.shift()).any(axis="columns")]


def _drives(plays: pd.DataFrame) -> pd.DataFrame:
    """Where each began and whether it scored, but for those that the clock may have cut short."""
    plays = nflverse.in_order(plays)
    kickoffs = (plays["play_type"] == "kickoff").cumsum()
    snaps = plays.assign(kickoffs=kickoffs).dropna(subset=["down", "posteam", "yardline_100"])
    whose = snaps[["game_id", "kickoffs", "posteam"]]
    drive = (whose != whose.shift()).any(axis="columns").cumsum()
    scores = (snaps["td_team"] == snaps["posteam"]) | (snaps["field_goal_result"] == "made")
    first = snaps.assign(scored=scores.groupby(drive).transform("any"))[~drive.duplicated()]
    late = first["quarter_seconds_remaining"] <= rules.TWO_MINUTE_WARNING
    timed = first[~(late & (first["qtr"] % 2 == 0)) & first["yardline_100"].between(1, 99)]
    return timed.assign(yardline=timed["yardline_100"].astype(int))


def _distance(plays: pd.DataFrame) -> pd.Series:
    return plays["yards_to_go"].clip(upper=LONGEST_DISTANCE)


def _record(by: pd.Series, worked: pd.Series, size: int) -> Array:
    return np.stack([_counts((size,), by), _counts((size,), by[worked])], axis=-1)


def _counts(shape: tuple[int, ...], *index: Array) -> Array:
    counts = np.zeros(shape, int)
    np.add.at(counts, tuple(map(np.asarray, index)), 1)
    return counts
