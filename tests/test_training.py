"""The whole path on one season, with the solver cut down to its last seconds."""

from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import call
from wpcore import WpcoreError, load_model
from wpcore.data.sources.seasons import read_seasons
from wpcore.data.training.tables import training_tables
from wpcore.models.bundle import ARCHIVE, save_model
from wpcore.models.endgame import periods
from wpcore.models.fitting import Groundwork, fit_model
from wpcore.models.recipe import DEFAULT, PAPER
from wpcore.review.coaches import LEAST_GAINS
from wpcore.training import train
from wpcore.validation import held_out, tuning

SMALL = replace(DEFAULT, members=4, synthetic_rows=2000)


@pytest.fixture(scope="module", autouse=True)
def short_solver(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WPCORE_HOME", str(tmp_path_factory.mktemp("short")))  # no other may resume it
        for stretches in (periods.PERIODS, periods.DIFFERENCES):
            for name, period in stretches.items():
                patch.setitem(stretches, name, replace(period, seconds=6))
        yield


@pytest.fixture(scope="module")
def ground(season_2025):
    return Groundwork.fit(training_tables(season_2025))


def test_one_season_trains_a_bundle_that_knows_football(season_2025, tmp_path):
    steps = []
    save_model(train(season_2025, SMALL, progress=lambda *step: steps.append(step)), tmp_path)
    model = load_model(tmp_path)
    assert (model.seasons, model.recipe) == ([2025], SMALL)
    assert ("Fitting members", 4, 4) in steps
    assert [call(f"0 {spot} 1 10:00", model).call for spot in ("1 40", "15 80")] == ["go", "punt"]
    assert (
        sum(model.coach_summary["games"]) / len(LEAST_GAINS) == 2 * season_2025["game_id"].nunique()
    )


def test_the_same_data_and_seed_give_the_same_bytes(ground, tmp_path):
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        save_model(fit_model(ground, SMALL, seed), tmp_path / name)
    a, b, c = ((tmp_path / name / ARCHIVE).read_bytes() for name in "abc")
    assert a == b != c
    a, b, c = (load_model(tmp_path / name).fingerprint for name in "abc")
    assert a == b != c


def test_tuning_scores_every_candidate_and_never_sees_the_held_out_seasons(
    real_folder, monkeypatch
):
    monkeypatch.setattr(tuning, "TREES", {1: 0.01, 5: 0.3})
    monkeypatch.setattr(tuning, "DEFAULT", SMALL)
    monkeypatch.setattr(held_out, "HELD_OUT_SEASONS", 1)
    found = tuning.tune(training_tables(read_seasons(real_folder, [2011, 2025])), folds=2)
    assert found["seasons"] == [2011, 2011]
    assert len({row["all"] for row in found["candidates"]}) == 4


def test_each_member_refits_its_own_models(ground):
    model = fit_model(ground, replace(PAPER, members=3, trees=20))
    outcomes = model.outcomes
    for fitted in (
        model.wp.prior.values,
        outcomes.go.coefficients.values,
        outcomes.go.past_marker,
        outcomes.field_goal.coefficients.values,
        outcomes.punt.spots,
        outcomes.kickoff.starts.means,
        outcomes.deep_throws.coefficients.values,
        outcomes.go.safeties.coefficients.values,
        outcomes.tries.two_point,
        outcomes.run.coefficients.values,
        outcomes.dropback.coefficients.values,
        outcomes.timing.means.values,
        outcomes.sideline_passes.kept,
        model.wp.doubts,
        model.wp.trees.inplace_predict(np.ones((1, len(PAPER.features)))),
    ):
        assert np.unique(fitted.reshape(-1, 3), axis=1).shape[1] == 3


def test_too_few_games_get_a_message(season_2025):
    with pytest.raises(WpcoreError, match="needs at least 200"):
        train(season_2025[season_2025["week"] < 3], SMALL)
