"""The call over score and time left: for one fourth down's spot, and for the try."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import pandas as pd

from wpcore.advice.two_point import value_tries
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps

VARYING = ("lead", "quarter", "clock")
KEPT = 64  # charts, of about 200 kB each, and single rows and columns
LEADS = range(-17, 18)
CLOCKS = {  # by quarter; finer late in each half
    1: (900, 450),
    2: (900, 450, 240, 120, 60, 20),
    3: (900, 450),
    4: (900, 600, 450, 300, 240, 180, 120, 60, 30, 10),
}
MOMENTS = [(quarter, clock) for quarter, clocks in CLOCKS.items() for clock in clocks]


def calls_by_score_and_time(state: GameState, model: Model) -> pd.DataFrame:
    """A row for each lead and moment, the state's own among them, with all else as it has.

    It covers regulation or, from a state in overtime, that possession of overtime.
    """
    possible = state.overtime.leads(state.overtime_possession)
    return _chart(state, model, possible, scored=0)


def tries_by_score_and_time(state: GameState, model: Model, moved: int = 0) -> pd.DataFrame:
    """The same for the try, from the state before its touchdown. Each `lead` includes those six."""
    possible = state.overtime.try_leads(state.overtime_possession)
    return _chart(state, model, possible, rules.TOUCHDOWN, moved)


def _chart(
    state: GameState, model: Model, in_overtime: Sequence[int], scored: int, moved: int = 0
) -> pd.DataFrame:
    leads: Sequence[int] = LEADS
    moments, lead, moment = MOMENTS, state.lead + scored, (state.quarter, state.clock)
    if state.quarter == rules.OVERTIME:
        length, _ = state.period
        leads, moments = in_overtime, [(state.quarter, at) for at in CLOCKS[4] if at <= length]
    # The usual cells are the same wherever the score and the clock stand, and are kept.
    blocks = [product(leads, moments)]
    if moment not in moments:
        blocks.append(product(leads, [moment]))
    if lead not in leads:
        blocks.append(product([lead], {*moments, moment}))
    rest = state.replace(lead=0, quarter=moments[0][0], clock=0)
    grid = pd.concat(_cells(rest, tuple(block), model, scored, moved) for block in blocks)
    order = {"by": ["lead", "quarter", "clock"], "ascending": [True, True, False]}
    return grid.sort_values(**order, ignore_index=True)


@lru_cache(maxsize=KEPT)
def _cells(
    rest: GameState,
    cells: tuple[tuple[int, tuple[int, int]], ...],
    model: Model,
    scored: int,
    moved: int,
) -> pd.DataFrame:
    places = [(lead, quarter, clock) for lead, (quarter, clock) in cells]
    grid = pd.DataFrame(places, columns=["lead", "quarter", "clock"])
    plays = Snaps.of_week(rest, dict(grid.assign(lead=grid["lead"] - scored)), model)
    results = value_tries(plays, model, moved).results if scored else results_of(plays, model)
    return pd.concat([grid, pd.DataFrame({n: v.ravel() for n, v in results.items()})], axis=1)
