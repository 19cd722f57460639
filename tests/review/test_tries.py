import pandas as pd
import pytest

from wpcore import WpcoreError, grade_tries, two_point

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_a_seasons_tries_are_graded_as_two_point_calls_them(season_2025):
    graded = grade_tries(season_2025)
    tried = season_2025.dropna(subset=["extra_point_result", "two_point_conv_result"], how="all")
    assert graded.index.equals(tried.index)
    assert graded["problem"].isna().all()
    assert ((graded["actual"] == "two") == graded["two_point_conv_result"].notna()).all()
    assert ((graded["wp_lost"] == 0) | (graded["wp_lost"] == graded["gain"])).all()
    assert (graded["wp_lost"][graded["call"] == graded["actual"]] == 0).all()
    assert (graded["qtr"] == 5).any()


def test_a_try_that_a_flag_moved_is_graded_from_where_it_was_snapped():
    sheet = pd.DataFrame({"Did": ["PAT", "PAT", "two", "two"], "yardline": [15, 30, 1, 7]})
    graded = grade_tries(sheet.assign(Qtr=4, Time="5:00", Lead=-2, season=2025))
    assert graded["moved"].tolist() == [0, -15, 5, -5]
    for row in graded.itertuples():
        asked = two_point(quarter=4, clock=300, lead=-2, season=2025, moved=row.moved)
        assert (row.wp_kick, row.wp_two) == pytest.approx((asked.wp_kick, asked.wp_two), abs=1e-5)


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


def test_tries_among_downs_are_found_as_staffs_write_them():
    rows = [
        ("1", "Run", None),
        ("4th & 2", "Kick", None),
        ("2", "Pass", None),
        ("PAT", "Extra Pt", "kick"),
        ("2PT", "Run", "two"),
        (0, "Pass", "two"),
        (None, "Go for 2", "two"),
        (None, "2-point try", "two"),
        (None, "Kickoff", None),
    ]
    sheet = pd.DataFrame(rows, columns=["Dn", "Play type", "expected"])
    graded = grade_tries(sheet.assign(Qtr=4, Time="5:00", Lead=-2))
    assert graded["actual"].equals(sheet["expected"].dropna().rename("actual"))


def test_numbers_beside_a_blank_are_read_and_a_fourth_down_is_no_try():
    sheet = pd.DataFrame({"Did": [1, 2, None, 2], "yardline": [15, 2, 2, 55]})
    graded = grade_tries(sheet.assign(Qtr=4, Time="5:00", Lead=-2))
    assert graded["actual"][:2].tolist() == ["kick", "two"]
    assert graded["problem"].notna().tolist() == [False, False, False, True]
