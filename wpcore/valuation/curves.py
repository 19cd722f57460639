"""The few WP curves over the field that every option ends on.

They are predicted once for all members, at a few dozen yard lines, with straight lines between.
One play and a whole chart need the same 75 or so first downs.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeAlias

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    CLOCK_EFFECTS,
    IN_BOUNDS,
    PLAY_LENGTHS,
    PLAY_SECONDS,
    run_clock,
    their_turn,
)
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.branches import Curves
from wpcore.models.outcomes.landing import SPOTS
from wpcore.valuation.tempo import next_snaps

Knots: TypeAlias = dict[tuple[str, int], Array]  # `Curves`, flat, and at the knots alone

LENGTH_MATTERS_SECONDS = max(PLAY_LENGTHS) + PLAY_SECONDS
# Closest together near the goal line and in kicking range, where the curves bend most.
KNOTS = np.array([0, 1, 2, 3, 5, 7, *range(10, 55, 3), *range(55, 99, 5), 99])
_BETWEEN_KNOTS = np.array([np.interp(SPOTS, KNOTS, knot) for knot in np.eye(len(KNOTS))], "f4").T


def curves_after(now: Situation, model: Model) -> Callable[[Mapping[int, float]], Curves]:
    """What gives the curves after a play, from how long it may take.

    The length matters only in a half's last seconds, where a quick play leaves time for another.
    """
    snap = now.replace(yardline=np.ones_like(now.clock))[:, 0]  # no curve depends on the spot
    usual, last = _at_knots(snap, PLAY_SECONDS, model), _length_matters(snap)[:, 0]

    @cache
    def after(seconds: int) -> Knots:
        if seconds == PLAY_SECONDS:
            return {name: values[last] for name, values in usual.items()}
        return _at_knots(snap[last], seconds, model)

    @cache
    def mixed(lengths: tuple[tuple[int, float], ...]) -> Curves:
        knots = {name: values.copy() for name, values in usual.items()} if lengths else usual
        for name, values in knots.items() if lengths else ():
            values[last] = sum(share * after(seconds)[name] for seconds, share in lengths)
        return Curves(
            {effect: _BETWEEN_KNOTS @ knots["ours", effect] for effect in CLOCK_EFFECTS},
            _BETWEEN_KNOTS @ knots["theirs", 0],
            {points: knots["points", points] for points in outlook.POINTS},
        )

    return lambda lengths: mixed(tuple(lengths.items()) if last.any() else ())


def _length_matters(snap: Situation) -> Array:
    return snap.half_seconds <= LENGTH_MATTERS_SECONDS


def _at_knots(snap: Situation, seconds: int, model: Model) -> Knots:
    whistle = run_clock(snap, seconds)
    points, touchdown, returned = outlook.scores(whistle, model.outcomes, model.wp.worth)
    first_downs = next_snaps(snap, whistle.replace(yardline=KNOTS.clip(1)), model.wp.endgame)

    # A clock effect is asked about only where it leads somewhere else than a play in bounds does.
    in_play, usual = (
        np.broadcast_to(KNOTS > 0, (len(snap.clock), len(KNOTS))),
        first_downs[IN_BOUNDS],
    )
    asked = {
        effect: in_play & (effect == IN_BOUNDS or _differ(then, usual))
        for effect, then in first_downs.items()
    }
    theirs, *answers = outlook.ask(
        model.wp.worth,
        (their_turn(whistle).replace(yardline=KNOTS), in_play),
        *zip(first_downs.values(), asked.values(), strict=True),
    )
    ours = dict(zip(first_downs, answers, strict=True))
    ours[IN_BOUNDS][:, 0], theirs[:, 0] = touchdown, 1 - returned
    return {
        **{("ours", e): np.where(asked[e][..., None], ours[e], ours[IN_BOUNDS]) for e in ours},
        ("theirs", 0): 1 - theirs,
        **{("points", score): value for score, value in points.items()},
    }


def _differ(one: Situation, other: Situation) -> Array:
    timeouts = (one.timeouts != other.timeouts) | (one.opponent_timeouts != other.opponent_timeouts)
    return timeouts | (one.clock != other.clock)
