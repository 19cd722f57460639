"""The clock and the timeouts at which a late series is likeliest to reach fourth down."""

from typing import NamedTuple, TypeVar

import numpy as np

from wpcore.football.clock import (
    AFTER_LOSS,
    IN_BOUNDS,
    SIDELINE,
    half_is_over,
    run_clock,
    warning_stops_clock,
)
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import protects_a_lead
from wpcore.models.outcomes import huddle
from wpcore.models.outcomes.branches import NEXT_DOWN
from wpcore.valuation.late_series import CERTAIN, LateSeries

PLAINLY_WORSE = 0.005
Name = TypeVar("Name")


class Likeliest(NamedTuple):
    fourth_down: Situation | None  # None if there can be none
    ending: str  # "kneel" or "time", if the series is likelier to end so


def likeliest_fourth_down(series: LateSeries) -> Likeliest:
    """Follow the estimate's choices, with each play falling short in its likeliest way.

    The offense plays on, with no early kick or spike. If time would run out, the fourth down is the
    one that incomplete passes would leave.
    """
    timing, now, column = series.model.estimate.timing, series.moment, 0
    now = start = now.replace(clock=np.maximum(now.clock, 1))
    for down in range(series.down, 4):
        options = _estimates(series.options(down, series.nearest(now)), series, now, column)
        if protects_a_lead(now) and down == series.down and options.get("kneel", 0) >= 1 - CERTAIN:
            return Likeliest(None, "kneel")
        plays = [name for name in reversed(options) if name not in ("fg", "spike")]
        chances = series.playbook.play(down, max(plays, key=options.__getitem__)).chances
        short = {end: p[0, 0, column] for end, (_, p) in chances.items() if end.kind == NEXT_DOWN}
        ending = max(short, key=lambda end: short[end].sum())
        median = np.searchsorted(short[ending].cumsum(), short[ending].sum() / 2)
        column = int(chances[ending][0].start + median)
        whistle = run_clock(now, int(timing.play(ending.takes)[:, 0].argmax()))
        runs = ending.clock in (IN_BOUNDS, AFTER_LOSS, SIDELINE) and not warning_stops_clock(
            now, whistle
        )
        now = _huddle(series, down + 1, whistle, column) if runs else whistle
        if half_is_over(now):
            quickest = run_clock(start, (4 - series.down) * timing.exactly("incomplete"))
            return Likeliest(None if half_is_over(quickest) else quickest, "time")
    return Likeliest(now, "")


def _huddle(series: LateSeries, down: int, whistle: Situation, column: int) -> Situation:
    """The next snap. A defense that trails stops the clock unless that is plainly worse."""
    at = series.nearest(whistle)
    plans = _estimates(series.plans(down, at, [IN_BOUNDS])[0], series, whistle, column)
    plan = max(plans, key=lambda plan: plans[plan] - CERTAIN * (plan.then == huddle.TIMEOUT))
    called = _estimates({"": series.if_defense_calls(down, at)}, series, whistle, column)[""]
    if called < plans[plan] + (PLAINLY_WORSE if protects_a_lead(whistle) else -CERTAIN):
        return whistle.replace(opponent_timeouts=whistle.opponent_timeouts - 1)
    each = whistle.replace(clock=np.reshape(whistle.clock, (1, 1)))
    clock, chances = huddle.after_whistle(each, series.model.estimate.timing, plan)
    return whistle.replace(
        clock=np.round(clock[0] @ chances[0, :, 0]).astype(int),
        timeouts=whistle.timeouts - (plan.then == huddle.TIMEOUT),
    )


def _estimates(
    values: dict[Name, Array], series: LateSeries, now: Situation, column: int
) -> dict[Name, float]:
    """From arrays at one clock: the estimate's values at this distance, with these timeouts."""
    board = series.board(int(now.timeouts), int(now.opponent_timeouts))
    return {name: float(each[0, 0, column, 0, board]) for name, each in values.items()}
