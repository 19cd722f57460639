"""A flag on the play: accept it or decline it."""

from typing import Any

import numpy as np

from wpcore.advice.compare import Snap, our_chance
from wpcore.errors import StateError
from wpcore.football import rules, transitions
from wpcore.football.clock import half_is_over
from wpcore.football.sides import SIDES
from wpcore.football.situation import Array
from wpcore.football.state import GameState, down_of
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.text import wording
from wpcore.valuation.decision import Decision
from wpcore.valuation.snaps import Snaps

RESULTS = ("gain", "turnover", "fg_made", "fg_missed")


def penalty(
    state: GameState,
    down: int | None = None,
    *,
    against: str,
    yards: int,
    result: str = "gain",
    gain: int = 0,
    automatic_first_down: bool = False,
    loss_of_down: bool = False,
    spot_foul: bool = False,
    side: str = "offense",
    model: ModelChoice = None,
) -> Decision:
    """`accept` or `decline`. The results are those of the team that was fouled.

    The state is the flagged snap's, with the clock as the play ended. `gain` is how far down the
    field the ball ended up: for a `turnover`, which a punt is too, after the return. `side` changes
    no number: the two next snaps are named in that team's words.
    """
    model = load_model(model)
    state, down = model.complete(state), down_of(state, down)
    _check("against", against, SIDES, "offense or defense")
    _check("side", side, SIDES, "offense or defense")
    _check("result", result, RESULTS, ", ".join(RESULTS))
    _check("yards", yards, range(rules.FIELD), "whole yards from 0 to 99")
    _check("gain", gain, range(-rules.FIELD, rules.FIELD + 1), "whole yards from -100 to 100")
    then, yards, gain = _Aftermath(state, model, side == "offense"), int(yards), int(gain)

    if against == "offense":
        lost = min(yards, (rules.FIELD - state.yardline) // 2)
        accepted = then.offense_at(-lost, down + loss_of_down)
    else:  # only a spot foul, such as interference, goes past half the distance
        given = min(yards, state.yardline - 1 if spot_foul else state.yardline // 2)
        accepted = then.offense_at(given, down, automatic_first_down, untimed=True)
    declined = {
        "gain": lambda: then.offense_at(gain, down + 1),
        "turnover": lambda: then.defense_at(rules.FIELD - state.yardline + gain),
        "fg_made": lambda: then.score("Field goal"),
        "fg_missed": lambda: then.defense_at(
            int(transitions.miss_spot(np.asarray(state.yardline)))
        ),
    }[result]()

    ways = {"accept": accepted, "decline": declined}
    offers = {name: 1 - wp if against == "offense" else wp for name, (_, wp) in ways.items()}
    words = {f"next_{name}": said for name, (said, _) in ways.items()}
    return Decision.between(state, offers, model.recipe.interval, **words)


def _check(name: str, given: Any, allowed: Any, cure: str) -> None:
    if given not in allowed:
        raise StateError(f"{name} cannot be '{given}'. Give {cure}.", name)


class _Aftermath:
    """What follows the play, in words and as the offense's WP [member]."""

    def __init__(self, state: GameState, model: Model, ours: bool) -> None:
        self.state, self.model, self.ours = state, model, ours
        self.now = Snaps.of_states([state], model).moments

    def offense_at(
        self, gain: int, down: int, first_down: bool = False, untimed: bool = False
    ) -> tuple[str, Array]:
        yardline, to_go = self.state.yardline - gain, self.state.yards_to_go - gain
        if yardline <= 0 or yardline >= rules.FIELD:
            return self.score("Touchdown" if yardline <= 0 else "Safety")
        if first_down or to_go <= 0:
            down, to_go = 1, min(yardline, rules.FIRST_DOWN_YARDS)
        if half_is_over(self.now) and not untimed:
            return "Time runs out", self.model.wp.first_down_or_end(self.now)[0]
        if down > 4:
            return self.defense_at(rules.FIELD - yardline)
        snap = Snap(self.state.replace(yardline=yardline, yards_to_go=to_go), down)
        wp = our_chance(snap, self.model)
        words = wording.down_and_distance(yardline, to_go, down, short=self.ours, ours=self.ours)
        return words if self.ours else f"Their {words}", wp

    def defense_at(self, spot: int) -> tuple[str, Array]:
        if spot <= 0:
            return self.score("The defense scores")
        spot = rules.TOUCHBACK if spot >= rules.FIELD else spot
        theirs = transitions.their_turn(self.now).replace(yardline=self.now.yardline * spot)
        place = wording.spot(rules.FIELD - spot, short=self.ours, ours=self.ours)
        words = f"{'The defense takes' if self.ours else 'We take'} over at {place}"
        over = half_is_over(theirs)
        return "There is no next snap" if over else words, 1 - self.model.wp.first_down_or_end(
            theirs
        )[0]

    def score(self, kind: str) -> tuple[str, Array]:
        points, ours, theirs = outlook.scores(
            self.now[:, None], self.model.outcomes, self.model.wp.first_down_or_end
        )
        scores = {"Touchdown": ours, "The defense scores": theirs}
        scores |= {"Field goal": points[rules.FIELD_GOAL], "Safety": points[-rules.SAFETY]}
        defenses = {"The defense scores": "We score", "Touchdown": "Their touchdown"}
        return kind if self.ours else defenses.get(kind, kind), scores[kind][0]
