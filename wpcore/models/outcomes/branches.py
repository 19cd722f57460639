"""What the decision tree is made of: options, and their outcomes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from wpcore.football.clock import STOPPED
from wpcore.football.situation import Array
from wpcore.models.outcomes.landing import Landing

# How a play can end. Our ball is a first down or, at spot 0, a touchdown.
OUR_BALL, NEXT_DOWN, THEIR_BALL, FIELD_GOAL, SAFETY = range(5)


class Ending(NamedTuple):
    """All that an outcome's value depends on, but for its spot."""

    kind: int
    takes: str  # how long, by its name in `Timing`
    clock: int = STOPPED  # what it does to the clock


class Outcome(NamedTuple):
    ending: Ending
    chance: Array | float = 1.0  # [situation, yard line, distance, member]
    landing: Landing | None = None  # points have none


# The offense's win probability [situation, yard line, distance, member], given this outcome.
After: TypeAlias = Callable[[Outcome], Array]


class Gamble(NamedTuple):
    """An option's win probability, and its parts."""

    wp: Array
    chance: Array
    if_it_works: Array
    if_it_fails: Array


class Option(NamedTuple):
    """The outcomes' chances, times their landings', sum to 1 on each side."""

    works: Sequence[Outcome]
    fails: Sequence[Outcome] = ()
    chance: Array = np.ones(1, "f4")  # that it works
    declined: Sequence[Outcome] = ()  # what the defense can have instead, if that suits it better

    def valued(self, after: After) -> Gamble:
        def total(outcomes: Sequence[Outcome]) -> Array:
            first, *rest = [way.chance * after(way) for way in outcomes] or [np.zeros(1, "f4")]
            return sum(rest, start=first)

        works, fails = total(self.works), total(self.fails)
        wp = fails + self.chance * (works - fails)
        if self.declined:
            wp = np.minimum(wp, total(self.declined))
        return Gamble(wp, self.chance, works, fails)

    @property
    def outcomes(self) -> list[Outcome]:
        """Both sides', with chances that sum to 1 together."""
        sides = (self.chance, self.works), (1 - self.chance, self.fails)
        return [way._replace(chance=share * way.chance) for share, ways in sides for way in ways]
