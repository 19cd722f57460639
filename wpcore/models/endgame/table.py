"""The solver's first-down values, packed small enough to ship."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import BOARDS_A_SCORE, scoreboard_index
from wpcore.models.outcomes.landing import KNOTS

ONE = np.ones((), "f4")


def neighbors(knots: Array, points: Array) -> list[tuple[Array, Array]]:
    """The knots on each side of each point, with their weights. Points on knots need only one."""
    position = np.interp(points, knots, np.arange(len(knots)))
    before = position.astype(int)
    past = (position - before).astype("f4")
    return [(before, 1 - past), (before + (past > 0), past)] if past.any() else [(before, ONE)]


@dataclass(frozen=True)
class SolvedTable:
    """Layers of values over the same clocks, scoreboards and yard lines."""

    clocks: Array
    scores: Array  # [score, (answerable, lead)]
    yardlines: Array
    packed: Array  # bytes: values in whole units, differenced along the field, deflated
    offsets: Array  # [layer x clock + 1]: where each clock's bytes start
    unit: float = 1 / 200  # of log odds or of a point: at most an eighth of a point of WP

    @classmethod
    def of(cls, clocks: Array, scores: Array, layers: Array, unit: float = unit) -> Self:
        """From values [layer, clock, scoreboard, knot of the field]."""
        steps = np.diff(np.round(layers / unit), prepend=0).astype("<i2")
        pieces = [zlib.compress(step.tobytes(), 9) for layer in steps for step in layer]
        packed = np.frombuffer(b"".join(pieces), np.uint8)
        return cls(clocks, scores, KNOTS[1:], packed, np.cumsum([0, *map(len, pieces)]), unit)

    def at(self, now: Situation, layers: Sequence[int] | Array | None = None) -> Array:
        """[layer, ...]: first downs' values, with straight lines between clocks and spots."""
        layers = np.arange(len(self._unpacked[0])) if layers is None else np.asarray(layers, int)
        clocks = neighbors(self.clocks, now.clock)
        units = self._unpack(layers, [clock for clock, _ in clocks])
        board, (_, _, boards, spots) = scoreboard_index(self.scores, now), units.shape
        values: Array | None = None
        for clock, in_time in clocks:
            for knot, on_field in neighbors(self.yardlines, now.yardline):
                cell = (clock * boards + board) * spots + knot
                found = np.array([units[layer].take(cell) for layer in layers])
                part = np.float32(self.unit) * in_time * on_field * found
                values = part if values is None else values + part
        assert values is not None
        return values

    def _unpack(self, layers: Array, clocks: Sequence[Array]) -> Array:
        """[layer, clock, scoreboard, yard line], with these filled in. A play needs few."""
        units, ready = self._unpacked
        wanted = np.zeros(len(self.clocks), bool)
        for some in clocks:
            wanted[some] = True
        for place, clock in zip(*np.nonzero(~ready[layers] & wanted), strict=True):
            piece = layers[place] * len(self.clocks) + clock
            packed = self.packed[self.offsets[piece] : self.offsets[piece + 1]]
            steps = np.frombuffer(zlib.decompress(packed.data), "<i2")
            units[layers[place], clock] = steps.reshape(units.shape[2:]).cumsum(-1, dtype="i2")
            ready[layers[place], clock] = True
        return units

    @cached_property
    def _unpacked(self) -> tuple[Array, Array]:
        pieces = (len(self.offsets) - 1) // len(self.clocks), len(self.clocks)
        cells = len(self.scores) * BOARDS_A_SCORE, len(self.yardlines)
        return np.zeros((*pieces, *cells), np.int16), np.zeros(pieces, bool)


@dataclass(frozen=True)
class Stretches:
    """A table for each of `periods.PERIODS`."""

    game: SolvedTable
    half: SolvedTable
    overtime: SolvedTable

    def __getitem__(self, stretch: str) -> SolvedTable:
        return getattr(self, stretch)
