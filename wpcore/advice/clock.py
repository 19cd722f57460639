"""The clock: a timeout now or later, and a play, a kneel, a spike or a kick."""

from dataclasses import replace
from functools import cache, reduce

import numpy as np

from wpcore.errors import StateError
from wpcore.football import rules, transitions
from wpcore.football.notation import clock_text
from wpcore.football.sides import SIDES
from wpcore.football.situation import Array, Situation
from wpcore.football.state import GameState, down_of
from wpcore.football.transitions import ClockChoice
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.endgame.periods import END_OF_GAME
from wpcore.models.endgame.solved import solver_share
from wpcore.models.model import Model
from wpcore.text import wording
from wpcore.valuation.decision import Decision
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.next_snap import Next, managed, protects_a_lead
from wpcore.valuation.series import Series, next_series
from wpcore.valuation.vote import NOT_OFFERED

# Seconds beyond a spike's that each call needs, with the offense at the line and the clock running.
SECONDS_TO_SET = {"play": 3, "fg": 9, "spike": 0, "kneel": 0}
PLAYS = {"run": "", "pass": "", "shot": "For the end zone", "throwaway": "Quick, or thrown away"}


def clock_call(
    state: GameState, down: int | None = None, model: ModelChoice = None, *, running: bool = False
) -> Decision:
    """`play`, `kneel`, `spike` or `fg`, before fourth down.

    With the clock `running`, a play takes time to call and the kicking team more to come on.
    Only then is a spike on offer, and it may wait as long as they would.
    """
    model = load_model(model)
    state, down = model.complete(state), down_of(state, down, last=3)
    snap = FourthDowns.of_states([state], model)
    delays = sorted({running * seconds for seconds in SECONDS_TO_SET.values()})
    now = transitions.let_clock_run(snap.now, np.array(delays, np.int32)[:, None, None])
    too_late = transitions.half_is_over(now).ravel() & (np.array(delays) > 0)
    snaps = replace(snap, now=now.replace(clock=np.maximum(now.clock, min(state.clock, 1))))
    options = Series(snaps, down, model, origin=np.zeros(len(delays), int)).options
    plays = {name: options[name] for name in PLAYS if name in options}
    options["play"] = reduce(np.maximum, plays.values())
    kind = max(
        plays, key=lambda name: plays[name][delays.index(running * SECONDS_TO_SET["play"]), 0, 0]
    )

    def worth(call: str) -> Array | None:
        if call == "spike":
            return options[call][:, 0].max(axis=0) if running else None
        node = delays.index(running * SECONDS_TO_SET[call])
        wp = options[call][node, 0] if call in options else np.array([NOT_OFFERED])
        return None if wp[0] == NOT_OFFERED or (call == "fg" and too_late[node]) else wp

    offers = {call: worth(call) for call in SECONDS_TO_SET}
    return Decision.between(state, offers, model.recipe.interval, next_play=PLAYS[kind])


def timeout(
    state: GameState, down: int | None = None, side: str = "offense", model: ModelChoice = None
) -> Decision:
    """`timeout` or `wait`, as a play ends with the clock running. The state is the next snap's.

    The state is the offense's, and the results are those of the `side` that is asking.
    """
    if side not in SIDES:
        raise StateError(f"side cannot be '{side}'. Give offense or defense.", "side")
    model = load_model(model)
    state, down = model.complete(state), down_of(state, down)
    snap = FourthDowns.of_states([state], model)
    whistle = snap.moments
    choices = transitions.clock_choices(whistle)
    calls = {
        SIDES[way.by_defense]: way
        for way in choices
        if way.by_defense or not way.allowed or way.next_snap.timeouts < whistle.timeouts
    }
    waiting = [way for way in choices if way is not calls[side] and way.allowed]
    if solver_share(whistle) < 1:  # the usual huddle, and the fitted worth of a timeout
        usual = transitions.let_clock_run(whistle, transitions.USUAL_SECONDS)
        waiting = [ClockChoice(usual, np.asarray(True))]
    called, *others = _next_snaps(
        snap, [calls[side]._replace(allowed=np.asarray(True)), *waiting], down, model
    )
    wps = [then.wp[0, 0] for then in (called, managed(waiting, others, protects_a_lead(whistle)))]
    if_called, if_not = (1 - wp if side == "defense" else wp for wp in wps)
    offers = {"timeout": if_called if calls[side].allowed else None, "wait": if_not}
    return Decision.between(state, offers, model.recipe.interval)


def _next_snaps(snap: FourthDowns, ways: list[ClockChoice], down: int, model: Model) -> list[Next]:
    if down == 1 and snap.to_go == np.minimum(snap.now.yardline, rules.FIRST_DOWN_YARDS):
        spot = snap.now.yardline.ravel()
        first_downs = Situation.concatenate([way.next_snap.replace(yardline=spot) for way in ways])
        return [Next(wp[None, None], np.zeros((1, 1), int)) for wp in model.wp.worth(first_downs)]
    _, look_up = next_series(snap, ways, down, model, origin=np.zeros(1, int))
    return [look_up(way) for way in ways]


@cache
def kneel_chart() -> dict[int, list[int]]:
    """By down, then the opponent's timeouts: the most that kneels use up before fourth down."""
    clocks = np.arange(1, 3 * rules.TWO_MINUTE_WARNING)
    counts = np.arange(rules.TIMEOUTS + 1)[:, None]
    start = END_OF_GAME.scoreboards(rules.FIRST_SEASON).replace(clock=clocks + 0 * counts)
    chart, snap = {}, start.replace(opponent_timeouts=counts + 0 * clocks)
    for down in (3, 2, 1):  # each earlier down has one kneel more
        whistle = transitions.run_clock(snap, transitions.KNEEL_SECONDS)
        stopped = transitions.warning_stops_clock(snap, whistle)
        called = ~stopped & (snap.opponent_timeouts > 0)
        burned = transitions.let_clock_run(whistle, transitions.BURN_SECONDS)
        snap = whistle.where(stopped | called, burned)
        snap = snap.replace(opponent_timeouts=snap.opponent_timeouts - called)
        chart[down] = (clocks * (snap.clock == 0)).max(axis=1).tolist()
    return dict(sorted(chart.items()))


def kneel_rows() -> list[dict[str, str]]:
    """The kneel chart, as a table to show."""
    return [
        {"With the lead, on": f"{wording.DOWNS[down]} down"}
        | {f"They have {n} timeout{'s' * (n != 1)}": clock_text(at) for n, at in enumerate(clocks)}
        for down, clocks in kneel_chart().items()
    ]
