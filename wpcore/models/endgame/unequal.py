"""Solve the three stretches for two teams that may differ."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import overtime_kickoff, result, swap_sides
from wpcore.models.endgame.clockwork import KEPT_STEPS, clocks_to
from wpcore.models.endgame.periods import Period
from wpcore.models.endgame.playbook import Playbook, Team
from wpcore.models.endgame.solver import Solver, solve
from wpcore.models.outcomes.fitted import Outcomes

# By stretch: first downs on their table's scale, [whistle, team with the ball, clock, scoreboard,
# knot of the field]. The whistles are `solver.FIRST_DOWNS`, and the clocks are `kept_clocks`.
Solved: TypeAlias = dict[str, Array]


def kept_clocks(period: Period, models: Outcomes) -> Array:
    return clocks_to(period.seconds, KEPT_STEPS, models.timing)[1:]


def solve_stretches(
    periods: Mapping[str, Period], models: Outcomes, teams: Sequence[Team]
) -> Solved:
    """For one team against itself, or two against each other.

    Overtime comes first, because it says what a tie after four quarters is worth to each.
    """
    ties, solved = [0.5] * len(teams), {}
    for name in sorted(periods, key=lambda name: name != "overtime"):
        period = periods[name]
        sides = [
            replace(period, payoff=partial(with_ties, tie)) if name == "game" else period
            for tie in ties
        ]
        solvers = [
            Solver(side, Playbook.of(models, period, team))
            for side, team in zip(sides, teams, strict=True)
        ]
        for _ in solve(*solvers):
            pass
        kept = np.isin(solvers[0].clockwork.clocks, kept_clocks(period, models))
        solved[name] = np.stack([period.to_table(s.first_downs[:, kept]) for s in solvers], axis=1)
        if name == "overtime" and len(teams) == 2:
            tie = before_the_toss(solvers)
            ties = [tie, 1 - tie]
        for solver in solvers:
            solver.forget_later_downs()
    return solved


def at_kickoff(teams: Sequence[Solver], start: Situation, receives: bool) -> Array:
    """The first team's chance where its solve begins, for flat scoreboards from its side."""
    receiver, start = (teams[0], start) if receives else (teams[1], swap_sides(start))
    spot = receiver.playbook.models.kickoff.start_yardline(start.season)
    wp = receiver.first_down(
        start.replace(yardline=spot, clock=np.asarray(receiver.period.seconds))
    )
    return wp if receives else 1 - wp


def before_the_toss(teams: Sequence[Solver]) -> float:
    """What overtime is worth to the first of two teams that are solved for it."""
    boards = teams[0].boards
    start = overtime_kickoff(boards.select(boards.lead == 0)[:1])
    return float(np.mean([at_kickoff(teams, start, won) for won in (True, False)]))


def with_ties(tie: float, lead: Array) -> Array:
    return np.where(lead == 0, tie, result(lead))
