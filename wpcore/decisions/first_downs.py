"""Win probability on first down, with its band."""

import numpy as np
import pandas as pd

from wpcore import rules
from wpcore.data import cells
from wpcore.data.user_plays import known_columns
from wpcore.errors import StateError
from wpcore.models.bootstrap import wp_interval
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.situation import Array, Situation, columns_of
from wpcore.state import GameState

BATCH_ROWS = 8192


def win_probability(frame: pd.DataFrame, model: ModelChoice = None) -> pd.DataFrame:
    """`wp`, `wp_low` and `wp_high` for first downs in `GameState`'s columns, on the frame's index.

    Each is taken as 1st & 10 or goal to go, so `yards_to_go` may be left out.
    """
    model = load_model(model)
    known = known_columns(frame)
    if "down" in known and (known["down"].map(cells.ordinal) != 1).any():
        raise StateError("down must be 1 on every row. Keep only the first downs.", "down")
    given = known[[name for name in GameState.model_fields if name in known]]
    states = []
    for label, row in zip(frame.index, given.to_numpy(object, na_value=None), strict=True):
        fields = {"yards_to_go": 1, **dict(zip(given.columns, row, strict=True))}
        try:
            if "spread" in fields and fields["spread"] is None:
                raise StateError("spread is empty. Give it, or 0 for an even game.", "spread")
            states.append(model.complete(GameState(**fields)))
        except StateError as error:
            raise StateError(f"Row {label}: {error}", error.field) from None
    bands = wp_bands(Situation.of(columns_of(states)), model)
    return pd.DataFrame(bands, index=frame.index, columns=["wp", "wp_low", "wp_high"])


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
