"""The checks themselves on made-up cases, and the stored results against their targets."""

import numpy as np
import pandas as pd
import pytest

from tests.helpers import random_states
from wpcore import load_model
from wpcore.models.recipe import RECIPES
from wpcore.validation import audit, toy_game, tuning
from wpcore.validation.scores import BOOT_BANDS, LATE, ORDINARY, drift, mean_and_error
from wpcore.validation.split_half import compare
from wpcore.validation.stored import shipped

DRIFTS = {"yardline": "inside the 5, by 0.50 ± .14", "timeouts": "with one left, by 0.62 ± .20"}


def table(*keys):
    rows = shipped("evaluation")
    for key in keys:
        rows = rows[key]
    return pd.DataFrame(rows)


def missed(*case, why):
    """A target that the shipped model misses, as docs/accuracy.md says. To meet it fails too."""
    return pytest.param(*case, marks=pytest.mark.xfail(reason=why, strict=True))


def test_plays_of_one_game_count_as_one_draw():
    values = np.random.default_rng(0).normal(size=400)
    alone = mean_and_error(values, np.arange(400))
    assert mean_and_error(values.repeat(9), np.arange(400).repeat(9)) == pytest.approx(alone)


@pytest.mark.parametrize(("creep", "expected"), [(0, 0), (0.01, 1)])
def test_drift_finds_a_creep_and_not_noise(creep, expected):
    steps = np.random.default_rng(0).normal(creep, 0.01, (600, 10))
    path = 0.4 + steps.cumsum(axis=1)
    downs = random_states(5400, seed=0, quarter=3, lead=0).assign(
        game=np.arange(600).repeat(9), home=True, won=path[:, -1].repeat(9)
    )
    downs = downs.assign(season=2025, playoffs=False, overtime_possession=np.nan, over_under=45)
    (row,) = drift(downs, path[:, :-1].ravel())
    assert row["drift"] == pytest.approx(expected, abs=0.06)


def test_one_halfs_noise_is_the_gaps_sd_over_root_two():
    one, other = np.random.default_rng(0).normal(0, 0.01, (2, 20000))
    pairs = pd.DataFrame({"gap": one - other, "agrees": one > 0, "go_gain_variance": 0.02**2})
    found = compare(pairs.assign(model="m", late=False, boot_pct=0.9))
    assert found["noise"][0] == pytest.approx(
        {"model": "m", "stretch": "all", "noise": 1, "claimed": 2, "ratio": 2}, abs=0.03
    )
    assert found["agreement"][0]["band"] == "85-95"


def test_the_toy_games_true_wp_is_what_its_games_show():
    games = toy_game.play_games(20000, np.random.default_rng(0))
    truth = toy_game.true_wp().ravel()[games.state]
    assert truth[0] == pytest.approx(0.5)
    by_tenth = pd.DataFrame({"truth": truth, "won": games.won}).groupby(truth.round(1)).mean()
    assert by_tenth["won"].tolist() == pytest.approx(by_tenth["truth"].tolist(), abs=0.015)


def test_a_small_simulation_widens_as_fewer_games_are_drawn():
    rows = toy_game.toy_game(histories=1, members=21)["bootstraps"]
    assert rows[0]["width"] < rows[2]["width"] < rows[4]["width"]


@pytest.mark.parametrize("name", RECIPES)
def test_the_stored_results_are_of_the_shipped_models(name):
    assert shipped("evaluation")["fingerprints"][name] == load_model(name).fingerprint


def test_the_stored_simulation_agrees_with_the_paper():
    rows = pd.DataFrame(shipped("simulation")["bootstraps"])
    assert rows["coverage"].is_monotonic_increasing
    assert (rows["coverage"] - rows["paper_coverage"]).abs().max() < 0.07


def test_the_stored_scores_beat_nflfastr():
    loss = table("later_seasons", "log_loss").query("model == 'default'")["log_loss"]
    assert (loss <= [0.4642, 0.2660, 0.2500]).all()
    drifts = table("folds", "drift").pivot(index="period", columns="model", values="drift")
    assert (drifts["default"] < drifts["nflfastR"]).tolist() == [True] * 3
    assert table("folds", "overtime", "log_loss").set_index("model").loc["default", "gap"] < 0


@pytest.mark.parametrize(
    ("down", "stretch", "by"),
    [
        *((down, "all", 0.002) for down in (2, 3, 4)),
        *((down, "last 5:00", 0.005) for down in (2, 4)),
        missed(3, "last 5:00", 0.005, why="it leads by .0047"),
    ],
)
def test_the_stored_scores_beat_nflfastr_on_every_later_down(down, stretch, by):
    gaps = table("later_seasons", "later_downs").set_index(["down", "stretch"])["gap"]
    assert gaps[down, stretch] <= -by


