"""Which of two snaps we would rather have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.line import read_line
from wpcore.football.sides import other_side
from wpcore.football.situation import Array
from wpcore.football.state import GameState, check_down
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.text import wording
from wpcore.valuation.decision import Decision
from wpcore.valuation.downs import snap_values
from wpcore.valuation.snaps import Snaps

FIELDS = GameState.model_fields.keys()
MOMENT = {"yards_to_go", "yardline", "quarter", "clock", "lead", "timeouts", "opponent_timeouts"}


@dataclass(frozen=True)
class Snap:
    """The state is from the offense's side, which is the other team's if the ball is not `ours`.

    With no `down`, it is the one that the state's line gave, or else fourth.
    """

    state: GameState
    down: int = None  # type: ignore[assignment]  # it is a number once the snap is made
    ours: bool = True

    def __post_init__(self) -> None:
        if self.down is None:
            object.__setattr__(self, "down", getattr(self.state, "down", None) or 4)

    @classmethod
    def parse(cls, line: str, ours: bool, base: Mapping[str, Any], down: int = 4) -> "Snap":
        """From a line, which is from the side of the team with the ball.

        `base` has the fields of a snap of ours, and `down` its down, for what the line leaves out.
        It may have the `team` and `opponent` that the line names.
        """
        before = dict(base) if ours else _from_their_side(base)
        said = read_line(line, before)
        if said.pop("side", "offense") != "offense":
            raise StateError("Write each snap from the side of the team that has the ball.")
        down = said.pop("down", down if ours else 1)
        fields = {name: value for name, value in (before | said).items() if name in FIELDS}
        if "yards_to_go" not in said and fields.get("yards_to_go") and fields.get("yardline"):
            fields["yards_to_go"] = min(int(fields["yards_to_go"]), int(fields["yardline"]))
        return cls(GameState(**fields), check_down(down), ours)

    def words(self) -> str:
        """All that may differ between two snaps, from our side."""
        state = self.state
        spot = wording.down_and_distance(
            state.yardline, state.yards_to_go, self.down, ours=self.ours
        )
        lead = wording.score(state.lead if self.ours else -state.lead)
        who = "Our" if self.ours else "Their"
        timeouts = wording.timeouts(state, self.ours)
        return f"{who} ball, {spot}, {wording.when(state)}; we are {lead}, {timeouts}"

    def columns(self, prefix: str) -> dict[str, Any]:
        """The snap for an export, from its offense's side, such as `first_timeouts`."""
        own = {"ours": self.ours, "down": self.down} | self.state.model_dump(include=MOMENT)
        return {f"{prefix}_{name}": value for name, value in own.items()}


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
    (wp,) = snap_values(Snaps.of_states([snap.state], model), down, model)
    return wp if snap.ours else 1 - wp


def _from_their_side(ours: Mapping[str, Any]) -> dict[str, Any]:
    """Their first down at the same spot, with their specialists and edges in place of ours."""
    state = GameState(**{name: value for name, value in ours.items() if name in FIELDS})
    possession = state.overtime_possession and (2 if state.lead > 0 else 3)
    theirs = other_side(dict(ours) | state.model_dump())
    return theirs | {"yards_to_go": rules.FIRST_DOWN_YARDS, "overtime_possession": possession}
