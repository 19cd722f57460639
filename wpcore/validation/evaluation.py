"""Every check on real plays, for both recipes."""

from typing import Any

from wpcore.data.schema import Tables
from wpcore.errors import DataError
from wpcore.models.fitting import Groundwork, fit_model
from wpcore.models.recipe import RECIPES
from wpcore.progress import Progress, quietly
from wpcore.validation.held_out import first_held_out, folds_of_games, later_seasons
from wpcore.validation.humility import humility
from wpcore.validation.scoring_drift import scoring_drift
from wpcore.validation.split_half import split_half

PAPER_SEASONS = 2018, 2022  # those of the paper's count of confident calls


def evaluate(
    tables: Tables, splits: int = 4, folds: int = 5, seed: int = 0, progress: Progress = quietly
) -> dict[str, Any]:
    seasons, paper_years = tables.seasons, tables.of_seasons(*PAPER_SEASONS).fourth_downs
    held_out = [first_held_out(tables), seasons[-1]]
    if paper_years.empty:
        raise DataError(
            "evaluate counts calls on {}-{}. Give some of those.".format(*PAPER_SEASONS)
        )
    ground = Groundwork.fit(tables, progress)
    models = {name: fit_model(ground, recipe, seed, progress) for name, recipe in RECIPES.items()}
    return {
        "fingerprints": {name: model.fingerprint for name, model in models.items()},
        "seasons": [seasons[0], seasons[-1]],
        "held_out_seasons": held_out,
        "games": len(tables.games),
        "humility": humility(paper_years, models),
        "scoring_drift": scoring_drift(tables.first_downs, models["default"]),
        "later_seasons": later_seasons(tables),
        "folds": folds_of_games(tables, folds, seed, progress),
        "split_half": split_half(tables, splits, seed, progress),
    }
