"""Fit a model from training tables. Every recipe takes this path."""

from dataclasses import dataclass, replace
from typing import Any, Self

import xgboost as xgb

from wpcore.data.schema import Tables
from wpcore.errors import DataError
from wpcore.models.bootstrap import Resample, Scheme, join_members
from wpcore.models.coach import CoachModel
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


@dataclass(frozen=True)
class Groundwork:
    """What all members of all recipes share."""

    tables: Tables  # with each kick's kicker and punter rated
    data_digest: str
    specialists: dict[str, list[dict[str, Any]]]
    endgame: Endgame
    coach: CoachModel

    @classmethod
    def fit(cls, tables: Tables, progress: Progress = quietly, kicking: bool = True) -> Self:
        """A check that has only average kickers saves minutes by leaving out `kicking`."""
        if len(tables.games) < LEAST_GAMES:
            raise DataError(
                f"These plays hold {len(tables.games)} whole games, and training needs at least "
                f"{LEAST_GAMES}. Add more seasons."
            )
        progress("Solving the endgame", 0, 1)
        rated, specialists = rate_specialists(tables)
        estimate = Outcomes.fit(rated, Resample(rated.games, Scheme(), seed=0, member=0))
        endgame = Endgame.solve(rated, estimate, kicking)
        coach = CoachModel.fit(tables.fourth_downs)
        progress("Solving the endgame", 1, 1)
        return cls(rated, tables.digest(), specialists, endgame, coach)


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
        ),
        outcomes=outcomes,
        coach=ground.coach,
        specialists=ground.specialists,
    )
    return replace(model, fingerprint=fingerprint(*take_apart(model)))
