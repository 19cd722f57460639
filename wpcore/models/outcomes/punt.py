"""Where the next snap is after a punt, with touchbacks, blocks, muffs and return scores."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import (
    TYPICAL_TEMPERATURE,
    TYPICAL_WIND,
    Array,
    Columns,
    Conditions,
    Situation,
)
from wpcore.football.transitions import other_end
from wpcore.models.outcomes.landing import SPOTS, Landing, band_of
from wpcore.models.regression import FREE, HELPS, HURTS, Terms, fit_linear, segments

YARDLINES = np.arange(rules.CLOSEST_PUNT, rules.FIELD)
YARDLINE_KNOTS = (30, 40, 48, 55, 62, 75, 99)
OPEN_FIELD = (40, 65)  # from here to there, the end zone stops cutting punts short
RECENT_SEASONS = 8
NEIGHBOR_YARDS, RARE_NEIGHBOR_YARDS = 2.0, 12.0  # kernel widths: for spots, for muffs and scores
ROLL_YARDS = 15  # what letting a punt go costs, roughly: the return, and the bounce
RIDGE = 0.1

# The opponent's spot: a return score, bands of four yards, and the touchback on its own.
SPOT_EDGES = (0, 1, *range(4, rules.TOUCHBACK + 1, 4), 81, 85, 89, 93, 97, rules.FIELD)
_THEIRS = (band_of(SPOTS, SPOT_EDGES) == np.arange(len(SPOT_EDGES) - 1)[:, None]).astype(np.float32)
_THEIRS /= _THEIRS.sum(axis=1, keepdims=True)  # [band, spot]
# A muff is recovered about where the return team would have had the ball.
_OURS = _THEIRS[:, other_end(SPOTS) % rules.FIELD]
_AFTER_ROLL = np.minimum(SPOTS + ROLL_YARDS, rules.FIELD - 1) * (SPOTS > 0)


@dataclass(frozen=True)
class Punt:
    """One punt's outcomes."""

    theirs: Landing
    ours: Landing  # after a muff
    muffed: Array  # [..., member]

    def average(self, their_ball: Array, our_ball: Array) -> Array:
        """Our WP. With only a muff to fear, as in the last seconds, the returner stays away."""
        caught = self.theirs.average(their_ball)
        fielded = caught + self.muffed * (self.ours.average(our_ball) - caught)
        return np.minimum(fielded, self.theirs.average(their_ball[:, _AFTER_ROLL]))


@dataclass(frozen=True)
class PuntModel:
    last_season: int
    extra_yards: Array  # [term, member]: net yards from era, punter and weather, in the open field
    spots: Array  # [yard line, band, member], for an average punter in the last season
    muffed: Array  # [yard line, member]

    @classmethod
    def fit(cls, punts: Columns, last_season: int) -> Self:
        now, weight = Situation.of(punts), punts["weight"].to_numpy()
        spot = punts["next_yardline"].to_numpy()
        ordinary = ~np.isnan(spot)
        spot = np.where(ordinary, spot, 0)

        extra = _extra_terms(now, Conditions.of(punts), last_season)
        terms = _yardline_terms(now.yardline)
        base = len(terms.columns)
        for sign, column in zip(extra.signs, extra.columns, strict=True):
            terms.add(sign, column * segments(now.yardline, OPEN_FIELD)[0])
        coefficients = fit_linear(terms, spot, weight * ordinary, RIDGE)

        # Each yard line borrows its neighbors' recent punts, moved by the gap in expected spot.
        recent = now.season > last_season - RECENT_SEASONS
        gap = np.abs(YARDLINES[:, None] - now.yardline[recent])  # [yard line, punt]
        expected = _yardline_terms(YARDLINES).times(coefficients[:base])
        moved = expected + (spot - terms.times(coefficients)[:, 0])[recent]
        moved = np.where(spot[recent] == rules.TOUCHBACK, rules.TOUCHBACK, _in_play(moved))
        near = np.exp(-gap / NEIGHBOR_YARDS) * (weight * ordinary)[recent]
        spots = np.array(
            [
                np.bincount(bands, weights, len(_THEIRS)) / weights.sum()
                for bands, weights in zip(band_of(moved, SPOT_EDGES), near, strict=True)
            ]
        )
        around = np.exp(-gap / RARE_NEIGHBOR_YARDS) * weight[recent]
        returned, muffed = (
            around @ punts[name].to_numpy()[recent] / around.sum(axis=1)
            for name in ("returned", "kept")
        )
        spots *= 1 - returned[:, None]
        spots[:, 0] = returned
        return cls(
            last_season,
            coefficients[base:],
            spots[..., None].astype(np.float32),
            muffed[:, None].astype(np.float32),
        )

    def outcomes(self, now: Situation, conditions: Conditions) -> Punt:
        """A punt that nets two more yards lands like an average one from two yards closer."""
        extra = _extra_terms(now, conditions, self.last_season).times(self.extra_yards)
        row = np.maximum(now.yardline - YARDLINES[0], 0)
        as_if = np.maximum(row[..., None].astype(np.float32) - extra, 0)  # [..., member]
        closer = np.minimum(as_if.astype(int), len(YARDLINES) - 2)
        between = (np.minimum(as_if, len(YARDLINES) - 1) - closer).astype(np.float32)[..., None]
        member = np.arange(self.spots.shape[-1])
        near, far = self.spots[closer, :, member], self.spots[closer + 1, :, member]
        chances = (near + between * (far - near)).swapaxes(-1, -2)
        everywhere = (None, None, None)
        return Punt(
            Landing(_THEIRS[everywhere], chances),
            Landing(_OURS[everywhere], chances),
            self.muffed[row],
        )

    def mean_spot(self, now: Situation, conditions: Conditions) -> Array:
        """The estimate's average spot for flat punts, when there is no muff and no score."""
        chances = self.outcomes(now, conditions).theirs.chances[..., 0]
        return chances @ (_THEIRS @ SPOTS) / (1 - chances[:, 0])


def _in_play(spot: Array) -> Array:
    return np.clip(np.round(spot), 1, rules.FIELD - 1)


def _yardline_terms(yardline: Array) -> Terms:
    terms = Terms()
    terms.add(FREE, 100.0)
    terms.add(HURTS, *(10 * part for part in segments(yardline, YARDLINE_KNOTS)))
    return terms


def _extra_terms(now: Situation, today: Conditions, last_season: int) -> Terms:
    terms = Terms()
    terms.add(FREE, *segments(last_season - now.season, (0, RECENT_SEASONS, 22)), today.indoors)
    terms.add(HELPS, today.punter, (today.temperature - TYPICAL_TEMPERATURE) / 30)
    terms.add(HURTS, (today.wind - TYPICAL_WIND) / 10)
    return terms
