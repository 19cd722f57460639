"""Scores on games that the fit did not see: the last seasons, and folds of all of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from wpcore.advice.win_probability import wp_bands
from wpcore.data.training.schema import Tables
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.situation import Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.fitting import fit_models
from wpcore.models.model import Model
from wpcore.models.outcomes.field_goal import FieldGoalModel, by_choice
from wpcore.models.outcomes.specialists import rate_specialists
from wpcore.models.recipe import RECIPES, Recipe
from wpcore.models.regression import FREE, Terms, fit_logistic, sigmoid
from wpcore.progress import Progress
from wpcore.validation import outcome_checks
from wpcore.validation.audit import drift_by_slice, with_outlook
from wpcore.validation.scores import calibration, drift, log_losses, mean_and_error
from wpcore.valuation.downs import snap_values
from wpcore.valuation.snaps import Snaps

HELD_OUT_SEASONS = 4
LONG_KICK = 50
PEER = "nflfastR"
FORECASTERS = (*RECIPES, PEER)
# The default, with one of its parts taken out.
WITHOUT: dict[str, dict[str, Any]] = {
    "prior alone": {"trees": 1, "tree_settings": {"eta": 0}},
    "plain labels": {"label_rounds": 0},
    "no solver": {"solved_endgame": False, "trees_yield_to_solver": False},
}
STRETCHES = {"all": rules.GAME_SECONDS, "last 5:00": 300, "last 2:00": 120}


def first_held_out(tables: Tables) -> int:
    if len(tables.seasons) <= HELD_OUT_SEASONS:
        raise DataError(
            f"The last {HELD_OUT_SEASONS} seasons are held out, so give at least one more."
        )
    return tables.seasons[-HELD_OUT_SEASONS]


def later_seasons(tables: Tables) -> dict[str, Any]:
    """Fit on the earlier seasons, solver included, and score the later ones' first downs."""
    earlier = rules.FIRST_SEASON, first_held_out(tables) - 1
    rated, _ = rate_specialists(tables)
    lesser = {name: replace(RECIPES["default"], **changes) for name, changes in WITHOUT.items()}
    models = _estimates(tables.of_seasons(*earlier), RECIPES | lesser, kicking=True)
    unseen = rated.of_seasons(first_held_out(tables), tables.seasons[-1])
    downs = _regulation(_forecast(unseen.first_downs, models))
    tenths = {name: (np.minimum(downs[name], 0.999) * 10).astype(int) for name in FORECASTERS}
    return {
        "first_downs": len(downs),
        "log_loss": _log_loss_table(downs, FORECASTERS, PEER),
        "parts": _log_loss_table(downs, list(WITHOUT), "default"),
        "later_downs": _later_downs(unseen.later_downs, models["default"]),
        "with_kickers": _with_kickers(downs, models["default"]),
        "long_kicks": _long_kicks(rated.of_seasons(*earlier).field_goals, unseen.field_goals),
        "drift": _drift_table(downs),
        "calibration": {
            name: calibration(downs[name], downs["won"], downs["game"], tenths[name])
            for name in FORECASTERS
        },
    }


def folds_of_games(tables: Tables, folds: int, seed: int, progress: Progress) -> dict[str, Any]:
    """Each game is forecast by a fit to the other folds, solver included."""
    rated, _ = rate_specialists(tables)  # a rating looks back only, so a held-out kick may have one
    downs, outcomes = [], []
    shuffled = np.random.default_rng(seed).permutation(tables.games)
    for done, games in enumerate(np.array_split(shuffled, folds)):
        progress("Scoring folds of games", done, folds)
        seen, unseen = tables.of_games(np.setdiff1d(shuffled, games)), rated.of_games(games)
        models = _estimates(seen, RECIPES, kicking=False)
        forecast = _forecast(unseen.first_downs, models)
        downs.append(forecast.assign(spread_only=_spread_only(seen.first_downs, forecast)))
        recent = unseen.of_seasons(first_held_out(tables), tables.seasons[-1])
        outcomes.append(outcome_checks.forecasts(recent, models["default"]))
    progress("Scoring folds of games", folds, folds)
    every = pd.concat(downs).sort_index()
    return {
        "folds": folds,
        "drift": _drift_table(_regulation(every)),
        "slices": drift_by_slice(with_outlook(every, every["default"].to_numpy())),
        "overtime": _overtime(every[every["quarter"] == rules.OVERTIME]),
        "outcomes": outcome_checks.calibrations(pd.concat(outcomes)),
    }


