"""Game states as arrays, so that one formula serves a play, a chart or a season."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wpcore.football import overtime, rules
from wpcore.football.state import INDOOR_ROOFS, GameState

Array: TypeAlias = NDArray[Any]
Columns: TypeAlias = Any  # anything that gives a column by name: a DataFrame or a dict

TYPICAL_WIND = 8.0  # mph: the median outdoor game
TYPICAL_TEMPERATURE = 60.0
INDOOR_TEMPERATURE = 70.0
LARGEST_EDGE = 49  # points on an even chance
# A team's kicking on the day, as its later plays need it. All zeros is an average team's.
KICKING = np.dtype(
    [
        ("extra_point", "f4"),  # log odds to add
        ("limit", "f4"),  # the longest kick that it will try, or 0 for any
        ("likeness", "f4", 4),  # to each kind of kicker and punter that the endgame is solved for
    ]
)


def rule(name: str, season: Array, table: Sequence[Any] = rules.BY_SEASON) -> Array:
    """One column of a table of rules, for each season."""
    since, settings = zip(*((row.since, getattr(row, name)) for row in table), strict=True)
    return np.array(settings)[era_of(season, since)]


def overtime_rule(name: str, season: Array, playoffs: Array) -> Array:
    in_playoffs = rule(name, season, overtime.PLAYOFFS)
    return np.where(playoffs, in_playoffs, rule(name, season, overtime.REGULAR_SEASON))


def era_of(season: Array, since: Sequence[int]) -> Array:
    """Which of the eras that began in these seasons each is in. The first covers all before it."""
    return np.searchsorted(since[1:], season, side="right")


class _Arrays:
    """A record of arrays that broadcast against each other."""

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def map(self, function: Callable[[Any], Array]) -> Self:
        return type(self)(**{name: function(array) for name, array in vars(self).items()})

    def __getitem__(self, index: Any) -> Self:
        return self.map(lambda array: array[index])

    def select(self, wanted: Array) -> Self:
        """The entries where `wanted` is true, flattened."""
        index = np.nonzero(wanted)
        zeros = np.zeros_like(index[0])

        def pick(given: Any) -> Array:  # several times faster than broadcasting it first
            array = np.array(given, ndmin=wanted.ndim, copy=None)
            return array[
                tuple(at if n > 1 else zeros for at, n in zip(index, array.shape, strict=True))
            ]

        return self.map(pick)

    def where(self, condition: Array, other: Self) -> Self:
        """These entries where `condition` holds, and the other's elsewhere."""
        pairs = zip(vars(self).items(), vars(other).values(), strict=True)
        return self.replace(
            **{name: np.where(condition, a, b) for (name, a), b in pairs if a is not b}
        )

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        return cls(
            **{name: np.concatenate([vars(p)[name] for p in parts]) for name in vars(parts[0])}
        )


@dataclass(frozen=True)
class Situation(_Arrays):
    """All that win probability depends on, from the offense's side."""

    yardline: Array
    quarter: Array
    clock: Array
    lead: Array
    timeouts: Array
    opponent_timeouts: Array
    spread: Array
    over_under: Array
    receives_second_half: Array
    season: Array
    playoffs: Array
    answerable: Array  # overtime: the most that this possession can score without ending the game
    kicking: Array  # of `KICKING`
    opponent_kicking: Array

    @classmethod
    def of(cls, columns: Columns) -> Self:
        """From columns named as `GameState`'s fields, with season and over_under filled in.

        Both teams kick as average ones do.
        """

        def whole(name: str) -> Array:
            return np.asarray(columns[name], dtype=np.int32)

        quarter, season = whole("quarter"), whole("season")
        playoffs = np.asarray(columns["playoffs"], dtype=bool)
        in_overtime = quarter == rules.OVERTIME
        opening = in_overtime & (np.asarray(columns["overtime_possession"], dtype=float) == 1)
        average = np.zeros(quarter.shape, KICKING)
        return cls(
            yardline=whole("yardline"),
            quarter=quarter,
            # Playoff overtime goes on until someone wins, so there is always time.
            clock=np.where(in_overtime & playoffs, rules.QUARTER_SECONDS, whole("clock")),
            lead=whole("lead"),
            timeouts=whole("timeouts"),
            opponent_timeouts=whole("opponent_timeouts"),
            spread=np.asarray(columns["spread"], dtype=float),
            over_under=np.asarray(columns["over_under"], dtype=float),
            receives_second_half=np.asarray(columns["receives_second_half"], dtype=bool),
            season=season,
            playoffs=playoffs,
            answerable=opening * overtime_rule("answerable", season, playoffs),
            kicking=average,
            opponent_kicking=average,
        )

    @property
    def expected_points(self) -> Array:
        """The offense's over the whole game, as the spread and the total imply."""
        return (self.over_under - self.spread) / 2

    @property
    def first_half(self) -> Array:
        return self.quarter <= 2

    @property
    def overtime(self) -> Array:
        return self.quarter == rules.OVERTIME

    @property
    def game_seconds(self) -> Array:
        """Seconds left in regulation, or in overtime once that has begun."""
        return self.clock + rules.QUARTER_SECONDS * np.maximum(4 - self.quarter, 0)

    @property
    def half_seconds(self) -> Array:
        return self.game_seconds - self.first_half * (2 * rules.QUARTER_SECONDS)


@dataclass(frozen=True)
class Conditions(_Arrays):
    """The day, and one team's specialists and edges."""

    indoors: Array
    wind: Array
    temperature: Array
    altitude: Array
    kicker: Array
    leg: Array
    punter: Array
    max_kick_distance: Array
    conversion_edge: Array
    short_edge: Array

    @classmethod
    def of(cls, columns: Columns, side: str = "") -> Self:
        """From columns named as `GameState`'s fields. Empty or absent ones are typical.

        `side` is "opponent_" for the other team's.
        """
        indoors = np.isin(np.asarray(columns["roof"], dtype=object), INDOOR_ROOFS)

        def filled(name: str, typical: float) -> Array:
            given = np.asarray(columns.get(name, np.nan), dtype=float)
            return np.where(np.isnan(given), np.full(indoors.shape, typical), given)

        own = ("kicker", "leg", "punter", "conversion_edge", "short_edge")
        return cls(
            indoors=indoors,
            wind=np.where(indoors, 0, filled("wind", TYPICAL_WIND)),
            temperature=np.where(
                indoors, INDOOR_TEMPERATURE, filled("temperature", TYPICAL_TEMPERATURE)
            ),
            altitude=filled("altitude", 0),
            max_kick_distance=filled(f"{side}max_kick_distance", rules.FIELD),
            **{name: filled(side + name, 0) for name in own},
        )

    @property
    def longest_kick(self) -> Array:
        return np.minimum(self.max_kick_distance, rules.LONGEST_FIELD_GOAL + self.leg)

    def edge(self, to_go: Array) -> Array:
        """Points of conversion chance to add on this play."""
        edge = self.conversion_edge + self.short_edge * (to_go == 1)
        return np.clip(edge, -LARGEST_EDGE, LARGEST_EDGE)

    @classmethod
    def typical(cls) -> Self:
        return cls.of({"roof": ["outdoors"]})


def columns_of(states: Sequence[GameState]) -> Mapping[str, list[Any]]:
    return {name: [vars(state)[name] for state in states] for name in GameState.model_fields}
