"""Choose settings by cross-validation over games, on the seasons before the held-out ones."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from wpcore.data.training.schema import Tables
from wpcore.football import rules
from wpcore.football.situation import Situation
from wpcore.models.fitting import Groundwork, fit_model
from wpcore.models.recipe import DEFAULT, Recipe
from wpcore.parallel import side_by_side
from wpcore.progress import Progress, quietly
from wpcore.validation.held_out import STRETCHES, first_held_out
from wpcore.validation.scores import log_losses, mean_and_error

TREES = {8: 0.5, 15: 0.35, 30: 0.2, 60: 0.1}  # with a learning rate for each


def tune(
    tables: Tables, folds: int = 5, seed: int = 0, progress: Progress = quietly
) -> dict[str, Any]:
    """Each candidate's log loss, and the choice: the quickest within a standard error of the best.

    The solver never sees who won, so the folds share one.
    """
    ground = Groundwork.fit(
        tables.of_seasons(rules.FIRST_SEASON, first_held_out(tables) - 1), progress, kicking=False
    )
    games = np.random.default_rng(seed).permutation(ground.tables.games)
    candidates = [
        replace(
            DEFAULT,
            members=1,
            trees=trees,
            tree_settings=DEFAULT.tree_settings | {"eta": TREES[trees]},
            trees_yield_to_solver=yields,
        )
        for trees, yields in product(TREES, (True, False))
    ]

    def losses(recipe: Recipe) -> pd.Series:
        parts = []
        for unseen in np.array_split(games, folds):
            seen = replace(ground, tables=ground.tables.of_games(np.setdiff1d(games, unseen)))
            downs = ground.tables.of_games(unseen).first_downs
            downs = downs[downs["quarter"] < rules.OVERTIME]
            wp = fit_model(seen, recipe).wp.first_down(Situation.of(downs))[:, 0]
            parts.append(log_losses(downs["won"], wp))
        return pd.concat(parts).sort_index()

    found = []
    for loss in side_by_side(losses, candidates):
        found.append(loss)
        progress("Trying settings", len(found), len(candidates))
    downs = ground.tables.first_downs.loc[found[0].index]
    rows = [
        {"trees": recipe.trees, "yield_to_solver": recipe.trees_yield_to_solver}
        | _against_the_best(loss, found, downs)
        for recipe, loss in zip(candidates, found, strict=True)
    ]
    chosen = min(rows, key=lambda row: not row["as good"])
    return {
        "seasons": [ground.tables.seasons[0], ground.tables.seasons[-1]],
        "folds": folds,
        "candidates": rows,
        "chosen": {name: chosen[name] for name in ("trees", "yield_to_solver")},
    }


def _against_the_best(
    loss: pd.Series, found: list[pd.Series], downs: pd.DataFrame
) -> dict[str, Any]:
    row: dict[str, Any] = {"as good": True}
    best = min(found, key=pd.Series.mean)
    for stretch, seconds in STRETCHES.items():
        rows = Situation.of(downs).game_seconds <= seconds
        gap, error = mean_and_error((loss - best)[rows], downs["game"][rows])
        row |= {stretch: loss[rows].mean(), f"{stretch} gap": gap, f"{stretch} error": error}
        row["as good"] &= gap <= error
    return row
