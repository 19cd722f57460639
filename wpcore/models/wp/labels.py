"""Quieter labels: a first down is labeled with how the game stood soon after, not only who won.

    label[i] = (1 - lam) * wp[i + 1] + lam * label[i + 1]

along a game's first downs, from one team's side, ending in the result. If `wp` is right, the
label has the same mean as the result and far less noise.
"""

import numpy as np

from wpcore.football.situation import Array


def lambda_returns(game: Array, home: Array, won: Array, wp: Array, memory: float) -> Array:
    """Labels for first downs in order of play. `won`, `wp` and the labels are the offense's."""

    def home_side(chance: Array) -> Array:
        return np.where(home, chance, 1 - chance)

    _, first, plays = np.unique(game, return_index=True, return_counts=True)
    labels, home_wp = home_side(won).astype(float), home_side(wp)
    for count in range(1, plays.max()):
        rows = (first + plays - 1 - count)[plays > count]
        labels[rows] = (1 - memory) * home_wp[rows + 1] + memory * labels[rows + 1]
    return home_side(labels).clip(0, 1)
