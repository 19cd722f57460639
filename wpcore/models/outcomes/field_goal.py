"""The chance that a field goal is good."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.situation import TYPICAL_TEMPERATURE, Array, Columns, Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.regression import (
    FIXED,
    FREE,
    HELPS,
    HURTS,
    Coefficients,
    Terms,
    crossed,
    curve,
    fit_logistic,
    scaled,
    sigmoid,
)

DISTANCE_KNOTS = (18, 25, 32, 40, 48, 55)
LAST_KNOT = DISTANCE_KNOTS[-1]
FORCED_SECONDS = 15  # with this little left in a half, a coach kicks whatever the odds
RIDGE = 0.5
# Few kicks are tried from past 60 yards, and a leg's limit is near. The fit starts from log odds
# that fall by this much times the square of the yards beyond 58.
LEG_LIMIT_YARDS, LEG_LIMIT_FALL = 58, 0.012
LEG_LIMIT = f"square of yards past {LEG_LIMIT_YARDS}"


@dataclass(frozen=True)
class FieldGoalModel:
    last_season: int
    coefficients: Coefficients
    returned: Array  # [member]: the share of misses, blocks included, run back for a touchdown

    @classmethod
    def fit(cls, kicks: Columns, last_season: int) -> Self:
        now = Situation.of(kicks)
        terms = _terms(now, Conditions.of(kicks), by_choice(now), last_season)
        made, weight = kicks["made"].to_numpy(), kicks["weight"].to_numpy()
        fitted = fit_logistic(
            terms, made, weight, RIDGE, -LEG_LIMIT_FALL * terms.columns[LEG_LIMIT]
        )
        coefficients = fitted.with_fixed(LEG_LIMIT, -LEG_LIMIT_FALL)
        returned = np.average(kicks["returned"], weights=weight * ~made)
        return cls(last_season, coefficients, np.array([returned], np.float32))

    def logits(self, now: Situation, conditions: Conditions, chosen: Array | bool = False) -> Array:
        """[..., member].

        Coaches pick their long kicks: the right leg, the wind behind. `chosen` says that one did.
        Advice leaves it false, and gets the rate of the kicks that the clock forced.
        """
        return _terms(now, conditions, chosen, self.last_season).times(self.coefficients)

    def chance(self, now: Situation, conditions: Conditions, chosen: Array | bool = False) -> Array:
        return sigmoid(self.logits(now, conditions, chosen))


def by_choice(now: Situation) -> Array:
    return now.half_seconds > FORCED_SECONDS


def _terms(now: Situation, today: Conditions, chosen: Array | bool, last_season: int) -> Terms:
    distance = kick_distance(now.yardline)
    long, wind = curve("long", distance, (40, 58)), {"wind": today.wind / 30}
    eras = scaled(1 / 2, curve("age", last_season - now.season, (0, 5, 12, 22)))
    terms = Terms()
    terms.add(FREE, {"intercept": 3.0})  # it is large, so its column is too: the ridge spares it
    terms.add(HURTS, curve("distance", distance, DISTANCE_KNOTS))
    terms.add(HURTS, {f"distance past {LAST_KNOT}": np.maximum(distance - LAST_KNOT, 0) / 10})
    terms.add(HURTS, eras, crossed(eras, long))
    terms.add(HELPS, {"kicker": today.kicker / 4, "indoors": today.indoors / 4})
    terms.add(HELPS, scaled(chosen, curve("chosen", distance, (47, 58))))
    terms.add(HURTS, wind, crossed(wind, long))
    terms.add(HELPS, {"temperature": (today.temperature - TYPICAL_TEMPERATURE) / 60})
    terms.add(FIXED, {LEG_LIMIT: np.maximum(distance - LEG_LIMIT_YARDS, 0) ** 2})
    return terms
