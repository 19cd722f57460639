"""Every check on real plays, for both recipes."""

from typing import Any

from wpcore.data.schema import Tables
from wpcore.errors import DataError
from wpcore.models.fitting import Groundwork, fit_model
from wpcore.models.recipe import RECIPES
from wpcore.progress import Progress, quietly
from wpcore.validation.held_out import folds_of_games, later_seasons
from wpcore.validation.humility import humility
from wpcore.validation.split_half import split_half

HELD_OUT_SEASONS = 4
PAPER_SEASONS = 2018, 2022  # those of the paper's count of confident calls


def evaluate(
    tables: Tables, splits: int = 4, folds: int = 5, seed: int = 0, progress: Progress = quietly
) -> dict[str, Any]:
    seasons, paper_years = tables.seasons, tables.of_seasons(*PAPER_SEASONS).fourth_downs
    if len(seasons) <= HELD_OUT_SEASONS or paper_years.empty:
        raise DataError(
            f"evaluate holds out the last {HELD_OUT_SEASONS} seasons and counts calls on "
            f"{PAPER_SEASONS[0]}-{PAPER_SEASONS[1]}. Give at least {HELD_OUT_SEASONS + 1} "
            "seasons, some of them in those years."
        )
    first_held_out = seasons[-HELD_OUT_SEASONS]
    ground = Groundwork.fit(tables, progress)
    models = {name: fit_model(ground, recipe, seed, progress) for name, recipe in RECIPES.items()}
    return {
        "fingerprints": {name: model.fingerprint for name, model in models.items()},
        "seasons": [seasons[0], seasons[-1]],
        "held_out_seasons": [first_held_out, seasons[-1]],
        "games": len(tables.games),
        "humility": humility(paper_years, models),
        "later_seasons": later_seasons(tables, first_held_out),
        "folds": folds_of_games(tables, first_held_out, folds, seed, progress),
        "split_half": split_half(tables, splits, seed, progress),
    }
