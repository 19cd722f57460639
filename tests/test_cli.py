import json
import subprocess
import sys

import pandas as pd
import pytest

from tests.helpers import call, random_states
from wpcore import cli, two_point

PLAY = "--yardline 40 --yards-to-go 2 --quarter 4 --clock 2:09 --lead -8"


@pytest.fixture
def wpcore(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder. Gives what it printed, or its error."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        monkeypatch.setattr(sys, "argv", ["wpcore", *command.split()])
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
    assert "would replace the plays" in wpcore("grade in.csv -o in.csv")


def test_card_writes_its_file(wpcore, tmp_path):
    wpcore("card -o week.pdf --spread 3 --team Home --model paper")
    assert (tmp_path / "week.pdf").read_bytes().startswith(b"%PDF")
