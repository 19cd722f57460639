"""How a play from scrimmage ends. One model is fit for Go, one on runs, and one on passes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wpcore.data.training.timings import LONG_GAIN
from wpcore.football import rules
from wpcore.football.clock import IN_BOUNDS, SIDELINE, STOPPED
from wpcore.football.situation import Array, Columns, Situation
from wpcore.football.transitions import other_end
from wpcore.models.outcomes.conversion import conversion_terms
from wpcore.models.outcomes.landing import SPOTS, Landing, band_of, bands_of_gain
from wpcore.models.outcomes.rare import Fouls, Safeties
from wpcore.models.regression import (
    Coefficients,
    fit_logistic,
    logit,
    sigmoid,
)

LONGEST = 20  # longer distances end like this one, though they convert less often
DISTANCES = np.arange(1, LONGEST + 1)
RIDGE = 2.0
SMOOTHING = 0.15  # SD, in log yards, of the kernel that pools neighboring distances

PAST_MARKER_EDGES = (0, 1, 3, 6, LONG_GAIN, 20, 36, 72)
SHORT_EDGES = (-14, -8, -4, -1, 0, 1, 2, 3, 5, 8, 13, LONGEST)
TURNOVER_EDGES = (-50, -24, -8, 4, 19, 40)  # net of the return
CLOCK_EFFECTS = (IN_BOUNDS, SIDELINE, STOPPED)  # in the order of a model's arrays
ALL_BANDS = slice(None)
SHORT_GAINS = slice(PAST_MARKER_EDGES.index(LONG_GAIN))
LONG_GAINS = slice(SHORT_GAINS.stop, None)
LOSSES = slice(SHORT_EDGES.index(0))
NO_LOSSES = slice(LOSSES.stop, None)

_PAST_MARKER = bands_of_gain(PAST_MARKER_EDGES, lambda end: np.maximum(end, 0))
_ON_DOWNS = bands_of_gain(SHORT_EDGES, lambda end: other_end(np.clip(end, 1, 99)))
_TURNOVER = np.concatenate(
    [
        bands_of_gain(
            TURNOVER_EDGES,
            lambda end: np.where(end > 0, other_end(np.minimum(end, 99)), rules.TOUCHBACK),
        ),
        bands_of_gain((0, 1), np.zeros_like),  # returned for a touchdown
    ],
    axis=1,
)
_FAILURE = np.concatenate([_ON_DOWNS, _TURNOVER], axis=1)
# [distance, band, next distance]. A band's gains that would reach the marker are left out.
_NEXT_DISTANCE = bands_of_gain(SHORT_EDGES, lambda left: np.clip(left, 0, 99)) * (SPOTS > 0)
_NEXT_DISTANCE /= np.maximum(_NEXT_DISTANCE.sum(axis=-1, keepdims=True), 1e-9)


@dataclass(frozen=True)
class PlayModel:
    last_season: int
    coefficients: Coefficients
    past_marker: Array  # [distance, clock effect, band, member]; sums to 1 over conversions
    short: Array  # [distance, clock effect, band, member]; with `turnover`, sums to 1 over failures
    turnover: Array  # [distance, band, member]
    held_short: Array  # [member]: the share of would-be scores that a packed defense stops
    fouls: Fouls
    safeties: Safeties  # among failures

    @classmethod
    def fit(cls, plays: Columns, last_season: int) -> Self:
        now, to_go = Situation.of(plays), plays["yards_to_go"].to_numpy(int)
        terms = conversion_terms(now, to_go, plays["down"].to_numpy(), last_season)
        converted, weight = plays["converted"].to_numpy(), plays["weight"].to_numpy()
        # Near the goal line the end zone cuts gains short, so shapes come from the open field.
        open_field = now.yardline - to_go >= PAST_MARKER_EDGES[-2]
        past_marker = _past_marker(plays[open_field & converted])
        return cls(
            last_season,
            fit_logistic(terms, converted, weight, RIDGE),
            past_marker,
            *_failures(plays[open_field & ~converted & ~plays["safety"]]),
            _held_short(plays[~open_field & converted & (now.yardline > to_go)], past_marker),
            Fouls.fit(plays[converted]),
            Safeties.fit(plays[~converted]),
        )

    def chance(
        self, now: Situation, to_go: Array, down: Array | int, edge: Array | float = 0.0
    ) -> Array:
        """[..., member]: the chance of a first down or touchdown."""
        logits = conversion_terms(now, to_go, np.asarray(down), self.last_season).times(
            self.coefficients
        )
        return sigmoid(logits + edge_logit(edge)[..., None])

    def conversion(self, yardline: Array, to_go: Array, clock: int, gains: slice) -> Landing:
        """Our next spot, given a conversion. In bounds and at the sideline, chances sum to 1."""
        marker = np.maximum(yardline - to_go, 0)
        chances = self.past_marker[_row(to_go), CLOCK_EFFECTS.index(clock), gains]
        return Landing(self._past_marker_bands[marker, gains], chances)

    @cached_property
    def _past_marker_bands(self) -> Array:
        """[marker, band, spot], with the runners held short spread from the marker to the 1."""
        marker = SPOTS[:, None, None]
        short_of_goal = ((SPOTS >= 1) & (marker >= SPOTS)) / np.maximum(marker, 1)
        held = self.held_short[0] * _PAST_MARKER[..., :1] * (marker > 0)
        return (_PAST_MARKER + held * (short_of_goal - (SPOTS == 0))).astype(np.float32)

    def failure(self, yardline: Array, to_go: Array) -> Landing:
        """The opponent's spot, given a failure on fourth down."""
        chances = np.concatenate([self.short.sum(axis=1), self.turnover], axis=1)
        return Landing(_FAILURE[yardline], chances[_row(to_go)])

    def takeaway(self, yardline: Array, to_go: Array) -> Landing:
        """The opponent's spot after a turnover. Its chances are shares of all failures."""
        return Landing(_TURNOVER[yardline], self.turnover[_row(to_go)])

    def next_distance(self, to_go: Array, clock: int, gains: slice = ALL_BANDS) -> Landing:
        """The yards still to go after a play that falls short, as shares of the failures."""
        chances = self.short[_row(to_go), CLOCK_EFFECTS.index(clock), gains]
        return Landing(_NEXT_DISTANCE[to_go, gains], chances)

    def turnover_spot(self, yardline: Array, to_go: Array) -> Landing:
        """The opponent's spot, given a turnover."""
        lost = self.takeaway(yardline, to_go)
        return Landing(lost.bands, lost.chances / lost.chances.sum(axis=-2, keepdims=True))


