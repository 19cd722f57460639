"""What the solver says of a first down, for any two teams, and where in a game it speaks."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.models.endgame import mixes
from wpcore.models.endgame.doubts import DOUBTS
from wpcore.models.endgame.matchups import Matchups
from wpcore.models.endgame.periods import PERIODS, solver_share
from wpcore.models.endgame.table import SolvedTable, Stretches

LOG_ODDS_PER_EXTRA_POINT = 0.25  # for a lead past the table's end


class Solved(NamedTuple):
    """Snaps' values on their table's scale: log odds, or the first half's net points to come."""

    value: Array  # for these two teams
    offenses: Array  # the part of it that their expected points add
    doubts: Array  # [doubt, ...]: what each of the `DOUBTS`' changes would add


@dataclass(frozen=True)
class FirstDowns:
    usual: Stretches  # for two average teams
    matchups: Matchups
    doubts: Stretches  # a layer for each of the `DOUBTS`
    mixes: SolvedTable  # of overtime: a layer for each of `mixes.terms`

    def at(self, now: Situation, offenses: bool, doubts: bool = True) -> Solved:
        """For flat first downs. It is 0 where the solver has no say, and in parts not wanted."""
        parts, speaks = np.zeros((2 + len(DOUBTS), len(now.clock)), "f4"), solver_share(now) > 0
        for stretch, period in PERIODS.items():
            if (rows := speaks & (now.quarter == period.quarter)).any():
                some, rows = (now, slice(None)) if rows.all() else (now[rows], rows)
                found = self.in_stretch(stretch, some, offenses, doubts)
                parts[0, rows], parts[1, rows], parts[2:, rows] = found
        return Solved(parts[0], parts[1], parts[2:])

    def in_stretch(
        self, stretch: str, now: Situation, offenses: bool, doubts: bool = True
    ) -> Solved:
        """For first downs of any shape, all in one stretch."""
        table, nothing = self.usual[stretch], np.zeros((), "f4")
        (usual,) = table.at(now)
        added = self.matchups.offenses(stretch, now) if offenses else nothing
        value = usual + added + self.matchups.kickers(stretch, now, usual)
        if stretch == "overtime" and offenses:
            terms = mixes.terms(now, self.matchups)
            if used := [number for number, term in enumerate(terms) if term.any()]:
                layers = zip(used, self.mixes.at(now, used), strict=True)
                value = value + sum(terms[number] * layer for number, layer in layers)
        elif stretch == "game":
            beyond = now.lead - np.clip(now.lead, *table.scores[[0, -1], 1])
            value += LOG_ODDS_PER_EXTRA_POINT * beyond
        return Solved(value, added, self.doubts[stretch].at(now) if doubts else nothing)
