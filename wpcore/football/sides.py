"""One situation, as each of the two teams sees it."""

from collections.abc import Mapping
from typing import Any

from wpcore.errors import StateError
from wpcore.football import rules

SIDES = ("offense", "defense")
SPECIALISTS = ("kicker", "leg", "punter", "max_kick_distance")
EDGES = ("conversion_edge", "short_edge")
# What each team has of its own, with the name of the other team's.
TWINS = {"team": "opponent"} | {
    name: f"opponent_{name}"
    for name in ("timeouts", *SPECIALISTS, "kicker_name", "punter_name", *EDGES)
}
_SWAPPED = TWINS | {theirs: ours for ours, theirs in TWINS.items()}


def check_side(side: Any) -> str:
    if side not in SIDES:
        raise StateError(f"side cannot be '{side}'. Give offense or defense.", "side")
    return str(side)


def other_side(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Any of `GameState`'s fields, and the teams' and players' names, as the other team has them.

    The ball stays where it is, so 42 yards from their end zone becomes 58 from ours. What belongs
    to neither team is unchanged. Turning twice gives the fields back.
    """
    theirs = {_SWAPPED.get(name, name): value for name, value in fields.items()}
    theirs |= {name: -fields[name] + 0 for name in ("lead", "spread") if name in fields}
    if "yardline" in fields:
        theirs["yardline"] = rules.FIELD - fields["yardline"]
    if "receives_second_half" in fields:
        theirs["receives_second_half"] = not fields["receives_second_half"]
    return theirs