def edge_logit(edge: Array | float) -> Array:
    """The shift in log odds that adds `edge` points to an even chance."""
    return logit(0.5 + np.asarray(edge, np.float32) / 100)


def _past_marker(conversions: Columns) -> Array:
    clock = np.minimum(clock_effects(conversions), CLOCK_EFFECTS.index(SIDELINE))
    band = band_of(conversions["gain"] - conversions["yards_to_go"], PAST_MARKER_EDGES)
    counts = _count(conversions, (2, _PAST_MARKER.shape[1]), clock, band)
    return counts / _total(counts)


def _failures(plays: Columns) -> tuple[Array, Array]:
    """The shares that end short of the marker, and in a turnover."""
    gave_away = plays["lost"] | plays["returned"]
    kept, lost = plays[~gave_away], plays[gave_away]
    kinds = clock_effects(kept), band_of(kept["gain"], SHORT_EDGES)
    short = _count(kept, (3, _ON_DOWNS.shape[1]), *kinds)
    short *= (np.array(SHORT_EDGES[:-1]) < DISTANCES[:, None])[:, None, :, None]
    band = np.where(lost["returned"], -1, band_of(lost["gain"], TURNOVER_EDGES))
    turnover = _count(lost, (_TURNOVER.shape[1],), band)
    failures = _total(short)[:, 0] + _total(turnover)
    return short / failures[:, None], turnover / failures


def _held_short(conversions: Columns, past_marker: Array) -> Array:
    """From conversions near the goal: how far they fall short of the open field's scoring."""
    yardline, to_go, gain, weight = (
        conversions[name].to_numpy() for name in ("yardline", "yards_to_go", "gain", "weight")
    )
    would_score = _PAST_MARKER[..., 0] @ past_marker.sum(axis=1)[..., 0].T  # [marker, distance]
    scored = weight @ (gain >= yardline) / (weight @ would_score[yardline - to_go, _row(to_go)])
    return np.array([max(1 - scored, 0)], np.float32)


def clock_effects(plays: Columns) -> Array:
    """Each play's place in `CLOCK_EFFECTS`."""
    places = [CLOCK_EFFECTS.index(effect) for effect in (STOPPED, SIDELINE)]
    return np.select([plays["incomplete"], plays["sideline"]], places)


def _count(plays: Columns, shape: tuple[int, ...], *kinds: Array) -> Array:
    """[distance, *shape, 1]: the plays of each kind, pooled over neighboring distances."""
    counts = np.zeros((LONGEST, *shape, 1), np.float32)
    np.add.at(counts[..., 0], (_row(plays["yards_to_go"].to_numpy()), *kinds), plays["weight"])
    return _pool_distances(counts)


def _row(to_go: Array) -> Array:
    return np.minimum(to_go, LONGEST) - 1


def _total(counts: Array) -> Array:
    return counts.sum(axis=tuple(range(1, counts.ndim - 1)), keepdims=True)


def _pool_distances(counts: Array) -> Array:
    gaps = np.log(DISTANCES[:, None] / DISTANCES) / SMOOTHING
    kernel = np.exp(-(gaps**2) / 2) + 1e-6  # the floor lends a distance with no plays the rest's
    return np.tensordot(kernel, counts, 1).astype(np.float32)
