import json
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.helpers import call, random_states
from wpcore import cli, two_point
from wpcore.data.files.read_file import read_file

PLAY = "--yardline 40 --yards-to-go 2 --quarter 4 --clock 2:09 --lead -8"


@pytest.fixture
def wpcore(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder. Gives what it printed, or its error."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        monkeypatch.setattr(sys, "argv", ["wpcore", *shlex.split(command)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code or capsys.readouterr().out

    return run


def test_decide_prints_the_same_results_as_python(wpcore):
    printed = json.loads(
        wpcore(f"decide {PLAY} --spread -3 --playoffs --roof dome --model paper --json")
    )
    assert (
        printed == call("-8 2 40 4 2:09", "paper", spread=-3, playoffs=True, roof="dome").to_dict()
    )
    assert "Down 8, 4th & 2 at the opponent's 40, Q4 2:09" in wpcore(f"decide {PLAY}")


def test_decide_takes_a_line_and_an_option_outranks_it(wpcore):
    printed = wpcore("decide '4&2 own 28 Q4 2:08 up 6 timeouts 2-1' --timeouts 0 --json")
    assert json.loads(printed) == call("6 2 72 4 2:08", timeouts=0, opponent_timeouts=1).to_dict()
    assert "fourth down only" in wpcore("decide '3&2 own 28 Q4 2:08 up 6'")
    assert "Down 2 after the touchdown" in wpcore("two-point 'down 2 Q4 1:00'")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("clock-call '1st & 10 own 30 Q4 1:30 up 1 timeouts 3-0'", "Kneel it out"),
        ("timeout '3&6 own 40 Q4 1:40 up 3' --side defense", "Call timeout:"),
        ("timeout 'their ball 3&6 opp 40 Q4 1:40 down 3'", "Call timeout:"),
        ("penalty '1&10 own 40 Q1 9:00 tied' --against offense --yards 10 --gain 25", "Accept"),
        (
            "penalty '3&5 own 40 Q1 9:00 tied' --foul 'offensive holding' --gain 30 --foul-at 20",
            "10 at 50",
        ),
        ("score-or-go-down '1&10 opp 20 Q4 1:10 down 1 timeouts 3-0'", "Go down at the 1"),
        ("timeout-or-delay '3&1 opp 40 Q3 9:00 tied'", "Call timeout"),
        ("challenge '4&1 opp 41 Q3 9:00 tied' '1&10 opp 39' --chance 0.9", "Challenge:"),
        ("two-point 'Q4 5:00 down 1' --moved -15", "15 yards back"),
        ("compare '4&1 opp 41 Q3 9:00 tied' '1&10 own 41' --theirs", "Take the first"),
        ("onside 'Q4 1:00 down 5 no timeouts'", "onside"),
        ("overtime-toss --season 2009", "Receive"),
    ],
)
def test_each_question_has_a_command(wpcore, command, words):
    assert words in wpcore(command)
    assert {"call", "verdict", "decided", "gain_low"} < json.loads(
        wpcore(f"{command} --json")
    ).keys()


def test_two_point_prints_the_same_results_as_python(wpcore):
    printed = json.loads(wpcore("two-point --quarter 4 --clock 3:00 --lead -8 --json"))
    assert printed == two_point(quarter=4, clock=180, lead=-8).to_dict()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"decide {PLAY} --timeouts 4", "timeouts cannot be '4'"),
        (f"decide {PLAY} --model nowhere", "no model at nowhere"),
        ("decide --yardline 5", "yards_to_go is required"),
        ("card -o card.docx", "must end in .pdf or .xlsx"),
        ("grade nothing.csv -o out.csv", "nothing.csv cannot be read"),
        ("card -o card.pdf --least-gain 50", "least_gain cannot be"),
        ("card -o card.pdf --toward 58", "Give --toward twice"),
        ("scout DET -o det.pdf", "no plays in"),
        ("train --data .", "no plays in"),
        ("train --recipe other", "recipe cannot be"),
        ("evaluate --seasons soon", "seasons cannot be"),
        ("download --seasons 1990", "seasons cannot be"),
    ],
)
def test_bad_input_gets_a_message(wpcore, command, message):
    assert message in wpcore(command)


