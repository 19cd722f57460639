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
from wpcore.models.outcomes.rare import Safeties
from wpcore.models.regression import (
    FREE,
    HELPS,
    HURTS,
    Coefficients,
    Terms,
    curve,
    fit_linear,
    scaled,
    segments,
)

YARDLINES = np.arange(rules.CLOSEST_PUNT, rules.FIELD)
YARDLINE_KNOTS = (30, 40, 48, 55, 62, 75, 99)
OPEN_FIELD = (40, 65)  # from here to there, the end zone stops cutting punts short
RECENT_SEASONS = 8
NEIGHBOR_YARDS, RARE_NEIGHBOR_YARDS = 2.0, 12.0  # kernel widths: for spots, for muffs and scores
ROLL_YARDS = 15  # what letting a punt go costs, roughly: the return, and the bounce
DEEPEST_ROLL = 95  # yard line: a ball that rolls on from there is likelier to be a touchback
RIDGE = 0.1

# The opponent's spot: a return score, bands of four yards, and the touchback on its own.
SPOT_EDGES = (0, 1, *range(4, rules.TOUCHBACK + 1, 4), 81, 85, 89, 93, 97, rules.FIELD)
_THEIRS = (band_of(SPOTS, SPOT_EDGES) == np.arange(len(SPOT_EDGES) - 1)[:, None]).astype(np.float32)
_THEIRS /= _THEIRS.sum(axis=1, keepdims=True)  # [band, spot]
# A muff is recovered about where the return team would have had the ball.
_OURS = _THEIRS[:, other_end(SPOTS) % rules.FIELD]
_AFTER_ROLL = np.maximum(SPOTS, np.minimum(SPOTS + ROLL_YARDS, DEEPEST_ROLL)) * (SPOTS > 0)
_ROLLED = _THEIRS @ np.eye(len(SPOTS), dtype=np.float32)[_AFTER_ROLL]


@dataclass(frozen=True)
class Punt:
    """One punt's outcomes."""

    theirs: Landing
    ours: Landing  # after a muff
    rolled: Landing  # if the returner stays away
    muffed: Array  # [..., member]


@dataclass(frozen=True)
class PuntModel:
    last_season: int
    extra_yards: Coefficients  # net yards from era, punter and weather, in the open field
    spots: Array  # [yard line, band, member], for an average punter in the last season
    muffed: Array  # [yard line, member]
    safeties: Safeties

    @classmethod
    def fit(cls, punts: Columns, last_season: int) -> Self:
        coefficients, luck = _fit_spot(punts, last_season)
        recent = punts["season"].to_numpy() > last_season - RECENT_SEASONS
        by_yardline = _yardline_terms(YARDLINES)
        extra = coefficients.without(by_yardline.columns)
        expected = by_yardline.times(coefficients.without(extra.names))
        returned, muffed = (_rare(punts[recent], name) for name in ("returned", "kept"))
        spots = _spots(punts[recent], expected + luck[recent]) * (1 - returned)
        spots[:, :1] = returned
        return cls(
            last_season,
            extra,
            spots[..., None].astype("f4"),
            muffed.astype("f4"),
            Safeties.fit(punts),
        )

    def outcomes(self, now: Situation, conditions: Conditions) -> Punt:
        """A punt that nets two more yards lands like an average one from two yards closer."""
        extra = _extra_terms(self.last_season - now.season, conditions).times(self.extra_yards)
        row = np.maximum(now.yardline - YARDLINES[0], 0)
        as_if = np.maximum(row[..., None].astype(np.float32) - extra, 0)  # [..., member]
        closer = np.minimum(as_if.astype(int), len(YARDLINES) - 2)
        between = (np.minimum(as_if, len(YARDLINES) - 1) - closer).astype(np.float32)[..., None]
        member = np.arange(self.spots.shape[-1])
        near, far = self.spots[closer, :, member], self.spots[closer + 1, :, member]
        chances = (near + between * (far - near)).swapaxes(-1, -2)
        theirs, ours, rolled = (
            Landing(bands[None, None, None], chances) for bands in (_THEIRS, _OURS, _ROLLED)
        )
        return Punt(theirs, ours, rolled, self.muffed[row])

    def yards_gained(self, today: Conditions) -> Array:
        """[team]: the estimate's net yards beyond an average punter's on a typical day."""
        ours, usual = (
            _extra_terms(np.asarray(0), day).times(self.extra_yards)[:, 0]
            for day in (today, Conditions.typical())
        )
        return ours - usual

    def mean_spot(self, now: Situation, conditions: Conditions) -> Array:
        """The estimate's average spot for flat punts, when there is no muff and no score."""
        chances = self.outcomes(now, conditions).theirs.chances[..., 0]
        return chances @ (_THEIRS @ SPOTS) / (1 - chances[:, 0])


def _fit_spot(punts: Columns, last_season: int) -> tuple[Coefficients, Array]:
    """The opponent's expected spot after an ordinary punt, and how far past it each one ended."""
    now, spot = Situation.of(punts), punts["next_yardline"].fillna(0).to_numpy()
    terms, extra = (
        _yardline_terms(now.yardline),
        _extra_terms(last_season - now.season, Conditions.of(punts)),
    )
    for name, sign in extra.signs.items():
        terms.add(sign, {name: extra.columns[name] * segments(now.yardline, OPEN_FIELD)[0]})
    coefficients = fit_linear(terms, spot, _ordinary_weights(punts), RIDGE)
    return coefficients, spot - terms.times(coefficients)[:, 0]


def _spots(punts: Columns, moved: Array) -> Array:
    """[yard line, band]. Each yard line borrows its neighbors' punts, as `moved` to it."""
    touchback = punts["next_yardline"].to_numpy() == rules.TOUCHBACK
    moved = np.where(touchback, rules.TOUCHBACK, np.clip(np.round(moved), 1, rules.FIELD - 1))
    near = _nearness(punts, NEIGHBOR_YARDS) * _ordinary_weights(punts)
    rows = zip(band_of(moved, SPOT_EDGES), near, strict=True)
    return np.array([np.bincount(bands, w, len(_THEIRS)) / w.sum() for bands, w in rows])


def _rare(punts: Columns, outcome: str) -> Array:
    """[yard line, 1]: how often it happens around each."""
    around = _nearness(punts, RARE_NEIGHBOR_YARDS) * punts["weight"].to_numpy()
    return (around @ punts[outcome].to_numpy() / around.sum(axis=1))[:, None]


def _nearness(punts: Columns, yards: float) -> Array:
    """[yard line, punt]"""
    return np.exp(-np.abs(YARDLINES[:, None] - punts["yardline"].to_numpy()) / yards)


def _ordinary_weights(punts: Columns) -> Array:
    return (punts["weight"] * punts["next_yardline"].notna()).to_numpy()


def _yardline_terms(yardline: Array) -> Terms:
    terms = Terms()
    terms.add(FREE, {"intercept": 100.0})
    terms.add(HURTS, scaled(10, curve("yard line", yardline, YARDLINE_KNOTS)))
    return terms


def _extra_terms(age: Array, today: Conditions) -> Terms:
    warmth = (today.temperature - TYPICAL_TEMPERATURE) / 30
    terms = Terms()
    terms.add(FREE, curve("age", age, (0, RECENT_SEASONS, 22)))
    terms.add(FREE, {"indoors": today.indoors})
    terms.add(HELPS, {"punter": today.punter, "temperature": warmth})
    terms.add(HURTS, {"wind": (today.wind - TYPICAL_WIND) / 10})
    return terms
