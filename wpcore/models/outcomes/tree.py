"""The decision tree: each option, as its outcomes. The solver and the valuation both read it.

Arrays broadcast to [situation, yard line, distance, member].
"""

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.football.transitions import (
    FOUL,
    IN_BOUNDS,
    PLAY_LENGTHS,
    PLAY_SECONDS,
    SIDELINE,
    miss_spot,
    other_end,
)
from wpcore.models.outcomes.branches import Option, Outcome
from wpcore.models.outcomes.field_goal import FieldGoalModel
from wpcore.models.outcomes.landing import Landing
from wpcore.models.outcomes.plays import PlayModel, edge_logit
from wpcore.models.outcomes.punt import PuntModel
from wpcore.models.outcomes.rare import DEEP_KNOTS, DeepThrows
from wpcore.models.regression import segments

KICK_LENGTHS = {PLAY_SECONDS: 1.0}
SHOT_LENGTHS = {PLAY_SECONDS: 0.5, 9: 0.5}  # receivers need time to get there
# Real teams that set out to waste time on one play nearly always got 6 seconds, and seldom 9.
STALLING_LENGTHS = {PLAY_SECONDS: 0.8, 9: 0.2}
RETREAT_YARDS = 5


def play(model: PlayModel, now: Situation, to_go: Array, down: int, edge: Array | float) -> Option:
    """A run or a pass. Before fourth down, the failures that are not listed lead to the next."""
    yardline = now.yardline
    foul, safety = model.fouls.share(yardline, to_go), model.safeties.chance(yardline)
    lost = model.failure if down == 4 else model.takeaway
    return Option(
        PLAY_LENGTHS,
        model.chance(now, to_go, down, edge),
        works=[
            Outcome(1 - foul, ours=model.conversion(yardline, to_go, IN_BOUNDS), clock=IN_BOUNDS),
            Outcome(1 - foul, ours=model.conversion(yardline, to_go, SIDELINE), clock=SIDELINE),
            Outcome(foul, ours=model.fouls.spot(yardline), clock=FOUL),
        ],
        fails=[
            Outcome(1 - safety, theirs=lost(yardline, to_go)),
            Outcome(safety, points=-rules.SAFETY),
        ],
    )


def shot(
    model: PlayModel, deep: DeepThrows, now: Situation, down: int, edge: Array | float
) -> Option:
    """A play for the end zone, whatever the distance: goal to go from close, else a deep throw."""
    yardline = now.yardline
    close = play(model, now, yardline, down, edge)
    far = segments(yardline, DEEP_KNOTS[:2])[0][..., None].astype(np.float32)
    caught, interfered = (far * chance for chance in deep.chances(yardline, edge_logit(edge)))
    converted = (1 - far) * close.chance
    chance = converted + caught + interfered
    return close._replace(
        seconds=SHOT_LENGTHS,
        chance=chance,
        works=[
            *(way._replace(chance=way.chance * converted / chance) for way in close.works),
            Outcome(caught / chance, ours=Landing.at(0 * yardline)),
            Outcome(interfered / chance, ours=Landing.at(0 * yardline + 1), clock=FOUL),
        ],
    )


def field_goal(model: FieldGoalModel, now: Situation, today: Conditions) -> Option:
    return Option(
        KICK_LENGTHS,
        model.chance(now, today),
        works=[Outcome(points=rules.FIELD_GOAL)],
        fails=[
            Outcome(1 - model.returned, theirs=Landing.at(miss_spot(now.yardline))),
            Outcome(model.returned, theirs=Landing.at(0 * now.yardline)),
        ],
    )


def punt(model: PuntModel, now: Situation, today: Conditions) -> Option:
    """It "works" if they muff it. With only that to fear, the returner stays away."""
    punt, safety = model.outcomes(now, today), model.safeties.chance(now.yardline)
    blocked = Outcome(safety, points=-rules.SAFETY)
    return Option(
        KICK_LENGTHS,
        punt.muffed,
        works=[Outcome(ours=punt.ours)],
        fails=[Outcome(1 - safety, theirs=punt.theirs), blocked],
        declined=[Outcome(1 - safety, theirs=punt.rolled), blocked],
    )


def safety(model: PlayModel, now: Situation) -> Option:
    """Run back and step out of the end zone: two points, for the time and a free kick."""
    return _stall(model, now, Outcome(points=-rules.SAFETY))


def run_out(model: PlayModel, now: Situation) -> Option:
    """Run around, or throw it high and away. If any time is left, it is their ball."""
    spot = other_end(np.minimum(now.yardline + RETREAT_YARDS, rules.FIELD - 1))
    return _stall(model, now, Outcome(theirs=Landing.at(spot)))


def _stall(model: PlayModel, now: Situation, planned: Outcome) -> Option:
    """The ball is lost as often as on 4th & 1."""
    one = np.ones_like(now.yardline)
    fumble = model.takeaway(now.yardline, one)
    share = fumble.chances.sum(axis=-2)
    lost = share * (1 - model.chance(now, one, 4))
    return Option(STALLING_LENGTHS, 1 - lost, [planned], [Outcome(1 / share, theirs=fumble)])
