"""The chance that a field goal is good."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import TYPICAL_TEMPERATURE, Array, Columns, Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.regression import (
    FIXED,
    FREE,
    HELPS,
    HURTS,
    Coefficients,
    Named,
    Terms,
    crossed,
    curve,
    fit_logistic,
    scaled,
    segments,
    sigmoid,
)

DISTANCE_KNOTS = (18, 25, 32, 40, 48, 55)
LAST_KNOT = DISTANCE_KNOTS[-1]
LONG_KNOTS = (40, 58)
FORCED_SECONDS = 15  # with this little left in a half, a coach kicks whatever the odds
RIDGE = 0.5
# Few kicks are tried from past 60 yards, and a leg's limit is near. The fit starts from log odds
# that fall by this much times the square of the yards beyond 58.
LEG_LIMIT_YARDS, LEG_LIMIT_FALL = 58, 0.012
LEG_KNOTS = (45, 60)  # a leg counts for nothing up to the first, and in full from the second
MILE = 5280
LEG_LIMIT = f"square of yards past {LEG_LIMIT_YARDS}"


class Spots(NamedTuple):
    """As much of a `Situation` as a kick depends on."""

    yardline: Array
    season: Array


@dataclass(frozen=True)
class FieldGoalModel:
    last_season: int
    coefficients: Coefficients
    returned: Array  # [member]: the share of misses, blocks included, run back for a touchdown

    @classmethod
    def fit(cls, kicks: Columns, last_season: int) -> Self:
        """First the league's curve, from all kicks alike, so that it is an average kicker's.

        Then the altitude and the coaches' choosing, on what the curve and the legs leave.
        """
        now, today = Situation.of(kicks), Conditions.of(kicks)
        made, weight = kicks["made"].to_numpy(), kicks["weight"].to_numpy()
        terms = _terms(now, today.replace(leg=0, altitude=0), by_choice(now), last_season)
        limit = -LEG_LIMIT_FALL * terms.columns[LEG_LIMIT]
        league = fit_logistic(terms, made, weight, RIDGE, limit)
        rest = Terms()
        rest.add(HELPS, _place_and_choice(now, today, by_choice(now)))
        league = league.without(rest.columns).with_fixed(LEG_LIMIT, -LEG_LIMIT_FALL)
        known = _terms(now, today, by_choice(now), last_season).times(league)[:, 0]
        coefficients = league.with_those(fit_logistic(rest, made, weight, RIDGE, known))
        returned = np.average(kicks["returned"], weights=weight * ~made)
        return cls(last_season, coefficients, np.array([returned], np.float32))

    def logits(
        self, now: Situation | Spots, conditions: Conditions, chosen: Array | bool = False
    ) -> Array:
        """[..., member].

        Coaches pick their long kicks: the right leg, the wind behind. `chosen` says that one did.
        Advice leaves it false, and gets the rate of the kicks that the clock forced.
        """
        return _terms(now, conditions, chosen, self.last_season).times(self.coefficients)

    def chance(self, now: Situation, conditions: Conditions, chosen: Array | bool = False) -> Array:
        return sigmoid(self.logits(now, conditions, chosen))

    def by_distance(self, today: Conditions, distance: Array) -> Array:
        """[team, distance]: the estimate's log odds in the last season, for flat conditions."""
        spots = Spots(distance - rules.KICK_EXTRA_YARDS, np.asarray(self.last_season))
        return self.logits(spots, today[:, None])[..., 0]

    def extra_point_shift(self, today: Conditions) -> Array:
        """[team]: a kicker and the weather move the try as they move a field goal of its length."""
        length = np.array([rules.BY_SEASON[-1].extra_point_distance])
        usual = self.by_distance(Conditions.typical(), length)
        return (self.by_distance(today, length) - usual)[:, 0].round(4)


def by_choice(now: Situation) -> Array:
    return now.half_seconds > FORCED_SECONDS


def _as_if(now: Situation | Spots, today: Conditions) -> Array:
    """From long range, a leg of +3 kicks as an average one does from three yards closer."""
    distance = kick_distance(now.yardline)
    return distance - today.leg * segments(distance, LEG_KNOTS)[0]


def _place_and_choice(now: Situation | Spots, today: Conditions, chosen: Array | bool) -> Named:
    distance = _as_if(now, today)
    thin_air = crossed({"altitude": today.altitude / MILE}, curve("long", distance, LONG_KNOTS))
    return thin_air | scaled(chosen, curve("chosen", distance, (47, 58)))


def _terms(
    now: Situation | Spots, today: Conditions, chosen: Array | bool, last_season: int
) -> Terms:
    distance = _as_if(now, today)
    long, wind = curve("long", distance, LONG_KNOTS), {"wind": today.wind / 30}
    eras = scaled(1 / 2, curve("age", last_season - now.season, (0, 5, 12, 22)))
    terms = Terms()
    terms.add(FREE, {"intercept": 3.0})  # it is large, so its column is too: the ridge spares it
    terms.add(HURTS, curve("distance", distance, DISTANCE_KNOTS))
    terms.add(HURTS, {f"distance past {LAST_KNOT}": np.maximum(distance - LAST_KNOT, 0) / 10})
    terms.add(HURTS, eras, crossed(eras, long))
    terms.add(HELPS, {"kicker": today.kicker / 4, "indoors": today.indoors / 4})
    terms.add(HELPS, _place_and_choice(now, today, chosen))
    terms.add(HURTS, wind, crossed(wind, long))
    terms.add(HELPS, {"temperature": (today.temperature - TYPICAL_TEMPERATURE) / 60})
    terms.add(FIXED, {LEG_LIMIT: np.maximum(distance - LEG_LIMIT_YARDS, 0) ** 2})
    return terms
