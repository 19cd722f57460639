"""The decision tree as matrices, for one team on each down, distance and yard line.

A series keeps its marker (the line to gain), so a down's cells are laid out [marker, distance].
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import KICKING, Array, Conditions, Situation
from wpcore.models.endgame.periods import Period
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import NEXT_DOWN, Ending, Outcome
from wpcore.models.outcomes.conversion import AVERAGE_POINTS
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import BETWEEN_KNOTS, KNOTS, between_knots

DISTANCES = np.array([1, 2, 3, 4, 5, 7, 10, 13, 16, 20, 26])  # with straight lines between


class Page(NamedTuple):
    """One down's cells."""

    yardline: Array  # [marker, distance]
    to_go: Array
    distances: Array  # the columns' yards to go, but for any that the own goal line cuts short
    next_rows: Array | slice = slice(None)  # each marker's row on the next down's page

    @classmethod
    def of(cls, markers: Array, distances: Array) -> "Page":
        yardline = np.minimum(markers[:, None] + distances, rules.FIELD - 1)
        return cls(yardline, yardline - markers[:, None], distances)


def whole_field() -> dict[int, Page]:
    """By down. A first down is 1st & 10 or goal to go, with a row for each of the field's knots."""
    yardline = KNOTS[1:, None]
    to_go = np.minimum(yardline, rules.FIRST_DOWN_YARDS)
    markers, rows = np.unique(yardline - to_go, return_inverse=True)
    first = Page(yardline, to_go, np.array([rules.FIRST_DOWN_YARDS]), rows.ravel())
    return {1: first} | dict.fromkeys((2, 3, 4), Page.of(markers, DISTANCES))


@dataclass(frozen=True)
class Team:
    """One side of a solve: the points that it is expected to score, and its day."""

    points: float = AVERAGE_POINTS
    day: Mapping[str, Any] = field(default_factory=dict)  # by `GameState`'s names

    @property
    def conditions(self) -> Conditions:
        return Conditions.of({name: [v] for name, v in {"roof": "outdoors", **self.day}.items()})


AVERAGE_TEAM = Team()


# By ending: the knots that it can reach, and their chances [group, marker, distance, knot].
Chances: TypeAlias = dict[Ending, tuple[slice, Array]]


class Play(NamedTuple):
    chances: Chances  # they sum to 1 over all endings
    declined: Chances  # the same, if the defense takes its alternative


class Playbook:
    """A group is one of `now`'s situations, [situation, 1, 1], or one of the models' members."""

    def __init__(
        self, models: Outcomes, now: Situation, today: Conditions, pages: Mapping[int, Page]
    ) -> None:
        self.models, self.now, self.today, self.pages = models, now, today, pages
        self.play, self.at_each_spot = cache(self._play), cache(self._at_each_spot)

    @classmethod
    def of(cls, models: Outcomes, period: Period, team: Team = AVERAGE_TEAM) -> Self:
        """For the whole field, in the last season of one-member models."""
        kicking = np.zeros((), KICKING)
        kicking["extra_point"] = models.field_goal.extra_point_shift(team.conditions)[0]
        lead, clock = np.array(period.moods).T[..., None, None]
        now = period.moment(models.go.last_season).replace(
            lead=lead, clock=clock, over_under=np.asarray(2 * team.points), kicking=kicking
        )
        return cls(models, now, team.conditions, whole_field())

    def _at_each_spot(self, down: int, name: str) -> dict[Ending, Array]:
        """A play's chances at every spot or next distance, and not only at the knots."""
        return self._chances(down, self._option(down, name).outcomes, {})

    def _play(self, down: int, name: str) -> Play:
        option = self._option(down, name)
        between = {False: BETWEEN_KNOTS}
        if down < 4:
            between[True] = _between(tuple(self.pages[down + 1].distances))
        both = (self._chances(down, ways, between) for ways in (option.outcomes, option.declined))
        return Play(*({ending: _reached(each) for ending, each in one.items()} for one in both))

    def _option(self, down: int, name: str) -> tree.Option:
        page = self.pages[down]
        now = self.now.replace(yardline=page.yardline[None])
        return tree.option(name, self.models, now, page.to_go[None], down, self.today)

    def _chances(
        self, down: int, outcomes: Sequence[Outcome], between: Mapping[bool, Array]
    ) -> dict[Ending, Array]:
        """`between` has the knots' weights, by whether the ending is a next down."""
        cells = np.zeros((1, *self.pages[down].yardline.shape, 1, 1), "f4")
        chances: dict[Ending, Array] = {}
        for ending, chance, landing in outcomes:
            by_spot = np.asarray(chance, "f4")[..., None]  # [situation, ..., member, spot]
            if landing is not None:
                weights = between.get(ending.kind == NEXT_DOWN)
                bands = landing.bands if weights is None else landing.bands @ weights
                by_spot = by_spot * (landing.chances.swapaxes(-1, -2) @ bands)
            chances[ending] = chances.get(ending, cells) + by_spot
        return {
            ending: np.moveaxis(found, -2, 0)
            .reshape(-1, *cells.shape[1:3], found.shape[-1])
            .astype("f4")
            for ending, found in chances.items()
            if found.any()
        }


def _reached(chances: Array) -> tuple[slice, Array]:
    (some,) = np.nonzero(chances.any(axis=(0, 1, 2)))
    knots = slice(some[0], some[-1] + 1)
    return knots, np.ascontiguousarray(chances[..., knots])


@cache
def _between(distances: tuple[int, ...]) -> Array:
    return between_knots(np.array(distances))
