"""Long work is kept on disk, for the same inputs and the same code only."""

import pytest

from wpcore.data.training import resume


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs some work on the code in `tmp_path`, and says how many times it has really been done."""
    monkeypatch.setenv("WPCORE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(resume, "PACKAGE", tmp_path)
    (tmp_path / "solver.py").write_text("first")
    done = []
    return lambda inputs: resume.kept(lambda: done.append(1) or len(done), inputs, ["solver.py"])


def test_finished_work_is_done_again_only_for_new_inputs_or_new_code(run, tmp_path):
    assert [run("a"), run("b"), run("a")] == [1, 2, 1]
    (tmp_path / "solver.py").write_text("second")
    assert run("a") == 3


def test_work_that_was_cut_off_as_it_was_written_is_done_again(run, tmp_path):
    run("a")
    (kept,) = tmp_path.rglob("output.pkl")
    kept.write_bytes(kept.read_bytes()[:4])
    assert run("a") == 2


def test_a_home_that_cannot_be_written_stops_no_run(run, tmp_path):
    (tmp_path / "home").write_text("a file")
    assert [run("a"), run("a")] == [1, 2]
