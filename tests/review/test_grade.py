import numpy as np
import pandas as pd
import polars
import pytest

import wpcore
from tests.helpers import call, random_states, same, states_of
from wpcore import WpcoreError, decide, grade
from wpcore.data.files.read_file import read_file
from wpcore.review.coaches import season_totals, standings
from wpcore.valuation.results import RESULT_NAMES

pytestmark = pytest.mark.filterwarnings("ignore:On . of the rows")


def nflverse(*rows):
    """Made-up plays in nflverse's columns."""
    usual = {
        **{
            "game_id": "2024_01_AAA_BBB",
            "home_team": "BBB",
            "posteam": "AAA",
            "season_type": "REG",
        },
        **{"down": 4, "ydstogo": 1, "yardline_100": 40, "qtr": 1, "quarter_seconds_remaining": 600},
        **{"score_differential": 0, "spread_line": 3.0, "home_opening_kickoff": 1},
        **{"play_type": "punt", "desc": ""},
    }
    return pd.DataFrame([usual | row for row in rows])


def overtime(clock, **more):
    return {"qtr": 5, "quarter_seconds_remaining": clock, "yardline_100": 20, **more}


def test_grade_and_decide_give_the_same_numbers():
    frame = random_states(150, seed=8).assign(kicker=1.0, roof="dome")
    for (_, row), state in zip(grade(frame).iterrows(), states_of(frame), strict=True):
        same(row, decide(state))


def test_rows_keep_their_order_and_columns_and_a_results_namesake_is_renamed():
    frame = random_states(4, seed=9).assign(down=[4, 3, 4, 4], note=list("abcd"), call="Stick")
    frame = frame.assign(gain=7, problem="late snap", your_gain=1).set_axis([9, 9, 1, 1])
    before = frame.copy()
    with pytest.warns(UserWarning, match="Your own '(call|gain|problem)' column is now 'your_"):
        graded = grade(frame)
    assert (graded["note"].tolist(), graded.index.tolist()) == (["a", "c", "d"], [9, 1, 1])
    own = [*frame.columns[:-4], "your_call", "your_your_gain", "your_problem", "your_gain"]
    assert list(graded) == [*own, *RESULT_NAMES, "problem", "grade_note"]
    assert graded[own[-4:]].iloc[0].tolist() == ["Stick", 7, "late snap", 1]
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(grade(graded), graded)


def test_a_run_says_how_it_read_the_table():
    frame = pd.DataFrame({"Ball On": ["OWN 20"], "Dist": 8, "Qtr": 1, "Left": "10:00", "Hash": "L"})
    *_, read, defaults, unread = grade(frame.assign(lead=0), columns={"clock": "Left"}).attrs[
        "summary"
    ]
    assert "yardline from 'Ball On', yards_to_go from 'Dist', quarter from 'Qtr', clock" in read
    assert defaults.startswith("Left at the default: down, timeouts, opponent_timeouts, spread")
    assert unread == "Not read: Hash."


def test_missing_timeouts_never_make_a_late_call():
    late = {"yardline": 85, "yards_to_go": 1, "quarter": 4, "clock": 40, "lead": 4, "spread": 0}
    rows = [late, late | {"timeouts": 1}, late | {"quarter": 3}, late | {"lead": -9}]
    with pytest.warns(UserWarning, match="On 2 of the rows: Timeouts were not given"):
        graded = grade(pd.DataFrame(rows))
    assert graded["problem"].str.startswith("timeouts are needed").tolist() == [1, 1, 0, 0]
    assert graded["call"].isna().tolist() == [1, 1, 0, 0]


def test_a_call_made_without_timeouts_is_within_a_point_of_the_one_made_with_them():
    frame = random_states(60, seed=3, quarter=4, clock=range(1, 301), lead=range(-8, 9))
    blind, known = grade(frame.drop(columns=["timeouts", "opponent_timeouts"])), grade(frame)
    lost = [
        known[f"wp_{known['call'][row]}"][row] - known[f"wp_{call}"][row]
        for row, call in blind["call"].dropna().items()
    ]
    assert 30 < len(lost) < 60
    assert max(lost) <= 0.01


