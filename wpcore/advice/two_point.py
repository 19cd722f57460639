"""After a touchdown: kick, or go for two. It is the logic that values every touchdown."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Conditions, rule
from wpcore.football.state import GameState, possession_text, rules_text, scores_text
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.models.outcomes.outlook import TOUCHDOWN_POINTS, after_scores, try_values
from wpcore.models.outcomes.plays import edge_logit
from wpcore.models.regression import logit, sigmoid
from wpcore.valuation.decision import Decision
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.vote import Vote, break_even, vote

TRIES = ("two", "kick")
FIELD_POSITION = {"yardline": 2, "yards_to_go": 2}


def two_point(*, model: ModelChoice = None, **fields: Any) -> Decision:
    """Takes `GameState`'s fields but for field position. `lead` includes the six just scored.

    The result's `state` is the game before those six points.
    """
    model = load_model(model)
    state = model.complete(before_touchdown(fields))
    return Decision.of(state, value_tries([state], model), TRIES, model.recipe.interval)


def before_touchdown(fields: dict[str, Any]) -> GameState:
    if name := next((name for name in FIELD_POSITION if name in fields), None):
        raise StateError(f"{name} has no bearing on a try. Leave it out.", name)
    fields = fields | FIELD_POSITION
    lead = GameState(**FIELD_POSITION, quarter=1, clock=0, lead=fields.get("lead")).lead
    state = GameState(**fields | {"lead": 0})
    leads = state.overtime.try_leads(state.overtime_possession)
    if state.quarter == rules.OVERTIME and lead not in leads:
        possession = f"{possession_text(state.overtime_possession)} of overtime"
        if leads:
            raise StateError(
                f"lead must be {scores_text(leads)} for a try on {possession}.", "lead"
            )
        raise StateError(
            f"There is no try on {possession} under {rules_text(state.season, state.playoffs)}: "
            "a touchdown ends the game."
        )
    return state.replace(lead=max(lead - rules.TOUCHDOWN, -99))


def value_tries(states: Sequence[GameState], model: Model) -> Vote:
    """Results [state], from the states before the touchdown. No time passes on a try."""
    plays, outcomes = FourthDowns.of_states(states, model), model.outcomes
    now, today = plays.now[:, 0, 0], plays.conditions[:, 0, 0]
    after = after_scores(now[:, None], TOUCHDOWN_POINTS, outcomes, model.wp.worth)

    # Today's kicker and weather move the extra point as they move a field goal of its length.
    spot = now.replace(yardline=rule("extra_point_distance", now.season) - rules.KICK_EXTRA_YARDS)
    kicks = outcomes.field_goal.logits
    today_adds = kicks(spot, today) - kicks(spot, Conditions.typical())
    p_kick = sigmoid(logit(outcomes.tries.extra_points.at(now.season)) + today_adds)
    p_two = sigmoid(logit(outcomes.tries.two_point) + edge_logit(today.conversion_edge)[:, None])
    wp_kick, wp_two = try_values(after, p_kick, p_two)

    always = np.asarray(True)
    tally = vote({"two": (wp_two, always), "kick": (wp_kick, always)}, model.recipe.interval)
    six, seven, eight = after[..., 0].T.clip(0, 1)
    details = {
        "p_convert": p_two[:, 0],
        "p_kick": p_kick[:, 0],
        "wp_two_success": eight,
        "wp_two_fail": six,
        "wp_kick_make": seven,
        "wp_kick_miss": six,
        "break_even": break_even(eight, six, wp_kick[:, 0]),
    }
    return Vote(tally.results | details, tally.gains)
