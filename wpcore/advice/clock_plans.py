"""The plans behind each option of a clock question, and the best of them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import LONGEST_WAIT, let_clock_run
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.football.transitions import on_offer, protects_a_lead
from wpcore.models.endgame.periods import managed_share, solver_share
from wpcore.models.model import Model
from wpcore.models.outcomes import huddle
from wpcore.models.outcomes.huddle import CALL_TIMEOUT, LINED_UP_FOR, TIMEOUT, Plan
from wpcore.valuation.late_field import FieldWays
from wpcore.valuation.vote import TIE
from wpcore.valuation.ways import Way, Ways

PLAYS = ("run", "pass", "sideline", "shot", "throw_away")  # of the tree: all are "run a play"
WAITS = (12, 15, LONGEST_WAIT // 2, 22, 26, 34)  # that a question weighs, short of the longest
WORTH_A_CHANGE = 0.0025  # in an even game: what a tempo must gain over a more natural one
AS_GOOD = 0.00002  # and what only breaks a tie


class Question(NamedTuple):
    state: GameState
    down: int
    model: Model
    side: str = "offense"
    at_whistle: bool = False  # else the offense is at the line
    running: bool = True


class Choice(NamedTuple):
    """One option, at each clock that was asked about."""

    wp: Array  # [clock, member], each with its own best plan
    plan: Plan  # the estimate's, at the first clock


class Planner:
    """Puts one question to the `ways` of its snap."""

    def __init__(self, question: Question, ways: Ways | FieldWays) -> None:
        self.question, self.ways, self.timing = question, ways, question.model.outcomes.timing
        self.now = self.ways.now[0]
        self.play_clock = LONGEST_WAIT  # the most that can still run off
        if not question.at_whistle:
            self.play_clock = huddle.play_clock_at_the_line(self.now, self.timing)
        self.usual = Plan("play", self.timing.usual_wait - (LONGEST_WAIT - self.play_clock))

    def choices(self) -> dict[str, Choice | None]:
        """By option, with the boldest first. One that is not on offer is None."""
        return self._timeout_or_wait() if self.question.at_whistle else self._calls_at_the_line()

    def describe(self, plan: Plan) -> dict[str, Any]:
        """`tempo`, `act_at`, and what the offense does `then`, if it is the one that chooses."""
        if not self.question.running or plan == self.usual:
            tempo = "usual"
        else:
            tempo = "bleed" if plan.waits(self.now.clock)[0] else "hurry"
        later = int(let_clock_run(self.now, plan.waits(self.now.clock)).clock[0])
        then = plan.then if self.question.side == "offense" and self.question.running else None
        return {"tempo": tempo, "act_at": later if tempo == "bleed" else None, "then": then}

    def kind_of_play(self, plan: Plan) -> str:
        """The first of `PLAYS` that is as good as any, at the line."""
        ways = [self._from_the_line("play", plan, [name]) for name in PLAYS]
        estimates = np.asarray(self.ways.value(ways))[:, 0, 0]
        return PLAYS[np.argmax(estimates >= estimates.max() - TIE)]

    def _timeout_or_wait(self) -> dict[str, Choice | None]:
        """Each side's answer is for when the other lets the clock run, or it has no choice."""
        plans = self.at_the_whistle()
        called = plans.pop(CALL_TIMEOUT, None)
        wait = self._best(plans)
        timeout = None if called is None else self._timeout(Choice(called, CALL_TIMEOUT), wait)
        if self.question.side == "offense":
            return {"timeout": timeout, "wait": wait}
        # If the defense waits, the offense takes the better of those.
        wait = wait._replace(wp=np.maximum(wait.wp, timeout.wp)) if timeout else wait
        choices: dict[str, Choice | None] = {"timeout": None, "wait": wait}
        if self.question.state.opponent_timeouts:
            (called,) = self.ways.value([Way(timeout_by="defense")])
            choices["timeout"] = self._timeout(Choice(called, CALL_TIMEOUT), wait)
        return {name: c and c._replace(wp=1 - c.wp) for name, c in choices.items()}

    def _timeout(self, called: Choice, instead: Choice) -> Choice:
        """Early, the seconds that it saves are no gain, since if it is kept it saves as many later.

        The solver knows that, and the fitted worth of a timeout does not.
        """
        early = 1 - solver_share(self.ways.now).astype("f4")
        if not early.any():
            return called
        (clock_stopped,) = self.ways.value([Way()])
        return called._replace(wp=called.wp - early * (clock_stopped - instead.wp))

    def at_the_whistle(self) -> dict[Plan, Array]:
        """What each of the offense's plans is worth, if the defense lets the clock run."""

        def way(plan: Plan) -> Way:
            arrive = partial(huddle.after_whistle, plan=plan)
            if plan.then == TIMEOUT:
                return Way(arrive=arrive, timeout_by="offense")
            return Way(LINED_UP_FOR[plan.then], arrive)

        plans = [plan for plan in huddle.PLANS if plan.then != "play"]
        plans += [*self._waits_for_a_play(), *huddle.LAST_SECONDS_PLANS]
        has_timeout = self.question.state.timeouts > 0
        ways = {plan: way(plan) for plan in plans if plan.then != TIMEOUT or has_timeout}
        values = self.ways.value(list(ways.values()))
        return {plan: self._if_of_use(plan, wp) for plan, wp in zip(ways, values, strict=True)}

    def at_the_line(self) -> dict[str, dict[Plan, Array]]:
        """What each plan is worth, by the call that it belongs to."""
        running, longest = self.question.running, self.play_clock
        may_call_timeout = running and self.question.state.timeouts > 0
        plans = {
            "play": self._waits_for_a_play(),
            "fg": [Plan("kick"), Plan("kick", longest)],
            "spike": [Plan("spike"), Plan("spike", longest)] * running,
            "timeout": [CALL_TIMEOUT, Plan(TIMEOUT, longest)] * may_call_timeout,
            "kneel": [*self._waits_for_a_play(), Plan("play", longest, until=0)],
        }
        ways = {
            (call, plan): self._from_the_line(call, plan, PLAYS if call == "play" else [call])
            for call, some in plans.items()
            if on_offer(call, self.ways.snap.now, self.ways.snap.conditions).all()
            for plan in some
            if running or not plan.wait
        }
        found: dict[str, dict[Plan, Array]] = {call: {} for call in plans}
        for (call, plan), wp in zip(ways, self.ways.value(list(ways.values())), strict=True):
            found[call][plan] = self._if_of_use(plan, wp)
        return found

    def _calls_at_the_line(self) -> dict[str, Choice | None]:
        plans = self.at_the_line()
        choices = {call: self._best(some) for call, some in plans.items() if some}
        if "timeout" in choices:
            choices["timeout"] = self._timeout(choices["timeout"], choices["play"])
        return dict.fromkeys(plans) | choices

    def _from_the_line(self, call: str, plan: Plan, options: Sequence[str]) -> Way:
        if not self.question.running:
            return Way(options)
        arrive = partial(huddle.from_the_line, plan=plan, needs_call=call == "play")
        if call == "timeout":
            return Way(arrive=arrive, timeout_by="offense")
        return Way(options, arrive)

    def _waits_for_a_play(self) -> list[Plan]:
        waits = (0, self.usual.wait, *(n for n in WAITS if n < self.play_clock), self.play_clock)
        return [Plan("play", wait) for wait in waits]

    def _if_of_use(self, plan: Plan, wp: Array) -> Array:
        """To stop the clock is worth waiting for only where the wait ends at the last snap."""
        if plan.then not in (TIMEOUT, "spike") or not plan.wait:
            return wp
        clock = self.ways.now.clock
        return wp * ((clock > huddle.LAST_SNAP) & (clock <= huddle.LAST_SNAP + self.play_clock))

    def _best(self, plans: Mapping[Plan, Array]) -> Choice:
        """Of plans that are about as good, the estimate takes the one that comes naturally."""
        best = np.max(list(plans.values()), axis=0)
        # In the fourth quarter, a small gain can be a large share of what is left.
        in_doubt = max(4 * best[0, 0] * (1 - best[0, 0]), 0.01) if self.now.quarter[0] >= 4 else 1
        favored = self._natural_plans()
        chosen = max(plans, key=lambda plan: plans[plan][0, 0] + in_doubt * favored.get(plan, 0))
        return Choice(best, chosen)

    def _natural_plans(self) -> dict[Plan, float]:
        """A head start for each. Early it is the usual tempo's. Late, an odd wait is held back."""
        late, bleed = float(managed_share(self.now)[0]), Plan("play", self.play_clock)
        favored = dict.fromkeys(self._waits_for_a_play(), -WORTH_A_CHANGE * late)
        favored |= {Plan("play"): AS_GOOD, Plan("kick"): AS_GOOD, bleed: 2 * AS_GOOD}
        if not late or self.usual.waits(self.now.clock)[0] == self.usual.wait:
            favored[self.usual] = WORTH_A_CHANGE * (1 - late) + 3 * AS_GOOD
        if protects_a_lead(self.now):
            return favored | {bleed._replace(until=0): TIE, bleed: TIE / 2}
        to_warning = int(self.now.half_seconds[0]) - rules.TWO_MINUTE_WARNING
        hurry = self.timing.hurry_mean("to_play", self.now.clock).flat[0]
        if 0 <= to_warning < (hurry if self.question.at_whistle else 1):
            return favored | {bleed: WORTH_A_CHANGE}
        return favored
