"""Every member's win probability on first down, and at the end of a half."""

from dataclasses import dataclass

import numpy as np
import xgboost as xgb

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    half_is_over,
    overtime_kickoff,
    result,
    second_half_kickoff,
    swap_sides,
)
from wpcore.models.endgame.solved import Endgame, solver_share
from wpcore.models.outcomes.kickoff import KickoffModel
from wpcore.models.recipe import Recipe
from wpcore.models.regression import Coefficients, sigmoid
from wpcore.models.wp.prior import prior_terms
from wpcore.models.wp.trees import feature_matrix, log_odds


@dataclass(frozen=True)
class WinProbability:
    recipe: Recipe
    last_season: int
    prior: Coefficients
    trees: xgb.Booster  # an output for each member
    endgame: Endgame  # shared by the members
    kickoff: KickoffModel

    def first_down(self, now: Situation) -> Array:
        """[row, member]: the offense's chance, with a snap still to come."""
        terms, solved = prior_terms(now, self.endgame, self.recipe, self.last_season)
        prior = terms.times(self.prior) + solved[:, None]
        return sigmoid(with_trees(prior, self.trees, now, self.recipe))

    def worth(self, now: Situation) -> Array:
        """[row, member]: the same, but a half with no time left leads on to what follows it."""
        over = half_is_over(now)
        if not over.any():
            return self.first_down(now)
        values = np.empty((len(over), self.recipe.members), np.float32)
        values[:] = result(now.lead)[:, None]
        if not over.all():
            values[~over] = self.first_down(now[~over])
        if (halftime := over & now.first_half).any():
            start = second_half_kickoff(now[halftime])
            values[halftime] = self.at_kickoff(start, start.receives_second_half)
        if (tied := over & (now.quarter == 4) & (now.lead == 0)).any():
            start = overtime_kickoff(now[tied])
            toss = [self.at_kickoff(start, np.full(tied.sum(), won)) for won in (True, False)]
            values[tied] = np.mean(toss, axis=0)
        return values

    def at_kickoff(self, start: Situation, we_receive: Array) -> Array:
        receiving = start.where(we_receive, swap_sides(start))
        wp = self.first_down(receiving.replace(yardline=self.kickoff.start_yardline(start.season)))
        return np.where(we_receive[:, None], wp, 1 - wp)


def trees_say(now: Situation, recipe: Recipe) -> Array:
    """From 0 to 1. They see regulation only, so overtime is the prior's alone."""
    late_game = solver_share(now) * ~now.first_half
    return 1 - late_game * (now.overtime | recipe.trees_yield_to_solver)


def with_trees(prior: Array, trees: xgb.Booster, now: Situation, recipe: Recipe) -> Array:
    """Log odds [row, member]. It writes over `prior`."""
    say = trees_say(now, recipe).astype(np.float32)
    if say.any():
        rows = slice(None) if say.all() else say > 0
        spoken = log_odds(trees, feature_matrix(now, recipe.features)[rows])
        prior[rows] = say[rows, None] * spoken + prior[rows] * recipe.trees_start_from_prior
    return prior
