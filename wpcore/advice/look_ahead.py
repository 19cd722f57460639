"""The fourth downs that a series may reach, at the clock that both teams would leave."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState, down_of
from wpcore.football.transitions import IN_BOUNDS, PLAY_SECONDS, USUAL_SECONDS, run_clock
from wpcore.models.bootstrap import wp_interval
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.endgame.solved import solver_share
from wpcore.models.model import Model
from wpcore.valuation.curves import curves_after
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.options import CALLS, Options
from wpcore.valuation.results import offers, results_of
from wpcore.valuation.series import MOST_YARDS_LOST, Series
from wpcore.valuation.vote import Vote

A_DOWN = PLAY_SECONDS + USUAL_SECONDS
MOMENT = ("quarter", "clock", "timeouts", "opponent_timeouts")
WORST_LOSS_SHOWN = 3


@dataclass(frozen=True)
class Plan:
    fourth_downs: pd.DataFrame  # empty if there can be none
    usual: GameState  # with the likeliest clock and timeouts on fourth down
    ending: str  # "kneel" or "time" if the series is likelier to end so than to reach fourth down


def look_ahead(
    state: GameState,
    down: int | None = None,
    model: ModelChoice = None,
    *,
    seconds: int | None = None,
    timeouts: int | None = None,
    opponent_timeouts: int | None = None,
) -> pd.DataFrame:
    """A row for each fourth down that may follow this 1st, 2nd or 3rd down.

    Beside the results are its spot, clock and timeouts, and each option's band, such as
    `wp_go_low`. `attrs["ending"]` is `Plan`'s. With `seconds`, it comes that much later, and with
    the state's timeouts. Either count of timeouts can be given too.
    """
    counts = {"timeouts": timeouts, "opponent_timeouts": opponent_timeouts}
    plan = plan_series(state, down, load_model(model), seconds, counts)
    plan.fourth_downs.attrs = {"ending": plan.ending}
    return plan.fourth_downs


def plan_series(
    state: GameState,
    down: int | None,
    model: Model,
    seconds: int | None,
    counts: dict[str, int | None],
) -> Plan:
    state, down = model.complete(state), down_of(state, down, last=3)
    marker = state.yardline - state.yards_to_go
    distances = range(1, min(state.yards_to_go + MOST_YARDS_LOST, rules.FIELD - 1 - marker) + 1)
    snap = FourthDowns.of_states([state], model)
    last_whistle = run_clock(snap.moments, A_DOWN * (3 - down) + PLAY_SECONDS)
    if seconds is None and solver_share(last_whistle) == 1:
        likeliest, ending = _as_managed(state, Series(snap, down, model))
    else:
        likeliest = run_forward(state, A_DOWN * (4 - down) if seconds is None else seconds)
        ending = ""
    given = {name: count for name, count in counts.items() if count is not None}
    usual = (likeliest or state).replace(**given)
    table = _fourth_downs(usual, np.array(distances), model)
    return Plan(table if likeliest else table[:0], usual, ending)


def _as_managed(state: GameState, series: Series) -> tuple[GameState | None, str]:
    """The likeliest moment for a fourth down, if both teams choose well, and `Plan.ending`.

    Every distance is planned for that one moment, so that the rows can be read as one line.
    """
    fourth, chance, expired = series.fourth_downs(np.ones((1, 1)))
    kneels = series.options["kneel"][0, 0, 0] >= 1
    ending = "" if chance.sum() > expired else "kneel" if kneels else "time"
    if not chance.any():
        return None, ending
    likeliest = fourth.snaps.moments[chance.sum(axis=1).argmax()]
    return state.replace(**{name: int(getattr(likeliest, name)) for name in MOMENT[1:]}), ending


def _fourth_downs(then: GameState, to_go: Array, model: Model) -> pd.DataFrame:
    yardline = then.yardline - then.yards_to_go + to_go
    plays = FourthDowns.of_states([then], model).at(yardline[:, None], to_go[:, None])

    def bands(options: Options, tally: Vote) -> dict[str, Array]:
        nothing = np.full(tally.results["call"].shape, np.nan)
        ends = {f"wp_{name}_{end}": nothing for name in CALLS for end in ("low", "high")}
        for name, (wp, offered) in offers(options).items():
            low, high = np.where(offered, wp_interval(wp, model.recipe.interval), np.nan).clip(0, 1)
            ends |= {f"wp_{name}_low": low.astype(float), f"wp_{name}_high": high.astype(float)}
        return ends

    results = {name: values.ravel() for name, values in results_of(plays, model, bands).items()}
    moment = {name: getattr(then, name) for name in MOMENT}
    return pd.DataFrame({"yardline": yardline, "yards_to_go": to_go, **moment, **results})


def worth_of_gains(state: GameState, ahead: pd.DataFrame, model: Model) -> pd.DataFrame:
    """On third down: each `gain` out to the marker, its `wp`, and the call that follows it."""
    rows = ahead[ahead["yards_to_go"] <= state.yards_to_go + WORST_LOSS_SHOWN][::-1]
    best = rows[[f"wp_{call}" for call in CALLS]].max(axis="columns")
    short = rows[["call", "verdict"]].assign(gain=state.yards_to_go - rows["yards_to_go"], wp=best)
    after = curves_after(FourthDowns.of_states([state], model).moments, model)({PLAY_SECONDS: 1})
    assert after.between is not None
    converted = (
        after.between[state.yardline - state.yards_to_go] @ after.our_ball[IN_BOUNDS][0, :, 0]
    )
    made = {"call": "converted", "verdict": "", "gain": state.yards_to_go, "wp": float(converted)}
    return pd.concat([short, pd.DataFrame([made])], ignore_index=True)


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
