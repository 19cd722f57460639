"""Win probability on first down, with its band."""

import numpy as np
import pandas as pd

from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.snaps import read_snaps
from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array, Situation, columns_of
from wpcore.football.state import GameState
from wpcore.models.bootstrap import wp_interval
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model

BATCH_ROWS = 8192
EMPTY_SPREAD = "spread is empty. Give it, or 0 for an even game."


def win_probability(
    frame: pd.DataFrame, model: ModelChoice = None, *, columns: Chosen | None = None
) -> pd.DataFrame:
    """`wp`, `wp_low` and `wp_high` for a table of first downs, on the frame's index.

    It is read as `grade` reads one. Each is taken as 1st & 10 or goal to go, so `yards_to_go` may
    be left out.
    """
    model = load_model(model)
    reading = read_snaps(frame, 1, columns, only=True)
    if "spread" in reading.sources:  # a gap among spreads is a slip, and no row here can say so
        gaps = reading.notes["spread"].dropna()
        reading = reading.with_problems(pd.Series(EMPTY_SPREAD, gaps.index))
    if len(problems := reading.snaps["problem"].dropna()):
        message = problems.iloc[0]
        field = next((w for w in message.split()[:1] if w in (*GameState.model_fields, "down")), "")
        raise StateError(f"Row {frame.index[problems.index[0]]}: {message}", field)
    reading.warn()
    states = [model.complete(state) for state in reading.snaps["state"]]
    bands = wp_bands(Situation.of(columns_of(states)), model)
    table = pd.DataFrame(bands, index=frame.index, columns=["wp", "wp_low", "wp_high"])
    table.attrs = {"summary": [*reading.cautions(), *reading.account()]}
    return table


def wp_bands(now: Situation, model: Model) -> Array:
    """[row, (estimate, low, high)] for flat first downs."""
    bands = np.empty((len(now.clock), 3))
    for start in range(0, len(bands), BATCH_ROWS):
        rows = slice(start, start + BATCH_ROWS)
        members = model.wp.first_down(now[rows])
        bands[rows] = np.column_stack([members[:, 0], *wp_interval(members, model.recipe.interval)])
    return bands


def wp_across_field(state: GameState, model: Model) -> pd.DataFrame:
    """A first down at every yard line, with this state's score and clock."""
    yardline = np.arange(1, rules.FIELD)
    now = Situation.of(columns_of([model.complete(state)])).replace(yardline=yardline)
    bands = wp_bands(now.select(yardline > 0), model)
    return pd.DataFrame(bands, columns=["wp", "wp_low", "wp_high"]).assign(yardline=yardline)
