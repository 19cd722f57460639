"""Kickoffs: deep or onside, and whether to receive in overtime."""

from typing import Any

import numpy as np

from wpcore.errors import StateError
from wpcore.football import rules, transitions
from wpcore.football.situation import Array, Situation
from wpcore.football.state import GameState
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.valuation.decision import Decision
from wpcore.valuation.snaps import Snaps

KICKOFF_SPOT = {"yardline": 65, "yards_to_go": 10}
AT_THE_TOSS = {"quarter": 4, "clock": 0, "lead": 0}


def onside(*, model: ModelChoice = None, **fields: Any) -> Decision:
    """`deep` or `onside`, from the kicking team's side. It takes no field position."""
    model = load_model(model)
    if str(fields.get("quarter")) == str(rules.OVERTIME):
        raise StateError("quarter must be 1 to 4: overtime's kickoffs are not covered.", "quarter")
    state = model.complete(_without(KICKOFF_SPOT, fields, "a kickoff"))
    deep, short, allowed = deep_or_onside(Snaps.of_states([state], model).moments[:, None], model)
    recovery = float(model.outcomes.kickoff.onside_recovery[0]) if allowed else np.nan
    offers = {"onside": short if allowed else None, "deep": deep}
    return Decision.between(state, offers, model.recipe.interval, p_recover=recovery)


def deep_or_onside(kicking: Situation, model: Model) -> tuple[Array, Array, Array]:
    """Each kick's WP [..., member], and where the rules allow the second. Elsewhere it is 0."""
    allowed = transitions.may_kick_onside(kicking)
    starts = model.outcomes.kickoff.starts.at(kicking.season)
    deep, short = outlook.kickoffs(
        kicking, starts, allowed, model.outcomes, model.wp.first_down_or_end
    )
    return deep, short * allowed[..., None], allowed


def overtime_toss(*, model: ModelChoice = None, **fields: Any) -> Decision:
    """`receive` or `kick`, for the toss's winner. It takes the fields of a whole game."""
    model = load_model(model)
    state = model.complete(_without(KICKOFF_SPOT | AT_THE_TOSS, fields, "the toss"))
    start = transitions.overtime_kickoff(Snaps.of_states([state], model).moments)
    offers = {
        name: model.wp.at_kickoff(start, np.array([name == "receive"]))
        for name in ("kick", "receive")
    }
    seconds, timeouts = state.overtime.seconds, state.overtime.timeouts
    opening = {"quarter": rules.OVERTIME, "clock": seconds, "overtime_possession": 1}
    state = state.replace(**opening, timeouts=timeouts, opponent_timeouts=timeouts)
    return Decision.between(state, offers, model.recipe.interval)


def _without(fixed: dict[str, int], fields: dict[str, Any], what: str) -> GameState:
    if name := next((name for name in fixed if name in fields), None):
        raise StateError(f"{name} has no bearing on {what}. Leave it out.", name)
    return GameState(**fields | fixed)
