"""What a release stored, every later one opens and answers alike."""

import json
import zipfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.helpers import call, play, random_states
from wpcore import WpcoreError, clock_call, grade, load_model, timeout
from wpcore.football import rules
from wpcore.football.situation import Conditions, Situation
from wpcore.models.bundle import ARCHIVE, MANIFEST, save_model
from wpcore.models.outcomes import field_goal
from wpcore.models.outcomes.timing import HURRIES
from wpcore.models.regression import Terms

FROZEN = Path(__file__).with_name("frozen")
ANSWERS = ["wp_go", "wp_fg", "wp_punt", "p_convert", "p_fg"]


@pytest.fixture(scope="module")
def format_1():
    """Three members on 2022-2024 with five trees and no solver to speak of, by release 0.1.0."""
    return load_model(FROZEN / "format_1.zip")


def check_answers(model, file):
    then = pd.read_csv(file)
    now = grade(then.drop(columns=then.columns.intersection([*ANSWERS, "call", "boot_pct"])), model)
    pd.testing.assert_frame_equal(now[ANSWERS], then[ANSWERS], atol=0.003, rtol=0)


def test_a_format_1_bundle_gives_the_answers_that_it_gave(format_1):
    check_answers(format_1, FROZEN / "format_1.csv")


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_a_users_whole_bundle_gives_the_answers_that_it_gave(stored, name):
    check_answers(stored / name / "club", stored / name / "answers.csv")


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_a_users_older_bundle_answers_the_clock_and_is_saved_whole(stored, name, tmp_path):
    older, state = load_model(stored / name / "club"), play("-1 3 15 4 0:15", timeouts=1)
    assert "outcomes/timing" in older.borrowed
    assert timeout(state, 4, model=older).plan == "Let it run to 0:03, then call timeout"
    save_model(older, tmp_path)
    for words in ("-3 10 60 4 1:10", "2 7 70 4 2:40", "0 10 40 2 0:30"):
        first, saved, shipped = (clock_call(play(words), 2, m) for m in (older, tmp_path, None))
        assert first.to_dict() == saved.to_dict()
        assert first.wp_play == pytest.approx(shipped.wp_play, abs=0.05)


def test_what_format_1_lacks_is_the_shipped_models_and_the_manifest_says_so(
    format_1, model, tmp_path
):
    ours, theirs = (m.outcomes.deep_throws.coefficients.values for m in (model, format_1))
    assert (theirs == ours[:, :3]).all()
    save_model(format_1, tmp_path)
    manifest = json.loads(zipfile.ZipFile(tmp_path / ARCHIVE).read(MANIFEST))
    assert (manifest["format_version"], len(manifest["borrowed"])) == (3, 14)
    assert call("5 10 95 4 8", tmp_path).to_dict() == call("5 10 95 4 8", format_1).to_dict()


def test_a_changed_assumption_moves_no_stored_model(format_1, monkeypatch):
    before = [call("0 5 45 1 9:00", model).p_fg for model in (format_1, None)]
    monkeypatch.setattr(field_goal, "LEG_LIMIT_FALL", 0.03)
    assert [call("0 5 45 1 9:00", model).p_fg for model in (format_1, None)] == before


def test_a_new_seasons_rule_takes_the_nearest_fitted_era(monkeypatch):
    before = call("0 5 30 1 9:00", season=2026).to_dict()
    monkeypatch.setattr(rules, "BY_SEASON", (*rules.BY_SEASON[:-1], rules.Rules(2026, 5, 33)))
    assert call("0 5 30 1 9:00", season=2026).to_dict() == before


def test_a_term_from_a_newer_release_is_refused(model):
    wp = replace(model.wp, prior=model.wp.prior.with_fixed("moon phase", 1))
    with pytest.raises(WpcoreError, match="'moon phase', from a newer wpcore"):
        call("0 5 30 1 9:00", replace(model, wp=wp))


def test_no_terms_formula_has_changed_under_its_name(format_1, monkeypatch):
    """If this fails, give the changed term a new name, and keep the old as FIXED.

    A new term's sum is then added to the file. None that is there may change or go.
    """
    sums, times = {}, Terms.times

    def summing(terms, coefficients):
        model = list(terms.columns)[1]  # the first after the intercept tells the models apart
        for name, column in terms.columns.items():
            key = f"{model}: {name}"
            sums[key] = sums.get(key, 0) + float(np.abs(np.asarray(column, float)).sum())
        return times(terms, coefficients)

    frozen = json.loads((FROZEN / "terms.json").read_text())
    monkeypatch.setattr(Terms, "times", summing)
    day = {"season": range(2001, 2026), "over_under": range(35, 56), "wind": range(25)}
    day |= {"temperature": range(20, 90), "kicker": range(-2, 3), "punter": range(-2, 3)}
    states = [random_states(20, 1, **day), random_states(20, 2, clock=range(1, 200), **day)]
    close = {"quarter": range(2, 5, 2), "clock": range(1, 60), "lead": range(-3, 2)}
    states.append(random_states(20, 3, **close, **day))
    frame = pd.concat(states).assign(roof=["dome", "outdoors"] * 30, altitude=5280, leg=2)
    frame = frame.assign(playoffs=False, overtime_possession=None)
    now, today, outcomes = Situation.of(frame), Conditions.of(frame), format_1.outcomes
    format_1.wp.first_down(now)
    for down in (1, 2, 3, 4):
        outcomes.go.chance(now, np.minimum(now.yardline, np.arange(60) % 30 * 3 + 1), down)
        outcomes.go.chance(now.replace(yardline=np.arange(1, 61)), np.arange(60) // 2 + 1, down)
    for chosen in (False, True):
        outcomes.field_goal.chance(now, today, chosen=chosen)
    outcomes.punt.outcomes(now, today)
    spots = np.arange(1, 100)
    outcomes.go.safeties.chance(spots)
    outcomes.go.fouls.share(spots, spots)
    outcomes.deep_throws.chances(spots, np.zeros(99))
    for to, lost in product(HURRIES, (False, True)):
        outcomes.timing.hurry_mean(to, np.arange(90), lost)
    # This one is the shipped model's solve, and changes with its training.
    sums = {name: total for name, total in sums.items() if not name.endswith("solved offenses")}
    assert min(sums.values()) > 0
    assert sums == pytest.approx(frozen, rel=1e-4)
