"""Where a miss, a score, a kickoff or the clock leads. The solver and the valuation share it.

A game that has ended is a situation with no time on the clock.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation, overtime_rule, rule

PLAY_SECONDS = 6  # snap to whistle
# A run or a pass varies. With one fixed length, values would climb the clock in stairs.
PLAY_LENGTHS = {3: 0.25, PLAY_SECONDS: 0.5, 9: 0.25}
# What a play does to the clock. A defensive foul stops it, and a half cannot end on one.
IN_BOUNDS, SIDELINE, STOPPED, FOUL = CLOCK_EFFECTS = range(4)
LAST_GASP_SECONDS = 15  # from here a team may forget the marker and throw for the end zone
RUN_OUT_SECONDS = 10
# A safety is on offer from this far out, with this many seconds left: deep, or at the very end.
SAFETY_SPOTS = {90: 300, 65: 30}
KNEEL_SECONDS, SPIKE_SECONDS = 3, 1
KICKOFF_SECONDS = 3  # touchbacks take none, returns about six
# Whistle to snap with the clock running. Multiples of the solver's three-second step.
HURRY_SECONDS = 15
USUAL_SECONDS = 30
BURN_SECONDS = rules.PLAY_CLOCK - 1
LAST_SNAP = 3  # where a team stops letting the clock run if it wants one more play


def other_end(yardline: Array) -> Array:
    """The same spot, as the other team counts it."""
    return rules.FIELD - yardline


def kick_distance(yardline: Array) -> Array:
    return yardline + rules.KICK_EXTRA_YARDS


def miss_spot(yardline: Array) -> Array:
    """The opponent's yard line after a missed field goal: the spot of the kick, or its own 20."""
    return np.clip(other_end(yardline + rules.KICK_SPOT_DEPTH), 1, rules.TOUCHBACK)


def on_offer(option: str, now: Situation, today: Conditions) -> Array:
    if option == "fg":
        return kick_distance(now.yardline) <= today.longest_kick
    if option == "punt":
        return now.yardline >= rules.CLOSEST_PUNT
    if option == "shot":
        return (now.half_seconds <= LAST_GASP_SECONDS) & (now.first_half | (now.lead <= 0))
    if option == "safety":
        near = [(now.yardline >= at) & (now.clock <= left) for at, left in SAFETY_SPOTS.items()]
        return (now.quarter == 4) & (now.lead > rules.SAFETY) & reduce(np.logical_or, near)
    if option == "run_out":
        return (now.quarter == 4) & (now.lead > 0) & (now.clock <= RUN_OUT_SECONDS)
    return np.asarray(True)


def swap_sides(now: Situation) -> Situation:
    """The same moment, seen from the other sideline."""
    return now.replace(
        lead=-now.lead,
        timeouts=now.opponent_timeouts,
        opponent_timeouts=now.timeouts,
        spread=-now.spread,
        receives_second_half=~now.receives_second_half,
        kicking=now.opponent_kicking,
        opponent_kicking=now.kicking,
    )


def end_possession(now: Situation, points: Array | int = 0) -> Situation:
    """The offense's possession ends with `points` for it, still seen from its side.

    In overtime that ends the game, unless the score is level or may be answered.
    """
    lead = now.lead + points
    answered = (points > 0) & (points <= now.answerable)
    game_over = now.overtime & (lead != 0) & ~answered
    return now.replace(
        lead=lead,
        clock=np.where(game_over, 0, now.clock),
        answerable=np.zeros_like(now.answerable),
    )


def their_turn(now: Situation) -> Situation:
    """The opponent takes over with no score, seen from its side."""
    return swap_sides(end_possession(now))


def may_kick_onside(kicking: Situation) -> Array:
    """Whether the season's rules allow it."""
    who, trailing = rule("onside", kicking.season), kicking.lead < 0
    return (who == rules.ANY_TEAM) | trailing & ((who == rules.TRAILING) | (kicking.quarter == 4))


def weighs_onside(kicking: Situation) -> Array:
    """Only for a team that trails in the fourth quarter is it ever worth it."""
    return (kicking.lead < 0) & (kicking.quarter == 4)