def test_the_stored_split_halves_show_an_honest_boot_pct():
    noise = table("split_half", "noise").set_index(["model", "stretch"])
    assert (noise.loc["default", "ratio"] >= 1.2).all()
    assert noise.loc[("default", "all"), "noise"] <= noise.loc[("paper", "all"), "noise"] / 2
    agreement = table("split_half", "agreement").query("model == 'default'")
    assert (agreement["agrees"] >= agreement["band"].map(BOOT_BANDS)).all()


@pytest.mark.parametrize("stretch", ["all", missed("last 5:00", why="it claims 2.66 times")])
def test_the_stored_split_halves_claim_no_more_doubt_than_is_needed(stretch):
    noise = table("split_half", "noise").set_index(["model", "stretch"])
    assert noise.loc[("default", stretch), "ratio"] <= 2.5


@pytest.mark.parametrize("check", ["conversion", "field goal"])
def test_the_stored_rates_match_what_happened(check):
    bands = table("folds", "outcomes", check)
    assert (
        (bands["forecast"] - bands["happened"]).abs() <= np.maximum(2 * bands["error"], 0.03)
    ).all()


@pytest.mark.parametrize(
    ("part", "name"),
    [
        *((("audit", "drift"), name) for name in audit.SLICES),
        *(
            missed(("folds", "slices"), name, why=DRIFTS[name])
            if name in DRIFTS
            else (("folds", "slices"), name)
            for name in audit.SLICES
        ),
    ],
)
def test_no_slice_drifts_in_the_shipped_model_or_on_unseen_games(part, name):
    rows = table(*part)
    bands = rows[rows["slice"] == name]
    assert len(bands)
    assert bands[bands["drift"].abs() > np.maximum(0.25, 3 * bands["error"])].empty
    assert rows.query("slice in ('over_under', 'season')")["drift"].abs().max() <= 0.2


def test_later_results_follow_lucky_swings_one_for_one():
    swings = table("audit", "swings")
    assert len(swings) == 6
    assert ((swings["slope"] - 1).abs() < 3 * swings["error"]).all()


def test_the_audit_finds_a_bias_in_its_own_slice_alone():
    downs = random_states(20_000, seed=0, over_under=range(35, 56), season=range(2003, 2026))
    downs = downs.assign(playoffs=False, overtime_possession=np.nan, roof="outdoors", wp=0.5)
    luck = np.random.default_rng(0).normal(0, 0.02, len(downs))
    downs = downs.assign(game=downs.index, soon_after=0.5 + luck + 0.01 * (downs["yardline"] <= 5))
    found = pd.DataFrame(audit.drift_by_slice(downs)).query("abs(drift) > 0.25 + 3 * error")
    assert found[["slice", "band"]].to_numpy().tolist() == [["yardline", "to 5"]]
    assert found["drift"].item() == pytest.approx(1, abs=0.2)


def test_a_slope_is_found_through_noise():
    swing, noise = np.random.default_rng(0).normal(size=(2, 2500))
    found = audit.slope(pd.Series(swing), pd.Series(0.8 * swing + noise), pd.RangeIndex(2500))
    assert found == (pytest.approx(0.8, abs=0.06), pytest.approx(0.02, rel=0.1))


def test_where_the_answer_is_known_confident_means_right():
    league = shipped("simulation")["league"]
    assert league["fingerprint"] == load_model().fingerprint
    calls, bands = (
        pd.DataFrame(league[name]).query("model == 'default'").set_index("stretch")
        for name in ("calls", "bands")
    )
    assert (calls.loc[[ORDINARY, LATE], "confident_right"] >= 0.97).all()
    assert calls.loc[ORDINARY, "interval_holds"] >= 0.85
    bands = bands.loc[ORDINARY]
    assert (bands["right"] >= bands["band"].map(BOOT_BANDS)).tolist() == [True] * len(BOOT_BANDS)


def test_the_second_method_seldom_contradicts_a_confident_call():
    calls = table("second_method", "calls").set_index("plays_on")
    assert calls.loc["as the league", "confident_right"] > 0.99


def test_the_default_recipe_is_the_one_that_tuning_chose():
    recipe = RECIPES["default"]
    chosen = {"trees": recipe.trees, "yield_to_solver": recipe.trees_yield_to_solver}
    assert shipped("tuning")["chosen"] == chosen
    assert shipped("tuning")["seasons"][-1] < shipped("evaluation")["held_out_seasons"][0]
    assert recipe.tree_settings["eta"] == tuning.TREES[recipe.trees]
