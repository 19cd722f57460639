"""Every check on real plays, for both recipes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from wpcore.data.training.schema import Tables
from wpcore.errors import DataError
from wpcore.models.bundle import load_model
from wpcore.models.fitting import fit_models
from wpcore.models.recipe import RECIPES
from wpcore.progress import Progress, quietly
from wpcore.validation import clock_checks
from wpcore.validation.audit import audit
from wpcore.validation.blends import blends
from wpcore.validation.card_loss import card_loss
from wpcore.validation.habits import habits
from wpcore.validation.held_out import first_held_out, folds_of_games, later_seasons
from wpcore.validation.humility import humility
from wpcore.validation.league.second_method import second_method
from wpcore.validation.parts import finished
from wpcore.validation.split_half import split_half

PAPER_SEASONS = 2018, 2022  # those of the paper's count of confident calls


def evaluate(
    tables: Tables,
    splits: int = 4,
    folds: int = 5,
    seed: int = 0,
    progress: Progress = quietly,
    only: str | None = None,
) -> dict[str, Any]:
    """All the checks, or `only` one of them. One that was finished before is not run again."""
    recent = tables.of_seasons(first_held_out(tables), tables.seasons[-1]).fourth_downs
    checks: dict[str, Callable[[], dict[str, Any]]] = {
        "full_fit": lambda: _full_fit(tables, seed, progress),
        "later_seasons": lambda: {"later_seasons": later_seasons(tables)},
        "second_method": lambda: {"second_method": second_method(recent, load_model(), progress)},
        "card": lambda: {"card": card_loss(tables, load_model())},
        "last_minute": lambda: {"last_minute": clock_checks.last_minute(tables, load_model())},
        "steps": lambda: {"steps": clock_checks.steps(load_model(), seed, progress)},
        "habits": lambda: {"habits": habits(tables)},
        "folds": lambda: {"folds": folds_of_games(tables, folds, seed, progress)},
        "split_half": lambda: {"split_half": split_half(tables, splits, seed, progress)},
    }
    if only not in (None, *checks):
        raise DataError(f"--only cannot be '{only}'. Give {', '.join(checks)}.")
    seasons = tables.seasons
    results: dict[str, Any] = {
        "seasons": [seasons[0], seasons[-1]],
        "held_out_seasons": [first_held_out(tables), seasons[-1]],
        "games": len(tables.games),
    }
    inputs = tables.digest(), load_model().fingerprint, splits, folds, seed
    for name in [only] if only else checks:
        results |= finished(name, checks[name], *inputs)
    return results


def _full_fit(tables: Tables, seed: int, progress: Progress) -> dict[str, Any]:
    paper_years = tables.of_seasons(*PAPER_SEASONS).fourth_downs
    if paper_years.empty:
        raise DataError(
            "evaluate counts calls on {}-{}. Give some of those.".format(*PAPER_SEASONS)
        )
    alone = {"estimate": replace(RECIPES["default"], members=1)}
    models = fit_models(tables, RECIPES | alone, seed, progress=progress)
    estimate = models.pop("estimate")
    return {
        "fingerprints": {name: model.fingerprint for name, model in models.items()},
        "humility": humility(paper_years, models),
        "audit": audit(tables, estimate),
        "blends": blends(tables.first_downs, models["default"]),
    }