def test_an_error_shows_no_traceback():
    command = [sys.executable, "-m", "wpcore", "decide", *PLAY.split(), "--clock", "16:00"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: clock cannot be '16:00'.")
    assert len(done.stderr.splitlines()) == 1


def test_help_loads_no_heavy_library():
    check = "import sys, wpcore.cli; print({'numpy', 'xgboost', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_grade_counts_problems_and_never_replaces_its_input(wpcore):
    random_states(3, seed=0).drop(columns="spread").assign(timeouts=[1, 9, 2]).to_csv("in.csv")
    printed = wpcore("grade in.csv -o new/out.parquet")
    assert "Graded 2 of 3" in printed
    assert "1 could not be graded" in printed
    assert "No spread was given" in printed
    assert pd.read_parquet("new/out.parquet")["timeouts"].tolist() == [1, 9, 2]
    Path("link.csv").symlink_to("in.csv")
    Path("twin.csv").hardlink_to("in.csv")
    before = Path("in.csv").read_bytes()
    for output in ("in.csv", "./in.csv", "nodir/../in.csv", "link.csv", "twin.csv"):
        assert "would replace the plays" in wpcore(f"grade in.csv -o {output}")
    assert Path("in.csv").read_bytes() == before
    assert not Path("nodir").exists()


def test_grade_takes_a_users_columns_and_says_how_it_read(wpcore):
    Path("in.csv").write_text("Where,Need,When,Left,Ahead,Hash\n40,2,3,8:00,0,L\n")
    assert "no column for yardline" in wpcore("grade in.csv -o out.csv")
    pairs = ("yardline=Where", "yards-to-go=need", "quarter=When", "clock=Left", "lead=Ahead")
    printed = wpcore("grade in.csv -o out.csv --column " + " --column ".join(pairs))
    assert "yards_to_go from 'Need'" in printed
    assert "Not read: Hash." in printed
    assert pd.read_csv("out.csv")["wp_go"][0] == pytest.approx(call("0 2 40 3 8:00").wp_go)


@pytest.mark.parametrize("change", [{"clock": "late"}, {"down": 1}])
def test_a_run_that_grades_nothing_fails_and_replaces_no_file(wpcore, change):
    random_states(3, seed=0).assign(**change).to_csv("in.csv")
    Path("out.csv").write_text("last week")
    assert wpcore("grade in.csv -o out.csv").startswith("Error: Nothing was graded")
    assert Path("out.csv").read_text() == "last week"


def test_a_replaced_file_keeps_its_permissions_and_a_read_only_one_is_refused(wpcore):
    random_states(3, seed=0).to_csv("in.csv")
    (out := Path("out.csv")).touch()
    Path("link.csv").symlink_to(out)
    out.chmod(0o640)
    wpcore("grade in.csv -o link.csv")
    assert (out.stat().st_mode & 0o777, len(pd.read_csv(out))) == (0o640, 3)
    out.write_text("final")
    out.chmod(0o444)
    assert "out.csv is read-only" in wpcore("grade in.csv -o out.csv")
    assert out.read_text() == "final"


@pytest.mark.parametrize("kind", [".csv", ".parquet", ".xlsx"])
def test_grading_our_own_output_gives_the_same_table(wpcore, kind):
    Path("in.csv").write_text(
        "Dn,Dist,Ball On,Qtr,Time,Lead,Spread,actual,call,gain\n"
        "4,2,-35,3,8:00,tied,+3½,Fake punt,=Stick,7\n3,2,+40,3,8:00,0,0,,,\n4,G,+3,3,9,0,0,kick,,\n"
    )
    wpcore(f"grade in.csv -o once{kind}")
    assert "is now" not in wpcore(f"grade once{kind} -o twice{kind}")
    once, twice = (read_file(Path(name + kind), name) for name in ("once", "twice"))
    pd.testing.assert_frame_equal(once, twice)
    assert once["your_actual"].tolist() == ["Fake punt", "kick"]


def test_card_writes_its_file(wpcore, tmp_path):
    wpcore("card -o week.pdf --spread 3 --team Home")
    assert (tmp_path / "week.pdf").read_bytes().startswith(b"%PDF")
    wpcore("card -o ends.csv --layout sideline --week 3 --toward Lake=58 --toward Tunnel=51")
    table = pd.read_csv(tmp_path / "ends.csv")
    assert table["toward"].unique().tolist() == ["Lake", "Tunnel"]
    assert table["dateline"].str.contains("Week 3").all()


def test_scout_writes_its_report_and_says_its_headlines(wpcore, tmp_path, real_folder):
    said = wpcore(f"scout Lions --seasons 2024 --data {real_folder} -o lions.xlsx")
    assert said.startswith("Detroit Lions, 2024\nGoes for it more often than the league.")
    assert len(pd.read_excel(tmp_path / "lions.xlsx", "Weeks", engine="openpyxl")) == 18
    assert "Give 0 or 0.5 or 1 or 2" in wpcore(
        f"scout DET --data {real_folder} --least-gain 3 -o a.pdf"
    )
