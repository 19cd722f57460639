"""How a play from scrimmage ends. Fit on late downs it is the Go model; the solver also
has one for runs and one for passes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Columns, Situation
from wpcore.football.transitions import other_end
from wpcore.models.outcomes.landing import SPOTS, Landing, band_of, bands_of_gain
from wpcore.models.regression import FREE, HURTS, Terms, fit_logistic, logit, segments, sigmoid

LONGEST = 20  # longer distances end like this one, though they convert less often
DISTANCES = np.arange(1, LONGEST + 1)
DISTANCE_KNOTS = np.log([1, 2, 3, 5, 7, 10, 13, 17, 25, 50, 99]).tolist()
AVERAGE_POINTS = 22.5  # a team's implied points in an average game
RIDGE = 2.0
SMOOTHING = 0.15  # SD, in log yards, of the kernel that pools neighboring distances

IN_BOUNDS, SIDELINE, INCOMPLETE = range(3)  # what a play does to the clock
PAST_MARKER_EDGES = (0, 1, 3, 6, 11, 20, 36, 72)
SHORT_EDGES = (-14, -8, -4, -1, 0, 1, 2, 3, 5, 8, 13, LONGEST)
TURNOVER_EDGES = (-50, -24, -8, 4, 19, 40)  # net of the return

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


@dataclass(frozen=True)
class PlayModel:
    last_season: int
    coefficients: Array  # [term, member]
    past_marker: Array  # [distance, clock effect, band, member]; sums to 1 over conversions
    short: Array  # [distance, clock effect, band, member]; with `turnover`, sums to 1 over failures
    turnover: Array  # [distance, band, member]
    held_short: Array  # [member]: the share of would-be scores that a packed defense stops

    @classmethod
    def fit(cls, plays: Columns, last_season: int) -> Self:
        now, to_go = Situation.of(plays), plays["yards_to_go"].to_numpy(int)
        terms = _terms(now, to_go, plays["down"].to_numpy(), last_season)
        converted, weight = plays["converted"].to_numpy(), plays["weight"].to_numpy()
        coefficients = fit_logistic(terms, converted, weight, RIDGE)

        gain, returned = plays["gain"].to_numpy(), plays["returned"].to_numpy()
        lost = plays["lost"].to_numpy() | returned
        clock = np.select([plays["incomplete"], plays["sideline"]], [INCOMPLETE, SIDELINE])
        # Near the goal line the end zone cuts gains short, so shapes come from the open field.
        marker = np.maximum(now.yardline - to_go, 0)
        open_field = marker >= PAST_MARKER_EDGES[-2]

        def count(rows: Array, shape: tuple[int, ...], *kind: Array) -> Array:
            counts = np.zeros((LONGEST, *shape, 1), np.float32)
            np.add.at(counts[..., 0], (_row(to_go), *kind), weight * (rows & open_field))
            return _pool_distances(counts)

        past_band = band_of(gain - to_go, PAST_MARKER_EDGES)
        past = count(converted, (2, _PAST_MARKER.shape[1]), np.minimum(clock, SIDELINE), past_band)
        short = count(
            ~converted & ~lost, (3, _ON_DOWNS.shape[1]), clock, band_of(gain, SHORT_EDGES)
        )
        short *= (np.array(SHORT_EDGES[:-1]) < DISTANCES[:, None])[:, None, :, None]
        turnover_band = np.where(returned, -1, band_of(gain, TURNOVER_EDGES))
        turnover = count(~converted & lost, (_TURNOVER.shape[1],), turnover_band)
        failures = _total(short)[:, 0] + _total(turnover)
        past /= _total(past)

        near_goal = weight * (converted & ~open_field & (marker > 0))
        would_score = _PAST_MARKER[..., 0] @ past.sum(axis=1)[..., 0].T  # [marker, distance]
        scored = near_goal @ (gain >= now.yardline) / (near_goal @ would_score[marker, _row(to_go)])
        return cls(
            last_season,
            coefficients,
            past,
            short / failures[:, None],
            turnover / failures,
            np.array([max(1 - scored, 0)], np.float32),
        )

    def chance(self, now: Situation, to_go: Array, down: int, edge: Array | float = 0.0) -> Array:
        """[..., member]: the chance of a first down or touchdown."""
        logits = _terms(now, to_go, np.asarray(down), self.last_season).times(self.coefficients)
        return sigmoid(logits + edge_logit(edge)[..., None])

    def conversion(self, yardline: Array, to_go: Array, clock_effect: int) -> Landing:
        """Our next spot, given a conversion. The two clock effects' chances sum to 1."""
        marker = np.maximum(yardline - to_go, 0)
        return Landing(self._past_marker_bands[marker], self.past_marker[_row(to_go), clock_effect])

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

    def next_distance(self) -> Array:
        """[distance, clock effect, next distance]: the rest of the first member's failures."""
        moves = np.zeros((LONGEST, 3, LONGEST), np.float32)
        for row, to_go in enumerate(DISTANCES.tolist()):
            for band, (low, high) in enumerate(pairwise(SHORT_EDGES)):
                gains = range(low, min(high, to_go))
                for gain in gains:
                    chance = self.short[row, :, band, 0] / len(gains)
                    moves[row, :, min(to_go - gain, LONGEST) - 1] += chance
        return moves


