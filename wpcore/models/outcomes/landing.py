"""Where the ball ends up, as a whole distribution over the field.

A spot is the yard line of the team that has the ball next, and spot 0 is its touchdown. After a
play that stays short of the marker, the same axis holds the yards still to go.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array

SPOTS = np.arange(rules.FIELD)
# The spots at which values are worked out, with straight lines between. They are closest together
# near the goal line and in kicking range, where values bend most.
KNOTS = np.array([0, 1, 2, 3, 5, 7, *range(10, 55, 3), *range(55, 99, 5), 99])
_EACH_SPOT = np.eye(len(SPOTS), dtype=np.float32)[:, None]  # [spot, one band, spot]


@dataclass(frozen=True)
class Landing:
    """A mixture of bands of the field. Members share the bands and differ in their chances.

    That keeps a whole chart to one matrix product for all members.
    """

    bands: Array  # [situation, yard line, distance, band, spot]
    chances: Array  # [situation, yard line, distance, band, member]

    @classmethod
    def at(cls, spot: Array) -> "Landing":
        return cls(_EACH_SPOT[spot], np.ones((1, 1), np.float32))

    def average(self, curve: Array, between: Array) -> Array:
        """[situation, yard line, distance, member], from a curve [situation, knot, member].

        `between` is the curve's `between_knots`.
        """
        bands = self.bands.reshape(-1, len(SPOTS)) @ between
        by_band = bands.reshape(len(self.bands), -1, curve.shape[1]) @ curve
        by_band = by_band.reshape(len(curve), *self.bands.shape[1:-1], -1)
        return np.einsum("...bm,...bm->...m", by_band, self.chances)


def between_knots(knots: Array, points: Array = SPOTS) -> Array:
    """[point, knot]: the weights that draw straight lines between knots, and flat ones beyond."""
    return np.array([np.interp(points, knots, knot) for knot in np.eye(len(knots))], "f4").T


BETWEEN_KNOTS = between_knots(KNOTS)


def bands_of_gain(edges: Sequence[int], spot_after: Callable[[Array], Array]) -> Array:
    """[start, band, spot]: each band spreads evenly over the gains from one edge up to the next.

    `spot_after` maps the offense's yard line after the gain, which may be off the field, to a spot.
    """
    bands = np.zeros((len(SPOTS), len(edges) - 1, len(SPOTS)), np.float32)
    for band, (low, high) in enumerate(pairwise(edges)):
        ends = spot_after(SPOTS[:, None] - np.arange(low, high))
        np.add.at(bands[:, band], (SPOTS[:, None], ends), 1 / (high - low))
    return bands


def band_of(values: Array, edges: Sequence[int]) -> Array:
    return np.clip(np.digitize(values, edges) - 1, 0, len(edges) - 2)
