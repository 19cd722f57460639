"""The call at every yard line and distance, for one score and clock."""

import numpy as np
import pandas as pd

from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.valuation.decision import Decision
from wpcore.valuation.options import CALLS
from wpcore.valuation.results import RESULT_NAMES, results_of
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote

CHART_DISTANCE = 15
FURTHEST_MARKER = rules.FIELD - 1 - rules.FIRST_DOWN_YARDS  # after 1st & 10 at the own 1


def decision_chart(state: GameState, model: ModelChoice = None) -> pd.DataFrame:
    """A row for each `yardline` and `yards_to_go` that can occur, to 15 yards or the play's own."""
    model = load_model(model)
    state = model.complete(state)
    yardline, to_go = np.ogrid[1 : rules.FIELD, 1 : max(CHART_DISTANCE, state.yards_to_go) + 1]
    results = results_of(Snaps.of_states([state], model).at(yardline, to_go), model)
    this_play = (yardline == state.yardline) & (to_go == state.yards_to_go)
    shown = can_occur(yardline, to_go) | this_play
    spots = np.argwhere(shown) + 1
    cells = {name: values[0][shown] for name, values in results.items()}
    return pd.DataFrame({"yardline": spots[:, 0], "yards_to_go": spots[:, 1], **cells})


def decision_in(chart: pd.DataFrame, state: GameState, model: Model) -> Decision:
    """The play's own cell, which saves valuing it again. It lacks the members' gains."""
    here = (chart["yardline"] == state.yardline) & (chart["yards_to_go"] == state.yards_to_go)
    cell = chart.iloc[here.argmax()]
    results = {name: np.asarray(cell[name]) for name in RESULT_NAMES}
    return Decision.of(state, Vote(results, np.empty(0)), CALLS, model.recipe.interval)


def can_occur(yardline: Array, to_go: Array) -> Array:
    return (to_go <= yardline) & (yardline - to_go <= FURTHEST_MARKER)
