"""Why: how each option of a fourth down can end, from the model's own quantities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wpcore.football import rules, transitions
from wpcore.football.clock import half_is_over, run_clock
from wpcore.football.notation import score_text
from wpcore.football.situation import Array
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import OUR_BALL, THEIR_BALL, Option, Outcome
from wpcore.models.outcomes.landing import SPOTS
from wpcore.models.outcomes.timing import PLAY_SECONDS
from wpcore.text.wording import percent, spot
from wpcore.valuation.decision import Decision
from wpcore.valuation.snaps import Snaps

SELDOM = 0.10  # a touchdown that comes less often goes unmentioned
RARELY = 0.03  # and so does a play that is this seldom as quick, or as slow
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
        play = Snaps.of_states([decision.state], model)
        self.now, self.to_go, self.today = play.now, play.to_go, play.conditions

    def go(self) -> list[Branch]:
        said = self.decision
        option = self._option("shot" if said.for_end_zone else "go")
        ends = _spots(option.works, OUR_BALL)
        if ends[0] > 0.5:
            then = "a touchdown" + ", or a flag that gives another snap" * bool(ends[0] < 0.995)
        else:
            then = f"first down near {place(_middle(ends), self.ours)}{self._if_time(option.works)}"
            then = self._ending(option.works) or then
            then += f" (a touchdown {percent(ends[0])} of the time)" * bool(ends[0] >= SELDOM)
        works = Branch(said.p_convert, f"Convert: {then}", said.wp_go_success)
        return [works, self._theirs("Fail: ", option, 1 - said.p_convert, said.wp_go_fail)]

    def field_goal(self) -> list[Branch]:
        said, option = self.decision, self._option("fg")
        distance = transitions.kick_distance(self.now.yardline).item()
        made = Branch(
            said.p_fg,
            f"Good from {distance}: {self._score(option, rules.FIELD_GOAL)}",
            said.wp_fg_make,
        )
        return [made, self._theirs("Miss: ", option, 1 - said.p_fg, said.wp_fg_miss, "at")]

    def one_way(self, name: str) -> Branch:
        wp, option = self.decision.of_option("wp", name), self._option(name)
        if name == "punt":
            return self._theirs("", option, 1, wp)
        if name == "safety":
            return Branch(
                1, f"{'We are ' * self.ours}{self._score(option, -rules.SAFETY)}".capitalize(), wp
            )
        return self._theirs("", option._replace(fails=option.works), 1, wp)

    def _option(self, name: str) -> Option:
        return tree.option(name, self.outcomes, self.now, self.to_go, 4, self.today)

    def _theirs(
        self, kind: str, option: Option, chance: float, wp: float, how: str = "near"
    ) -> Branch:
        yardline = _middle(_spots(option.fails, THEIR_BALL))
        words = f"{self.defense} start {how} {place(yardline, not self.ours)}"
        ending = self._ending(option.fails, points=0)
        words = ending or words + self._if_time(option.fails)
        return Branch(
            chance, kind + (words if kind else words.capitalize()), wp, None if ending else yardline
        )

    def _score(self, option: Option, points: int) -> str:
        lead = self.decision.state.lead + points
        then = self._ending(option.works, points) or f"{self.offense} kick off"
        return f"{'' if self.ours else 'they are '}{score_text(lead)}, {then}"

    def _seconds(self, outcomes: Sequence[Outcome]) -> Array:
        """The fewest and the most that the first of these outcomes takes, but `RARELY`."""
        upto = self.outcomes.timing.play(outcomes[0].ending.takes)[:, 0].cumsum()
        return PLAY_SECONDS[np.searchsorted(upto, [RARELY, 1 - RARELY])]

    def _ending(self, outcomes: Sequence[Outcome], points: int | None = None) -> str:
        """Words, if there is no next snap. `points` end our possession."""
        whistle = run_clock(self.now, self._seconds(outcomes)[0])
        whistle = whistle if points is None else transitions.end_possession(whistle, points)
        if not half_is_over(whistle):
            return ""
        level = points is not None and whistle.quarter == 4 and whistle.lead == 0
        return "it goes to overtime" if level else OVER[whistle.quarter.item()]

    def _if_time(self, outcomes: Sequence[Outcome]) -> str:
        may_end = half_is_over(run_clock(self.now, self._seconds(outcomes)[1]))
        return " if any time is left" if may_end else ""


def _spots(outcomes: Sequence[Outcome], kind: int) -> Array:
    """[spot]: each one's share of the outcomes with this kind of ending."""
    shares = np.zeros(len(SPOTS))
    for outcome in outcomes:
        if outcome.ending.kind == kind and (landing := outcome.landing):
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
