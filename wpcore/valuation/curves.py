"""The few WP curves over the field that every option ends on.

They are predicted once for all members, at the field's knots, with straight lines between. One play
and a whole chart need the same 75 or so first downs, for each length that the play may have.
"""

from typing import NamedTuple

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import (
    FOUL,
    IN_BOUNDS,
    SIDELINE,
    STOPPED,
    half_is_over,
    let_clock_run,
    run_clock,
    sideline_stops_clock,
    untimed_down,
    warning_stops_clock,
)
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import their_turn
from wpcore.models.endgame.periods import managed_share, solver_share
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.branches import (
    FIELD_GOAL,
    OUR_BALL,
    SAFETY,
    THEIR_BALL,
    Ending,
    Outcome,
)
from wpcore.models.outcomes.huddle import usual_wait
from wpcore.models.outcomes.landing import BETWEEN_KNOTS, KNOTS, between_knots
from wpcore.models.outcomes.timing import LONGEST_PLAY, PLAY_SECONDS

# The lengths of play at which curves are predicted. Most of the game needs one. A half's last two
# minutes need a slope, and its last seconds and the two-minute warning need every likely one.
LENGTHS = ((6,), (4, 9), (2, 3, 4, 5, 6, 7, 8, 10, 12, LONGEST_PLAY))
BETWEEN_LENGTHS = [between_knots(np.array(lengths), PLAY_SECONDS) for lengths in LENGTHS]
LAST_SECONDS = 24


class _Tier(NamedTuple):
    """The situations that share their `LENGTHS`."""

    rows: Array
    between: Array  # [second, length]
    whistles: slice  # its part of the predicted whistles, which are [situation, length]


class Curves:
    """Our win probability after each ending of a play from these flat situations."""

    def __init__(self, moments: Situation, model: Model) -> None:
        self.timing, self.count = model.outcomes.timing, len(moments.clock)
        self._tiers: list[_Tier] = []
        self._mixed: dict[Ending, Array] = {}
        rows: list[Array] = []
        tiers, seconds = _tier(moments), []
        for tier in np.unique(tiers):
            (own,) = np.nonzero(tiers == tier)
            start = sum(map(len, rows))
            rows.append(own.repeat(len(LENGTHS[tier])))
            seconds.append(np.tile(np.array(LENGTHS[tier], np.int32), len(own)))
            self._tiers.append(
                _Tier(own, BETWEEN_LENGTHS[tier], slice(start, start + len(rows[-1])))
            )
        snaps = moments[np.concatenate(rows), None]
        self._at_whistle = _at_knots(
            snaps, run_clock(snaps, np.concatenate(seconds)[:, None]), model
        )

    def of(self, ending: Ending) -> Array:
        """[situation, knot, member], over how long each member says that it takes."""
        values = self._at_whistle[ending.kind, ending.clock]
        if len(values) == self.count:
            return values
        if ending not in self._mixed:
            mixed = np.empty((self.count, *values.shape[1:]), np.float32)
            for rows, between, whistles in self._tiers:
                by_length = values[whistles].reshape(len(rows), -1, *values.shape[1:])
                chances = between.T @ self.timing.play(ending.takes)  # [length, member]
                chances = np.broadcast_to(chances, (len(chances), values.shape[-1]))
                mixed[rows] = np.einsum("slkm,lm->skm", by_length, chances)
            self._mixed[ending] = mixed
        return self._mixed[ending]

    def after(self, outcome: Outcome, situations: slice = slice(None)) -> Array:
        """The tree's `After`, for some or all of the situations."""
        curve = self.of(outcome.ending)[situations]
        if outcome.landing is None:
            return curve[:, None]
        return outcome.landing.average(curve, BETWEEN_KNOTS)


def _tier(snap: Situation) -> Array:
    """Each situation's place in `LENGTHS`."""
    past_warning = snap.half_seconds - rules.TWO_MINUTE_WARNING
    every = (snap.half_seconds <= LAST_SECONDS) | (past_warning > 0) & (
        past_warning <= LONGEST_PLAY
    )
    return np.select([every, past_warning <= 0], [2, 1])


def _at_knots(snap: Situation, whistle: Situation, model: Model) -> dict[tuple[int, int], Array]:
    """[whistle, knot, member], by the kind of ending and its clock effect."""
    first_down, timing = model.wp.first_down_or_end, model.outcomes.timing
    points, touchdown, returned = outlook.scores(whistle, model.outcomes, first_down)
    ours, warned = whistle.replace(yardline=KNOTS), warning_stops_clock(snap, whistle)
    next_snap = ours.where(
        warned, let_clock_run(ours, usual_wait(ours, timing, solver_share(ours)))
    )
    managed, over = managed_share(whistle).astype("f4"), half_is_over(whistle)
    in_play = np.broadcast_to(KNOTS > 0, (len(snap.clock), len(KNOTS)))
    late = in_play & (managed > 0)
    theirs, usual, stopped, fouled = outlook.ask(
        first_down,
        (their_turn(ours), in_play),
        (next_snap, in_play & (managed < 1)),
        (ours, late),
        (untimed_down(ours), late & over),
    )
    by_effect = dict.fromkeys((IN_BOUNDS, SIDELINE, STOPPED, FOUL), usual)
    if late.any():
        running = stopped.copy()
        if (runs := late & ~warned & ~over).any():
            running[runs] = model.wp.at_whistle(ours.select(runs), next_snap.select(runs))
        by_effect = {
            IN_BOUNDS: running,
            SIDELINE: np.maximum(running, stopped * sideline_stops_clock(whistle)[..., None]),
            STOPPED: stopped,
            FOUL: np.where(over[..., None], fouled, stopped),
        }
        by_effect = {e: usual + managed[..., None] * (wp - usual) for e, wp in by_effect.items()}
    for values in by_effect.values():
        values[:, 0] = touchdown
    theirs[:, 0] = 1 - returned
    return {(OUR_BALL, effect): values for effect, values in by_effect.items()} | {
        (THEIR_BALL, STOPPED): 1 - theirs,
        (FIELD_GOAL, STOPPED): points[rules.FIELD_GOAL][:, None],
        (SAFETY, STOPPED): points[-rules.SAFETY][:, None],
    }
