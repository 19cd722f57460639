"""The state of a try, which is that of the game before its touchdown."""

from typing import Any

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.state import GameState, possession_text, rules_text, scores_text

FIELD_POSITION = dict.fromkeys(("yardline", "yards_to_go"), rules.TWO_POINT_SPOT)
MOVES = range(-45, 16)  # yards toward the goal, before any half the distance


def check_moved(moved: Any) -> int:
    if moved not in MOVES:
        cure = f"whole yards from {MOVES[0]} (back) to {MOVES[-1]} (toward the goal)"
        raise StateError(f"moved cannot be '{str(moved)[:40]}'. Give {cure}.", "moved")
    return int(moved)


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
