"""Score, or go down short? And for the defense: let them score?"""

from functools import reduce

import numpy as np

from wpcore.advice.clock import around_the_clock
from wpcore.advice.clock_plans import Question
from wpcore.data.training.timings import LONG_GAIN
from wpcore.football import clock
from wpcore.football.enforcement import TOUCHDOWN, Next, offense_at
from wpcore.football.fouls import OFFENSE
from wpcore.football.sides import check_side
from wpcore.football.situation import Array, Situation
from wpcore.football.state import GameState, down_of
from wpcore.football.transitions import their_turn
from wpcore.models.bootstrap import assumed
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.timing import PLAY_SECONDS
from wpcore.text.flags import what_follows
from wpcore.valuation.decision import Decision
from wpcore.valuation.downs import snap_values
from wpcore.valuation.snaps import Snaps

# How often a runner scores when he should not. The feed does not say who was let in, but of 17 who
# reached the 2 in such games of 2010-2025, 8 went on to score.
TAKES_THE_BAIT = 0.25, 0.75


def score_or_go_down(
    state: GameState, down: int | None = None, side: str = "offense", model: ModelChoice = None
) -> Decision:
    """`score` or `go_down` at the 1, for a runner who is free on this snap's play.

    For the defense it is `let_score` or `defend`, before the snap, and the results are its own.
    """
    model, down, side = load_model(model), down_of(state, down), check_side(side)
    state = model.complete(state)
    snap, at_the_one = Snaps.of_states([state], model), offense_at(state, 1, down + 1)
    # [second, member]: the chance that the run takes each of these seconds.
    chances = model.outcomes.timing.play("long_gain" if state.yardline >= LONG_GAIN else "gain")
    possible = chances.any(axis=1)
    chances, whistles = chances[possible], snap.moments[np.zeros(possible.sum(), int)]
    whistles = clock.run_clock(whistles, PLAY_SECONDS[possible].astype("i4"))

    _, scored, _ = outlook.scores(whistles[:, None], model.outcomes, model.wp.first_down_or_end)
    stopped = _down_at_the_one(state, at_the_one, snap.moments, whistles, model)
    score, go_down = ((chances * wp).sum(axis=0) for wp in (scored, stopped))

    if side == OFFENSE:
        follows = {"score": Next(OFFENSE, score=TOUCHDOWN), "go_down": at_the_one}
        ended = state.replace(clock=int(whistles.clock[chances[:, 0].argmax()]))  # at the likeliest
        words = {f"next_{name}": what_follows(ended, then, True) for name, then in follows.items()}
        offers = {"score": score, "go_down": go_down}
        return Decision.between(state, offers, model.recipe.interval, **words)
    bait = assumed(*TAKES_THE_BAIT, model.recipe.members)
    (played,) = snap_values(snap, np.array([down]), model)
    offers = {"let_score": 1 - let_in(score, go_down, bait), "defend": 1 - played}
    return Decision.between(state, offers, model.recipe.interval)


def let_in(score: Array, go_down: Array, takes_the_bait: Array | float) -> Array:
    """The offense's WP when the defense stands aside."""
    return score + (1 - takes_the_bait) * np.maximum(go_down - score, 0)


def _down_at_the_one(
    state: GameState, then: Next, snapped: Situation, whistles: Situation, model: Model
) -> Array:
    """[whistle, member]: the offense's WP. The clock runs, and either team may stop it."""
    if then.team != OFFENSE:
        theirs = their_turn(whistles).replace(yardline=np.full_like(whistles.clock, then.yardline))
        return 1 - model.wp.first_down_or_end(theirs)
    stopped = clock.warning_stops_clock(snapped, whistles)
    over = clock.half_is_over(whistles)
    values = model.wp.first_down_or_end(whistles)  # which is right where the half is over
    next_snap = state.replace(yardline=then.yardline, yards_to_go=then.yards_to_go)
    if (runs := ~stopped & ~over).any():
        asked = Question(next_snap, then.down, model, "defense", at_whistle=True)
        (defenses,) = around_the_clock([asked], whistles.clock[runs] - snapped.clock)
        values[runs] = 1 - reduce(np.maximum, defenses.values())
    if stopped.any():  # these differ by a few seconds at most, so the middle one serves for all
        at_warning = next_snap.replace(clock=int(np.median(whistles.clock[stopped])))
        values[stopped] = snap_values(
            Snaps.of_states([at_warning], model), np.array([then.down]), model
        )
    return values
