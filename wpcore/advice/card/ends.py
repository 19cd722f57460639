"""Wind has a direction: how both kickers stand when we kick toward each end of the field."""

from collections.abc import Mapping
from typing import Any

from wpcore.errors import StateError
from wpcore.football.state import GameState

ANY_SNAP = {"yardline": 50, "yards_to_go": 1, "quarter": 1, "clock": 0, "lead": 0}
MOST_LEG = 10


def toward_each_end(
    ends: Mapping[str, Any], fields: Mapping[str, Any]
) -> dict[str, dict[str, Any]]:
    """By end, the `GameState` fields to change. `ends` has our kicker's longest kick toward each.

    That is his limit there. Half of the difference between the ends is also added to his leg one
    way and taken from it the other, and the reverse for their kicker, who faces him.
    """
    if not isinstance(ends, Mapping) or len(ends) != 2 or not all(str(n).strip() for n in ends):
        raise StateError("ends must name two ends, each with its longest kick in yards.", "ends")
    if fields.get("max_kick_distance") is not None:
        raise StateError("Give max_kick_distance or a longest kick toward each end, and not both.")
    legs = {name: fields.get(name) for name in ("leg", "opponent_leg")}
    states = {
        end: GameState(**ANY_SNAP, **legs, max_kick_distance="" if yards is None else yards)
        for end, yards in ends.items()
    }
    usual = sum(state.max_kick_distance or 0 for state in states.values()) / len(states)

    def kicking(state: GameState) -> dict[str, Any]:
        more = (state.max_kick_distance or 0) - usual
        legs = {"leg": state.leg + more, "opponent_leg": state.opponent_leg - more}
        within = {name: min(max(leg, -MOST_LEG), MOST_LEG) for name, leg in legs.items()}
        return within | {"max_kick_distance": state.max_kick_distance}

    return {end: kicking(state) for end, state in states.items()}
