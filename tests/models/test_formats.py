"""What a release stored, every later one opens and answers alike."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.helpers import call, random_states
from wpcore import WpcoreError, grade, load_model
from wpcore.football import rules
from wpcore.football.situation import Conditions, Situation
from wpcore.models.bundle import ARCHIVE, MANIFEST, save_model
from wpcore.models.model import Model
from wpcore.models.outcomes import field_goal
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


def test_a_users_whole_format_1_bundle_gives_the_answers_that_it_gave(stored):
    check_answers(stored / "format-1" / "club", stored / "format-1" / "answers.csv")


def test_what_format_1_lacks_is_the_shipped_models_and_the_manifest_says_so(
    format_1, model, tmp_path
):
    ours, theirs = (m.outcomes.deep_throws.coefficients.values for m in (model, format_1))
    assert (theirs == ours[:, :3]).all()
    save_model(format_1, tmp_path)
    manifest = json.loads(zipfile.ZipFile(tmp_path / ARCHIVE).read(MANIFEST))
    assert (manifest["format_version"], len(manifest["borrowed"])) == (2, 8)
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
    states.append(random_states(20, 3, quarter=range(2, 5, 2), clock=range(1, 16), **day))
    # Later kicks are left average: they are the shipped model's, and change with its training.
    monkeypatch.setattr(Model, "situation", lambda model, columns: Situation.of(columns))
    grade(pd.concat(states).assign(roof=["dome", "outdoors"] * 30, altitude=5280), format_1)
    now = Situation.of(states[0].assign(playoffs=False, overtime_possession=None))
    for down in (1, 2, 3):
        format_1.outcomes.go.chance(
            now.replace(yardline=np.arange(1, 21)), np.arange(20) // 2 + 1, down
        )
    format_1.outcomes.field_goal.chance(now, Conditions.typical(), chosen=True)
    sums = {name: total for name, total in sums.items() if not name.endswith("solved offenses")}
    assert min(sums.values()) > 0
    assert sums == pytest.approx(frozen, rel=1e-4)
