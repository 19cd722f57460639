import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pypdf
import pytest

from tests.helpers import call, recounted
from wpcore import WpcoreError, grade
from wpcore.data.sources.coaches import add_change
from wpcore.data.sources.seasons import season_file
from wpcore.figures.scout_pdf import scout_pdf
from wpcore.figures.scout_workbook import scout_workbook
from wpcore.review import coaches, kept, report
from wpcore.review.endings import how_it_ended
from wpcore.review.scout import scout
from wpcore.review.tendencies import Habit
from wpcore.validation.stored import shipped


@pytest.fixture(scope="module")
def steelers(real_folder, model):
    return scout("Steelers", real_folder, [2025], model)


@pytest.fixture
def in_progress(real_folder, tmp_path, monkeypatch):
    """A folder with three weeks of a season that the model has not seen."""
    monkeypatch.setenv("WPCORE_HOME", str(tmp_path / "home"))
    plays = pd.read_parquet(season_file(real_folder, 2025))
    plays = plays.assign(season=2026, game_id=plays["game_id"].str.replace("2025", "2026"))
    plays[plays["week"] <= 3].to_parquet(season_file(tmp_path, 2026))
    return tmp_path, plays


def test_a_recount_from_grade_matches_the_pdf_and_the_workbook(steelers, season_2025):
    downs, sentences = recounted(season_2025, "PIT")
    pages = pypdf.PdfReader(io.BytesIO(scout_pdf(steelers))).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    sheets = pd.read_excel(io.BytesIO(scout_workbook(steelers)), None, engine="openpyxl")
    assert len(pages) == 2
    for sentence in sentences:
        assert sentence in text
        assert sentence in " ".join(sheets["Summary"].iloc[:, 0])
    plays = sheets["Plays"][sheets["Plays"]["kind"] == "fourth down"]
    assert sorted(plays["play_id"]) == sorted(downs["play_id"])
    lost = downs["wp_lost"][downs["counts"]]
    assert sheets["Weeks"]["lost"].sum() == pytest.approx(lost.sum())
    worst = [f"{100 * points:.1f}" for points in lost.nlargest(3)]
    assert [f"{points:.1f}" for points in sheets["Costliest"]["Win % lost"][:3]] == worst
    assert all(points in text for points in worst)
    for split, rows in sheets["Tendencies"].groupby("split"):
        assert rows["went"].sum() == sheets["Tendencies"]["went"][0], split


def test_his_own_figure_is_the_one_that_he_is_ranked_by(steelers):
    stored = steelers.league.set_index("team").loc["PIT"]
    assert stored["lost_a_game"] == pytest.approx(steelers.by_week()["lost"].mean(), abs=1e-5)
    assert len(steelers.league) == 32


def test_a_result_is_shown_and_never_counts(real_folder, model, steelers, tmp_path):
    plays = pd.read_parquet(season_file(real_folder, 2025))
    plays.assign(first_down=1 - plays["first_down"]).to_parquet(season_file(tmp_path, 2025))
    unlucky = scout("PIT", tmp_path, [2025], model)
    assert report.cost(unlucky) == report.cost(steelers)
    assert unlucky.best()["play_id"].tolist() == steelers.best()["play_id"].tolist()
    assert unlucky.best()["ended"].tolist() != steelers.best()["ended"].tolist()


def test_the_2024_lions_go_more_than_the_league_and_fake(real_folder, model):
    lions = scout("dan  campbell", real_folder, [2024], model)
    assert report.habits(lions)[0] == "Goes for it more often than the league."
    assert lions.fakes()["week"].tolist() == [2, 7]
    assert lions.longest_kicks()["distance"].tolist()[:2] == [65, 58]
    his, league = report.chance_to_go(lions, call("0 2 50 2 9:00")).split("league")
    assert int(his.split()[2][:-1]) > int(league.split()[1][:-2])


def test_a_coach_has_only_his_own_games_and_too_few_get_no_rank(real_folder, model):
    brown = scout("Thomas Brown", real_folder, [2024], model)
    assert (len(brown.games), brown.rank, set(brown.plays["posteam"])) == (5, None, {"CHI"})
    for name, why in (
        ("Harbaugh", "Jim Harbaugh or John Harbaugh"),
        ("Nobody", "No team or coach"),
    ):
        with pytest.raises(WpcoreError, match=why):
            scout(name, real_folder, [2024], model)


