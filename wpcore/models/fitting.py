"""Fit a model from training tables. Every recipe takes this path."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Self

import pandas as pd
import xgboost as xgb

from wpcore.data.training.resume import kept
from wpcore.data.training.schema import Tables
from wpcore.errors import DataError
from wpcore.models.bootstrap import Resample, Scheme, join_members
from wpcore.models.coach import CoachModel
from wpcore.models.endgame.doubts import member_shares
from wpcore.models.endgame.solved import Endgame
from wpcore.models.model import Model
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.specialists import rate_specialists
from wpcore.models.parts import fingerprint, take_apart
from wpcore.models.recipe import Recipe
from wpcore.models.regression import Coefficients
from wpcore.models.wp.catalytic import fit_win_probability
from wpcore.models.wp.trees import merge
from wpcore.models.wp.win_probability import WinProbability
from wpcore.parallel import side_by_side
from wpcore.progress import Progress, quietly

LEAST_GAMES = 200
OVER_UNDER_SEASONS = 3
SOLVING_CODE = ("football", "models/endgame", "models/outcomes", "models/regression.py")
FITTING_CODE = ("football", "models")


@dataclass(frozen=True)
class Groundwork:
    """What all members of all recipes share."""

    tables: Tables  # with each kick's kicker and punter rated
    data_digest: str
    specialists: dict[str, list[dict[str, Any]]]
    endgame: Endgame
    coach: CoachModel

    @classmethod
    def fit(
        cls,
        tables: Tables,
        progress: Progress = quietly,
        kicking: bool = True,
        doubted: bool = True,
    ) -> Self:
        """The last two are `Endgame.solve`'s. A solve that was finished before is not repeated."""
        if len(tables.games) < LEAST_GAMES:
            raise DataError(
                f"These plays hold {len(tables.games)} whole games, and training needs at least "
                f"{LEAST_GAMES}. Add more seasons."
            )
        progress("Solving the endgame", 0, 1)
        rated, specialists = rate_specialists(tables)
        estimate = Outcomes.fit(rated, Resample(rated.games, Scheme(), seed=0, member=0))
        endgame = kept(
            lambda: Endgame.solve(estimate, kicking, doubted),
            (take_apart(estimate), kicking, doubted),
            SOLVING_CODE,
        )
        coach = CoachModel.fit(tables.fourth_downs)
        progress("Solving the endgame", 1, 1)
        return cls(rated, tables.digest(), specialists, endgame, coach)


def fit_models(
    tables: Tables,
    recipes: Mapping[str, Recipe],
    seed: int = 0,
    kicking: bool = True,
    progress: Progress = quietly,
) -> dict[str, Model]:
    """A model for each recipe, by its name. One that was finished before is read from disk."""
    doubted = any(recipe.members > 1 for recipe in recipes.values())
    rows = [pd.util.hash_pandas_object(table).to_numpy() for table in vars(tables).values()]
    ground = cache(partial(Groundwork.fit, tables, progress, kicking, doubted))

    def model(recipe: Recipe) -> Model:
        inputs = rows, repr(recipe), seed, kicking, doubted
        return kept(lambda: fit_model(ground(), recipe, seed, progress), inputs, FITTING_CODE)

    return {name: model(recipe) for name, recipe in recipes.items()}


def fit_model(
    ground: Groundwork, recipe: Recipe, seed: int = 0, progress: Progress = quietly
) -> Model:
    def fit_member(member: int) -> tuple[Outcomes, Coefficients, xgb.Booster]:
        tables = ground.tables
        drawn = Resample(games, Scheme(recipe.share_of_games), seed, member)
        outcomes = Outcomes.fit(tables, drawn)
        return outcomes, *fit_win_probability(tables.first_downs, drawn, ground.endgame, recipe)

    games, members = ground.tables.games, []
    for member in side_by_side(fit_member, range(recipe.members)):
        members.append(member)
        progress("Fitting members", len(members), recipe.members)

    each_outcomes, priors, trees = zip(*members, strict=True)
    outcomes, seasons = join_members(each_outcomes), ground.tables.seasons
    recent = ground.tables.of_seasons(seasons[-1] - OVER_UNDER_SEASONS + 1, seasons[-1])
    model = Model(
        seasons=seasons,
        seed=seed,
        data_digest=ground.data_digest,
        average_over_under=round(2 * float(recent.first_downs["over_under"].mean())) / 2,
        wp=WinProbability(
            recipe,
            seasons[-1],
            join_members(priors),
            merge(trees),
            ground.endgame,
            outcomes.kickoff,
            member_shares(outcomes),
        ),
        outcomes=outcomes,
        coach=ground.coach,
        specialists=ground.specialists,
    )
    return replace(model, fingerprint=fingerprint(*take_apart(model)))
