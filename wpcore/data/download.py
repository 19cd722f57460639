"""Fetch seasons from nflverse, and keep a trimmed copy."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import nflreadpy
import polars as pl
from nflreadpy.config import CacheMode, update_config
from nflreadpy.downloader import get_downloader
from requests.adapters import HTTPAdapter, Retry

from wpcore.data.folders import replacing
from wpcore.data.seasons import COLUMNS, season_file
from wpcore.errors import DataError
from wpcore.progress import Progress, quietly

RETRIES = Retry(total=2, backoff_factor=0.5, status_forcelist=(500, 502, 503, 504))
_ONE_AT_A_TIME = threading.Lock()  # nflreadpy has one HTTP session for the whole process


def current_season() -> int:
    return nflreadpy.get_current_season()


def download(seasons: Sequence[int], folder: Path, progress: Progress = quietly) -> None:
    """Fetch each season anew. A season's file is replaced only by a whole, sound one."""
    if max(seasons) > current_season():
        raise DataError(f"{max(seasons)} has not begun. The latest season is {current_season()}.")
    update_config(cache_mode=CacheMode.OFF, verbose=False)  # or it holds each season for a day
    get_downloader().session.mount("https://", HTTPAdapter(max_retries=RETRIES))
    for done, season in enumerate(seasons):
        progress("Downloading seasons", done, len(seasons))
        try:
            with _ONE_AT_A_TIME:
                _keep(_fetch(season), season_file(folder, season))
        except DataError as error:
            saved = f" Saved before it: {', '.join(map(str, seasons[:done]))}." if done else ""
            raise DataError(
                f"{season} was not downloaded. {error} Nothing was lost.{saved}"
            ) from error
    progress("Downloading seasons", len(seasons), len(seasons))


def _fetch(season: int) -> pl.DataFrame:
    try:
        plays = nflreadpy.load_pbp(season)
    except ConnectionError as error:
        reply = getattr(error.__cause__, "response", None)
        if reply is not None:
            raise DataError(f"nflverse answered {reply.status_code} {reply.reason}.") from error
        kind = type(error.__cause__).__name__
        raise DataError(f"nflverse could not be reached ({kind}). Check the connection.") from error
    except ValueError as error:
        raise DataError("The reply was not a whole Parquet file. Try again later.") from error
    if missing := [name for name in COLUMNS if name not in plays.columns]:
        raise DataError(f"The reply has no {missing[0]} column. Upgrade wpcore.")
    if set(plays["season"]) != {season}:
        raise DataError("The reply does not hold that season's plays. Try again later.")
    return plays


def _keep(plays: pl.DataFrame, file: Path) -> None:
    had = pl.DataFrame({"game_id": []})
    with suppress(OSError, pl.exceptions.PolarsError):  # nothing yet, or damaged
        had = pl.read_parquet(file, glob=False)
    if "game_id" in had and plays["game_id"].n_unique() < had["game_id"].n_unique():
        raise DataError(f"The reply has fewer games than {file.name} has now. Try again later.")
    # The folder may be a user's own, with more columns than ours.
    columns = [name for name in plays.columns if name in COLUMNS or name in had]
    with replacing(file) as draft:
        plays.select(columns).write_parquet(draft)
