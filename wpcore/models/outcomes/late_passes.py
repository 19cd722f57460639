"""Two passes of a half's last seconds: to the sideline, and quickly into the end zone."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.clock import STOPPED
from wpcore.football.situation import Array, Columns, Situation
from wpcore.models.outcomes.landing import SPOTS, Landing, band_of, bands_of_gain
from wpcore.models.outcomes.plays import CLOCK_EFFECTS, PlayModel, clock_effects
from wpcore.models.regression import FREE, Terms, fit_logistic, logit, rate

GAIN_EDGES = (-10, 0, 1, 5, 9, 13, 18, 26, 40)
# [yard line, band, spot]. From a distance, it is the next distance, and 0 has reached the marker.
_AFTER_GAIN = bands_of_gain(GAIN_EDGES, lambda end: np.clip(end, 0, 99))
SHORT_PASSES = slice(GAIN_EDGES.index(18))
LONG_PASSES = slice(SHORT_PASSES.stop, None)
RIDGE = 2.0


@dataclass(frozen=True)
class SidelinePasses:
    """The offense must stop the clock and the defense knows it, so fewer are caught, for less."""

    kept: Array  # [clock effect, band of gain, member]; with `lost`, it sums to 1
    lost: Array  # [member]

    @classmethod
    def fit(cls, passes: Columns) -> Self:
        gave_away = passes["lost"] | passes["returned"]
        kept, counts = passes[~gave_away], np.zeros((len(CLOCK_EFFECTS), len(GAIN_EDGES) - 1, 1))
        counts[CLOCK_EFFECTS.index(STOPPED), GAIN_EDGES.index(0)] = 1  # so that it is never empty
        cells = clock_effects(kept), band_of(kept["gain"], GAIN_EDGES)
        np.add.at(counts[..., 0], cells, kept["weight"])
        lost = rate(gave_away, passes["weight"])
        return cls(((1 - lost) * counts / counts.sum()).astype("f4"), lost)

    def conversion(self, yardline: Array, to_go: Array, clock: int, gains: slice) -> Landing:
        """Our next spot, for the passes that reach the marker."""
        reached = (yardline - to_go)[..., None, None] >= SPOTS
        chances = self.kept[CLOCK_EFFECTS.index(clock), gains]
        return Landing(_AFTER_GAIN[yardline, gains] * reached, chances)

    def next_distance(self, to_go: Array, clock: int) -> Landing:
        """The yards still to go, for those that do not."""
        return Landing(_AFTER_GAIN[to_go] * (SPOTS > 0), self.kept[CLOCK_EFFECTS.index(clock)])


@dataclass(frozen=True)
class QuickThrows:
    """Near the goal, the ball is out at once: for a touchdown, or away."""

    price: Array  # [member]: log odds of scoring, less those of an ordinary pass on goal to go
    in_bounds: Array  # [member]: the share of its failures that leave the clock running
    lost: Array  # [member]: and that are turnovers

    @classmethod
    def fit(cls, throws: Columns, dropback: PlayModel) -> Self:
        now, weight = Situation.of(throws), throws["weight"].to_numpy()
        fouled = throws["converted"] & (throws["yards_to_go"] == throws["yardline"])
        scored = (fouled | (throws["gain"] >= throws["yardline"])).to_numpy()
        ordinary = logit(dropback.chance(now, now.yardline, throws["down"].to_numpy()))[:, 0]
        terms = Terms()
        terms.add(FREE, {"quick": np.ones(len(weight))})
        lost = throws["lost"] | throws["returned"]
        return cls(
            fit_logistic(terms, scored, weight, RIDGE, ordinary).values[0],
            rate(~lost & ~throws["incomplete"] & ~throws["sideline"], weight * ~scored),
            rate(lost, weight * ~scored),
        )
