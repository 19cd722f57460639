"""A matchup solved from the opening kickoff, which gives every fourth-down option's true worth.

A half is one stretch of 30:00 here, and is numbered as its last quarter.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from wpcore.football import overtime, rules
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import END_OF_GAME, OVERTIME, Period, leads_to
from wpcore.models.endgame.playbook import Playbook, Team
from wpcore.models.endgame.solved import GAME_FULL_SECONDS, HALF_FULL_SECONDS
from wpcore.models.endgame.solver import Solver
from wpcore.models.endgame.unequal import at_kickoff, before_the_toss, with_ties
from wpcore.models.model import Model
from wpcore.validation.league.staffs import Staff
from wpcore.valuation.options import CALLS

SEASON = rules.BY_SEASON[-1].since  # every later season has the same rules
MOST_LEAD = 28
HALF_SECONDS = 2 * rules.QUARTER_SECONDS
OVERTIME_SECONDS = overtime.of(SEASON, playoffs=False).seconds
LATE_SECONDS = {4: GAME_FULL_SECONDS, 2: HALF_FULL_SECONDS}  # from here, teams manage the clock


@dataclass(frozen=True)
class Matchup:
    spread: float  # the favorite's
    over_under: float
    receives_second_half: bool  # the favorite


MATCHUPS = (
    Matchup(-1.5, 43, receives_second_half=True),
    Matchup(-3, 51, receives_second_half=False),
    Matchup(-6, 38, receives_second_half=False),
    Matchup(-10, 46, receives_second_half=True),
)


@dataclass(frozen=True)
class WholeGame:
    matchup: Matchup
    stretches: list[list[Solver]]  # from overtime back; in each, the favorite and the underdog

    @classmethod
    def solve(cls, matchup: Matchup, model: Model, ordinary: Staff, late: Staff = Solver) -> Self:
        """Teams call plays as `ordinary` does, and save their timeouts, until a half's end."""
        books = [_playbook(model, (matchup.over_under - s * matchup.spread) / 2) for s in (1, -1)]
        stretches: list[list[Solver]] = []

        def solve(staff: Staff, periods: list[Period]) -> list[Solver]:
            teams = [staff(*own, SEASON) for own in zip(periods, books, strict=True)]
            if not periods[0].timeouts:
                for team, later in zip(teams, stretches[-1], strict=True):
                    team.leads_into(later)
            for _ in teams[0].against(teams[1], matchup.spread):
                pass
            stretches.append(teams)
            return teams

        def half(quarter: int, payoffs: list[Callable[[Array], Array]]) -> list[Solver]:
            end = replace(END_OF_GAME, quarter=quarter, scores=leads_to(MOST_LEAD))
            ends = [replace(end, seconds=LATE_SECONDS[quarter], payoff=p) for p in payoffs]
            solve(late, ends)
            return solve(ordinary, [replace(p, seconds=HALF_SECONDS, timeouts=False) for p in ends])

        extra = solve(late, [replace(OVERTIME, seconds=OVERTIME_SECONDS)] * 2)
        second = half(4, [partial(with_ties, before_the_toss(team)) for team in extra])
        receives = matchup.receives_second_half, not matchup.receives_second_half
        half(2, [_at_halftime(*team) for team in zip(second, receives, strict=True)])
        return cls(matchup, stretches)

    def in_charge(self, now: Situation) -> list[tuple[Solver, Array]]:
        """The solvers of flat snaps, each with its rows."""
        found, left = [], np.ones(len(now.clock), bool)
        for team in (team for teams in self.stretches for team in teams):
            period = team.period
            covers = (now.quarter == period.quarter) & (now.clock <= period.seconds)
            if (rows := left & covers & (now.spread == team.boards.spread)).any():
                found.append((team, np.flatnonzero(rows)))
                left &= ~rows
        return found

    def worth(self, now: Situation) -> Array:
        """The true `outlook.Worth`."""
        values = np.empty((len(now.clock), 1), np.float32)
        for team, rows in self.in_charge(now):
            values[rows] = team.worth(now[rows])
        return values

    def with_truth(self, fourth_downs: pd.DataFrame) -> pd.DataFrame:
        """With `true_go` and the like. They must be this matchup's, and on the solver's grid."""
        now, to_go = by_halves(Situation.of(fourth_downs)), fourth_downs["yards_to_go"].to_numpy()
        truth = {f"true_{call}": np.full(len(to_go), np.nan) for call in CALLS}
        for team, own in self.in_charge(now):
            for clock in np.unique(now.clock[own]):
                rows = own[now.clock[own] == clock]
                cell = now.yardline[rows] - to_go[rows], to_go[rows] - 1, team.board(now[rows])
                for name, values in team.options(int(clock), 4).items():
                    column = truth["true_go" if name == "shot" else f"true_{name}"]
                    column[rows] = np.fmax(column[rows], values[cell])
        return fourth_downs.assign(**truth)


def by_halves(now: Situation) -> Situation:
    quarter = now.quarter + now.quarter % 2 * ~now.overtime
    return now.replace(quarter=quarter, clock=now.half_seconds)


def _playbook(model: Model, points: float) -> Playbook:
    """The returner fields every punt, so that no choice but a coach's has to be played out."""
    book = Playbook.of(
        model.estimate, model.wp.endgame.run, model.wp.endgame.dropback, Team(points)
    )
    kicks = book.downs[4].kicks
    kicks["punt"] = replace(kicks["punt"], declined=None)
    return book


def _at_halftime(second_half: Solver, receives: bool) -> Callable[[Array], Array]:
    start = second_half.boards.select(np.ones(len(second_half.boards.lead), bool))
    wp = at_kickoff(second_half, start, receives)
    return lambda lead: np.interp(lead, start.lead, wp)
