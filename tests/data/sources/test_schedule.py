import pandas as pd
import pytest

from tests.helpers import play
from tests.stand_in import as_parquet, stand_in
from wpcore import WpcoreError
from wpcore.data.reader.snaps import read_snaps
from wpcore.data.sources import download, schedule


@pytest.fixture
def nflverse(real_folder, monkeypatch, tmp_path):
    with stand_in() as (address, replies, _):
        monkeypatch.setattr(download, "NFLVERSE", address)
        monkeypatch.setenv("WPCORE_HOME", str(tmp_path))
        replies[f"/{schedule.GAMES}"] = (real_folder.parent / "games.parquet").read_bytes()
        yield replies


def test_the_schedule_is_kept_and_a_failed_refresh_loses_nothing(nflverse):
    assert schedule.games() is None
    assert "full names were not" in schedule.download_schedule()[0]
    count = len(schedule.games())
    for reply in (b"not parquet", 404, as_parquet(pd.DataFrame({"game_id": ["x"]}))):
        nflverse[f"/{schedule.GAMES}"] = reply
        with pytest.raises(WpcoreError, match="The schedule was not downloaded"):
            schedule.download_schedule()
    assert len(schedule.games()) == count > 7000


def test_only_specialists_names_are_kept(nflverse):
    players = {
        "gsis_id": ["a", "b"],
        "display_name": ["A Kicker", "A Guard"],
        "position": ["K", "G"],
    }
    nflverse[f"/{schedule.PLAYERS}"] = as_parquet(pd.DataFrame(players))
    assert schedule.download_schedule() == []
    assert schedule.full_names() == {"a": "A Kicker"}


def test_a_game_fills_in_the_day_from_either_side(nflverse):
    schedule.download_schedule()
    games = schedule.games()

    def day(game, team, *names):
        return tuple(map(schedule.filled(games.loc[game], team).fields.get, names))

    line = games.at["2024_05_LV_DEN", "spread_line"]
    assert day("2024_05_LV_DEN", "DEN", "spread", "altitude", "playoffs") == (-line, 5280, False)
    assert day("2024_05_LV_DEN", "LV", "spread", "roof") == (line, "outdoors")
    assert schedule.filled(games.loc["2016_11_HOU_OAK"], "HOU").opponent == "LV"
    assert (
        day("2016_11_HOU_OAK", "LV", "altitude")
        == day("2026_11_MIN_SF", "SF", "altitude")
        == (7280,)
    )
    assert day("2015_21_CAR_DEN", "DEN", "altitude", "playoffs") == (0, True)
    assert day("2023_22_SF_KC", "KC", "altitude") == (2030,)
    assert day("2016_13_NYG_PIT", "PIT", "wind") == (None,)
    assert day("2026_01_SF_LA", "LA", "roof") == ("outdoors",)
    assert "no line yet" in schedule.filled(games.loc["2026_18_TB_NO"], "TB").gaps[0]
    for _, game in games[games["season"] >= 2020].iterrows():
        assert play("0 1 50 1 9:00", **schedule.filled(game, game["home_team"]).fields)


def test_grading_and_the_picker_give_each_game_one_roof(nflverse):
    schedule.download_schedule()
    games = schedule.games().query("season >= 2024")
    plays = games[["roof"]].reset_index()
    plays = plays.assign(down=4, ydstogo=2, yardline_100=30, qtr=1, clock=60, score_differential=0)
    graded = [state.roof for state in read_snaps(plays, 4).snaps["state"]]
    picked = [schedule.filled(g, g["home_team"]).fields["roof"] for _, g in games.iterrows()]
    assert graded == picked
    roofs = dict(zip(games.index, graded, strict=True))
    assert (roofs["2025_01_KC_LAC"], roofs["2026_03_BAL_DAL"]) == ("outdoors", "outdoors")
    assert {roofs[game] for game in games.query("season == 2026 and home_team == 'ARI'").index} == {
        "closed"
    }
