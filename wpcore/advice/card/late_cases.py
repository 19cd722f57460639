"""What each clock choice is worth late in a half, over the snaps that a chart speaks for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce

import numpy as np

from wpcore.advice.card.usual import often_late
from wpcore.advice.card.windows import Cases, joined
from wpcore.advice.clock_plans import Planner, Question
from wpcore.advice.go_down import TAKES_THE_BAIT, let_in
from wpcore.football import rules
from wpcore.football.notation import clock_text
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.models.endgame.periods import POINTS_PER_WIN
from wpcore.models.model import Model
from wpcore.models.outcomes.huddle import CALL_TIMEOUT, LAST_SECONDS, LAST_SNAP, TIMEOUT, Plan
from wpcore.models.wp.win_probability import A_POINT_AT_HALFTIME
from wpcore.valuation.late_field import DOWNS, LateField
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.ways import Way

CLOCKS = np.array(
    [*range(1, 20), *range(20, 46, 2), *range(50, 116, 5), 119, 120, 125, *range(130, 301, 10)],
    "i4",
)
LAST_MINUTE = CLOCKS[CLOCKS <= 60]
FROM = {2: rules.TWO_MINUTE_WARNING, 4: int(CLOCKS[-1])}  # the clock at which the charts begin
LATE = f"at {clock_text(LAST_SNAP)}"  # let it run until then, and then do it
# The first half is solved in points. In an even game, this makes them win probability.
HALF_TO_WINS = POINTS_PER_WIN * A_POINT_AT_HALFTIME / 4


class Late:
    """One offense's last minutes of each half, at some of its `leads` and `markers`.

    Each lead stands for a range of them.
    """

    def __init__(
        self, week: GameState, leads: Mapping[int, range], markers: Sequence[int], model: Model
    ) -> None:
        self.model, self.leads = model, leads
        ahead = [lead for lead in leads if lead > 0]
        stretches = ((2, [0]), (4, ahead), (4, [lead for lead in leads if lead <= 0]))
        self.fields = []
        for quarter, some in (stretch for stretch in stretches if stretch[1]):
            # At the 1, a kick is on offer. At 0:00, the series takes every late second.
            state = week.replace(yardline=1, quarter=quarter, clock=0, lead=some[0])
            clocks = CLOCKS[FROM[quarter] >= CLOCKS]
            snap = Snaps.of_states([state], model)
            self.fields.append((state, LateField(snap, some, markers, clocks, model)))

    def our_timeouts(self) -> Cases:
        def values(state: GameState, field: LateField, down: int) -> dict[str, Array]:
            plans = self._planner(state, field, down, field.asked, at_whistle=True).at_the_whistle()
            now, later = plans.pop(CALL_TIMEOUT), _best(plans, lambda plan: plan.then == TIMEOUT)
            wait = _best(plans, lambda plan: plan.then != TIMEOUT)
            return {"Wait": wait, "Timeout": now, f"Timeout {LATE}": _or_now(later, now)}

        return self._cases(values, DOWNS, CLOCKS)

    def their_timeouts(self) -> Cases:
        """From the defense's side, though the facts are the offense's."""

        def values(state: GameState, field: LateField, down: int) -> dict[str, Array]:
            planner = self._planner(state, field, down, field.asked, at_whistle=True)
            (called,) = planner.ways.value([Way(timeout_by="defense")])
            return {"Wait": 1 - _best(planner.at_the_whistle()), "Timeout": 1 - called}

        return self._cases(values, DOWNS, CLOCKS)

    def at_the_line(self, running: bool) -> Cases:
        """A kneel counts as a play. Nothing is asked of a team that leads in the fourth quarter."""

        def values(state: GameState, field: LateField, down: int) -> dict[str, Array]:
            planner = self._planner(state, field, down, LAST_MINUTE, running=running)
            calls = planner.at_the_line()
            found = {"Play": np.maximum(_best(calls["play"]), _best(calls["kneel"]))}
            for call, word in (("timeout", "Timeout"), ("fg", "Kick"), ("spike", "Spike")):
                for plan, wp in calls[call].items():  # the one that does not wait is first
                    found |= (
                        {f"{word} {LATE}": _or_now(wp, found[word])} if plan.wait else {word: wp}
                    )
            return found

        return self._cases(values, DOWNS[:3], LAST_MINUTE, lambda state: state.lead <= 0)

    def free_runner(self) -> Cases:
        def values(state: GameState, field: LateField, down: int) -> dict[str, Array]:
            return dict(zip(("Score", "Go down"), field.free_runner(down), strict=True))

        return self._cases(values, DOWNS[:3], CLOCKS, lambda state: state.quarter == 4)

    def let_them_score(self) -> Cases:
        """From the defense's side, though the facts are the offense's."""

        def values(state: GameState, field: LateField, down: int) -> dict[str, Array]:
            (played,) = field.ways(down, field.asked).value([Way()])
            played = field.for_real_teams(played, field.cases["yardline"])
            let_score = let_in(*field.free_runner(down), sum(TAKES_THE_BAIT) / 2)
            return {"Defend": 1 - played, "Let score": 1 - let_score}

        return self._cases(values, DOWNS[:3], CLOCKS, lambda state: state.quarter == 4)

    def _planner(
        self, state: GameState, field: LateField, down: int, clocks: Array, **asked: bool
    ) -> Planner:
        question = Question(state, down, self.model, "offense", **asked)
        return Planner(question, field.ways(down, clocks))

    def _cases(
        self,
        values: Callable[[GameState, LateField, int], dict[str, Array]],
        downs: Iterable[int],
        clocks: Array,
        wanted: Callable[[GameState], bool] = lambda state: True,
    ) -> Cases:
        parts = []
        for state, field in (pair for pair in self.fields if wanted(pair[0])):
            scale = np.float32(HALF_TO_WINS if state.quarter == 2 else 1)
            leads = self.leads if state.quarter == 4 else {0: range(-99, 100)}
            for down in downs:
                facts = field.cases
                facts |= {
                    "quarter": 0 * facts["lead"] + state.quarter,
                    "down": 0 * facts["lead"] + down,
                }
                found = {
                    name: np.pad(0.5 + scale * (wp - 0.5), ((0, len(clocks) - len(wp)), (0, 0)))
                    for name, wp in values(state, field, down).items()
                }
                weights = (
                    often_late(clocks, facts, leads) * (FROM[state.quarter] >= clocks)[:, None]
                )
                weights[clocks == rules.TWO_MINUTE_WARNING] /= 100  # the clock is stopped anyway
                parts.append(Cases(clocks, found, facts, weights))
        return joined(parts)


def _or_now(later: Array, now: Array) -> Array:
    """To let it run to the last snap is, from there on, to do it now. Far off, it is no plan."""
    clocks = CLOCKS[: len(later), None]
    return np.where(clocks <= LAST_SNAP, now, later * (clocks <= LAST_SECONDS))


def _best(plans: Mapping[Plan, Array], wanted: Callable[[Plan], bool] = lambda plan: True) -> Array:
    return reduce(np.maximum, (wp for plan, wp in plans.items() if wanted(plan)))
