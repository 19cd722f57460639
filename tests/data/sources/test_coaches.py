import pandas as pd
import pytest
from typer.testing import CliRunner

from wpcore import WpcoreError
from wpcore.cli import app
from wpcore.data.folders import coaches_file
from wpcore.data.sources.coaches import with_changes


@pytest.fixture
def coaches_of(real_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("WPCORE_HOME", str(tmp_path))
    games = pd.read_parquet(real_folder.parent / "games.parquet")

    def games_by_coach(season, team):
        named = with_changes(games[games["season"] == season])
        sides = [named.loc[named[f"{s}_team"] == team, f"{s}_coach"] for s in ("home", "away")]
        return pd.concat(sides).value_counts().to_dict()

    return games_by_coach


def test_the_hires_of_2026(coaches_of):
    hires = {"ARI": "Mike LaFleur", "ATL": "Kevin Stefanski", "BAL": "Jesse Minter"}
    hires |= {"BUF": "Joe Brady", "CLE": "Todd Monken", "LV": "Klint Kubiak", "MIA": "Jeff Hafley"}
    hires |= {"NYG": "John Harbaugh", "PIT": "Mike McCarthy", "TEN": "Robert Saleh"}
    assert {team: coaches_of(2026, team) for team in hires} == {
        team: {name: 17} for team, name in hires.items()
    }


def test_a_user_corrects_a_name_and_corrects_that_again(coaches_of):
    for name, week in (("A Slip", 18), ("An Interim", 18), ("A Hire", 1)):
        command = ["coach", "Bills", name, "--season", "2026", "--week", str(week)]
        assert CliRunner().invoke(app, command).exit_code == 0
    assert coaches_of(2026, "BUF") == {"A Hire": 16, "An Interim": 1}
    assert len(pd.read_csv(coaches_file())) == 2


def test_the_file_as_a_spreadsheet_saves_it(coaches_of):
    coaches_file().write_bytes(
        "Season;Team;Week;Coach\r\n2019;OAK;17;José Uno\r\n".encode("cp1252")
    )
    assert coaches_of(2019, "OAK") == {"Jon Gruden": 15, "José Uno": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("season,team,week,coach\n2026,XYZ,1,A", "No team is named 'XYZ'"),
        ("season,team,week,coach\n2026,BUF,soon,A", "week cannot be 'soon'"),
        ("season,team,week,coach\n2026,BUF,1,", "names no coach"),
        ("season,club,week,coach\n2026,BUF,1,A", "one column each for season, team, week, coach"),
        ("2026,BUF,1,A", "no header"),
    ],
)
def test_a_slip_in_the_file_is_named(coaches_of, text, cause):
    coaches_file().write_text(text)
    with pytest.raises(WpcoreError, match=rf"coaches\.csv.*{cause}"):
        coaches_of(2026, "BUF")
