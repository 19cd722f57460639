"""The decision tree: every option of every down, as its outcomes.

The solver, the valuation, the playout and the advice all read it. Arrays broadcast to
[situation, yard line, distance, member].
"""

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import AFTER_LOSS, FOUL, IN_BOUNDS, KNEEL_YARDS, SIDELINE, STOPPED
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.football.transitions import RETREAT_YARDS, miss_spot, other_end
from wpcore.models.outcomes.branches import (
    FIELD_GOAL,
    NEXT_DOWN,
    OUR_BALL,
    SAFETY,
    THEIR_BALL,
    Ending,
    Option,
    Outcome,
)
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import Landing
from wpcore.models.outcomes.late_passes import LONG_PASSES, SHORT_PASSES
from wpcore.models.outcomes.plays import (
    LONG_GAINS,
    LOSSES,
    NO_LOSSES,
    SHORT_GAINS,
    PlayModel,
    edge_logit,
)
from wpcore.models.outcomes.rare import DEEP_KNOTS
from wpcore.models.regression import logit, segments, sigmoid

EARLY_OPTIONS = ("run", "pass", "sideline", "shot", "throw_away", "kneel", "spike", "fg")
OPTIONS = dict.fromkeys((1, 2, 3), EARLY_OPTIONS) | {
    4: ("go", "shot", "fg", "punt", "safety", "run_out")
}


def option(
    name: str, models: Outcomes, now: Situation, to_go: Array, down: int, today: Conditions
) -> Option:
    """One of a down's `OPTIONS`. `transitions.on_offer` says where a team has it."""
    return {
        "run": lambda: play(models.run, now, to_go, down),
        "pass": lambda: play(models.dropback, now, to_go, down),
        "go": lambda: play(models.go, now, to_go, down, today.edge(to_go)),
        "sideline": lambda: sideline_pass(models, now, to_go),
        "shot": lambda: shot(models, now, to_go, down, today.edge(now.yardline) * (down == 4)),
        "throw_away": lambda: _lose_a_down(to_go, "incomplete", STOPPED),
        "kneel": lambda: _lose_a_down(to_go + KNEEL_YARDS, "kneel", IN_BOUNDS),
        "spike": lambda: _lose_a_down(to_go, "spike", STOPPED),
        "fg": lambda: field_goal(models, now, today),
        "punt": lambda: punt(models, now, today),
        "safety": lambda: _stall(models.go, now, Outcome(Ending(SAFETY, "stall"))),
        "run_out": lambda: run_out(models.go, now),
    }[name]()


def play(
    model: PlayModel, now: Situation, to_go: Array, down: int, edge: Array | float = 0.0
) -> Option:
    """A run or a pass. It works if it gains a first down or a touchdown."""
    yardline = now.yardline
    foul, safety = model.fouls.share(yardline, to_go), model.safeties.chance(yardline)

    def converts(takes: str, clock: int, gains: slice) -> Outcome:
        spot = model.conversion(yardline, to_go, clock, gains)
        return Outcome(Ending(OUR_BALL, takes, clock), 1 - foul, spot)

    def falls_short(takes: str, clock: int, landing: Landing) -> Outcome:
        return Outcome(Ending(NEXT_DOWN, takes, clock), 1 - safety, landing)

    works = [
        converts("gain", IN_BOUNDS, SHORT_GAINS),
        converts("long_gain", IN_BOUNDS, LONG_GAINS),
        converts("sideline", SIDELINE, SHORT_GAINS),
        converts("long_gain", SIDELINE, LONG_GAINS),
        Outcome(Ending(OUR_BALL, "incomplete", FOUL), foul, model.fouls.spot(yardline)),
    ]
    if down == 4:
        fails = [Outcome(Ending(THEIR_BALL, "failed"), 1 - safety, model.failure(yardline, to_go))]
    else:
        fails = [
            falls_short("gain", IN_BOUNDS, model.next_distance(to_go, IN_BOUNDS, NO_LOSSES)),
            falls_short("gain", AFTER_LOSS, model.next_distance(to_go, IN_BOUNDS, LOSSES)),
            falls_short("sideline", SIDELINE, model.next_distance(to_go, SIDELINE)),
            falls_short("incomplete", STOPPED, model.next_distance(to_go, STOPPED)),
            Outcome(Ending(THEIR_BALL, "turnover"), 1 - safety, model.takeaway(yardline, to_go)),
        ]
    fails.append(Outcome(Ending(SAFETY, "gain"), safety))
    return Option(works, fails, model.chance(now, to_go, down, edge))


