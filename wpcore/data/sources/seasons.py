"""The folder of plays: one Parquet file a season, with nflverse's columns."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa

from wpcore.data.sources import coaches
from wpcore.errors import DataError
from wpcore.football import rules

# The nflverse columns that the project reads.
COLUMNS = [
    *("game_id", "play_id", "order_sequence", "season", "season_type", "week", "game_date"),
    *("home_team", "away_team", "home_coach", "away_coach", "home_opening_kickoff"),
    *("result", "total_home_score", "total_away_score", "spread_line", "total_line"),
    *("roof", "temp", "wind", "posteam", "defteam", "qtr", "quarter_seconds_remaining"),
    *("down", "ydstogo", "yardline_100", "score_differential"),
    *("posteam_timeouts_remaining", "defteam_timeouts_remaining"),
    *("play_type", "desc", "yards_gained", "first_down", "td_team", "safety", "penalty"),
    *("interception", "fumble_lost", "out_of_bounds", "complete_pass", "sack"),
    *("field_goal_result", "extra_point_result", "two_point_conv_result"),
    *("kicker_player_id", "kicker_player_name", "punter_player_id", "punter_player_name"),
    "vegas_wp",  # nflfastR's model: a peer to score against, never an input
]
GAME = ["game_id", "season", "week", "home_team", "away_team", "home_coach", "away_coach"]
_SEASON_RANGE = re.compile(r"(\d{4})(?:\s*-\s*(\d{4}))?")


def season_file(folder: Path, season: int) -> Path:
    return folder / f"play_by_play_{season}.parquet"


def season_stamp(folder: Path, season: int) -> Hashable:
    """What changes when the season's file or its coaches do, to key a cache."""
    with suppress(OSError):
        stat = season_file(folder, season).stat()
        return stat.st_mtime_ns, stat.st_size, coaches.changes(season)
    return None


def seasons_in(folder: Path) -> list[int]:
    files = folder.glob("play_by_play_[0-9][0-9][0-9][0-9].parquet")
    return sorted(int(file.stem[-4:]) for file in files)


def parse_seasons(text: str) -> list[int]:
    """The seasons that "2024", "2016-2025" or "2018,2020-2022" names."""
    seasons: set[int] = set()
    for part in text.split(","):
        match = _SEASON_RANGE.fullmatch(part.strip())
        if not match or not rules.FIRST_SEASON <= int(match[1]) <= int(match[2] or match[1]):
            raise DataError(
                f"seasons cannot be '{text}'. Give years from {rules.FIRST_SEASON} on, "
                "as 2024 or 2016-2025."
            )
        seasons.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(seasons)


def read_seasons(
    folder: Path, seasons: Sequence[int] | None = None, columns: list[str] = COLUMNS
) -> pd.DataFrame:
    """The plays of these seasons, or of every season in the folder."""
    present = seasons_in(folder)
    if not present:
        raise DataError(
            f"There are no plays in {folder}. Run `wpcore download`, or name a folder of "
            "play_by_play_YYYY.parquet files with --data or WPCORE_DATA."
        )
    if missing := ",".join(str(season) for season in seasons or () if season not in present):
        raise DataError(
            f"{folder} has no plays for {missing}. Run `wpcore download --seasons {missing}`."
        )
    frames = [_read_season(folder, season, columns) for season in seasons or present]
    return coaches.with_changes(pd.concat(frames, ignore_index=True))


def _read_season(folder: Path, season: int, columns: list[str]) -> pd.DataFrame:
    file = season_file(folder, season)
    try:
        return pd.read_parquet(file, columns=columns, page_checksum_verification=True)
    except (OSError, pa.ArrowException) as error:
        cause = str(error).splitlines()[0][:120]
        raise DataError(
            f"{file} is damaged or is not nflverse play-by-play ({cause}). "
            f"Run `wpcore download --seasons {season}` to fetch it again."
        ) from error