def run_clock(now: Situation, seconds: Array | int) -> Situation:
    """Time passes, up to the end of the quarter. Playoff overtime never runs out."""
    endless = now.overtime & now.playoffs
    return now.replace(clock=np.where(endless, now.clock, np.maximum(now.clock - seconds, 0)))


def half_is_over(now: Situation) -> Array:
    return (now.half_seconds <= 0) & (now.quarter > 1)


def untimed_down(whistle: Situation) -> Situation:
    """The snap after a defensive foul. If the half has run out, it has one second more."""
    return whistle.replace(clock=np.where(half_is_over(whistle), 1, whistle.clock))


def second_half_kickoff(now: Situation) -> Situation:
    """The start of the third quarter, from the same team's side."""
    return _new_period(now, 3, np.asarray(rules.QUARTER_SECONDS), np.asarray(rules.TIMEOUTS))


def overtime_kickoff(now: Situation) -> Situation:
    """The start of overtime, from the same team's side."""
    clock, timeouts, answerable = (
        overtime_rule(name, now.season, now.playoffs)
        for name in ("seconds", "timeouts", "answerable")
    )
    return _new_period(now, rules.OVERTIME, clock, timeouts).replace(answerable=answerable)


def _new_period(now: Situation, quarter: int, clock: Array, timeouts: Array) -> Situation:
    zeros = np.zeros_like(now.quarter)
    return now.replace(
        quarter=zeros + quarter,
        clock=zeros + clock,
        timeouts=zeros + timeouts,
        opponent_timeouts=zeros + timeouts,
    )


def result(lead: Array) -> Array:
    """What a final score is worth: a tie is half a win."""
    return (np.sign(lead) + 1) / 2


def before_warning(now: Situation) -> Array:
    """Whether this quarter's two-minute warning is still to come."""
    return (now.half_seconds == now.clock) & (now.clock > rules.TWO_MINUTE_WARNING)


def sideline_stops_clock(now: Situation) -> Array:
    late = [
        (now.quarter == quarter) & (now.clock <= seconds)
        for quarter, seconds in rules.SIDELINE_STOPS_CLOCK.items()
    ]
    return reduce(np.logical_or, late)


def warning_stops_clock(snap: Situation, whistle: Situation) -> Array:
    return before_warning(snap) & ~before_warning(whistle)


def let_clock_run(whistle: Situation, seconds: Array | int) -> Situation:
    """The next snap after a play that left the clock running. The warning cuts that short."""
    to_warning = whistle.clock - rules.TWO_MINUTE_WARNING
    return run_clock(
        whistle, np.where(before_warning(whistle), np.minimum(seconds, to_warning), seconds)
    )


class ClockChoice(NamedTuple):
    """One way to get from the whistle to the next snap."""

    next_snap: Situation
    allowed: Array
    by_defense: bool = False


def clock_choices(whistle: Situation) -> list[ClockChoice]:
    """What teams can do about a running clock. The first choice is always the offense's to take."""
    to_last_snap = np.clip(whistle.clock - LAST_SNAP, HURRY_SECONDS, BURN_SECONDS)
    tempos = (BURN_SECONDS, USUAL_SECONDS, HURRY_SECONDS, to_last_snap)
    own, theirs = whistle.timeouts, whistle.opponent_timeouts
    return [
        *(ClockChoice(let_clock_run(whistle, tempo), np.asarray(True)) for tempo in tempos),
        ClockChoice(whistle.replace(timeouts=np.maximum(own - 1, 0)), own > 0),
        ClockChoice(whistle.replace(opponent_timeouts=np.maximum(theirs - 1, 0)), theirs > 0, True),
    ]


def manage_clock(choices: Sequence[ClockChoice], values: Sequence[Array]) -> Array:
    """What a running clock is worth to the offense, given the worth of each of `clock_choices`.

    The offense takes its best choice, unless the defense does better to call a timeout.
    """
    best = values[0].copy()
    for choice, value in sorted(
        zip(choices[1:], values[1:], strict=True), key=lambda c: c[0].by_defense
    ):
        better, never = (np.minimum, np.inf) if choice.by_defense else (np.maximum, -np.inf)
        if not choice.allowed.all():  # several times faster than a masked maximum
            value = value + np.where(choice.allowed, 0, never).astype(value.dtype)
        better(best, value, out=best)
    return best
