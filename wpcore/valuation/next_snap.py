"""From a whistle to the next snap: the choices that both teams have, and the one they make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wpcore.football import rules, transitions
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import ClockChoice
from wpcore.models.endgame.solved import solver_share

PLAINLY_WORSE = 0.005


class Next(NamedTuple):
    """The next snap once both teams have managed the clock, [node, next distance]."""

    wp: Array  # with a member axis
    node: Array  # in the next down's series, by the estimate's choices; -1 if the half is over


def managed(choices: Sequence[ClockChoice], values: Sequence[Next], chasing: Array) -> Next:
    """Where choices tie, the first is taken, so that no timeout is spent for nothing.

    But a defense that is `chasing` the game [node] stops the clock unless that is plainly worse.
    """
    spread = [way._replace(allowed=np.reshape(way.allowed, (-1, 1, 1))) for way in choices]
    best = transitions.manage_clock(spread, [value.wp for value in values])
    node = values[0].node
    for way, value in zip(spread[::-1], values[::-1], strict=True):
        node = np.where(way.allowed[..., 0] & (value.wp[..., 0] == best[..., 0]), value.node, node)
    for way, value in zip(spread, values, strict=True):
        if way.by_defense:
            as_good = value.wp[..., 0] <= best[..., 0] + PLAINLY_WORSE
            node = np.where(way.allowed[..., 0] & chasing[:, None] & as_good, value.node, node)
    return Next(best, node)


def ways_to_next_snap(
    snap: Situation, seconds: int, wanted: Array
) -> tuple[ClockChoice, list[ClockChoice], Array]:
    """After a play: with the clock stopped, the choices if it runs, and if the sideline stops it.

    Where the solver does not have the whole say, every play is followed by the usual huddle.
    """
    whistle = transitions.run_clock(snap, seconds)
    managing, warning = solver_share(whistle) == 1, transitions.warning_stops_clock(snap, whistle)
    usual = transitions.let_clock_run(whistle, transitions.USUAL_SECONDS)
    stopped = whistle.where(managing | warning, usual)
    slowest, *others = transitions.clock_choices(whistle)
    choices = [ClockChoice(slowest.next_snap.where(managing & ~warning, stopped), wanted)]
    for way in others:
        allowed = way.allowed & wanted & managing & ~warning & _worth_weighing(whistle, way)
        if allowed.any():
            choices.append(way._replace(allowed=allowed))
    return ClockChoice(stopped, wanted), choices, transitions.sideline_stops_clock(whistle)


def _worth_weighing(whistle: Situation, way: ClockChoice) -> Array:
    """Every choice multiplies the nodes, so those that no team would make are left out."""
    elapsed, protecting = whistle.clock - way.next_snap.clock, protects_a_lead(whistle)
    if way.by_defense:  # it stops the clock to get the ball back
        return (whistle.quarter != 4) & (whistle.clock <= rules.TWO_MINUTE_WARNING) | (
            (whistle.quarter == 4) & (whistle.lead >= -rules.TOUCHDOWN)
        )
    own_timeout = way.next_snap.timeouts < whistle.timeouts
    short_of_time = whistle.clock <= rules.TWO_MINUTE_WARNING
    return ~protecting & np.where(own_timeout, short_of_time, elapsed != transitions.USUAL_SECONDS)


def protects_a_lead(now: Situation) -> Array:
    return (now.quarter == 4) & (now.lead > 0)
