"""A series at the usual tempo, for most of the game, where no second or timeout decides it.

A series keeps its marker, so each member works back from its own fourth downs and first downs.
"""

from dataclasses import replace
from functools import reduce

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import let_clock_run, run_clock
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import on_offer
from wpcore.models.endgame.periods import solver_share
from wpcore.models.endgame.playbook import DISTANCES
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import NEXT_DOWN, Outcome
from wpcore.models.outcomes.huddle import usual_wait
from wpcore.models.outcomes.landing import between_knots
from wpcore.valuation.curves import Curves
from wpcore.valuation.options import value_options
from wpcore.valuation.snaps import Snaps

FOR_YARDS = ("run", "pass")  # with time in hand, no other option is ever best before fourth down
NEXT_DISTANCES = np.array([*DISTANCES, 35, 50, 99])
BETWEEN_DISTANCES = between_knots(NEXT_DISTANCES)


def usual_options(
    snaps: Snaps, down: int, model: Model, names: tuple[str, ...] = FOR_YARDS
) -> dict[str, Array]:
    """[situation, distance, member], for these options or fourth down's. 0 is not on offer."""
    if down == 4:
        valued = value_options(snaps, model).items()
        return {name: (o.gamble.wp * o.offered[..., None])[:, :, 0] for name, o in valued}
    curves, now, today = Curves(snaps.moments, model), snaps.now, snaps.conditions
    next_down = usual_best(_next_down(snaps, model), down + 1, model)

    def after(outcome: Outcome) -> Array:
        if outcome.ending.kind == NEXT_DOWN and outcome.landing:
            return outcome.landing.average(next_down, BETWEEN_DISTANCES)
        return curves.after(outcome)

    def value(name: str) -> Array:
        wp = tree.option(name, model.outcomes, now, snaps.to_go, down, today).valued(after).wp
        return (wp * on_offer(name, now, today)[..., None])[:, :, 0]

    return {name: value(name) for name in names}


def usual_best(snaps: Snaps, down: int, model: Model) -> Array:
    """[situation, distance, member]"""
    return reduce(np.maximum, usual_options(snaps, down, model).values())


def _a_down_later(now: Situation, model: Model) -> Situation:
    """The next snap's moment, after an ordinary play and the usual huddle."""
    timing = model.outcomes.timing
    whistle = run_clock(now, timing.average_play)
    return let_clock_run(whistle, usual_wait(whistle, timing, solver_share(whistle)))


def _next_down(snaps: Snaps, model: Model) -> Snaps:
    """At each of the `NEXT_DISTANCES` from the same marker."""
    marker = (snaps.now.yardline - snaps.to_go)[:, :1]
    yardline = np.minimum(marker + NEXT_DISTANCES[:, None], rules.FIELD - 1)
    then = _a_down_later(snaps.now, model).replace(yardline=yardline)
    return replace(snaps, now=then, to_go=yardline - marker)
