"""The few WP curves over the field that every option ends on.

They are predicted once for all members, at a few dozen yard lines, with straight lines between.
One play and a whole chart need the same 75 or so first downs.
"""

from dataclasses import dataclass

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import PLAY_LENGTHS, PLAY_SECONDS, run_clock, their_turn
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.landing import SPOTS
from wpcore.valuation.tempo import next_snaps

LENGTH_MATTERS_SECONDS = max(PLAY_LENGTHS) + PLAY_SECONDS
# Closest together near the goal line and in kicking range, where the curves bend most.
KNOTS = np.array([0, 1, 2, 3, 5, 7, *range(10, 55, 3), *range(55, 99, 5), 99])
_BETWEEN_KNOTS = np.array([np.interp(SPOTS, KNOTS, knot) for knot in np.eye(len(KNOTS))], "f4").T


@dataclass(frozen=True)
class Curves:
    """Our win probability, [situation, spot, member]. Spot 0 is the ball carrier's touchdown."""

    our_ball: Array
    our_ball_at_sideline: Array  # the clock stops, if we want it to
    their_ball: Array
    after_field_goal: Array  # [situation, 1, 1, member]

    @property
    def their_touchdown(self) -> Array:
        return self.their_ball[:, None, None, 0]

    def their_ball_at(self, spot: Array) -> Array:
        return self.their_ball[np.arange(len(self.their_ball))[:, None, None], spot]


def curves_after(now: Situation, model: Model) -> tuple[Curves, Curves]:
    """After a punt, and after a run, a pass or a field goal.

    They differ only in a half's last seconds, where a quick play leaves time for another.
    """
    usual = _curves(now, PLAY_SECONDS, model)
    last = (now.half_seconds <= LENGTH_MATTERS_SECONDS).ravel()
    if not last.any():
        return usual, usual
    snaps = now.replace(yardline=now.clock)[last]  # the curves do not depend on the spot
    lengths = [(vars(_curves(snaps, n, model)), share) for n, share in PLAY_LENGTHS.items()]
    mixed = {name: curve.copy() for name, curve in vars(usual).items()}
    for name, curve in mixed.items():
        curve[last] = sum(share * curves[name] for curves, share in lengths)
    return usual, Curves(**mixed)


def _curves(now: Situation, seconds: int, model: Model) -> Curves:
    snap = now.map(lambda field: field[:, 0])
    whistle = run_clock(snap, seconds)
    field_goal, touchdown, return_touchdown = outlook.scores(
        whistle, model.outcomes, model.wp.worth
    )

    in_bounds, sideline = next_snaps(
        snap, whistle.replace(yardline=KNOTS.clip(1)), model.wp.endgame
    )
    in_play = np.broadcast_to(KNOTS > 0, (len(snap.clock), len(KNOTS)))
    differs = (sideline.clock != in_bounds.clock) | (sideline.timeouts != in_bounds.timeouts)
    differs = in_play & (differs | (sideline.opponent_timeouts != in_bounds.opponent_timeouts))
    our_ball, at_sideline, their_ball = outlook.ask(
        model.wp.worth,
        (in_bounds, in_play),
        (sideline, differs),
        (their_turn(whistle).replace(yardline=KNOTS), in_play),
    )
    our_ball[:, 0] = touchdown
    at_sideline = np.where(differs[..., None], at_sideline, our_ball)
    their_ball = 1 - their_ball
    their_ball[:, 0] = return_touchdown
    return Curves(
        _BETWEEN_KNOTS @ our_ball,
        _BETWEEN_KNOTS @ at_sideline,
        _BETWEEN_KNOTS @ their_ball,
        field_goal[:, None, None],
    )
