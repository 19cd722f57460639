"""The folder's games, each graded once. The grades are kept, by the season's file and the model."""

import hashlib
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import pandas as pd

from wpcore.data.folders import kept_folder
from wpcore.data.kept_tables import keep_table, kept_table
from wpcore.data.sources import coaches, nflverse
from wpcore.data.sources.seasons import GAME, read_seasons, season_stamp
from wpcore.data.training.resume import code_digest
from wpcore.errors import DataError
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.review.coaches import LEAST_GAINS, season_totals
from wpcore.review.endings import how_it_ended
from wpcore.review.grade import Graded, grade_snaps
from wpcore.review.grade_tries import graded_tries

FOURTH_DOWN, TRY, EARLY_KICK = "fourth down", "try", "early kick"
PLAY = [*GAME, "play_id", "posteam", "defteam", "desc"]
FIGURES = ("wp_", "boot_", "gain", "coach_", "p_", "break_even")
SITUATION = ["yardline_100", "ydstogo", "qtr", "quarter_seconds_remaining", "score_differential"]


def sides(folder: Path, seasons: Sequence[int]) -> pd.DataFrame:
    """Each team in each game: `game_id`, `season`, `week`, `team`, `opponent` and `coach`."""
    return pd.concat([_sides(folder, season, season_stamp(folder, season)) for season in seasons])


def graded_games(
    folder: Path, season: int, games: Collection[str], model: Model, progress: Progress = quietly
) -> pd.DataFrame:
    """Both teams' fourth downs, tries and other field goals, by `kind`, in order of play.

    `state` is each one's `GameState`, as JSON.
    """
    prefix = f"{season}-{model.fingerprint}-{_digest(folder.resolve())}"
    file = kept_folder() / f"{prefix}-{_digest(season_stamp(folder, season), _code())}.parquet"
    table = kept_table(file)
    if table is None or "games" not in table.attrs:
        table = pd.DataFrame(columns=["game_id"])
    done = table.attrs.get("games", [])
    if missing := sorted(set(games) - set(done)):
        plays = read_seasons(folder, [season])
        fresh = _grade(plays[plays["game_id"].isin(missing)], model, progress)
        table = pd.concat([table, fresh] if done else [fresh])
        table = table.sort_values("game_id", kind="stable", ignore_index=True)
        table.attrs = {"games": done + missing}
        with suppress(DataError, OSError):  # they are only graded again next time
            for outdated in set(kept_folder().glob(f"{prefix}-*.parquet")) - {file}:
                outdated.unlink()
            keep_table(table, file)
    return table[table["game_id"].isin(games)]


def league_totals(
    folder: Path, seasons: Collection[int], model: Model, progress: Progress = quietly
) -> pd.DataFrame:
    """The model's stored totals, with those of these seasons that the folder has more of.

    One that the folder has whole is also counted again if its coaches have been corrected since.
    """
    totals = pd.DataFrame(model.coach_summary)
    for season in seasons:
        played = sides(folder, [season])
        games = played["game_id"]
        stored = totals[(totals["season"] == season) & (totals["least_gain"] == LEAST_GAINS[0])]
        whole = season < model.seasons[-1] and len(stored)
        more = len(games) - stored["games"].sum()
        if more < 0 or ((whole or more == 0) and _same_coaches(stored, played)):
            continue
        graded = graded_games(folder, season, set(games), model, progress)
        counted = season_totals(graded[graded["kind"] == FOURTH_DOWN])
        levels = counted["least_gain"].isin(totals["least_gain"])
        totals = pd.concat([totals[totals["season"] != season], counted[levels]])
    return totals


def _same_coaches(stored: pd.DataFrame, played: pd.DataFrame) -> bool:
    """Whether each corrected team's coaches have as many games in the totals as in the plays."""
    corrected = {change.team for year in set(played["season"]) for change in coaches.changes(year)}
    counted = played[played["team"].isin(corrected)].groupby(["team", "coach"]).size()
    return (
        counted.to_dict().items() <= stored.set_index(["team", "coach"])["games"].to_dict().items()
    )


def _grade(plays: pd.DataFrame, model: Model, progress: Progress) -> pd.DataFrame:
    plays = nflverse.in_order(plays).reset_index(drop=True)
    own = plays[PLAY + SITUATION].rename(columns=nflverse.RENAMED)

    def table(graded: Graded, kind: str) -> pd.DataFrame:
        rows, states = graded.results.index, graded.reading.snaps["state"].dropna()
        as_json = states.map(lambda state: state.model_dump_json(exclude_unset=True))
        return own.loc[rows].join(graded.results).assign(kind=kind, state=as_json.astype("str"))

    early = (plays["play_type"] == "field_goal") & (plays["down"] < 4)
    parts = [
        table(grade_snaps(plays, model, progress=progress), FOURTH_DOWN),
        table(graded_tries(plays, model), TRY),
        own[early].assign(kind=EARLY_KICK, actual="fg"),
    ]
    graded = pd.concat(parts).sort_index(kind="stable")
    figures = [name for name in graded if name.startswith(FIGURES)]
    graded = graded.astype(dict.fromkeys(figures, float))  # with no play, they have no type
    ended = how_it_ended(plays.loc[graded.index], graded["actual"].reset_index(drop=True))
    return graded.reset_index(drop=True).assign(ended=ended)


@lru_cache(maxsize=64)
def _sides(folder: Path, season: int, stamp: Hashable) -> pd.DataFrame:
    games = read_seasons(folder, [season], GAME).drop_duplicates("game_id")
    return pd.concat(
        games[GAME[:3]].assign(
            team=games[f"{us}_team"], opponent=games[f"{them}_team"], coach=games[f"{us}_coach"]
        )
        for us, them in (("home", "away"), ("away", "home"))
    ).sort_values("week", kind="stable")


@cache
def _code() -> str:
    return code_digest(("football", "data", "models", "valuation", "advice", "review"))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
