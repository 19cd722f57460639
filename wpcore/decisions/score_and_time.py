"""The call over score and time left: for one fourth down's spot, and for the try."""

from functools import lru_cache
from itertools import product

import pandas as pd

from wpcore import rules
from wpcore.decisions.fourth_downs import FourthDowns
from wpcore.decisions.results import results_of
from wpcore.decisions.two_point import value_tries
from wpcore.models.model import Model
from wpcore.state import GameState

KEPT = 32  # charts, of about 200 kB each
LEADS = range(-17, 18)
CLOCKS = {  # by quarter; finer late in each half
    1: (900, 450),
    2: (900, 450, 240, 120, 60, 20),
    3: (900, 450),
    4: (900, 600, 450, 300, 240, 180, 120, 60, 30, 10),
}
MOMENTS = [(quarter, clock) for quarter, clocks in CLOCKS.items() for clock in clocks]


def calls_by_score_and_time(state: GameState, model: Model) -> pd.DataFrame:
    """A row for each lead and moment of regulation, with all else as in `state`."""
    return _calls(_at_kickoff(state), model).copy()


def tries_by_score_and_time(state: GameState, model: Model) -> pd.DataFrame:
    """The same for the try. Each `lead` includes the touchdown's six points."""
    return _tries(_at_kickoff(state), model).copy()


def _at_kickoff(state: GameState) -> GameState:
    """A chart is the same wherever the score and the clock stand, so they stay out of its key."""
    return state.replace(lead=0, quarter=1, clock=rules.QUARTER_SECONDS, overtime_possession=None)


@lru_cache(maxsize=KEPT)
def _calls(state: GameState, model: Model) -> pd.DataFrame:
    grid, states = _grid(state, scored=0)
    results = results_of(FourthDowns.of_states(states, model), model)
    return grid.assign(**{name: values.ravel() for name, values in results.items()})


@lru_cache(maxsize=KEPT)
def _tries(state: GameState, model: Model) -> pd.DataFrame:
    grid, states = _grid(state, scored=rules.TOUCHDOWN)
    return grid.assign(**value_tries(states, model).results)


def _grid(state: GameState, scored: int) -> tuple[pd.DataFrame, list[GameState]]:
    cells = [(lead, quarter, clock) for lead, (quarter, clock) in product(LEADS, MOMENTS)]
    states = [state.replace(lead=lead - scored, quarter=q, clock=clock) for lead, q, clock in cells]
    return pd.DataFrame(cells, columns=["lead", "quarter", "clock"]), states
