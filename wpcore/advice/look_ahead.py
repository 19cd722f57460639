"""The fourth downs that a series may reach, at the clock that both teams would leave."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState, down_of
from wpcore.models.bootstrap import wp_interval
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.endgame.periods import managed_share, solver_share
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.huddle import usual_wait
from wpcore.valuation.late_series import LateSeries
from wpcore.valuation.likeliest import likeliest_fourth_down
from wpcore.valuation.options import CALLS, Options
from wpcore.valuation.results import offers, results_of
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote

MOST_YARDS_LOST = 10  # a sack or a holding call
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
    snap = Snaps.of_states([state], model)
    now, timing, ending = snap.moments, model.outcomes.timing, ""
    if seconds is None and managed_share(now):
        likeliest, ending = _as_managed(state, snap, down, model)
    elif seconds is None:
        a_down = timing.average_play + int(usual_wait(now, timing, solver_share(now))[0])
        likeliest = run_forward(state, a_down * (4 - down))
    else:
        likeliest = run_forward(state, seconds)
    given = {name: count for name, count in counts.items() if count is not None}
    usual = (likeliest or state).replace(**given)
    table = _fourth_downs(usual, np.array(distances), model)
    return Plan(table if likeliest else table[:0], usual, ending)


def _as_managed(
    state: GameState, snap: Snaps, down: int, model: Model
) -> tuple[GameState | None, str]:
    """The likeliest moment for a fourth down, if both teams choose well, and `Plan.ending`.

    Every distance is planned for that one moment, so that the rows can be read as one line.
    """
    clock = max(int(snap.moments.clock[0]), 1)
    then, ending = likeliest_fourth_down(LateSeries(snap, down, model, clock, clock))
    if then is None:
        return None, ending
    moment = {name: int(getattr(then, name)) for name in MOMENT[1:]}
    return state.replace(**moment), ending


def _fourth_downs(then: GameState, to_go: Array, model: Model) -> pd.DataFrame:
    yardline = then.yardline - then.yards_to_go + to_go
    plays = Snaps.of_states([then], model).at(yardline[:, None], to_go[:, None])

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


def worth_of_gains(then: GameState, ahead: pd.DataFrame, model: Model) -> pd.DataFrame:
    """On third down: each `gain` out to the marker, its `wp`, and the call that follows it.

    `then` is the third down's spot at the moment that is planned, which a first down shares.
    """
    rows = ahead[ahead["yards_to_go"] <= then.yards_to_go + WORST_LOSS_SHOWN][::-1]
    best = rows[[f"wp_{call}" for call in CALLS]].max(axis="columns")
    short = rows[["call", "verdict"]].assign(gain=then.yards_to_go - rows["yards_to_go"], wp=best)
    now = Snaps.of_states([then], model).moments
    if marker := then.yardline - then.yards_to_go:
        converted = model.wp.first_down(now.replace(yardline=np.array([marker])))
    else:
        _, converted, _ = outlook.scores(now[:, None], model.outcomes, model.wp.first_down_or_end)
    made = {
        "call": "converted",
        "verdict": "",
        "gain": then.yards_to_go,
        "wp": float(converted[0, 0]),
    }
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
