"""Which of two snaps we would rather have."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.line import read_line
from wpcore.football.situation import Array
from wpcore.football.state import GameState, check_down, other_side
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.text import wording
from wpcore.valuation.decision import Decision
from wpcore.valuation.downs import snap_values
from wpcore.valuation.fourth_downs import FourthDowns

OUR_OWN = {"conversion_edge", "short_edge"}


class Snap(NamedTuple):
    """The state is from the offense's side, which is the other team's if the ball is not `ours`."""

    state: GameState
    down: int = 4
    ours: bool = True

    @classmethod
    def parse(cls, line: str, ours: bool, base: Mapping[str, Any], down: int = 4) -> "Snap":
        """`base` is our side's fields, and `down` our down, for what the line leaves out."""
        fields = dict(base) if ours else _from_their_side(base)
        said = read_line(line, fields)
        down = said.pop("down", down if ours else 1)
        if "yards_to_go" not in said and (fields | said).get("yards_to_go"):
            fields["yards_to_go"] = min(
                int(fields["yards_to_go"]), int((fields | said)["yardline"] or 99)
            )
        return cls(GameState(**fields | said), down, ours)

    def words(self) -> str:
        state = self.state
        spot = wording.down_and_distance(
            state.yardline, state.yards_to_go, self.down, ours=self.ours
        )
        lead = state.lead if self.ours else -state.lead
        who = "Our" if self.ours else "Their"
        return f"{who} ball, {spot}, {wording.when(state)}; we are {wording.score(lead)}"


def compare(first: Snap, second: Snap, model: ModelChoice = None) -> Decision:
    """`first` or `second`. The results are ours, whoever has the ball."""
    model = load_model(model)
    offers = {"first": our_chance(first, model), "second": our_chance(second, model)}
    words = {"next_first": first.words(), "next_second": second.words()}
    return Decision.between(model.complete(first.state), offers, model.recipe.interval, **words)


def our_chance(snap: Snap, model: Model) -> Array:
    """[member]"""
    if not isinstance(snap, Snap):
        raise StateError(f"A snap must be a wpcore.Snap, not a {type(snap).__name__}.")
    down = np.array([check_down(snap.down)])
    (wp,) = snap_values(FourthDowns.of_states([snap.state], model), down, model)
    return wp if snap.ours else 1 - wp


def _from_their_side(ours: Mapping[str, Any]) -> dict[str, Any]:
    """Their first down at the same spot, with their specialists and none of our edges."""
    state = GameState(**ours)
    possession = state.overtime_possession and (2 if state.lead > 0 else 3)
    return other_side(state.model_dump(exclude=OUR_OWN)) | {
        "yardline": rules.FIELD - state.yardline,
        "yards_to_go": rules.FIRST_DOWN_YARDS,
        "overtime_possession": possession,
    }