def test_a_row_that_cannot_be_graded_stays_with_its_reason():
    frame = random_states(4, seed=9).astype(object).assign(down=[4, 4, "x", 4])
    frame.loc[1, "clock"], frame.loc[3, "spread"] = "16:00", "lots"
    graded = grade(frame)
    assert graded["problem"].str.split().str[0].fillna("").tolist() == [
        "",
        "clock",
        "down",
        "spread",
    ]
    assert graded["call"].isna().tolist() == [False, True, True, True]


def test_no_fourth_downs_give_no_rows_and_no_columns_give_a_message():
    assert grade(random_states(3, seed=9).assign(down=1)).empty
    with pytest.raises(WpcoreError, match="no column for lead"):
        grade(random_states(3, seed=9).drop(columns="lead"))


def test_a_missing_spread_is_said_aloud():
    with pytest.warns(UserWarning, match="No spread"):
        graded = grade(random_states(2, seed=9).assign(spread=[np.nan, 3]))
    assert graded["grade_note"].notna().tolist() == [True, False]


def test_nflverses_home_side_columns_turn_to_the_offenses():
    away, home = (row for _, row in grade(nflverse({}, {"posteam": "BBB"})).iterrows())
    same(away, call("0 1 40 1 600", spread=3, receives_second_half=True, season=2024))
    same(home, call("0 1 40 1 600", spread=-3, season=2024))


def test_nothing_after_the_snap_reaches_the_call():
    hindsight = {"result": 40, "total": 80, "kicker_player_name": "J.Tucker", "kicker": "J.Tucker"}
    graded = grade(nflverse({}, hindsight | {"play_type": "field_goal", "vegas_wp": 0.9}))
    same(graded.iloc[1], call("0 1 40 1 600", spread=3, receives_second_half=True, season=2024))


def test_only_a_real_choice_is_held_against_a_coach():
    graded = grade(
        nflverse(
            {},
            {"play_type": "run"},
            {"play_type": "no_play"},
            {"play_type": "qb_kneel"},
            {"play_type": "run", "desc": "(Punt formation) ran ob in End Zone, SAFETY"},
            {"play_type": "run", "desc": "(Punt formation) FUMBLES (Aborted)"},
        )
    )
    assert graded["actual"].fillna("").tolist() == ["punt", "go", "", "", "", "punt"]
    cost = graded["wp_go"][0] - graded["wp_punt"][0]
    assert graded["wp_lost"].tolist() == pytest.approx(
        [cost, 0, *[np.nan] * 3, cost], nan_ok=True, abs=1e-6
    )


def test_a_kick_that_is_not_on_offer_is_still_valued():
    graded = grade(nflverse({"yardline_100": 25}, {"yardline_100": 60, "play_type": "field_goal"}))
    assert np.isnan([graded["wp_punt"][0], graded["wp_fg"][1]]).all()
    assert graded["wp_lost"].between(0.02, 0.2).all()


@pytest.mark.parametrize(
    ("plays", "opening"),
    [
        ([overtime(595, down=1, play_type="run"), overtime(400)], True),
        ([overtime(595, down=1, play_type="run", posteam="BBB"), overtime(400)], False),
        ([overtime(450, down=1, play_type="run"), overtime(400)], False),
        ([overtime(500, drive_game_clock_start="10:00"), overtime(400)], False),
        ([overtime(400, drive_game_clock_start="10:00")], True),
    ],
)
def test_overtime_possession_is_worked_out(plays, opening):
    assert (grade(nflverse(*plays))["wp_fg_make"].iloc[-1] < 0.99) == opening


def test_overtime_possession_is_never_guessed():
    graded = grade(
        nflverse(overtime(400), overtime(300, score_differential=-3, game_id="2024_02_AAA_BBB"))
    )
    assert graded["problem"][0].startswith("overtime_possession is required")
    assert pd.isna(graded["problem"][1])