def sideline_pass(models: Outcomes, now: Situation, to_go: Array) -> Option:
    """A pass that is meant to stop the clock, whether or not it reaches the marker."""
    passes, yardline = models.sideline_passes, now.yardline
    takes = {IN_BOUNDS: "gain", SIDELINE: "sideline", STOPPED: "incomplete"}
    converts = [
        Outcome(Ending(OUR_BALL, time, end), 1.0, passes.conversion(yardline, to_go, end, gains))
        for end in takes
        for time, gains in ((takes[end], SHORT_PASSES), ("long_gain", LONG_PASSES))
    ]
    falls_short = [
        Outcome(Ending(NEXT_DOWN, takes[end], end), 1.0, passes.next_distance(to_go, end))
        for end in takes
    ]
    lost = models.dropback.turnover_spot(yardline, to_go)
    return Option(
        [*converts, *falls_short, Outcome(Ending(THEIR_BALL, "turnover"), passes.lost, lost)]
    )


def shot(models: Outcomes, now: Situation, to_go: Array, down: int, edge: Array) -> Option:
    """A throw for the end zone, whatever the distance: a quick one from close, else a deep one."""
    yardline, quick = now.yardline, models.quick_throws
    model = models.go if down == 4 else models.dropback
    far = segments(yardline, DEEP_KNOTS[:2])[0][..., None].astype(np.float32)
    # A fourth down has no later snap to save time for, so its throw need not be quick.
    from_close = logit(model.chance(now, yardline, down, edge)) + quick.price * (down < 4)
    close, foul = (1 - far) * sigmoid(from_close), model.fouls.share(yardline, yardline)
    caught, interfered = (far * p for p in models.deep_throws.chances(yardline, edge_logit(edge)))
    chance = close + caught + interfered
    end_zone, the_one = Landing.at(0 * yardline), Landing.at(0 * yardline + 1)
    works = [
        Outcome(Ending(OUR_BALL, "quick"), close * (1 - foul) / chance, end_zone),
        Outcome(Ending(OUR_BALL, "quick", FOUL), close * foul / chance, model.fouls.spot(yardline)),
        Outcome(Ending(OUR_BALL, "deep"), caught / chance, end_zone),
        Outcome(Ending(OUR_BALL, "deep", FOUL), interfered / chance, the_one),
    ]
    if down == 4:
        return Option(works, play(model, now, yardline, down).fails, chance)
    incomplete, unmoved = 1 - quick.in_bounds - quick.lost, Landing.at(to_go)
    fails = [
        Outcome(Ending(NEXT_DOWN, "quick"), incomplete * (1 - far), unmoved),
        Outcome(Ending(NEXT_DOWN, "deep"), incomplete * far, unmoved),
        Outcome(Ending(NEXT_DOWN, "gain", IN_BOUNDS), quick.in_bounds, unmoved),
        Outcome(Ending(THEIR_BALL, "turnover"), quick.lost, model.turnover_spot(yardline, to_go)),
    ]
    return Option(works, fails, chance)


def field_goal(models: Outcomes, now: Situation, today: Conditions) -> Option:
    model, missed = models.field_goal, Ending(THEIR_BALL, "fg")
    return Option(
        works=[Outcome(Ending(FIELD_GOAL, "fg"))],
        fails=[
            Outcome(missed, 1 - model.returned, Landing.at(miss_spot(now.yardline))),
            Outcome(missed, model.returned, Landing.at(0 * now.yardline)),
        ],
        chance=model.chance(now, today),
    )


def punt(models: Outcomes, now: Situation, today: Conditions) -> Option:
    """Its `chance` is that of a muff. With only that to fear, the returner lets the ball roll."""
    punt, safety = models.punt.outcomes(now, today), models.punt.safeties.chance(now.yardline)
    theirs, blocked = Ending(THEIR_BALL, "punt"), Outcome(Ending(SAFETY, "punt"), safety)
    return Option(
        works=[Outcome(Ending(OUR_BALL, "punt"), 1.0, punt.ours)],
        fails=[Outcome(theirs, 1 - safety, punt.theirs), blocked],
        chance=punt.muffed,
        declined=[Outcome(theirs, 1 - safety, punt.rolled), blocked],
    )


def run_out(model: PlayModel, now: Situation) -> Option:
    """Run around, or throw it high and away. If any time is left, it is their ball."""
    spot = other_end(np.minimum(now.yardline + RETREAT_YARDS, rules.FIELD - 1))
    return _stall(model, now, Outcome(Ending(THEIR_BALL, "stall"), 1.0, Landing.at(spot)))


def _stall(model: PlayModel, now: Situation, planned: Outcome) -> Option:
    """A fourth down that is run to waste time. The ball is lost as often as on 4th & 1."""
    one = np.ones_like(now.yardline)
    lost = model.takeaway(now.yardline, one).chances.sum(axis=-2) * (1 - model.chance(now, one, 4))
    fumble = Outcome(Ending(THEIR_BALL, "stall"), 1.0, model.turnover_spot(now.yardline, one))
    return Option([planned], [fumble], 1 - lost)


def _lose_a_down(next_distance: Array, takes: str, clock: int) -> Option:
    spot = Landing.at(np.minimum(next_distance, rules.FIELD - 1))
    return Option([Outcome(Ending(NEXT_DOWN, takes, clock), 1.0, spot)])
