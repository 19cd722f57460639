"""Solve the three stretches for two teams that may differ."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from wpcore.football.situation import Array
from wpcore.football.transitions import overtime_kickoff, result
from wpcore.models.endgame.periods import Period, scoreboard_index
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
            sides = [replace(period, payoff=partial(_result, worth)) for worth in (tie, 1 - tie)]
        ours, theirs = (Solver(*side, season) for side in zip(sides, books, strict=True))
        for clock, values in ours.against(theirs):
            if kept(clock):
                solved[name][clock] = period.stored(values)
        if name == "overtime":
            start = overtime_kickoff(ours.boards.replace(lead=np.asarray(0)))
            board = scoreboard_index(np.array(period.scores), start)
            spot = books[0].outcomes.kickoff.start_yardline(start.season)
            we_receive, they_do = values[:, spot - 1, board]
            tie = float(we_receive + 1 - they_do) / 2
    return solved


def _result(tie: float, lead: Array) -> Array:
    return np.where(lead == 0, tie, result(lead))
