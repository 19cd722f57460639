"""Fetch seasons from nflverse, and keep a trimmed copy."""

import datetime as dt
import io
import shutil
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import requests
from requests.adapters import HTTPAdapter, Retry

from wpcore.data.folders import refuse_read_only, replacing
from wpcore.data.sources.seasons import COLUMNS, season_file
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.progress import Progress, quietly

NFLVERSE = "https://github.com/nflverse/nflverse-data/releases/download"
SILENCE_SECONDS = 20
RETRIES = Retry(
    total=2,
    read=False,
    backoff_factor=0.5,
    status_forcelist=(500, 502, 503, 504),
    raise_on_status=False,
    respect_retry_after_header=False,
)
PLAY = ["game_id", "play_id"]


def current_season() -> int:
    today = dt.date.today()
    return today.year - (today < rules.opening_day(today.year))


def download(seasons: Sequence[int], folder: Path, progress: Progress = quietly) -> list[str]:
    """Fetch each season anew, and say what else the user should know.

    A season's file is replaced only by a whole, sound one.
    """
    if max(seasons) > current_season():
        raise DataError(f"{max(seasons)} has not begun. The latest season is {current_season()}.")
    notices = []
    for done, season in enumerate(seasons):
        progress("Downloading seasons", done, len(seasons))
        try:
            refuse_read_only(season_file(folder, season))
            notices += _keep(_fetch(season), season_file(folder, season))
        except DataError as error:
            saved = f" Saved before it: {', '.join(map(str, seasons[:done]))}." if done else ""
            message = f"{season} was not downloaded. {error} Nothing was lost.{saved}"
            raise DataError(" ".join([message, *notices])) from error
    progress("Downloading seasons", len(seasons), len(seasons))
    return notices


def _fetch(season: int) -> pd.DataFrame:
    plays = fetch_table(f"pbp/play_by_play_{season}.parquet", COLUMNS)
    if set(plays["season"]) != {season}:
        raise DataError("The reply does not hold that season's plays. Try again later.")
    return plays


def fetch_table(path: str, needed: Sequence[str]) -> pd.DataFrame:
    """One of nflverse's Parquet files."""
    try:
        table = pd.read_parquet(io.BytesIO(_get(path)))
    except (OSError, pa.ArrowException) as error:
        raise DataError("The reply was not a whole Parquet file. Try again later.") from error
    if missing := [name for name in needed if name not in table]:
        raise DataError(f"The reply has no {missing[0]} column. Upgrade wpcore.")
    return table


def _get(path: str) -> bytes:
    with requests.Session() as session:
        session.mount(NFLVERSE, HTTPAdapter(max_retries=RETRIES))
        try:
            reply = session.get(f"{NFLVERSE}/{path}", timeout=SILENCE_SECONDS, stream=True)
        except requests.ReadTimeout as error:
            raise DataError(
                f"nflverse did not answer in {SILENCE_SECONDS} seconds. Try again later."
            ) from error
        except requests.RequestException as error:
            kind = type(error).__name__
            raise DataError(
                f"nflverse could not be reached ({kind}). Check the connection."
            ) from error
        if not reply.ok:
            why = "It has no such file yet." if reply.status_code == 404 else "Try again later."
            raise DataError(f"nflverse answered {reply.status_code} {reply.reason}. {why}")
        try:
            return reply.content
        except requests.RequestException as error:
            raise DataError("The reply broke off. Try again later.") from error


def _keep(plays: pd.DataFrame, file: Path) -> list[str]:
    """The file may be a user's own, with more of nflverse's columns or with some that it added."""
    try:
        had = pd.read_parquet(file, page_checksum_verification=True)
        had = had.reset_index(drop=not any(had.index.names))
    except (OSError, pa.ArrowException):  # nothing yet, or damaged
        had = plays.loc[[], PLAY]
    if "game_id" in had and plays["game_id"].nunique() < had["game_id"].nunique():
        raise DataError(f"The reply has fewer games than {file.name} has now. Try again later.")
    kept = plays[[name for name in plays if name in COLUMNS or name in had]]
    notices = []
    if added := [name for name in had if name not in plays]:
        own = had[added].set_axis(_keys(had)).dropna(how="all")
        matched = own[own.index.isin(_keys(plays)) & ~own.index.duplicated()]
        kept = kept.join(matched.reindex(_keys(plays)).set_axis(kept.index))
        if len(matched) < len(own):
            earlier = file.with_suffix(f".before-{dt.datetime.now():%Y%m%d-%H%M%S}.parquet")
            with replacing(earlier) as draft:
                shutil.copy(file, draft)
            notices.append(
                f"{len(own) - len(matched):,} rows with your own columns match no play of "
                f"nflverse's now. Your earlier file is kept as {earlier.name}."
            )
    with replacing(file) as draft:
        kept.to_parquet(draft, index=False, write_page_checksum=True)
    return notices


def _keys(plays: pd.DataFrame) -> pd.MultiIndex:
    game, play = (column for _, column in plays.reindex(columns=PLAY).items())
    return pd.MultiIndex.from_arrays([game.astype("str"), pd.to_numeric(play, errors="coerce")])