def edge_logit(edge: Array | float) -> Array:
    """The shift in log odds that adds `edge` points to an even chance."""
    return logit(0.5 + np.asarray(edge, np.float32) / 100)


def _row(to_go: Array) -> Array:
    return np.minimum(to_go, LONGEST) - 1


def _total(counts: Array) -> Array:
    return counts.sum(axis=tuple(range(1, counts.ndim - 1)), keepdims=True)


def _pool_distances(counts: Array) -> Array:
    gaps = np.log(DISTANCES[:, None] / DISTANCES) / SMOOTHING
    kernel = np.exp(-(gaps**2) / 2) + 1e-6  # the floor lends a distance with no plays the rest's
    return np.tensordot(kernel, counts, 1).astype(np.float32)


def _terms(now: Situation, to_go: Array, down: Array, last_season: int) -> Terms:
    length = np.log(to_go)
    marker = now.yardline - to_go
    fourth, one_yard = down == 4, to_go == 1
    long = np.minimum(length / np.log(10), 1)
    recent, older = segments(last_season - now.season, (0, 8, 22))
    # Leads in points per root minute: past 1.5 they start to change how teams play.
    pressure = now.lead / np.sqrt(now.game_seconds / 60 + 1)
    behind_late = (now.lead < 0) * segments(-now.game_seconds, (-600, -240))[0]
    desperate = np.maximum(segments(-pressure, (1.5, 3.5))[0], behind_late)
    (protecting,) = segments(pressure, (1.5, 4.5))
    hurried = (now.half_seconds <= rules.TWO_MINUTE_WARNING) & (now.first_half | (now.lead <= 0))
    implied_points = (now.over_under - now.spread) / 2

    terms = Terms()
    terms.add(FREE, 1.0)
    terms.add(HURTS, *segments(length, DISTANCE_KNOTS))
    cramped = [
        1 - part for part in segments(marker, (0, 1, 5, 15, 35))
    ]  # the defense's short field
    terms.add(HURTS, *cramped, *(part * long for part in cramped))
    terms.add(FREE, *segments(now.yardline, (60, len(SPOTS))))
    for early_down in (1, 2):
        terms.add(FREE, down == early_down, (down == early_down) * long)
    terms.add(FREE, fourth, fourth * one_yard, one_yard & (marker == 0))
    terms.add(FREE, recent, older, recent * one_yard)
    terms.add(FREE, (implied_points - AVERAGE_POINTS) / 10)
    terms.add(FREE, desperate, desperate * long, hurried)
    # Desperate long tries convert more often than third downs do, and ordinary ones do not.
    terms.add(FREE, desperate * fourth, desperate * fourth * long)
    terms.add(FREE, protecting, protecting * long * ~fourth)
    return terms
