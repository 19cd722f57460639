"""A matchup's values as they are blended from the shipped kinds of team, against its own solve."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from wpcore.football.sides import SPECIALISTS, other_side
from wpcore.models.endgame import periods
from wpcore.models.endgame.periods import GAME_FULL_SECONDS, HALF_FULL_SECONDS
from wpcore.models.endgame.playbook import Team
from wpcore.models.endgame.table import SolvedTable
from wpcore.models.endgame.unequal import kept_clocks, solve_stretches
from wpcore.models.model import Model
from wpcore.models.regression import sigmoid
from wpcore.parallel import side_by_side

# None is a kind that is shipped, and each is far from average.
MATCHUPS: dict[str, dict[str, Any]] = {
    "shootout in a dome": {"over_under": 55, "spread": -3, "roof": "dome", "leg": 4}
    | {"kicker": 1, "opponent_kicker": -2, "opponent_leg": -2},
    "underdog with a short kicker": {"over_under": 41, "spread": 7, "max_kick_distance": 49}
    | {"leg": -3, "opponent_leg": 2, "opponent_kicker": 1.5},
    "cold and windy": {"over_under": 35, "spread": -1, "wind": 25, "temperature": 20}
    | {"max_kick_distance": 41, "opponent_max_kick_distance": 52},
    "big favorite at altitude": {"over_under": 47, "spread": -13, "altitude": 5280, "leg": 8}
    | {"punter": 2, "opponent_kicker": 3},
}
LATE = {"game": GAME_FULL_SECONDS, "half": HALF_FULL_SECONDS, "overtime": periods.OVERTIME.seconds}
A_POINT_AT_HALFTIME = 0.04  # of win probability, in a level game


def blends(first_downs: pd.DataFrame, model: Model) -> list[dict[str, Any]]:
    """For each matchup and stretch, how far apart they are on real first downs' states."""

    def rows(name: str) -> list[dict[str, Any]]:
        return [
            {"matchup": name, "stretch": stretch, "first_downs": len(gap)}
            | {"within_a_point": np.mean(gap <= 0.01), "mean": gap.mean(), "worst": gap.max()}
            for stretch, gap in gaps(first_downs, MATCHUPS[name], model).items()
        ]

    return [row for some in side_by_side(rows, list(MATCHUPS)) for row in some]


def gaps(
    downs: pd.DataFrame, matchup: Mapping[str, Any], model: Model, late: Mapping[str, int] = LATE
) -> dict[str, Any]:
    """By stretch: each late first down's gap in WP, with either team on offense."""
    sides = matchup, other_side(matchup)
    teams = [Team((day["over_under"] - day["spread"]) / 2, day) for day in sides]
    stretches = {name: replace(periods.PERIODS[name], seconds=late[name]) for name in late}
    solved, found = solve_stretches(stretches, model.estimate, teams), {}
    average = dict.fromkeys([*SPECIALISTS, *(f"opponent_{n}" for n in SPECIALISTS)], np.nan)
    typical = average | {"roof": "outdoors", "wind": np.nan, "temperature": np.nan, "altitude": 0}
    for name, period in stretches.items():
        part = downs[(downs["quarter"] == period.quarter) & (downs["clock"] <= period.seconds)]
        part = part[part["lead"].abs() <= period.scores[-1][1]] if name == "game" else part
        clocks, apart = kept_clocks(period, model.estimate), []
        table = SolvedTable.of(clocks, np.array(period.scores), solved[name][0])
        for side, day in enumerate(sides):
            now = model.situation(part.assign(**{**typical, **day}))
            blended = model.wp.endgame.stopped.in_stretch(name, now, offenses=True).value
            if name == "half":
                apart.append(A_POINT_AT_HALFTIME * (blended - table.at(now, [side])))
            else:
                apart.append(sigmoid(blended) - sigmoid(table.at(now, [side])))
        found[name] = np.abs(apart).ravel()
    return found