def test_coaches_answer_only_for_confident_calls_in_live_games():
    staff = {"away_team": "AAA", "away_coach": "Away", "home_coach": "Home", "season": 2024}
    plays = nflverse({}, {"play_type": "run"}, {"score_differential": 45}, {"play_type": "no_play"})
    graded = grade(plays.assign(**staff))
    table = standings(season_totals(graded).query("least_gain == 0"), ["coach"]).set_index("coach")
    assert table.loc["Away", ["games", "go_calls", "go_rate"]].tolist() == [1, 2, 0.5]
    assert table.loc["Away", ["go_rate_low", "go_rate_high"]].tolist() == pytest.approx(
        [0.121, 0.879], abs=0.001
    )
    assert table.loc["Away", "lost_a_game"] == pytest.approx(graded["wp_lost"][0], abs=1e-6)
    assert table.loc["Home", ["games", "go_calls", "lost_a_game"]].tolist() == [1, 0, 0]


def test_an_analysts_one_team_export_grades_as_it_is(samples):
    graded = grade(read_file(samples / "nflverse_2022_giants_offense.csv", "export"))
    assert len(graded) > 100
    assert graded["problem"].isna().all()
    assert (graded["qtr"] == "5").any()


def test_an_nflverse_download_gets_the_same_calls_as_our_copy(samples, season_2025):
    theirs = grade(read_file(samples / "nflverse_2025_weeks_1_2.parquet", "download"))
    ours = grade(season_2025[season_2025["game_id"].isin(theirs["game_id"])])
    both = theirs.merge(ours, on=["game_id", "play_id"])
    assert len(both) == len(theirs) == len(ours) > 400
    assert (both["call_x"] == both["call_y"]).all()
    assert both["wp_lost_x"].tolist() == pytest.approx(
        both["wp_lost_y"].tolist(), abs=1e-5, nan_ok=True
    )


def test_a_game_with_no_teams_does_not_settle_overtime():
    frame = random_states(1, seed=0, quarter=5, clock=400, lead=0, timeouts=2, opponent_timeouts=2)
    assert grade(frame.assign(game_id="g1"))["problem"][0].startswith("overtime_possession")


def test_an_unknown_word_for_what_was_done_is_named_and_a_graded_table_grades_again():
    frame = random_states(3, seed=0, yardline=range(10, 40))
    with pytest.warns(UserWarning, match="On 1 of the rows: .* not 'kick'|is now 'your_Actual'"):
        graded = grade(frame.assign(Actual=["Field goal", "Kick", "kneel"]))
    assert graded["actual"].fillna("").tolist() == ["fg", "", ""]
    assert graded["your_Actual"].tolist() == ["Field goal", "Kick", "kneel"]
    pd.testing.assert_frame_equal(grade(graded), graded)
    assert grade(graded.assign(actual="fg"))["wp_lost"].notna().all()


def test_a_graded_game_keeps_the_overtime_possession_that_its_other_downs_showed():
    graded = grade(nflverse({}, overtime(595, down=1, play_type="run"), overtime(400)))
    assert graded["overtime_possession"].tolist() == [pd.NA, 1]
    pd.testing.assert_frame_equal(grade(graded), graded)


def test_a_home_teams_spread_needs_the_teams():
    with pytest.raises(WpcoreError, match="Add a column named posteam"):
        grade(nflverse({}).drop(columns="posteam"))


@pytest.mark.parametrize(("function", "wanted"), [(grade, "DataFrame"), (decide, "GameState")])
def test_the_wrong_kind_of_argument_gets_a_message(function, wanted):
    with pytest.raises(WpcoreError, match=wanted):
        function("plays.csv")


@pytest.mark.parametrize("function", [wpcore.grade, wpcore.grade_tries, wpcore.win_probability])
def test_a_polars_frame_goes_wherever_a_pandas_one_does(function, season_2025):
    plays = season_2025[season_2025["game_id"] == "2025_01_DAL_PHI"].reset_index(drop=True)
    expected = function(plays)
    assert len(expected)
    pd.testing.assert_frame_equal(function(polars.from_pandas(plays)), expected)
    with pytest.raises(wpcore.WpcoreError, match="pandas or Polars DataFrame, not a LazyFrame"):
        function(polars.from_pandas(plays).lazy())
