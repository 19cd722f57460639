"""Win probability on any down, with its band."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.sheet import as_pandas
from wpcore.data.reader.snaps import FRESH, read_snaps
from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.football.state import GameState
from wpcore.models.bootstrap import wp_interval
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.valuation.downs import snap_values
from wpcore.valuation.snaps import Snaps

BATCH_ROWS = 8192
EMPTY_SPREAD = "spread is empty. Give it, or 0 for an even game."


def win_probability(
    frame: pd.DataFrame, model: ModelChoice = None, *, columns: Chosen | None = None
) -> pd.DataFrame:
    """`wp`, `wp_low` and `wp_high`, on the frame's index. It is read as `grade` reads one.

    With no `down`, each row is 1st & 10 or goal to go, and `yards_to_go` may be left out. A row
    that is no snap, such as a kickoff, is empty.
    """
    frame, model = as_pandas(frame), load_model(model)
    reading = read_snaps(frame, None, columns)
    if "spread" in reading.sources:  # a gap among spreads is a slip, and no row here can say so
        gaps = reading.notes["spread"].dropna()
        reading = reading.with_problems(pd.Series(EMPTY_SPREAD, gaps.index))
    if len(problems := reading.snaps["problem"].dropna()):
        message = problems.iloc[0]
        field = next((w for w in message.split()[:1] if w in (*GameState.model_fields, "down")), "")
        raise StateError(f"Row {frame.index[problems.index[0]]}: {message}", field)
    reading.warn()
    table = snap_bands(reading.snaps, model).reindex(range(len(frame))).set_axis(frame.index)
    table.attrs = {"summary": [*reading.cautions(), *reading.account()]}
    return table


def snap_bands(snaps: pd.DataFrame, model: Model) -> pd.DataFrame:
    """For a reading's snaps, each with its `state` and `down`."""
    bands = np.empty((len(snaps), 3))
    for start in range(0, len(snaps), BATCH_ROWS):
        part = snaps[start : start + BATCH_ROWS]
        plays, fresh = (
            Snaps.of_states(part["state"].tolist(), model),
            (part["down"] == FRESH).to_numpy(),
        )
        usual = np.minimum(plays.now.yardline, rules.FIRST_DOWN_YARDS)
        plays = replace(plays, to_go=np.where(fresh[:, None, None], usual, plays.to_go))
        members = snap_values(plays, part["down"].mask(fresh, 1).to_numpy(int), model)
        bands[start : start + BATCH_ROWS] = _with_band(members, model)
    return pd.DataFrame(bands, snaps.index, ["wp", "wp_low", "wp_high"])


def _with_band(members: Array, model: Model) -> Array:
    return np.column_stack([members[:, 0], *wp_interval(members, model.recipe.interval)])


def wp_bands(now: Situation, model: Model) -> Array:
    """[row, (estimate, low, high)] for flat first downs."""
    bands = np.empty((len(now.clock), 3))
    for start in range(0, len(bands), BATCH_ROWS):
        rows = slice(start, start + BATCH_ROWS)
        bands[rows] = _with_band(model.wp.first_down(now[rows]), model)
    return bands


def wp_across_field(state: GameState, model: Model) -> pd.DataFrame:
    """A first down at every yard line, with this state's score and clock."""
    yardline = np.arange(1, rules.FIELD)
    now = Snaps.of_states([state], model).moments.replace(yardline=yardline)
    bands = wp_bands(now.select(yardline > 0), model)
    return pd.DataFrame(bands, columns=["wp", "wp_low", "wp_high"]).assign(yardline=yardline)
