"""The chance that a field goal is good."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.situation import TYPICAL_TEMPERATURE, Array, Columns, Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.regression import FREE, HELPS, HURTS, Terms, fit_logistic, segments, sigmoid

DISTANCE_KNOTS = (18, 25, 32, 40, 48, 55)
LAST_KNOT = DISTANCE_KNOTS[-1]
FORCED_SECONDS = 15  # with this little left in a half, a coach kicks whatever the odds
RIDGE = 0.5
# Few kicks are tried from past 60 yards, and a leg's limit is near. The fit starts from log odds
# that fall by this much times the square of the yards beyond 58.
LEG_LIMIT_YARDS, LEG_LIMIT_FALL = 58, 0.012


@dataclass(frozen=True)
class FieldGoalModel:
    last_season: int
    coefficients: Array  # [term, member]
    returned: Array  # [member]: the share of misses, blocks included, run back for a touchdown

    @classmethod
    def fit(cls, kicks: Columns, last_season: int) -> Self:
        now = Situation.of(kicks)
        terms = _terms(now, Conditions.of(kicks), by_choice(now), last_season)
        made, weight = kicks["made"].to_numpy(), kicks["weight"].to_numpy()
        coefficients = fit_logistic(terms, made, weight, RIDGE, _leg_limit(now))
        returned = np.average(kicks["returned"], weights=weight * ~made)
        return cls(last_season, coefficients, np.array([returned], np.float32))

    def miss(self, their_ball: Array, their_touchdown: Array) -> Array:
        """What a miss is worth, from our WP when they take over and when they score."""
        return their_ball + self.returned * (their_touchdown - their_ball)

    def logits(self, now: Situation, conditions: Conditions, chosen: Array | bool = False) -> Array:
        """[..., member].

        Coaches pick their long kicks: the right leg, the wind behind. `chosen` says that one did.
        Advice leaves it false, and gets the rate of the kicks that the clock forced.
        """
        terms = _terms(now, conditions, chosen, self.last_season)
        return terms.times(self.coefficients) + _leg_limit(now)[..., None]

    def chance(self, now: Situation, conditions: Conditions, chosen: Array | bool = False) -> Array:
        return sigmoid(self.logits(now, conditions, chosen))


def by_choice(now: Situation) -> Array:
    return now.half_seconds > FORCED_SECONDS


def _leg_limit(now: Situation) -> Array:
    beyond = np.maximum(kick_distance(now.yardline) - LEG_LIMIT_YARDS, 0)
    return (-LEG_LIMIT_FALL * beyond**2).astype(np.float32)


def _terms(now: Situation, today: Conditions, chosen: Array | bool, last_season: int) -> Terms:
    distance = kick_distance(now.yardline)
    (long,) = segments(distance, (40, 58))
    eras = segments(last_season - now.season, (0, 5, 12, 22))
    terms = Terms()
    terms.add(FREE, 3.0)  # the intercept is large, so its column is too: the ridge spares it
    terms.add(HURTS, *segments(distance, DISTANCE_KNOTS), np.maximum(distance - LAST_KNOT, 0) / 10)
    terms.add(HURTS, *(era / 2 for era in eras), *(era * long / 2 for era in eras))
    terms.add(HELPS, today.kicker / 4, today.indoors / 4, chosen * segments(distance, (47, 58))[0])
    terms.add(HURTS, today.wind / 30, today.wind / 30 * long)
    terms.add(HELPS, (today.temperature - TYPICAL_TEMPERATURE) / 60)
    return terms
