import pytest

from wpcore.review.kickers import kicker_of


@pytest.mark.parametrize("downloaded", [False, True])
def test_the_kicker_is_who_kicked_in_the_teams_latest_game(
    model, real_folder, season_2025, tmp_path, downloaded
):
    folder = real_folder if downloaded else tmp_path
    kicks = season_2025[season_2025["play_type"].isin(["field_goal", "extra_point"])]
    for team, own in kicks.groupby("posteam"):
        games = own.groupby("week")["kicker_player_name"].agg(lambda names: set(names.mode()))
        for week, latest in zip(games.index[1:], games, strict=False):
            assert kicker_of(team, 2025, week, folder, model).name in latest


def test_with_no_plays_the_shipped_record_names_the_kicker(model, tmp_path):
    def kicker(team, season, week):
        return kicker_of(team, season, week, tmp_path, model)

    assert [kicker("WAS", 2025, week).name for week in (6, 18)] == ["M.Gay", "J.Moody"]
    assert kicker("NYJ", 2025, 1).name == "N.Folk"  # he came in the summer
    assert kicker("DAL", 2026, 1)[:2] == ("B.Aubrey", 2025)
    assert kicker("DAL", 2026, 1).rated["leg"] > 2
    assert kicker("DAL", 2015, 1) == ("D.Bailey", 2015, {})
    assert kicker("DAL", 1999, 1).name == ""
