"""Solve the three stretches for two teams that may differ."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import overtime_kickoff, result, swap_sides
from wpcore.models.endgame.periods import Period
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.solver import Solver

Solved: TypeAlias = dict[str, dict[int, Array]]  # by stretch, then clock


def solve_both(
    periods: Mapping[str, Period], books: Sequence[Playbook], kept: Callable[[int], bool]
) -> Solved:
    """Stored values [team with the ball, scoreboard, yard line] at the `kept` clocks.

    Overtime comes first, because it says what a tie after four quarters is worth to each.
    """
    season, tie = books[0].outcomes.go.last_season, 0.5
    solved: Solved = {}
    for name in ("overtime", "game", "half"):
        period, solved[name] = periods[name], {}
        sides = [period, period]
        if name == "game":
            sides = [replace(period, payoff=partial(with_ties, worth)) for worth in (tie, 1 - tie)]
        ours, theirs = (Solver(*side, season) for side in zip(sides, books, strict=True))
        for clock, values in ours.against(theirs):
            if kept(clock):
                solved[name][clock] = period.stored(values)
        if name == "overtime":
            tie = before_the_toss(ours)
    return solved


def at_kickoff(team: Solver, start: Situation, receives: bool) -> Array:
    """A team's chance where its solve begins, for flat scoreboards from its side."""
    start = start if receives else swap_sides(start)
    spot = team.playbook.outcomes.kickoff.start_yardline(start.season)
    clock = np.full_like(spot, team.period.seconds)
    wp = team.worth(start.replace(yardline=spot, clock=clock))[:, 0]
    return wp if receives else 1 - wp


def before_the_toss(team: Solver) -> float:
    """What overtime is worth to a team that is solved for it."""
    level = team.boards.select(team.boards.lead == 0)[:1]
    return float(np.mean([at_kickoff(team, overtime_kickoff(level), won) for won in (True, False)]))


def with_ties(tie: float, lead: Array) -> Array:
    return np.where(lead == 0, tie, result(lead))
