"""What the decision tree is made of: options, their outcomes, and the curves that they end on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wpcore.football.situation import Array
from wpcore.football.transitions import STOPPED
from wpcore.models.outcomes.landing import Landing


@dataclass(frozen=True)
class Curves:
    """Our win probability at the whistle, [situation, spot, member].

    Spot 0 is the ball carrier's touchdown. The solver's members are its scoreboards.
    """

    our_ball: Mapping[int, Array]  # a first down, by what the play did to the clock
    their_ball: Array
    after_points: Mapping[int, Array]  # [situation, member], by the points that are no touchdown
    # [spot, knot], if the curves are given at a few knots only, with straight lines between.
    between: Array | None = None

    def __getitem__(self, situations: slice) -> "Curves":
        ours, points = (
            {key: values[situations] for key, values in curves.items()}
            for curves in (self.our_ball, self.after_points)
        )
        return Curves(ours, self.their_ball[situations], points, self.between)


class Outcome(NamedTuple):
    """One way for a play to end: with points, or with the ball at some spot."""

    chance: Array | float = 1.0
    points: int = 0
    ours: Landing | None = None
    theirs: Landing | None = None
    clock: int = STOPPED

    def worth(self, after: Curves) -> Array:
        """Its part of an option's value, [situation, yard line, distance, member]."""
        if self.ours is not None:
            return self.chance * self.ours.average(after.our_ball[self.clock], after.between)
        if self.theirs is not None:
            return self.chance * self.theirs.average(after.their_ball, after.between)
        return self.chance * after.after_points[self.points][:, None, None]


class Worth(NamedTuple):
    wp: Array
    chance: Array
    if_it_works: Array
    if_it_fails: Array


class Option(NamedTuple):
    """The outcomes' chances sum to 1 on each side."""

    seconds: Mapping[int, float]  # how long it takes, with each length's share
    chance: Array  # that it works
    works: Sequence[Outcome]
    fails: Sequence[Outcome]
    declined: Sequence[Outcome] = ()  # what the defense can have instead, if that suits it better

    def worth(self, after: Curves) -> Worth:
        works, fails = total(self.works, after), total(self.fails, after)
        wp = fails + self.chance * (works - fails)
        if self.declined:
            wp = np.minimum(wp, total(self.declined, after))
        return Worth(wp, self.chance, works, fails)

    @property
    def rest(self) -> Array:
        """The chance of the failures that are not listed, which lead to the next down."""
        spots = [(way.chance, way.ours or way.theirs) for way in self.fails]
        listed = sum(chance * (spot.chances.sum(axis=-2) if spot else 1) for chance, spot in spots)
        return (1 - self.chance) * (1 - listed)


def total(outcomes: Sequence[Outcome], after: Curves) -> Array:
    first, *rest = (outcome.worth(after) for outcome in outcomes)
    return sum(rest, start=first)
