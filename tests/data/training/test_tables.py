import pandas as pd
import pytest

from wpcore.data.sources.seasons import COLUMNS, read_seasons
from wpcore.data.training.tables import sound_games, training_tables
from wpcore.models.outcomes.specialists import rate_specialists


@pytest.fixture(scope="module")
def tables(season_2025):
    return training_tables(season_2025)


def test_the_favorite_wins_more_and_the_leader_too(tables):
    downs = tables.first_downs
    assert downs.loc[downs["spread"] < -3, "won"].mean() > 0.62
    assert downs.loc[downs["lead"] > 7, "won"].mean() > 0.8


def test_whoever_has_the_first_snap_seldom_gets_the_second_half_too(tables):
    assert tables.first_downs.groupby("game")["receives_second_half"].first().mean() < 0.05


def test_a_game_whose_plays_do_not_add_up_is_dropped(real_folder):
    plays = read_seasons(real_folder, [2011])
    assert set(plays["game_id"]) - set(sound_games(plays)["game_id"]) == {"2011_13_DET_NO"}


def test_fakes_kneels_and_wiped_out_plays_are_not_tries(season_2025, tables):
    plays = sound_games(season_2025).sort_values(["game_id", "order_sequence"], ignore_index=True)
    tries = plays.loc[tables.scrimmage.index].assign(
        stood=tables.scrimmage["converted"] | tables.scrimmage["safety"]
    )
    assert set(tries["play_type"]) == {"run", "pass", "no_play"}
    assert tries.loc[tries["play_type"] == "no_play", "stood"].all()
    assert not tries["desc"].str.contains("Punt formation").any()


def test_a_rating_comes_from_earlier_kicks_only(tables):
    kicks = rate_specialists(tables)[0].field_goals
    debuts = kicks.groupby("player")["kicker"].first()
    assert debuts.nunique() == 1
    second = kicks.groupby("player").nth(1).set_index("player")["kicker"]
    made_first = kicks.groupby("player")["made"].first()[second.index]
    assert ((second > debuts.iloc[0]) == made_first).all()
    assert kicks["kicker"].std() == pytest.approx(1)


def test_an_nflverse_download_gives_the_same_training_rows(samples, season_2025):
    download = pd.read_parquet(samples / "nflverse_2025_weeks_1_2.parquet", columns=COLUMNS)
    theirs = training_tables(download)
    ours = training_tables(season_2025[season_2025["game_id"].isin(download["game_id"])])
    for name, table in vars(ours).items():
        rows = [
            t.drop(columns="vegas_wp", errors="ignore")
            .select_dtypes(["number", "bool"])
            .astype(float)
            for t in (table, vars(theirs)[name])
        ]
        counts = [part.fillna(-999).value_counts() for part in rows]
        assert counts[0].sub(counts[1], fill_value=0).abs().sum() / 2 <= 0.005 * len(table), name


@pytest.mark.parametrize(
    ("season", "team", "games"),
    [
        (2007, "ATL", {"Bobby Petrino": 13, "Emmitt Thomas": 3}),
        (2015, "MIA", {"Joe Philbin": 4, "Dan Campbell": 12}),
        (2015, "TEN", {"Ken Whisenhunt": 7, "Mike Mularkey": 9}),
        (2016, "LA", {"Jeff Fisher": 13, "John Fassel": 3}),
        (2019, "CAR", {"Ron Rivera": 12, "Perry Fewell": 4}),
        (2022, "DEN", {"Nathaniel Hackett": 15, "Jerry Rosburg": 2}),
        (2024, "NYJ", {"Robert Saleh": 5, "Jeff Ulbrich": 12}),
        (2024, "NO", {"Dennis Allen": 9, "Darren Rizzi": 8}),
        (2024, "CHI", {"Matt Eberflus": 12, "Thomas Brown": 5}),
        (2025, "TEN", {"Brian Callahan": 6, "Mike McCoy": 11}),
        (2025, "NYG", {"Brian Daboll": 10, "Mike Kafka": 7}),
    ],
)
def test_a_fired_coachs_later_games_are_his_successors(model, season, team, games):
    totals = pd.DataFrame(model.coach_summary).query("season == @season and team == @team")
    assert totals.set_index("coach")["games"].to_dict() == games


def test_playoff_overtime_has_three_timeouts_however_the_plays_count_them(season_2025, tables):
    short = (season_2025["season_type"] == "POST") & (season_2025["qtr"] >= 5)
    counts = season_2025.filter(like="timeouts_remaining").sub(short.astype(int), axis="index")
    assert short.any()
    assert training_tables(season_2025.assign(**counts)).digest() == tables.digest()