def test_a_season_in_progress_is_graded_once_for_each_file_and_model(
    in_progress, model, monkeypatch
):
    (folder, plays), graded, grade = in_progress, [], kept._grade
    monkeypatch.setattr(
        kept, "_grade", lambda p, *rest: graded.append(p["game_id"].nunique()) or grade(p, *rest)
    )
    first, again = (scout("KC", folder, [2026], model) for _ in range(2))
    assert graded == [3, 45]
    assert report.cost(first) == report.cost(again)
    assert len(first.league) == 32
    totals = kept.league_totals(folder, [2026], model)
    assert set(totals["season"]) == {*model.seasons, 2026}

    plays[plays["week"] <= 1].to_parquet(season_file(folder, 2026))
    assert len(scout("KC", folder, [2026], model).games) == 1
    (file,) = (folder / "home" / "kept").glob("2026-*")
    file.write_bytes(b"damaged")
    scout("KC", folder, [2026], model)
    scout("KC", folder, [2026], replace(model, fingerprint="another"))
    assert graded[2:] == [1, 15] * 3


def test_part_of_a_season_never_replaces_the_stored_whole(season_2025, model, tmp_path):
    season_2025[season_2025["week"] <= 8].to_parquet(season_file(tmp_path, 2025))
    assert kept.league_totals(tmp_path, [2025], model).equals(pd.DataFrame(model.coach_summary))


def test_a_users_correction_reaches_scouting_and_the_stored_totals(
    real_folder, model, tmp_path, monkeypatch
):
    monkeypatch.setenv("WPCORE_HOME", str(tmp_path))
    assert len(scout("Campbell", real_folder, [2024], model).games) == 18
    add_change(2024, "Lions", 16, "A Stand-In")
    assert len(scout("Campbell", real_folder, [2024], model).games) == 14
    league = scout("Stand-In", real_folder, [2024], model).league.set_index("coach")
    assert league.at["Dan Campbell", "games"] == 14


def test_a_habit_starts_at_the_leagues_and_moves_as_far_as_the_plays_bear_out():
    def chances(went, count):
        return Habit.of(np.full(count, 0.3), np.arange(count) < went).chances(np.array([0.3]))

    none, few, many = chances(0, 0), chances(3, 3), chances(180, 300)
    assert none[0] == pytest.approx(0.3)
    assert none[0] < few[0] < 0.4 < 0.55 < many[0] < 0.6
    assert many[2] - many[1] < (few[2] - few[1]) / 2


def test_a_coachs_earlier_games_beat_the_leagues_model_held_out():
    assert all(row["gap"] < -2 * row["gap_error"] for row in shipped("evaluation")["habits"])


def test_coaches_are_ranked_with_enough_games_and_only_on_gains_that_count(model, season_2025):
    totals = pd.DataFrame(model.coach_summary).query("season >= 2023")
    every = coaches.ranking(totals[totals["least_gain"] == 0], "coach")
    assert every["games"].min() >= 8
    assert every["lost_a_game"].is_monotonic_increasing
    sure = grade(season_2025).query("call == 'go' and verdict == 'confident' and actual.notna()")
    stored = totals.query("season == 2025").groupby("least_gain")["go_calls"].sum()
    assert [stored[0], stored[1]] == [len(sure), len(sure) - (sure["gain"] < 0.01).sum()]
    assert stored[1] < stored[0]


def test_a_game_with_no_fourth_down_yet_still_gives_a_report(in_progress, model):
    folder, plays = in_progress
    opening = plays[(plays["week"] == 1) & (plays["quarter_seconds_remaining"] > 850)]
    opening[(opening["qtr"] == 1) & (opening["down"] != 4)].to_parquet(season_file(folder, 2026))
    found = scout("ARI", folder, [2026], model)
    assert report.habits(found)[0] == "No fourth down with the game still open."
    assert scout_pdf(found)
    assert scout_workbook(found)


def test_tries_that_a_flag_moved_are_among_his_habits(real_folder, model, season_2025):
    own = season_2025[season_2025["posteam"] == "JAX"]
    twos, kicks = (own[name].count() for name in ("two_point_conv_result", "extra_point_result"))
    said = report.kicking_game(scout("JAX", real_folder, [2025], model))["Two-point tries"]
    assert said.startswith(f"Went for two after {twos} of {twos + kicks} touchdowns")


def test_a_result_is_read_in_any_case_and_an_unknown_word_says_nothing():
    plays = pd.DataFrame({"Field Goal Result": ["Good", "MISSED", "doink"]})
    ended = how_it_ended(plays, pd.Series(["fg"] * 3))
    assert ended.fillna("").tolist() == ["Good", "No good", ""]
