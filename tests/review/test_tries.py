import pandas as pd
import pytest

from wpcore import WpcoreError, grade_tries, two_point

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_a_seasons_tries_are_graded_as_two_point_calls_them(season_2025):
    graded = grade_tries(season_2025)
    tried = season_2025.dropna(subset=["extra_point_result", "two_point_conv_result"], how="all")
    assert graded.index.equals(tried.index)
    assert graded["problem"].isna().all()
    usual = graded.dropna(subset="actual")
    assert ((usual["actual"] == "two") == usual["two_point_conv_result"].notna()).all()
    assert graded["grade_note"][graded["actual"].isna()].str.contains("penalty moved").all()
    assert ((usual["wp_lost"] == 0) | (usual["wp_lost"] == usual["gain"])).all()
    assert (usual["wp_lost"][usual["call"] == usual["actual"]] == 0).all()
    assert (graded["qtr"] == 5).any()


def test_a_typed_sheet_is_all_tries_and_a_bad_row_keeps_its_place():
    sheet = pd.DataFrame(
        {
            "Qtr": [4, 4, 4, "OT"],
            "Time": ["0:30", "2:00", "99:00", "3:00"],
            "Lead": [-2, 0, 1, -1],
            "Did": ["PAT", "two", "kick", "dance"],
        }
    )
    graded = grade_tries(sheet)
    expected = two_point(quarter=4, clock=30, lead=-2).to_dict()
    assert graded.iloc[0][list(expected)].to_dict() == pytest.approx(expected, abs=1e-5)
    assert graded["wp_lost"][0] == pytest.approx(expected["gain"], abs=1e-5)
    assert graded["call"].fillna("").tolist()[:3] == ["two", "kick", ""]
    assert graded["problem"].notna().tolist() == [False, False, True, False]
    assert "not 'dance'" in graded["grade_note"][3]
    assert list(grade_tries(graded).columns) == list(graded.columns)
    with pytest.raises(WpcoreError, match="no column for lead"):
        grade_tries(sheet.drop(columns="Lead"))


def test_plays_with_no_try_give_no_row(season_2025):
    graded = grade_tries(season_2025[season_2025["down"] == 4][:50])
    assert graded.empty
    assert "wp_two" in graded
