"""The snaps of one request, laid out so that those of one situation share its WP curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.situation import Array, Columns, Conditions, Situation, columns_of
from wpcore.football.state import GameState
from wpcore.models.model import Model


@dataclass(frozen=True)
class Snaps:
    """Arrays broadcast to [situation, yard line, distance].

    One play is [1, 1, 1], a chart [1, 99, 15] and a file of plays [n, 1, 1].
    """

    now: Situation
    to_go: Array
    conditions: Conditions

    @classmethod
    def of(cls, columns: Columns, model: Model) -> Self:
        """A situation for each row of `GameState`'s columns."""
        each = (slice(None), None, None)
        to_go = np.asarray(columns["yards_to_go"], dtype=np.int32)
        return cls(model.situation(columns)[each], to_go[each], Conditions.of(columns)[each])

    @classmethod
    def of_states(cls, states: Sequence[GameState], model: Model) -> Self:
        return cls.of(columns_of([model.complete(state) for state in states]), model)

    @classmethod
    def of_week(cls, week: GameState, moments: Columns, model: Model) -> Self:
        """A situation for each row of `moments`, with all else as the state has it."""
        columns, rows = vars(model.complete(week)) | moments, len(moments["clock"])
        plays = cls.of({name: np.broadcast_to(v, rows) for name, v in columns.items()}, model)
        # The day is held once, so that a kick's chances are found once for all.
        return cls(
            plays.now.replace(season=plays.now.season[:1]), plays.to_go, plays.conditions[:1]
        )

    def at(self, yardline: Array, to_go: Array) -> Self:
        """Every situation at these spots, which broadcast to [yard line, distance]."""
        return type(self)(self.now.replace(yardline=yardline[None]), to_go[None], self.conditions)

    @property
    def moments(self) -> Situation:
        """[situation]: each one's score and clock, whatever its spots."""
        spotless = self.now.replace(yardline=np.ones_like(self.now.clock))
        return spotless.map(np.ravel).select(np.ones(len(self), bool))

    def __len__(self) -> int:
        return len(self.now.clock)

    def __getitem__(self, situations: slice | Array) -> Self:
        def part(array: Array) -> Array:
            return array if len(array) == 1 else array[situations]

        return type(self)(self.now.map(part), part(self.to_go), self.conditions.map(part))
