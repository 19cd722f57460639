"""The decision tree: each option, as its outcomes. The solver and the valuation both read it.

Arrays broadcast to [situation, yard line, distance, member].
"""

from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.football.transitions import IN_BOUNDS, PLAY_LENGTHS, PLAY_SECONDS, SIDELINE, miss_spot
from wpcore.models.outcomes.branches import Option, Outcome
from wpcore.models.outcomes.field_goal import FieldGoalModel
from wpcore.models.outcomes.landing import Landing
from wpcore.models.outcomes.plays import PlayModel
from wpcore.models.outcomes.punt import PuntModel

KICK_LENGTHS = {PLAY_SECONDS: 1.0}


def play(model: PlayModel, now: Situation, to_go: Array, down: int, edge: Array | float) -> Option:
    """A run or a pass. Before fourth down, the failures that are not listed lead to the next."""
    yardline = now.yardline
    lost = model.failure if down == 4 else model.takeaway
    return Option(
        PLAY_LENGTHS,
        model.chance(now, to_go, down, edge),
        works=[
            Outcome(ours=model.conversion(yardline, to_go, clock), clock=clock)
            for clock in (IN_BOUNDS, SIDELINE)
        ],
        fails=[Outcome(theirs=lost(yardline, to_go))],
    )


def field_goal(model: FieldGoalModel, now: Situation, today: Conditions) -> Option:
    return Option(
        PLAY_LENGTHS,
        model.chance(now, today),
        works=[Outcome(points=rules.FIELD_GOAL)],
        fails=[
            Outcome(1 - model.returned, theirs=Landing.at(miss_spot(now.yardline))),
            Outcome(model.returned, theirs=Landing.at(0 * now.yardline)),
        ],
    )


def punt(model: PuntModel, now: Situation, today: Conditions) -> Option:
    """It "works" if they muff it. With only that to fear, the returner stays away."""
    punt = model.outcomes(now, today)
    return Option(
        KICK_LENGTHS,
        punt.muffed,
        works=[Outcome(ours=punt.ours, clock=SIDELINE)],
        fails=[Outcome(theirs=punt.theirs)],
        declined=[Outcome(theirs=punt.rolled)],
    )
