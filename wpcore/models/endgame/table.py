"""The solver's first-down values, packed small enough to ship."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import BOARDS_A_SCORE, scoreboard_index


@dataclass(frozen=True)
class SolvedTable:
    """Layers of values over the same clocks, scoreboards and yard lines."""

    clocks: Array
    scores: Array  # [score, (answerable, lead)]
    packed: Array  # bytes: values in whole units, differenced along the field, deflated
    offsets: Array  # [layer x clock + 1]: where each clock's bytes start
    unit: float = 1 / 200  # of log odds or of a point: at most an eighth of a point of WP

    @classmethod
    def of(cls, scores: Array, layers: Sequence[Mapping[int, Array]], unit: float = unit) -> Self:
        """Each layer is values [scoreboard, yard line], by clock."""
        steps = (np.diff(np.round(v / unit), prepend=0) for one in layers for v in one.values())
        pieces = [zlib.compress(step.astype("<i2").tobytes(), 9) for step in steps]
        packed = np.frombuffer(b"".join(pieces), np.uint8)
        offsets = np.cumsum([0, *map(len, pieces)])
        return cls(np.array(list(layers[0])), scores, packed, offsets, unit)

    def at(self, now: Situation, layers: Sequence[int] | Array = (0,)) -> Array:
        """[layer, row]: values for flat first downs, interpolated on the clock.

        Each layer may have its own yard lines.
        """
        position = np.interp(now.clock, self.clocks, np.arange(len(self.clocks)))
        first = np.asarray(layers, int)[:, None] * len(self.clocks)
        before, after = (first + end(position).astype(int) for end in (np.floor, np.ceil))
        units = self._unpack(before, after)
        cell = scoreboard_index(self.scores, now) * (rules.FIELD - 1) + now.yardline - 1
        low, high = units[before, cell], units[after, cell]
        return self.unit * (low + (position % 1) * (high - low))

    def _unpack(self, *wanted: Array) -> Array:
        """[layer x clock, scoreboard x yard line], with these filled in. A play needs few."""
        units, ready = self._unpacked
        for piece in {piece for some in wanted for piece in np.unique(some[~ready[some]])}:
            packed = self.packed[self.offsets[piece] : self.offsets[piece + 1]]
            steps = np.frombuffer(zlib.decompress(packed.data), "<i2")
            units[piece] = steps.reshape(-1, rules.FIELD - 1).cumsum(axis=-1, dtype="i2").ravel()
            ready[piece] = True
        return units

    @cached_property
    def _unpacked(self) -> tuple[Array, Array]:
        cells = len(self.scores) * BOARDS_A_SCORE * (rules.FIELD - 1)
        pieces = len(self.offsets) - 1
        return np.zeros((pieces, cells), np.int16), np.zeros(pieces, bool)
