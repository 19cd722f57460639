"""The solved tables together, and where in a game each one speaks."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import half_is_over, result
from wpcore.models.endgame.matchups import Matchups
from wpcore.models.endgame.periods import END_OF_GAME, END_OF_HALF, PERIODS, Period, log_odds
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.solver import Solver
from wpcore.models.endgame.table import SolvedTable
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import SPOTS
from wpcore.models.outcomes.plays import PlayModel
from wpcore.models.regression import segments
from wpcore.parallel import side_by_side

if TYPE_CHECKING:
    from wpcore.data.schema import Tables

# The solver's say grows from nothing, where its table starts, to all with this many seconds left.
GAME_FULL_SECONDS, HALF_FULL_SECONDS = 300, 180
# Kneel-downs make cliffs on the clock up to here. Above it values are smooth, and fewer are kept.
EVERY_STEP_SECONDS, COARSE_STEP = 210, 15
LOG_ODDS_PER_EXTRA_POINT = 0.25  # for a lead past the table's end
TREND_POINTS = 3  # SD of the kernel that separates the trend in the lead from its key numbers
KEY_NUMBERS_FADE = (17, 22)  # leads: near the table's end, its edge would pass for a key number


@dataclass(frozen=True)
class Endgame:
    game: SolvedTable
    half: SolvedTable
    overtime: SolvedTable
    run: PlayModel  # the two plays of its early downs, each with one member
    dropback: PlayModel
    matchups: Matchups

    @classmethod
    def solve(cls, tables: "Tables", outcomes: Outcomes, kicking: bool = True) -> Self:
        """Solve all three as the last season plays them, from one-member outcome models."""
        season, plays = tables.seasons[-1], tables.scrimmage.assign(weight=1.0)
        run, dropback = (PlayModel.fit(plays[plays["dropback"] == is_], season) for is_ in (0, 1))
        playbook = partial(Playbook.of, outcomes, run, dropback)

        def table(period: Period) -> SolvedTable:
            solved = {
                clock: period.stored(values)
                for clock, values in Solver(period, playbook(), season).solve()
                if clock <= EVERY_STEP_SECONDS or clock % COARSE_STEP == 0
            }
            return SolvedTable.of(period.stored_scores, [solved])

        game, half, overtime = side_by_side(table, list(PERIODS.values()))
        return cls(game, half, overtime, run, dropback, Matchups.solve(playbook, kicking))

    def value(self, now: Situation, offenses: bool = False) -> Array:
        """[part, row] for flat first downs: log odds, or the first half's net points to come.

        The parts are the value with both teams' kicking, and what their `offenses` add to it.
        Both are 0 where the solver has no say.
        """
        values, speaks = np.zeros((2, len(now.clock))), solver_share(now) > 0
        for stretch, period in PERIODS.items():
            if (rows := speaks & (now.quarter == period.quarter)).any():
                table, part = getattr(self, stretch), now if rows.all() else now[rows]
                if stretch == "half":
                    part = part.replace(lead=0)
                (usual,) = table.at(part)
                values[0, rows] = usual + self.matchups.kickers(stretch, part, usual)
                if stretch == "game":
                    beyond = part.lead - np.clip(part.lead, *table.scores[[0, -1], 1])
                    values[0, rows] += LOG_ODDS_PER_EXTRA_POINT * beyond
                if offenses:
                    values[1, rows] = self.matchups.offenses(stretch, part)
        return values

    def key_numbers(self, now: Situation) -> Array:
        """Log odds that a lead is worth beyond a smooth curve, because scores come in 3s and 7s."""
        most = self.game.scores[-1, 1]
        return self._key_numbers[np.clip(now.lead, -most, most) + most, now.yardline - 1]

    @cached_property
    def _key_numbers(self) -> Array:
        """[lead, yard line]: the game table where it starts, less its local trend in the lead."""
        leads, full = self.game.scores[:, 1], np.asarray(rules.TIMEOUTS)
        start = END_OF_GAME.scoreboards(rules.FIRST_SEASON).replace(
            lead=leads[:, None],
            yardline=SPOTS[1:],
            timeouts=full,
            opponent_timeouts=full,
            answerable=0,
        )
        grid = np.ones((len(leads), len(SPOTS) - 1), bool)
        solved = self.game.at(start.select(grid)).reshape(grid.shape)
        near = np.exp(-(((leads[:, None] - leads) / TREND_POINTS) ** 2) / 4)
        trend = [
            np.polyfit(leads - at, solved, 1, w=w)[1] for at, w in zip(leads, near, strict=True)
        ]
        return (solved - trend) * (1 - segments(np.abs(leads), KEY_NUMBERS_FADE)[0])[:, None]

    def worth(self, now: Situation) -> Array:
        """[row, 1]: `value`, on the same scale for a half that has run out."""
        final = np.where(now.first_half, 0, log_odds(result(now.lead)))
        return np.where(half_is_over(now), final, self.value(now)[0])[:, None]


def solver_share(now: Situation) -> Array:
    """The solver's say in each situation, from 0 to 1."""
    game = _fade(now, END_OF_GAME, GAME_FULL_SECONDS)
    return game + _fade(now, END_OF_HALF, HALF_FULL_SECONDS) + now.overtime


def _fade(now: Situation, period: Period, full_seconds: int) -> Array:
    progress = (period.seconds - now.clock) / (period.seconds - full_seconds)
    return np.clip(progress, 0, 1) * (now.quarter == period.quarter)
