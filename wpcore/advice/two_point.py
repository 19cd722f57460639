"""After a touchdown: kick, or go for two. It is the logic that values every touchdown."""

from typing import Any

import numpy as np

from wpcore.football.situation import Array
from wpcore.football.tries import before_touchdown, check_moved
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.models.outcomes.moved import try_shifts
from wpcore.models.outcomes.outlook import TOUCHDOWN_POINTS, after_scores, try_values
from wpcore.models.outcomes.plays import edge_logit
from wpcore.models.regression import logit, sigmoid
from wpcore.valuation.decision import Decision
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote, break_even, vote

TRIES = ("two", "kick")


def two_point(*, moved: int = 0, model: ModelChoice = None, **fields: Any) -> Decision:
    """Takes `GameState`'s fields but for field position. `lead` includes the six just scored.

    A flag has `moved` the try this many yards toward the goal. The result's `state` is the game
    before those six points.
    """
    model = load_model(model)
    state = model.complete(before_touchdown(fields))
    tally = value_tries(Snaps.of_states([state], model), model, check_moved(moved))
    return Decision.of(state, tally, TRIES, model.recipe.interval)


def value_tries(plays: Snaps, model: Model, moved: Array | int = 0) -> Vote:
    """Results [state], from the states before the touchdown. No time passes on a try."""
    outcomes = model.outcomes
    now, today = plays.now[:, 0, 0], plays.conditions[:, 0, 0]
    after = after_scores(now[:, None], TOUCHDOWN_POINTS, outcomes, model.wp.first_down_or_end)

    p_kick = outcomes.tries.kick_chance(now.season, now.kicking)
    p_two = sigmoid(logit(outcomes.tries.two_point) + edge_logit(today.conversion_edge)[:, None])
    if np.any(moved):
        kick_shift, two_shift = try_shifts(outcomes, now, today, np.asarray(moved))
        p_kick, p_two = sigmoid(logit(p_kick) + kick_shift), sigmoid(logit(p_two) + two_shift)
    wp_kick, wp_two = try_values(after, p_kick, p_two)

    always = np.asarray(True)
    tally = vote({"two": (wp_two, always), "kick": (wp_kick, always)}, model.recipe.interval)
    six, seven, eight = after[..., 0].T.clip(0, 1)
    details = {
        "p_convert": np.broadcast_to(p_two[:, 0], six.shape),
        "p_kick": p_kick[:, 0],
        "wp_two_success": eight,
        "wp_two_fail": six,
        "wp_kick_make": seven,
        "wp_kick_miss": six,
        "break_even": break_even(eight, six, wp_kick[:, 0]),
    }
    return Vote(tally.results | details, tally.gains)
