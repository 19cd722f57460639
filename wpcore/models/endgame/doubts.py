"""What the members doubt about the late game.

No member is solved on its own. The endgame is solved again with each of a few things changed for
both teams, and a member takes as much of each change as its own fit differs from the estimate's.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wpcore.football.clock import SIDELINE, STOPPED
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.models.bootstrap import join_members, select_members
from wpcore.models.endgame.periods import CHASING, END_OF_GAME, PROTECTING
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.plays import CLOCK_EFFECTS, PlayModel
from wpcore.models.regression import logit

# Each change is about twice what members typically differ by. Stored tables are solved for these.
CONVERSION_CHANGE, INTERCEPT_CHANGE = 0.1, 0.1
HURRY_CHANGE, SIDELINE_CHANGE, ONSIDE_CHANGE = 1.5, 0.15, 0.04
OUT_OF_BOUNDS, INCOMPLETE = CLOCK_EFFECTS.index(SIDELINE), CLOCK_EFFECTS.index(STOPPED)


class Doubt(NamedTuple):
    change: Callable[[Outcomes], Outcomes]  # of one-member models
    measure: Callable[[Outcomes], Array]  # [..., member]: what the change moves


def _better(models: Outcomes, change: float, *names: str) -> Outcomes:
    """With these models' intercepts raised."""
    parts = {name: getattr(models, name) for name in names}
    return replace(
        models,
        **{
            name: replace(part, coefficients=part.coefficients.plus("intercept", change))
            for name, part in parts.items()
        },
    )


def _at(models: Outcomes, mood: tuple[int, int], *yardlines: int) -> Situation:
    lead, clock = np.array(mood)
    moment = END_OF_GAME.moment(models.go.last_season)
    return moment.replace(lead=lead, clock=clock, yardline=np.array(yardlines))


def _converts(model: PlayModel, now: Situation) -> Array:
    """On 1st & 10, 2nd & 7 and 3rd & 4."""
    return logit(model.chance(now, np.array([10, 7, 4]), np.array([1, 2, 3])))


def _more_to_the_sideline(models: Outcomes) -> Outcomes:
    """Passes that were incomplete are caught there."""
    kept = models.sideline_passes.kept.copy()
    more = SIDELINE_CHANGE * kept[OUT_OF_BOUNDS]
    kept[INCOMPLETE] *= 1 - more.sum() / kept[INCOMPLETE].sum()
    kept[OUT_OF_BOUNDS] += more
    return replace(models, sideline_passes=replace(models.sideline_passes, kept=kept))


def _more_onside(models: Outcomes) -> Outcomes:
    recovery = models.kickoff.onside_recovery + np.float32(ONSIDE_CHANGE)
    return replace(models, kickoff=replace(models.kickoff, onside_recovery=recovery))


DOUBTS = {
    "passing": Doubt(
        lambda models: _better(models, CONVERSION_CHANGE, "dropback", "go"),
        lambda models: _converts(models.dropback, _at(models, CHASING, 70, 50, 20)),
    ),
    "running": Doubt(
        lambda models: _better(models, CONVERSION_CHANGE, "run"),
        lambda models: _converts(models.run, _at(models, PROTECTING, 70, 50, 20)),
    ),
    "kicking": Doubt(
        lambda models: _better(models, INTERCEPT_CHANGE, "field_goal"),
        lambda models: models.field_goal.logits(
            _at(models, CHASING, 25, 32, 39), Conditions.typical()
        ),
    ),
    "deep throws": Doubt(
        lambda models: _better(models, INTERCEPT_CHANGE, "deep_throws"),
        lambda models: logit(models.deep_throws.chances(np.array([25, 45]), np.zeros(2))[0]),
    ),
    "hurry": Doubt(
        lambda models: replace(models, timing=models.timing.slower(HURRY_CHANGE)),
        lambda models: models.timing.hurry_mean("to_spike", np.array([8, 15, 40])),
    ),
    "sideline": Doubt(
        _more_to_the_sideline, lambda models: models.sideline_passes.kept[OUT_OF_BOUNDS]
    ),
    "onside": Doubt(_more_onside, lambda models: models.kickoff.onside_recovery[None]),
}


def changed(estimate: Outcomes) -> list[Outcomes]:
    """The estimate with each of the `DOUBTS`' changes."""
    return [doubt.change(estimate) for doubt in DOUBTS.values()]


def with_each_change(estimate: Outcomes) -> Outcomes:
    """Models whose members are the estimate, and then each of `changed`."""
    return join_members([estimate, *changed(estimate)])


def member_shares(models: Outcomes) -> Array:
    """[doubt, member]: how much of each change makes the estimate like each member."""
    estimate, members, shares = select_members(models, [0]), len(models.tries.two_point), []
    for change, measure in DOUBTS.values():
        own, moved = (measure(some).mean(axis=0) for some in (models, change(estimate)))
        shares.append(np.broadcast_to((own - own[0]) / (moved - own[0] + 1e-9), members))
    return np.array(shares, "f4")
