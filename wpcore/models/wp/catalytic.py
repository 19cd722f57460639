"""Fit one member's win probability: its prior, its labels and its catalytic trees."""

import numpy as np
import xgboost as xgb

from wpcore.football import rules
from wpcore.football.situation import Array, Columns, Situation
from wpcore.models.bootstrap import Resample
from wpcore.models.endgame.solved import Endgame
from wpcore.models.recipe import Recipe
from wpcore.models.regression import Coefficients, fit_logistic, sigmoid
from wpcore.models.wp.labels import lambda_returns
from wpcore.models.wp.prior import prior_terms
from wpcore.models.wp.trees import FEATURES, feature_matrix, fit_trees
from wpcore.models.wp.win_probability import trees_weight, with_trees

JITTER = {"yardline": 2.0, "clock": 20.0, "spread": 0.5}  # SDs for synthetic states


def fit_win_probability(
    first_downs: Columns, resample: Resample, endgame: Endgame, recipe: Recipe
) -> tuple[Coefficients, xgb.Booster]:
    """The prior's coefficients and the trees."""
    last_season = int(first_downs["season"].max())
    # Labels follow whole games, so a drawn game keeps its rows of weight 0 until each fit.
    downs = first_downs[resample.copies[first_downs["game"]] > 0]
    game, home, won = (downs[name].to_numpy() for name in ("game", "home", "won"))
    now, weights = Situation.of(downs), resample.weights(game)
    drawn = weights > 0
    tree_weights = weights * trees_weight(now, recipe)
    for_trees = tree_weights > 0

    terms, solved = prior_terms(now, endgame, recipe, last_season)
    drawn_terms, drawn_solved = prior_terms(now[drawn], endgame, recipe, last_season)
    synthetic = synthetic_states(now, weights * for_trees, recipe.synthetic_rows, resample.random)
    synthetic_terms, synthetic_solved = prior_terms(synthetic, endgame, recipe, last_season)
    features = feature_matrix(now, recipe.features)
    rows = xgb.QuantileDMatrix(
        np.concatenate([features[for_trees], feature_matrix(synthetic, recipe.features)]),
        weight=np.concatenate([tree_weights[for_trees], np.ones(recipe.synthetic_rows)]),
        nthread=1,
    )

    def fit_prior(labels: Array, start: Coefficients | None = None) -> Coefficients:
        return fit_logistic(
            drawn_terms, labels[drawn], weights[drawn], recipe.prior_ridge, drawn_solved, start
        )

    def fit_catalytic_trees(labels: Array, coefficients: Coefficients) -> xgb.Booster:
        """Synthetic rows carry the prior's own answer, which holds the trees to it."""
        held = synthetic_terms.times(coefficients)[:, 0] + synthetic_solved
        rows.set_label(np.concatenate([labels[for_trees], sigmoid(held)]))
        if recipe.trees_start_from_prior:
            rows.set_base_margin(np.concatenate([prior(coefficients)[for_trees, 0], held]))
        signs = [FEATURES[name][0] for name in recipe.features]
        seed = int(resample.random.integers(2**31))
        return fit_trees(rows, signs, recipe.trees, recipe.tree_settings, seed)

    def prior(coefficients: Coefficients) -> Array:
        return terms.times(coefficients) + solved[:, None]

    coefficients, trees, memory = fit_prior(won), None, recipe.label_memory
    if recipe.memory_doubt and not resample.original:
        memory += resample.random.uniform(-recipe.memory_doubt, recipe.memory_doubt)
    for _ in range(recipe.label_rounds):
        estimate = prior(coefficients)
        if trees is not None:
            estimate = with_trees(estimate, trees, now, recipe)
        labels = lambda_returns(game, home, won, sigmoid(estimate[:, 0]), memory)
        coefficients = fit_prior(labels, coefficients)
        trees = fit_catalytic_trees(labels, coefficients)
    return coefficients, trees or fit_catalytic_trees(won, coefficients)


def synthetic_states(
    real: Situation, weights: Array, count: int, random: np.random.Generator
) -> Situation:
    """States that games seldom reach: each column is drawn on its own, and jittered."""
    pool = np.arange(len(weights)).repeat(weights.astype(int))
    states = real.map(lambda column: column[random.choice(pool, count)])
    moved = {name: vars(states)[name] + random.normal(0, sd, count) for name, sd in JITTER.items()}
    return states.replace(
        yardline=np.clip(moved["yardline"].round(), 1, rules.FIELD - 1).astype(np.int32),
        clock=np.clip(moved["clock"].round(), 1, rules.QUARTER_SECONDS).astype(np.int32),
        spread=moved["spread"],
    )
