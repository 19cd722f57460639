"""Every member's win probability on first down, and at the end of a half."""

from dataclasses import dataclass

import numpy as np
import xgboost as xgb

from wpcore.football import rules
from wpcore.football.clock import half_is_over, run_clock, untimed_down
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    overtime_kickoff,
    result,
    second_half_kickoff,
    swap_sides,
)
from wpcore.models.endgame.first_downs import Solved
from wpcore.models.endgame.periods import solver_share
from wpcore.models.endgame.solved import Endgame
from wpcore.models.outcomes.kickoff import KickoffModel
from wpcore.models.recipe import Recipe
from wpcore.models.regression import Coefficients, logit, sigmoid
from wpcore.models.wp.prior import prior_terms
from wpcore.models.wp.trees import feature_matrix, log_odds

A_POINT_AT_HALFTIME = 0.16  # log odds
# Where and when the other team starts after a score. The trees' steps are far coarser than these.
AFTER_KICKOFF_YARDLINE, KICKOFF_SECONDS = 70, 5


@dataclass(frozen=True)
class WinProbability:
    recipe: Recipe
    last_season: int
    prior: Coefficients
    trees: xgb.Booster  # an output for each member
    endgame: Endgame
    kickoff: KickoffModel
    doubts: Array  # [doubt, member]: each one's share of what the endgame's doubts change

    def first_down(self, now: Situation, solved: Solved | None = None) -> Array:
        """[row, member]: the offense's chance on flat first downs, with a snap still to come.

        This is the one place where the solver's perfect teams become real ones. Any other late snap
        passes through it too, with its own `solved` values.
        """
        solved = solved or self.endgame.stopped.at(now, self.recipe.solved_offenses, self._doubted)
        terms, offset = prior_terms(now, self.endgame, self.recipe, self.last_season, solved)
        prior = terms.times(self.prior) + offset[:, None]
        if (weight := solver_share(now) * (now.overtime | self.recipe.solved_endgame)).any():
            scale = weight * np.where(now.first_half, A_POINT_AT_HALFTIME, 1)
            prior += (scale.astype("f4") * solved.doubts).T @ self.doubts
        return sigmoid(with_trees(prior, self.trees, now, self.recipe))

    def late_snap(self, now: Situation, solved: Solved) -> Array:
        """[row, member], for flat snaps of any down where the solver has taken over.

        A recipe that leaves the solver out has no other way to tell the downs apart late. It takes
        the solver's word for the game's end, and its points beyond a first down's for the half's.
        """
        if self.recipe.solved_endgame or now.overtime.all():
            return self.first_down(now, solved)
        own = solved.value[:, None] + solved.doubts.T @ self.doubts
        beyond = own - self.endgame.stopped.at(now, self.recipe.solved_offenses).value[:, None]
        half = logit(self.first_down(now).clip(1e-6, 1 - 1e-6)) + A_POINT_AT_HALFTIME * beyond
        return sigmoid(np.where(now.first_half[:, None], half, own))

    def at_whistle(self, whistle: Situation, next_snap: Situation) -> Array:
        """[row, member], for first downs with the clock running where the solver has taken over.

        The solver has weighed the huddle. The rest of the model needs the likely `next_snap`.
        """
        if not (self.recipe.solved_endgame or whistle.overtime.all()):
            return self.first_down_or_end(
                next_snap.where(whistle.timeouts == 0, untimed_down(next_snap))
            )
        solved = self.endgame.running.at(whistle, self.recipe.solved_offenses, self._doubted)
        return self.first_down(untimed_down(next_snap), solved)

    @property
    def _doubted(self) -> bool:
        return self.recipe.members > 1

    def first_down_or_end(self, now: Situation) -> Array:
        """As `first_down`, but a half with no time left leads on to what follows it."""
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


def trees_weight(now: Situation, recipe: Recipe) -> Array:
    """From 0 to 1. They see regulation only, so overtime is the prior's alone."""
    late_game = solver_share(now) * ~now.first_half
    return 1 - late_game * (now.overtime | recipe.trees_yield_to_solver)


def with_trees(prior: Array, trees: xgb.Booster, now: Situation, recipe: Recipe) -> Array:
    """Log odds [row, member]. It writes over `prior`."""
    weight = trees_weight(now, recipe).astype(np.float32)
    if weight.any():
        rows = slice(None) if weight.all() else weight > 0
        spoken = _trees_log_odds(trees, now[rows], recipe)
        prior[rows] = weight[rows, None] * spoken + prior[rows] * recipe.trees_start_from_prior
    return prior


def _trees_log_odds(trees: xgb.Booster, now: Situation, recipe: Recipe) -> Array:
    """[row, member]: what the trees say of flat first downs.

    The nearer the goal, the more they speak of the score that a touchdown would leave. Else their
    noise could make 1st & goal at the 1 worth more than the touchdown.
    """
    near = (now.yardline < rules.FIRST_DOWN_YARDS) & recipe.trees_see_the_touchdown
    if not near.any():
        return log_odds(trees, feature_matrix(now, recipe.features))
    scored = run_clock(now[near], KICKOFF_SECONDS)
    theirs = swap_sides(scored.replace(lead=scored.lead + rules.TOUCHDOWN + 1))
    theirs = theirs.replace(yardline=np.full(near.sum(), AFTER_KICKOFF_YARDLINE))
    features = np.concatenate([feature_matrix(rows, recipe.features) for rows in (now, theirs)])
    ours, after = np.split(log_odds(trees, features), [len(near)])
    share = (rules.FIRST_DOWN_YARDS - now.yardline[near, None]) / (rules.FIRST_DOWN_YARDS - 1)
    ours[near] += share * (-after - ours[near])
    return ours
