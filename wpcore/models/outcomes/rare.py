"""The rare ends of a play: a safety, a foul on goal to go, a throw for the end zone."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.situation import Array, Columns
from wpcore.football.transitions import other_end
from wpcore.models.outcomes.landing import SPOTS, Landing
from wpcore.models.regression import (
    FREE,
    HELPS,
    HURTS,
    Coefficients,
    Terms,
    curve,
    fit_logistic,
    rate,
    scaled,
    sigmoid,
)

RIDGE = 0.5
OWN_GOAL_KNOTS = (1, 2, 4, 8, 16, 35)
GOAL_TO_GO_KNOTS = (1, 3, 10, 25)
DEEP_KNOTS = (15, 25, 45, 60, 99)
_FOUL_SPOTS = np.eye(len(SPOTS), dtype=np.float32)[np.stack([SPOTS**0, (SPOTS + 1) // 2], axis=-1)]


@dataclass(frozen=True)
class Safeties:
    """Their chance on the plays that it is fit on, by how near the own goal line is."""

    coefficients: Coefficients

    @classmethod
    def fit(cls, plays: Columns) -> Self:
        # There are many plays and few yard lines.
        sums = (plays["weight"] * plays["safety"]).groupby(plays["yardline"]).sum()
        weight = plays["weight"].groupby(plays["yardline"]).sum()
        terms = _safety_terms(sums.index.to_numpy())
        return cls(fit_logistic(terms, (sums / weight).to_numpy(), weight.to_numpy(), RIDGE))

    def chance(self, yardline: Array) -> Array:
        """[..., member]. Past the last knot there is none."""
        near = other_end(yardline) <= OWN_GOAL_KNOTS[-1]
        return sigmoid(_safety_terms(yardline).times(self.coefficients)) * near[..., None]


@dataclass(frozen=True)
class Fouls:
    """On goal to go, the conversions that do not score: a foul gave a new set of downs."""

    coefficients: Coefficients
    in_end_zone: Array  # [member]: the share that put the ball at the 1, not half way there

    @classmethod
    def fit(cls, conversions: Columns) -> Self:
        plays = conversions[conversions["yards_to_go"] == conversions["yardline"]]
        yardline, gain, weight = (plays[name].to_numpy() for name in ("yardline", "gain", "weight"))
        foul = gain < yardline
        coefficients = fit_logistic(_foul_terms(yardline), foul, weight, RIDGE)
        return cls(coefficients, rate(yardline - gain == 1, weight * foul * (yardline > 2)))

    def share(self, yardline: Array, to_go: Array) -> Array:
        """[..., member]"""
        share = sigmoid(_foul_terms(yardline).times(self.coefficients))
        return share * (to_go >= yardline)[..., None]

    def spot(self, yardline: Array) -> Landing:
        return Landing(_FOUL_SPOTS[yardline], np.stack([self.in_end_zone, 1 - self.in_end_zone]))


@dataclass(frozen=True)
class DeepThrows:
    """A half's last throw for the end zone, against a defense that expects it."""

    coefficients: Coefficients
    foul: Array  # [member]: the chance of interference, which gives a snap at the 1

    @classmethod
    def fit(cls, throws: Columns) -> Self:
        throws = throws[throws["yardline"] >= DEEP_KNOTS[0]]
        yardline, scored, weight = (throws[n].to_numpy() for n in ("yardline", "scored", "weight"))
        coefficients = fit_logistic(_deep_terms(yardline), scored, weight, RIDGE)
        return cls(coefficients, rate(throws["foul"], weight * (yardline <= DEEP_KNOTS[-2])))

    def chances(self, yardline: Array, edge: Array) -> tuple[Array, Array]:
        """Of a touchdown and of a foul, [..., member]. No throw carries much past 60 yards."""
        logits = _deep_terms(yardline).times(self.coefficients) + edge[..., None]
        return sigmoid(logits), self.foul * (yardline <= DEEP_KNOTS[-2])[..., None]


def _safety_terms(yardline: Array) -> Terms:
    return _monotone("from the own goal", other_end(yardline), OWN_GOAL_KNOTS, HURTS)


def _foul_terms(yardline: Array) -> Terms:
    return _monotone("goal to go", yardline, GOAL_TO_GO_KNOTS, HELPS)


def _deep_terms(yardline: Array) -> Terms:
    return _monotone("yard line", yardline, DEEP_KNOTS, HURTS)


def _monotone(name: str, yards: Array, knots: tuple[int, ...], sign: int) -> Terms:
    terms = Terms()
    terms.add(FREE, {"intercept": 3.0})  # it is large, so its column is too: the ridge spares it
    terms.add(sign, scaled(2, curve(name, yards, knots)))
    return terms
