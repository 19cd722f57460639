"""The fourth downs that a series may reach."""

from numbers import Real

import numpy as np
import pandas as pd

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.football.transitions import HURRY_SECONDS, PLAY_SECONDS, USUAL_SECONDS
from wpcore.models.bootstrap import wp_interval
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.options import CALLS, Options
from wpcore.valuation.results import offers, results_of
from wpcore.valuation.vote import Vote

MOST_YARDS_LOST = 10  # a sack or a holding call


def look_ahead(
    state: GameState, down: int, model: ModelChoice = None, *, seconds: int | None = None
) -> pd.DataFrame:
    """A row for each fourth down that may follow this 1st, 2nd or 3rd down, `seconds` later.

    Beside the results are its spot and clock, and each option's band, such as `wp_go_low`.
    """
    if down not in (1, 2, 3):
        raise StateError(f"down cannot be '{down}'. Give 1, 2 or 3.", "down")
    model = load_model(model)
    state = model.complete(state)
    then = run_forward(state, usual_seconds(state, down) if seconds is None else seconds)
    marker = state.yardline - state.yards_to_go
    to_go = np.arange(1, min(state.yards_to_go + MOST_YARDS_LOST, rules.FIELD - 1 - marker) + 1)
    plays = FourthDowns.of_states([then], model).at((marker + to_go)[:, None], to_go[:, None])

    def bands(options: Options, tally: Vote) -> dict[str, Array]:
        nothing = np.full(tally.results["call"].shape, np.nan)
        ends = {f"wp_{name}_{end}": nothing for name in CALLS for end in ("low", "high")}
        for name, (wp, offered) in offers(options).items():
            low, high = np.where(offered, wp_interval(wp, model.recipe.interval), np.nan).clip(0, 1)
            ends |= {f"wp_{name}_low": low.astype(float), f"wp_{name}_high": high.astype(float)}
        return ends

    results = {name: values.ravel() for name, values in results_of(plays, model, bands).items()}
    where = {"yardline": marker + to_go, "yards_to_go": to_go}
    return pd.DataFrame({**where, "quarter": then.quarter, "clock": then.clock, **results})


def usual_seconds(state: GameState, down: int) -> int:
    """How long the downs before the fourth take, at the tempo that the score and clock suggest."""
    plays, left = 4 - int(down), seconds_left(state)
    behind_late = state.quarter >= 4 and state.lead < 0 and left <= 300
    two_minute_drill = left <= rules.TWO_MINUTE_WARNING and (state.quarter == 2 or state.lead <= 0)
    between = HURRY_SECONDS if behind_late or two_minute_drill else USUAL_SECONDS
    return min(plays * (PLAY_SECONDS + between), left * plays // (plays + 1))


def seconds_left(state: GameState) -> int:
    """In the half, or in overtime."""
    return state.clock + (rules.QUARTER_SECONDS if state.quarter in (1, 3) else 0)


def run_forward(state: GameState, seconds: int) -> GameState:
    left = seconds_left(state)
    if not isinstance(seconds, Real) or not 0 <= seconds <= left:
        raise StateError(
            f"seconds cannot be '{seconds}'. Give 0 to {left}, the time left in the half.",
            "seconds",
        )
    clock = state.clock - int(seconds)
    if clock <= 0 and state.quarter in (1, 3) and seconds:
        return state.replace(quarter=state.quarter + 1, clock=clock + rules.QUARTER_SECONDS)
    return state.replace(clock=clock)
