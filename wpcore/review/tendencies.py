"""How likely a coach is to go: the league's chance in the same spot, moved by his own habit.

    log odds = the league's log odds + habit

The habit starts from the league's, which is 0, and moves as far as his choices bear out.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from wpcore.football.situation import Array
from wpcore.models.coach import OPTIONS
from wpcore.models.regression import logit, sigmoid
from wpcore.review.coaches import LEVEL, Z

# SDs in log odds, among coaches and among one coach's kinds of spot. They fit 2013-2021 best.
SPREAD_OF_HABITS, SPREAD_OF_SPOTS = 0.4, 0.2
HABITS = np.linspace(-3, 3, 241)
SPLITS = {  # the column, and the top of each band
    "Distance": ("yards_to_go", {"4th & 1": 1, "4th & 2-3": 3, "4th & 4-6": 6, "4th & 7+": 99}),
    "Zone": (
        "yardline",
        {"Opp 20 and in": 20, "Opp 37-21": 37, "Own 45-Opp 38": 55, "Own 1-44": 99},
    ),
    "Score": ("lead", {"Trailing": -1, "Tied": 0, "Leading": 99}),
}
BOTH = "Distance and zone"
COLUMNS = [
    *("split", "band", "fourth_downs", "went", "kicked", "punted"),
    *("goes", "goes_low", "goes_high", "league_goes", "model_goes"),
]


class Habit(NamedTuple):
    estimate: float
    low: float
    high: float

    @classmethod
    def of(cls, league: Array, went: Array, elsewhere: "Habit | None" = None) -> "Habit":
        """From the league's chance to go on each of his fourth downs, and whether he did.

        In one kind of spot, it starts from his habit `elsewhere`.
        """
        usual, spread = 0.0, SPREAD_OF_HABITS
        if elsewhere is not None:
            doubt = (elsewhere.high - elsewhere.low) / (2 * Z)
            usual, spread = elsewhere.estimate, np.hypot(doubt, SPREAD_OF_SPOTS)
        chance = moved(league[:, None], HABITS)
        fit = np.log(np.where(went[:, None], chance, 1 - chance)).sum(axis=0)
        fit -= ((HABITS - usual) / spread) ** 2 / 2
        belief = np.exp(fit - fit.max())
        belief /= belief.sum()
        tails = [(1 - LEVEL) / 2, (1 + LEVEL) / 2]
        return cls(belief @ HABITS, *np.interp(tails, belief.cumsum() - belief / 2, HABITS))

    def chances(self, league: Array) -> list[float]:
        """His chance to go over these fourth downs, and its interval."""
        return [float(moved(league, habit).mean()) for habit in self]


def moved(league: Array, habit: Array | float) -> Array:
    return sigmoid(logit(np.clip(league, 1e-4, 1 - 1e-4)) + habit)


def habit_in(downs: pd.DataFrame) -> Habit:
    went = (downs["actual"] == "go").to_numpy()
    return Habit.of(downs["coach_go"].to_numpy(float), went)


def tendencies(downs: pd.DataFrame) -> pd.DataFrame:
    """A row for all the graded fourth downs, for each band, and for each distance in each zone."""
    league, went = downs["coach_go"].to_numpy(float), (downs["actual"] == "go").to_numpy()
    did, model = downs["actual"].to_numpy(object), (downs["call"] == "go").to_numpy()

    def row(split: str, band: str, here: Array) -> tuple[object, ...]:
        elsewhere = None if here.all() else Habit.of(league[~here], went[~here])
        goes = Habit.of(league[here], went[here], elsewhere).chances(league[here])
        counts = (int((did[here] == option).sum()) for option in OPTIONS)
        return split, band, here.sum(), *counts, *goes, league[here].mean(), model[here].mean()

    groups = {"All": {"All": np.ones(len(downs), bool)}}
    for split, (column, tops) in SPLITS.items():
        band = np.searchsorted(list(tops.values()), downs[column])
        groups[split] = {name: band == number for number, name in enumerate(tops)}
    pairs = product(groups["Distance"].items(), groups["Zone"].items())
    groups[BOTH] = {f"{distance}, {zone}": a & b for (distance, a), (zone, b) in pairs}
    rows = [
        row(split, band, here)
        for split, bands in groups.items()
        for band, here in bands.items()
        if here.any()
    ]
    return pd.DataFrame(rows, columns=COLUMNS)
