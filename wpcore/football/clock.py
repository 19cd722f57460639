"""The rules of the game clock. How long things take is fitted, in `models/outcomes/timing.py`."""

from functools import reduce

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation

# What a play does to the clock. It runs after the first two, and a team is slower to line up after
# a loss. A defensive foul stops it, and a half cannot end on one.
IN_BOUNDS, AFTER_LOSS, SIDELINE, STOPPED, FOUL = range(5)
LONGEST_WAIT = rules.PLAY_CLOCK - 1  # from a whistle to the next snap
KNEEL_YARDS = 1


def run_clock(now: Situation, seconds: Array | int) -> Situation:
    """Time passes, up to the end of the quarter. Playoff overtime never runs out."""
    endless = now.overtime & now.playoffs
    return now.replace(clock=np.where(endless, now.clock, np.maximum(now.clock - seconds, 0)))


def let_clock_run(whistle: Situation, seconds: Array | int) -> Situation:
    """Time passes between plays. The two-minute warning cuts that short, even at 2:00 itself."""
    to_warning = whistle.clock - rules.TWO_MINUTE_WARNING
    comes = (whistle.half_seconds == whistle.clock) & (to_warning >= 0)
    return run_clock(whistle, np.where(comes, np.minimum(seconds, to_warning), seconds))


def warning_stops_clock(snap: Situation, whistle: Situation) -> Array:
    """Whether the clock reached 2:00 during the play, which brings the warning as it ends."""
    reached = whistle.half_seconds <= rules.TWO_MINUTE_WARNING
    return reached & (snap.half_seconds > rules.TWO_MINUTE_WARNING)


def sideline_stops_clock(now: Situation) -> Array:
    late = [
        (now.quarter == quarter) & (now.clock <= seconds)
        for quarter, seconds in rules.SIDELINE_STOPS_CLOCK.items()
    ]
    return reduce(np.logical_or, late)


def may_run_off(now: Situation) -> Array:
    """Whether it is late enough in a half for a foul that saves time to be punished."""
    from_warning = now.season >= rules.RUN_OFF_FROM_WARNING
    return now.half_seconds < np.where(from_warning, rules.TWO_MINUTE_WARNING, 60)


def restarts_after_flag(now: Situation, offense_stopped_it: bool) -> Array:
    """Whether a clock that was running starts again on the ready signal, and not on the snap."""
    last_period = (now.quarter == 4) | (now.overtime & ~now.playoffs)
    return ~sideline_stops_clock(now) & ~(last_period & offense_stopped_it)


def half_is_over(now: Situation) -> Array:
    return (now.half_seconds <= 0) & (now.quarter > 1)


def untimed_down(whistle: Situation) -> Situation:
    """The snap after a defensive foul. If the half has run out, it has one second more."""
    return whistle.replace(clock=np.where(half_is_over(whistle), 1, whistle.clock))


def kneel_chart(kneel_seconds: int) -> dict[int, list[int]]:
    """By down, then the defense's timeouts: the most clock that kneels use up before fourth down.

    Each timeout takes away one wait. So does the two-minute warning, which caps every entry.
    """
    return {
        down: [
            min(
                kneels * kneel_seconds + max(kneels - timeouts, 0) * LONGEST_WAIT,
                rules.TWO_MINUTE_WARNING,
            )
            for timeouts in range(rules.TIMEOUTS + 1)
        ]
        for down, kneels in ((1, 3), (2, 2), (3, 1))
    }
