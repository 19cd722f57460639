"""From a whistle to the next snap, on a running clock: both teams' choices and where each leads.

The solver, the valuation, the playout and the advice all read it.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from wpcore.football.clock import LONGEST_WAIT, let_clock_run
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import protects_a_lead
from wpcore.models.outcomes.timing import HURRY_SECONDS, Timing

LAST_SNAP = 3  # a team that wants one more snap stops letting the clock run here
# What the offense lines up for, and the options of the tree that it then has.
LINED_UP_FOR = {
    "play": ("run", "pass", "sideline", "shot", "throw_away", "kneel", "go", "safety", "run_out"),
    "spike": ("spike",),
    "kick": ("fg", "punt"),
}
TIMEOUT = "timeout"  # after one, it has every option


class Plan(NamedTuple):
    """What the offense does next, and when. With no `wait`, that is as soon as it can."""

    then: str  # one of `LINED_UP_FOR`, or `TIMEOUT`
    wait: int = 0  # the seconds that it lets run first
    until: int = LAST_SNAP  # but no further than this

    def waits(self, clock: Array) -> Array:
        """The seconds that it lets run from this clock."""
        return np.minimum(self.wait, np.maximum(clock - self.until, 0))


CALL_TIMEOUT = Plan(TIMEOUT)
BLEED = Plan("play", LONGEST_WAIT)
# The plans that teams choose among after any play. Those of the last seconds differ from bleeding
# the play clock only where it would take the game clock down to the last snap.
PLANS = (
    BLEED,
    Plan("play"),
    Plan("play", LONGEST_WAIT // 2),
    Plan("spike"),
    Plan("kick"),
    Plan("kick", LONGEST_WAIT),
    CALL_TIMEOUT,
)
LAST_SECONDS_PLANS = (
    Plan("play", LONGEST_WAIT, until=0),
    Plan("spike", LONGEST_WAIT),
    Plan(TIMEOUT, LONGEST_WAIT),
)
LAST_SECONDS = LONGEST_WAIT + LAST_SNAP


class Arrival(NamedTuple):
    """When the next snap comes, for each of the seconds that getting set may take."""

    clock: Array  # [whistle, second]
    chances: Array  # [whistle, second, member]


def after_whistle(
    whistle: Situation, timing: Timing, plan: Plan, after_loss: bool = False
) -> Arrival:
    """Where a plan leads from each whistle, [whistle, 1]. A timeout takes no time to call."""
    if plan.then == TIMEOUT:
        return _arrival(whistle, plan, _at_once(whistle))
    return _arrival(whistle, plan, timing.hurry(f"to_{plan.then}", whistle.clock[:, 0], after_loss))


def from_the_line(line: Situation, timing: Timing, plan: Plan, needs_call: bool) -> Arrival:
    """The same for an offense that is already set. The kicking team still has to come on.

    A play `needs_call`, which takes time, but is always snapped before the clock runs out.
    """
    if plan.then == "kick":
        return after_whistle(line, timing, plan)
    if not needs_call:
        return _arrival(line, plan, _at_once(line))
    chances = timing.calling_a_play(line.clock[:, 0])
    clock, _ = _arrival(line, plan, chances)
    return Arrival(np.maximum(clock, np.minimum(line.clock, 1)), chances)


def play_clock_at_the_line(line: Situation, timing: Timing) -> int:
    """The seconds that an offense can still let run, once it has hurried there."""
    return LONGEST_WAIT - round(float(timing.hurry_mean("to_spike", line.clock).flat[0]))


def manage(offense: Iterable[Array], if_defense_calls: Array) -> Array:
    """What a running clock is worth: the offense's best plan, unless the defense stops it first."""
    return np.minimum(reduce(np.maximum, offense), if_defense_calls)


def usual_wait(whistle: Situation, timing: Timing, urgency: Array) -> Array:
    """Seconds to the next snap, where nobody weighs the plans.

    As `urgency` goes from 0 to 1, a leader comes to bleed the play clock, and the rest to hurry.
    """
    wait = np.full(urgency.shape, timing.usual_wait)
    if urgency.any():
        hurry = timing.hurry_mean("to_play", whistle.clock)[..., 0]
        wait = wait + urgency * (np.where(protects_a_lead(whistle), LONGEST_WAIT, hurry) - wait)
    return np.round(wait).astype(np.int32)


def _arrival(whistle: Situation, plan: Plan, chances: Array) -> Arrival:
    seconds = np.maximum(HURRY_SECONDS, plan.waits(whistle.clock))
    return Arrival(np.broadcast_to(let_clock_run(whistle, seconds).clock, seconds.shape), chances)


def _at_once(whistle: Situation) -> Array:
    return np.tile((HURRY_SECONDS == 0).astype("f4")[:, None], (len(whistle.clock), 1, 1))
