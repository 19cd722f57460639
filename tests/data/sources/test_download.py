"""Downloads, against nflverse-shaped replies at the HTTP layer."""

import datetime as dt
import io
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pandas as pd
import pytest
import requests
import responses

from wpcore import WpcoreError
from wpcore.data.sources import download as downloads
from wpcore.data.sources.download import download
from wpcore.data.sources.seasons import COLUMNS, parse_seasons, read_seasons, season_file

URL = "https://github.com/nflverse/nflverse-data/releases/download/pbp/play_by_play_{}.parquet"


def season(year, games, without=()):
    plays = pd.DataFrame(0.0, range(games), [*COLUMNS, "epa"])
    plays = plays.assign(season=year, game_id=[f"game {n}" for n in range(games)])
    return plays.drop(columns=list(without)).to_parquet()


@pytest.fixture
def nflverse():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


def test_a_season_is_kept_trimmed_and_can_be_refreshed(nflverse, tmp_path):
    for games in (2, 3):
        nflverse.upsert("GET", URL.format(2025), season(2025, games))
        download([2025], tmp_path / "new")
        assert len(read_seasons(tmp_path / "new")) == games
    assert list(pd.read_parquet(season_file(tmp_path / "new", 2025))) == COLUMNS


def test_a_users_own_wider_file_keeps_its_columns(nflverse, tmp_path):
    season_file(tmp_path, 2025).write_bytes(season(2025, 1))
    nflverse.get(URL.format(2025), season(2025, 2))
    download([2025], tmp_path)
    assert "epa" in pd.read_parquet(season_file(tmp_path, 2025))


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ({"status": 404}, "404 Not Found"),
        ({"status": 503}, "answered 503 Service Unavailable. Try again"),
        ({"body": requests.ReadTimeout()}, "did not answer in 20 seconds"),
        (None, "could not be reached"),
        ({"body": "<html>Sign in</html>"}, "not a whole Parquet file"),
        ({"body": season(2025, 3)[:900]}, "not a whole Parquet file"),
        ({"body": season(2025, 3, without=["down"])}, "no down column"),
        ({"body": season(2019, 3)}, "that season's plays"),
        ({"body": season(2025, 1)}, "fewer games"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_download_says_why_and_keeps_what_we_had(nflverse, tmp_path, reply, why):
    season_file(tmp_path, 2025).write_bytes(had := season(2025, 2))
    nflverse.get(URL.format(2024), season(2024, 2))
    if reply:
        nflverse.get(URL.format(2025), **reply)
    with pytest.raises(WpcoreError, match=f"2025 was not downloaded.*{why}.*Saved before it: 2024"):
        download([2024, 2025], tmp_path)
    assert season_file(tmp_path, 2025).read_bytes() == had
    assert len(list(tmp_path.iterdir())) == 2


def test_a_passing_fault_is_tried_again(nflverse, tmp_path):
    nflverse.get(URL.format(2025), status=502)
    nflverse.get(URL.format(2025), season(2025, 2))
    download([2025], tmp_path)
    assert len(read_seasons(tmp_path)) == 2


def test_two_users_at_once_leave_one_whole_file(nflverse, tmp_path):
    nflverse.get(URL.format(2025), season(2025, 50))
    with ThreadPoolExecutor(4) as users:
        list(users.map(lambda _: download([2025], tmp_path), range(4)))
    assert [file.name for file in tmp_path.iterdir()] == ["play_by_play_2025.parquet"]
    assert len(read_seasons(tmp_path)) == 50


def test_a_damaged_season_gives_the_cure_and_the_cure_works(nflverse, tmp_path):
    season_file(tmp_path, 2025).write_bytes(b"damaged")
    with pytest.raises(WpcoreError, match="wpcore download --seasons 2025"):
        read_seasons(tmp_path)
    nflverse.get(URL.format(2025), season(2025, 2))
    download([2025], tmp_path)
    assert len(read_seasons(tmp_path)) == 2


def test_seasons_are_years_and_ranges_that_have_begun(nflverse, tmp_path):
    assert parse_seasons("2018, 2020-2022") == [2018, 2020, 2021, 2022]
    for bad in ("1998", "2025-2020", "last", ""):
        with pytest.raises(WpcoreError, match="seasons cannot be"):
            parse_seasons(bad)
    with pytest.raises(WpcoreError, match="has not begun"):
        download([2999], tmp_path)


def test_a_refresh_keeps_the_columns_that_a_user_added(nflverse, tmp_path):
    had = pd.read_parquet(io.BytesIO(season(2025, 2))).assign(grade=["A", "B"])[::-1]
    had.to_parquet(season_file(tmp_path, 2025))
    nflverse.get(URL.format(2025), season(2025, 3))
    assert download([2025], tmp_path) == []
    assert pd.read_parquet(season_file(tmp_path, 2025))["grade"].fillna("").tolist() == [
        "A",
        "B",
        "",
    ]


def test_a_users_values_on_a_play_that_is_gone_are_kept_in_the_earlier_file(nflverse, tmp_path):
    had = pd.read_parquet(io.BytesIO(season(2025, 2))).assign(grade=["A", "B"], play_id=[0, 7])
    had.to_parquet(season_file(tmp_path, 2025))
    nflverse.get(URL.format(2025), season(2025, 3))
    (notice,) = download([2025], tmp_path)
    (earlier,) = tmp_path.glob("*before*")
    assert earlier.name in notice
    assert pd.read_parquet(earlier).equals(had)
    assert len(read_seasons(tmp_path)) == 3


@pytest.mark.parametrize(("today", "latest"), [("2026-09-08", 2025), ("2026-09-09", 2026)])
def test_a_season_can_be_fetched_from_its_opening_day(monkeypatch, today, latest):
    class Date(dt.date):
        @classmethod
        def today(cls):
            return cls.fromisoformat(today)

    monkeypatch.setattr(downloads, "dt", SimpleNamespace(date=Date))
    assert downloads.current_season() == latest
