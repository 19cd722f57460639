"""The solver's first-down values, packed small enough to ship."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import Period, scoreboard_index

UNIT = 1 / 200  # of log odds or of a point: at most an eighth of a point of win probability
# Kneel-downs make cliffs on the clock up to here. Above it values are smooth, and fewer are kept.
EVERY_STEP_SECONDS, COARSE_STEP = 210, 15


@dataclass(frozen=True)
class SolvedTable:
    clocks: Array
    scores: Array  # [score, (answerable, lead)]
    packed: (
        Array  # bytes: each clock's values in whole units, differenced along the field, deflated
    )
    offsets: Array  # [clock + 1]: where each clock's bytes start

    @classmethod
    def of(cls, period: Period, solved: Iterable[tuple[int, Array]]) -> Self:
        scores = np.array(period.shipped_scores or period.scores)
        boards = period.scoreboards(rules.FIRST_SEASON)
        shipped = np.isin(boards.lead, scores[:, 1])
        pieces = {}
        for clock, values in solved:
            if clock <= EVERY_STEP_SECONDS or clock % COARSE_STEP == 0:
                units = np.round(period.to_table(values.T[shipped]) / UNIT)
                pieces[clock] = zlib.compress(np.diff(units, prepend=0).astype("<i2").tobytes(), 9)
        packed = np.frombuffer(b"".join(pieces.values()), np.uint8)
        return cls(
            np.array(list(pieces)), scores, packed, np.cumsum([0, *map(len, pieces.values())])
        )

    def at(self, now: Situation) -> Array:
        """Values on the period's own scale for flat first downs, interpolated on the clock."""
        position = np.interp(now.clock, self.clocks, np.arange(len(self.clocks)))
        before, after = np.floor(position).astype(int), np.ceil(position).astype(int)
        units = self._unpack(np.union1d(before, after))
        board, yard = scoreboard_index(self.scores, now), now.yardline - 1
        low, high = units[before, board, yard], units[after, board, yard]
        return UNIT * (low + (position - before) * (high - low))

    def _unpack(self, wanted: Array) -> Array:
        """[clock, scoreboard, yard line], with these clocks filled in. A play needs only a few."""
        units, ready = self._unpacked
        for clock in wanted[~ready[wanted]]:
            piece = self.packed[self.offsets[clock] : self.offsets[clock + 1]]
            steps = np.frombuffer(zlib.decompress(piece.data), "<i2")
            units[clock] = steps.reshape(units.shape[1:]).cumsum(axis=-1)
            ready[clock] = True
        return units

    @cached_property
    def _unpacked(self) -> tuple[Array, Array]:
        boards = len(self.scores) * (rules.TIMEOUTS + 1) ** 2
        shape = len(self.clocks), boards, rules.FIELD - 1
        return np.zeros(shape, np.int16), np.zeros(len(self.clocks), bool)
