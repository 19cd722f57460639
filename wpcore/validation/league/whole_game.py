"""A matchup solved from the opening kickoff, which gives every fourth-down option's true worth.

A half is one stretch of 30:00 here, and is numbered as its last quarter.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from wpcore.football import overtime, rules
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import (
    GAME_FULL_SECONDS,
    HALF_FULL_SECONDS,
    OVERTIME,
    UNHURRIED,
    Period,
    leads_to,
)
from wpcore.models.endgame.playbook import Page, Play, Playbook, Team
from wpcore.models.endgame.solver import Solver, solve
from wpcore.models.endgame.unequal import at_kickoff, before_the_toss, with_ties
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.plays import DISTANCES
from wpcore.valuation.options import CALLS

SEASON = rules.BY_SEASON[-1].since  # every later season has the same rules
MOST_LEAD = 28
HALF_SECONDS = 2 * rules.QUARTER_SECONDS
OVERTIME_SECONDS = overtime.of(SEASON, playoffs=False).seconds
LATE_SECONDS = {4: GAME_FULL_SECONDS, 2: HALF_FULL_SECONDS}  # from here, teams manage the clock
MARKERS = np.arange(rules.FIELD - rules.FIRST_DOWN_YARDS)

Staff = Callable[[Period, Playbook], Solver]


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
        sides = (Team((matchup.over_under - side * matchup.spread) / 2) for side in (1, -1))
        books = [_EveryPuntFielded.of(model.estimate, OVERTIME, team) for team in sides]
        stretches: list[list[Solver]] = []

        def stretch(staff: Staff, periods: list[Period]) -> list[Solver]:
            teams = [staff(*own) for own in zip(periods, books, strict=True)]
            if not periods[0].timeouts:
                for team, later in zip(teams, stretches[-1], strict=True):
                    team.go_on_from(later)
            for _ in solve(*teams, spread=matchup.spread):
                pass
            stretches.append(teams)
            return teams

        def half(quarter: int, payoffs: list[Callable[[Array], Array]]) -> list[Solver]:
            end = Period(quarter, LATE_SECONDS[quarter], leads_to(MOST_LEAD), (UNHURRIED,))
            ends = [replace(end, payoff=payoff) for payoff in payoffs]
            stretch(late, ends)
            return stretch(
                ordinary, [replace(p, seconds=HALF_SECONDS, timeouts=False) for p in ends]
            )

        extra = stretch(late, [replace(OVERTIME, seconds=OVERTIME_SECONDS)] * 2)
        second = half(
            4, [partial(with_ties, before_the_toss(both)) for both in (extra, extra[::-1])]
        )
        receives = matchup.receives_second_half, not matchup.receives_second_half
        half(2, [_at_halftime(*own) for own in zip((second, second[::-1]), receives, strict=True)])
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

    def first_down(self, now: Situation) -> Array:
        """The true `outlook.FirstDown`, for flat situations."""
        values = np.empty((len(now.clock), 1), np.float32)
        for team, rows in self.in_charge(now):
            values[rows] = team.first_down(now[rows])[:, None]
        return values

    def with_truth(self, fourth_downs: pd.DataFrame) -> pd.DataFrame:
        """With `true_go` and the like. They must be this matchup's, and at the solver's clocks."""
        now, to_go = by_halves(Situation.of(fourth_downs)), fourth_downs["yards_to_go"].to_numpy()
        truth = {f"true_{call}": np.full(len(to_go), np.nan) for call in CALLS}
        for team, own in self.in_charge(now):
            everywhere, book = copy(team), team.playbook
            pages = {4: Page.of(MARKERS, DISTANCES)}
            everywhere.playbook = type(book)(book.models, book.now, book.today, pages)
            clocks = np.searchsorted(team.clockwork.clocks, now.clock[own])
            for clock in np.unique(clocks):
                rows = own[clocks == clock]
                cell = (
                    0,
                    now.yardline[rows] - to_go[rows],
                    to_go[rows] - 1,
                    0,
                    team.board(now[rows]),
                )
                options = everywhere.options(4, slice(clock, clock + 1), tree.OPTIONS[4])
                for name, values in options.items():
                    column = truth["true_go" if name == "shot" else f"true_{name}"]
                    column[rows] = np.fmax(column[rows], values[cell])
        return fourth_downs.assign(**truth)


def by_halves(now: Situation) -> Situation:
    quarter = now.quarter + now.quarter % 2 * ~now.overtime
    return now.replace(quarter=quarter, clock=now.half_seconds)


class _EveryPuntFielded(Playbook):
    """The returner has no choice, so that none but a coach's has to be played out."""

    def _play(self, down: int, name: str) -> Play:
        return super()._play(down, name)._replace(declined={})


def _at_halftime(second_half: list[Solver], receives: bool) -> Callable[[Array], Array]:
    """The first of these teams' chance, by its lead."""
    boards = second_half[0].boards
    start = boards.select(np.ones(len(boards.lead), bool))
    wp = at_kickoff(second_half, start, receives)
    return lambda lead: np.interp(lead, start.lead, wp)