def _estimates(tables: Tables, recipes: dict[str, Recipe], kicking: bool) -> dict[str, Model]:
    """Scores need only each recipe's point estimate."""
    alone = {name: replace(recipe, members=1) for name, recipe in recipes.items()}
    return fit_models(tables, alone, kicking=kicking)


def _forecast(downs: pd.DataFrame, models: dict[str, Model]) -> pd.DataFrame:
    ours = {name: wp_bands(Situation.of(downs), model)[:, 0] for name, model in models.items()}
    return downs.assign(**ours, **{PEER: downs["vegas_wp"]})


def _regulation(downs: pd.DataFrame) -> pd.DataFrame:
    return downs[(downs["quarter"] < rules.OVERTIME) & downs[PEER].notna()]


def _log_loss_table(downs: pd.DataFrame, names: Sequence[str], rival: str) -> list[dict[str, Any]]:
    rows = []
    for stretch, seconds in STRETCHES.items():
        part = downs[Situation.of(downs).game_seconds <= seconds]
        rows += [{"stretch": stretch, **against(part, name, rival)} for name in names]
    return rows


def _later_downs(snaps: pd.DataFrame, model: Model) -> list[dict[str, Any]]:
    """Second to fourth down, each with an average kicker on a typical day."""
    snaps = _regulation(snaps.assign(roof="outdoors", **{PEER: snaps["vegas_wp"]}))
    snaps = snaps.assign(
        default=snap_values(Snaps.of(snaps, model), snaps["down"].to_numpy(), model)[:, 0]
    )
    return [
        {"down": down, "stretch": stretch, "snaps": len(part), **against(part, "default", PEER)}
        for down, on_down in snaps.groupby("down")
        for stretch in ("all", "last 5:00")
        for part in [on_down[Situation.of(on_down).game_seconds <= STRETCHES[stretch]]]
    ]


def _with_kickers(downs: pd.DataFrame, model: Model) -> list[dict[str, Any]]:
    """With both teams' real kickers and the day's weather, against average ones."""
    now = model.situation(downs)
    downs = downs.assign(matchup=wp_bands(now, model)[:, 0])
    return [
        {"stretch": stretch, **against(downs[now.game_seconds <= seconds], "matchup", "default")}
        for stretch, seconds in STRETCHES.items()
    ]


def _long_kicks(seen: pd.DataFrame, unseen: pd.DataFrame) -> list[dict[str, Any]]:
    """Each kicker's leg and the altitude, against his accuracy alone."""
    kicks = unseen[kick_distance(unseen["yardline"]) >= LONG_KICK]
    kicks, now = kicks.assign(won=kicks["made"]), Situation.of(kicks)
    known = {
        "accuracy": {"leg": 0, "altitude": 0},
        "with leg": {"altitude": 0},
        "with altitude": {},
    }
    for name, unknown in known.items():
        fit = FieldGoalModel.fit(seen.assign(weight=1.0, **unknown), int(seen["season"].max()))
        kicks[name] = fit.chance(now, Conditions.of(kicks.assign(**unknown)), by_choice(now))[:, 0]
    return [{"kicks": len(kicks), **against(kicks, name, "accuracy")} for name in known]


def against(downs: pd.DataFrame, name: str, rival: str) -> dict[str, Any]:
    losses, rivals = (log_losses(downs["won"], downs[column]) for column in (name, rival))
    loss, error = mean_and_error(losses, downs["game"])
    gap, gap_error = mean_and_error(losses - rivals, downs["game"])
    return {"model": name, "log_loss": loss, "error": error, "gap": gap, "gap_error": gap_error}


def _drift_table(downs: pd.DataFrame) -> list[dict[str, Any]]:
    return [{"model": name, **row} for name in FORECASTERS for row in drift(downs, downs[name])]


def _spread_only(seen: pd.DataFrame, unseen: pd.DataFrame) -> Any:
    """Overtime WP from a model that knows the spread and that the team has the ball."""

    def terms(downs: pd.DataFrame) -> Terms:
        known = Terms()
        known.add(FREE, {"ball": 1.0, "spread": downs["spread"].to_numpy()})
        return known

    overtime = seen[seen["quarter"] == rules.OVERTIME]
    fit = fit_logistic(terms(overtime), overtime["won"].to_numpy(), np.ones(len(overtime)), 1.0)
    return sigmoid(terms(unseen).times(fit))[:, 0]


def _overtime(downs: pd.DataFrame) -> dict[str, Any]:
    scores = [against(downs, name, "spread_only") for name in (*RECIPES, "spread_only")]
    return {"first_downs": len(downs), "games": downs["game"].nunique(), "log_loss": scores}
