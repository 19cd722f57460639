"""Where a miss, a score or a kickoff leads, and which options a snap has.

A game that has ended is a situation with no time on the clock.
"""

from functools import reduce

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import KNEEL_YARDS
from wpcore.football.situation import Array, Conditions, Situation, overtime_rule, rule

OPEN_FIELD = 25  # closer than this, a pass that must stop the clock goes to the end zone
RETREAT_YARDS = 5  # that running out the clock gives up
# The two rare calls are offered past the last place where either is ever best. A safety is, from
# this far out with this many seconds left: deep, or at the very end.
SAFETY_SPOTS = {90: 300, 80: 150, 65: 30}
RUN_OUT_SECONDS = 20


def other_end(yardline: Array) -> Array:
    """The same spot, as the other team counts it."""
    return rules.FIELD - yardline


def kick_distance(yardline: Array) -> Array:
    return yardline + rules.KICK_EXTRA_YARDS


def miss_spot(yardline: Array) -> Array:
    """The opponent's yard line after a missed field goal: the spot of the kick, or its own 20."""
    return np.clip(other_end(yardline + rules.KICK_SPOT_DEPTH), 1, rules.TOUCHBACK)


def on_offer(option: str, now: Situation, today: Conditions) -> Array:
    """Whether the offense has this option of `models/outcomes/tree.py`."""
    if option == "fg":
        return kick_distance(now.yardline) <= today.longest_kick
    if option == "punt":
        return now.yardline >= rules.CLOSEST_PUNT
    if option == "kneel":
        return now.yardline + KNEEL_YARDS < rules.FIELD
    if option in ("shot", "sideline", "throw_away"):
        racing = (now.half_seconds <= rules.TWO_MINUTE_WARNING) & ~protects_a_lead(now)
        return racing & (now.yardline >= OPEN_FIELD) if option == "sideline" else racing
    if option == "safety":
        near = [(now.yardline >= at) & (now.clock <= left) for at, left in SAFETY_SPOTS.items()]
        return (now.quarter == 4) & (now.lead > rules.SAFETY) & reduce(np.logical_or, near)
    if option == "run_out":
        room = now.yardline + RETREAT_YARDS <= rules.FIELD
        return protects_a_lead(now) & (now.clock <= RUN_OUT_SECONDS) & room
    return np.asarray(True)


def protects_a_lead(now: Situation) -> Array:
    return (now.quarter == 4) & (now.lead > 0)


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
