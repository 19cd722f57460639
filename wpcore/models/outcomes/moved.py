"""A try, or the kick after a score, that a flag has moved."""

from dataclasses import replace

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation, rule
from wpcore.models.bootstrap import assumed
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.tries import TryModel
from wpcore.models.regression import logit, sigmoid

# How much of the yards the receivers' start moves by. In 2016-2023 it was from 0.17, for kickoffs
# from the 50, to 0.77, for those from the 20. Today's kickoff has too few to fit.
SHARE_OF_KICK_MOVED = 0.15, 0.75


def try_shifts(
    outcomes: Outcomes, now: Situation, today: Conditions, moved: Array
) -> tuple[Array, Array]:
    """The log odds to add to the kick and to the two, [try, member], for these yards closer.

    Each changes as a field goal, or 4th & goal, does between the same two spots.
    """

    def kick(spot: Array) -> Array:
        return outcomes.field_goal.logits(now.replace(yardline=spot), today, False)

    def two(spot: Array) -> Array:
        return logit(outcomes.go.chance(now.replace(yardline=spot), spot, 4))

    def spots(usual: Array) -> tuple[Array, Array]:
        return np.maximum(usual - moved, usual - usual // 2), usual  # to half the distance

    kick_from, usual_kick = spots(rule("extra_point_distance", now.season) - rules.KICK_EXTRA_YARDS)
    two_from, usual_two = spots(np.full_like(now.clock, rules.TWO_POINT_SPOT))
    return kick(kick_from) - kick(usual_kick), two(two_from) - two(usual_two)


def tries(outcomes: Outcomes, now: Situation, today: Conditions, moved: int) -> TryModel:
    """The model of one try, moved."""
    (kick,), (two,) = try_shifts(outcomes, now, today, np.array([moved]))
    kicks, twos = outcomes.tries.extra_points, outcomes.tries.two_point
    kicks = replace(kicks, means=sigmoid(logit(kicks.means) + kick))
    return TryModel(kicks, sigmoid(logit(twos) + two))


def with_kick_moved(outcomes: Outcomes, moved: int, members: int) -> Outcomes:
    """With yards in the scorers' favor, who kick off after a field goal and receive a free kick."""
    yards = moved * assumed(*SHARE_OF_KICK_MOVED, members)
    starts = replace(outcomes.kickoff.starts, means=outcomes.kickoff.starts.means + yards)
    return replace(
        outcomes,
        kickoff=replace(outcomes.kickoff, starts=starts),
        free_kicks=replace(outcomes.free_kicks, start=outcomes.free_kicks.start - yards),
    )
