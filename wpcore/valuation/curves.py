"""The few WP curves over the field that every option ends on.

They are predicted once for all members, at a few dozen yard lines, with straight lines between.
One play and a whole chart need the same 75 or so first downs.
"""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    CLOCK_EFFECTS,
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
After: TypeAlias = Callable[[Mapping[int, float]], Curves]

LENGTH_MATTERS_SECONDS = max(PLAY_LENGTHS) + PLAY_SECONDS
# Closest together near the goal line and in kicking range, where the curves bend most.
KNOTS = np.array([0, 1, 2, 3, 5, 7, *range(10, 55, 3), *range(55, 99, 5), 99])
_BETWEEN_KNOTS = np.array([np.interp(SPOTS, KNOTS, knot) for knot in np.eye(len(KNOTS))], "f4").T


def curves_after(moments: Situation, model: Model) -> After:
    """What gives the curves after a play, from how long it may take.

    The length matters in a half's last seconds, where a quick play leaves time for another, and
    where it settles which side of the two-minute warning the play ends on.
    """
    last, others = length_matters(moments), [n for n in PLAY_LENGTHS if n != PLAY_SECONDS]
    rows = [np.arange(len(last)), *[np.flatnonzero(last)] * len(others)]
    counts = [len(part) for part in rows]
    seconds = np.repeat(np.array([PLAY_SECONDS, *others], np.int32), counts)
    every = _at_knots(moments[np.concatenate(rows), None], seconds[:, None], model)
    usual = {name: values[: len(last)] for name, values in every.items()}

    def after(length: int, name: tuple[str, int]) -> Array:
        return usual[name][last] if length == PLAY_SECONDS else every[name][seconds == length]

    @cache
    def mixed(lengths: tuple[tuple[int, float], ...]) -> Curves:
        knots = {name: values.copy() for name, values in usual.items()} if lengths else usual
        for name, values in knots.items() if lengths else ():
            values[last] = sum(share * after(length, name) for length, share in lengths)
        return Curves(
            {effect: knots["ours", effect] for effect in CLOCK_EFFECTS},
            knots["theirs", 0],
            {points: knots["points", points] for points in outlook.POINTS},
            _BETWEEN_KNOTS,
        )

    return lambda lengths: mixed(tuple(lengths.items()) if last.any() else ())


def length_matters(snap: Situation) -> Array:
    past_warning = snap.half_seconds - rules.TWO_MINUTE_WARNING
    at_warning = (past_warning > min(PLAY_LENGTHS)) & (past_warning <= max(PLAY_LENGTHS))
    return at_warning | (snap.half_seconds <= LENGTH_MATTERS_SECONDS)


def _at_knots(snap: Situation, seconds: Array, model: Model) -> Knots:
    whistle = run_clock(snap, seconds)
    points, touchdown, returned = outlook.scores(whistle, model.outcomes, model.wp.worth)
    first_downs = next_snaps(snap, whistle.replace(yardline=KNOTS.clip(1)), model.wp.endgame)

    # A clock effect is asked about only where it leads somewhere else than the one before it does.
    in_play = np.broadcast_to(KNOTS > 0, (len(snap.clock), len(KNOTS)))
    asked = [in_play, *(in_play & _differ(*pair) for pair in pairwise(first_downs.values()))]
    theirs, *ours = outlook.ask(
        model.wp.worth,
        (their_turn(whistle).replace(yardline=KNOTS), in_play),
        *zip(first_downs.values(), asked, strict=True),
    )
    ours[0][:, 0], theirs[:, 0] = touchdown, 1 - returned
    for at in range(1, len(ours)):
        differs = asked[at][..., None]
        ours[at] = np.where(differs, ours[at], ours[at - 1]) if differs.any() else ours[at - 1]
    return {
        **{("ours", effect): values for effect, values in zip(first_downs, ours, strict=True)},
        ("theirs", 0): 1 - theirs,
        **{("points", score): value for score, value in points.items()},
    }


def _differ(one: Situation, other: Situation) -> Array:
    timeouts = (one.timeouts != other.timeouts) | (one.opponent_timeouts != other.opponent_timeouts)
    return timeouts | (one.clock != other.clock)
