"""Why: how each option of a fourth down can end, from the model's own quantities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wpcore.football import rules, transitions
from wpcore.football.notation import score_text
from wpcore.football.situation import Array
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import Option, Outcome
from wpcore.models.outcomes.landing import SPOTS
from wpcore.text.wording import percent, spot
from wpcore.valuation.decision import Decision
from wpcore.valuation.fourth_downs import FourthDowns

SELDOM = 0.10  # a touchdown that comes less often goes unmentioned
OVER = {2: "the half is over", 4: "time is up", rules.OVERTIME: "the game is over"}


class Branch(NamedTuple):
    chance: float  # an option's sum to 1
    words: str
    wp: float
    their_yardline: int | None = None  # where they likely start a drive

    def told(self, ours: bool = True) -> str:
        return f"{self.words}, and {'we' if ours else 'they'} win {percent(self.wp, 1)}."


def story(decision: Decision, model: Model, ours: bool = True) -> dict[str, list[Branch]]:
    """By option, in the table's order. Each option's branches average to its WP.

    The words are from our side, whether or not the ball is `ours`. The chances are the offense's.
    """
    teller, said = _Teller(decision, model, ours), {}
    for option in decision.options:
        if option == "go":
            said[option] = teller.go()
        elif option == "fg":
            said[option] = teller.field_goal()
        else:
            said[option] = [teller.one_way(option)]
    return said


class _Teller:
    def __init__(self, decision: Decision, model: Model, ours: bool) -> None:
        self.decision, self.outcomes, self.ours = decision, model.estimate, ours
        self.offense, self.defense = ("we", "they") if ours else ("they", "we")
        play = FourthDowns.of_states([decision.state], model)
        self.now, self.to_go, self.today = play.now, play.to_go, play.conditions

    def go(self) -> list[Branch]:
        said, go, now = self.decision, self.outcomes.go, self.now
        if said.for_end_zone:
            option = tree.shot(go, self.outcomes.deep_throws, now, 4, self.today.edge(now.yardline))
        else:
            option = tree.play(go, now, self.to_go, 4, self.today.edge(self.to_go))
        ends = _spots(option.works, "ours")
        if ends[0] > 0.5:
            then = "a touchdown" + ", or a flag that gives another snap" * bool(ends[0] < 0.995)
        else:
            then = f"first down near {place(_middle(ends), self.ours)}{self._if_time(option)}"
            then = self._ending(option) or then
            then += f" (a touchdown {percent(ends[0])} of the time)" * bool(ends[0] >= SELDOM)
        works = Branch(said.p_convert, f"Convert: {then}", said.wp_go_success)
        return [works, self._theirs("Fail: ", option, 1 - said.p_convert, said.wp_go_fail)]

    def field_goal(self) -> list[Branch]:
        said, option = (
            self.decision,
            tree.field_goal(self.outcomes.field_goal, self.now, self.today),
        )
        distance = transitions.kick_distance(self.now.yardline).item()
        made = Branch(
            said.p_fg,
            f"Good from {distance}: {self._score(option, rules.FIELD_GOAL)}",
            said.wp_fg_make,
        )
        return [made, self._theirs("Miss: ", option, 1 - said.p_fg, said.wp_fg_miss, "at")]

    def one_way(self, name: str) -> Branch:
        wp, now = self.decision.of_option("wp", name), self.now
        if name == "punt":
            return self._theirs("", tree.punt(self.outcomes.punt, now, self.today), 1, wp)
        if name == "safety":
            option = tree.safety(self.outcomes.go, now)
            return Branch(
                1, f"{'We are ' * self.ours}{self._score(option, -rules.SAFETY)}".capitalize(), wp
            )
        option = tree.run_out(self.outcomes.go, now)
        return self._theirs("", option._replace(fails=option.works), 1, wp)

    def _theirs(
        self, kind: str, option: Option, chance: float, wp: float, how: str = "near"
    ) -> Branch:
        yardline = _middle(_spots(option.fails, "theirs"))
        words = f"{self.defense} start {how} {place(yardline, not self.ours)}"
        ending = self._ending(option, points=0)
        words = ending or words + self._if_time(option)
        return Branch(
            chance, kind + (words if kind else words.capitalize()), wp, None if ending else yardline
        )

    def _score(self, option: Option, points: int) -> str:
        lead = self.decision.state.lead + points
        then = self._ending(option, points) or f"{self.offense} kick off"
        return f"{'' if self.ours else 'they are '}{score_text(lead)}, {then}"

    def _ending(self, option: Option, points: int | None = None) -> str:
        """Words, if there is surely no next snap. `points` end our possession."""
        whistle = transitions.run_clock(self.now, min(option.seconds))
        whistle = whistle if points is None else transitions.end_possession(whistle, points)
        if not transitions.half_is_over(whistle):
            return ""
        level = points is not None and whistle.quarter == 4 and whistle.lead == 0
        return "it goes to overtime" if level else OVER[whistle.quarter.item()]

    def _if_time(self, option: Option) -> str:
        may_end = transitions.half_is_over(transitions.run_clock(self.now, max(option.seconds)))
        return " if any time is left" if may_end else ""


def _spots(outcomes: Sequence[Outcome], side: str) -> Array:
    """[spot]: each one's share of the outcomes that leave that side with the ball."""
    shares = np.zeros(len(SPOTS))
    for outcome in outcomes:
        if (landing := getattr(outcome, side)) is not None:
            chances = np.ravel(outcome.chance)[0] * landing.chances.ravel()
            shares += chances @ landing.bands.reshape(-1, len(SPOTS))
    return shares / shares.sum()


def _middle(shares: Array) -> int:
    """The median spot that is no touchdown."""
    return 1 + int(np.searchsorted(shares[1:].cumsum(), shares[1:].sum() / 2))


def place(yardline: int, ours: bool) -> str:
    """A spot, as the team with the ball counts it, in our words."""
    half = rules.FIELD // 2
    whose = "our" if (yardline > half) == ours else "their"
    return spot(half) if yardline == half else f"{whose} {min(yardline, rules.FIELD - yardline)}"
