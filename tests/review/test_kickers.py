from wpcore.review.kickers import kicker_of


def test_the_kicker_is_that_weeks_if_the_season_is_here_and_else_the_models_last(
    model, real_folder, tmp_path
):
    def name(team, season, week, folder):
        return (kicker_of(team, season, week, folder, model) or {}).get("name")

    assert [name("SF", 2025, week, real_folder) for week in (1, 3)] == ["J.Moody", "E.Pineiro"]
    assert name("DAL", 2026, 1, tmp_path) == "B.Aubrey"
    assert name("DAL", 2015, 1, tmp_path) is name("DAL", 2015, 1, real_folder) is None
