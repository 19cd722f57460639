"""Many late series at once, for the estimate alone: what a printed chart is made from.

A question values one snap for every member. This takes the same steps for several markers and
leads, every down and count of timeouts, and every clock. Values are on the solver's scale.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np

from wpcore.football.clock import IN_BOUNDS, STOPPED
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.playbook import Page
from wpcore.models.model import Model
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.branches import NEXT_DOWN, OUR_BALL, Ending
from wpcore.valuation.late_series import LateSeries
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.ways import Way

DISTANCES = np.array([1, 3, 6, 10, 16, 26])
ASKED = slice(0, 5)  # of those; the last only catches long losses
DOWNS = (1, 2, 3, 4)


class LateField(LateSeries):
    """For the `snap`'s quarter and matchup. The leads are all above 0, or none is.

    The first marker is the goal line. Its arrays are [clock, case], at the `clocks` that are asked
    for, and `cases` says what each case is.
    """

    doubted = False

    def __init__(
        self, snap: Snaps, leads: Sequence[int], markers: Sequence[int], clocks: Array, model: Model
    ) -> None:
        self.leads, self.page, self.asked = leads, Page.of(np.array(markers), DISTANCES), clocks
        self.snap, self.by_down = snap, dict[int, dict[str, Array]]()
        super().__init__(snap, 1, model, 0, int(clocks.max()))
        self._bests: dict[tuple[Any, ...], Array] = {}
        self.charged = 1.0  # from here on, first downs are looked up as real teams play them

    @property
    def cases(self) -> dict[str, Array]:
        """Each one's `yardline`, `yards_to_go`, `goal_to_go`, `lead` and both timeouts."""
        spots = {"yardline": self.page.yardline, "yards_to_go": self.page.to_go}
        facts = {name: spot[:, ASKED, None] for name, spot in spots.items()}
        facts |= {n: getattr(self.boards, n) for n in ("lead", "timeouts", "opponent_timeouts")}
        facts["goal_to_go"] = facts["yardline"] == facts["yards_to_go"]
        return dict(zip(facts, map(np.ravel, np.broadcast_arrays(*facts.values())), strict=True))

    def value_snaps(self, down: int, clocks: slice, final: Array) -> dict[str, Array]:
        self.by_down[down] = super().value_snaps(down, clocks, final)
        return self.by_down[down]

    def ways(self, down: int, clocks: Array) -> "FieldWays":
        return FieldWays(self, down, clocks)

    def at_snaps(self, down: int, clocks: Sequence[int]) -> Array:
        """[marker, distance, clock, scoreboard]: the best option, with the clock stopped."""
        (best,) = reduce(np.maximum, self.by_down[down].values())
        return self.clockwork.between[list(clocks), self.snaps_at[down]] @ best

    def free_runner(self, down: int) -> tuple[Array, Array]:
        """The offense's value if this snap's runner scores, and if he goes down at the 1."""
        clocks, boards = self.snaps_at[1], len(self.boards.lead)

        def at_the_one(kind: int, column: int) -> Array:
            values = self._after(Ending(kind, "gain", IN_BOUNDS), down, clocks)[0, 0, column]
            return self.clockwork.between[self.asked, clocks] @ values.reshape(-1, boards)

        spots = self.page.yardline[:, ASKED].size
        first_down, goal_to_go = (
            np.tile(at_the_one(*end), spots) for end in ((OUR_BALL, 1), (NEXT_DOWN, 0))
        )
        stopped = np.where(self.cases["goal_to_go"], goal_to_go, first_down)
        return np.tile(self._touchdown, spots), self.for_real_teams(stopped, np.asarray(1))

    def for_real_teams(self, values: Array, yardline: Array) -> Array:
        """Real teams get less from the ball than the solver's. That matters against a score."""
        lead = self.cases["lead"]
        now = self.moment.replace(clock=self.asked[:, None], lead=lead, yardline=yardline)
        return self.period.from_table(self.period.to_table(values) + self._charge(now))

    @cached_property
    def _touchdown(self) -> Array:
        """[clock, scoreboard], for real teams, by the clock at the snap."""
        clocks = self.clockwork.clocks[self.snaps_at[1]]
        whistles = self.boards.map(lambda field: np.reshape(field, (1, -1)))
        whistles = whistles.replace(clock=clocks[:, None])
        each = whistles.select(np.ones((len(clocks), len(self.boards.lead)), bool))[:, None]
        stopped = partial(self._first_down, self.model.wp.endgame.stopped)
        _, scored, _ = outlook.scores(each, self.models, stopped)
        (takes,) = self.clockwork.after_play(Ending(OUR_BALL, "gain"))[STOPPED]
        return (
            self.clockwork.between[self.asked]
            @ takes[:, : len(clocks)]
            @ scored.reshape(len(clocks), -1)
        )

    def best(self, *question: Any) -> Array:
        """`_best`, worked out once for each down, set of options and timeout."""
        if question not in self._bests:
            self._bests[question] = self._best(*question)
        return self._bests[question]

    def _best(self, down: int, names: tuple[str, ...], timeout_by: str) -> Array:
        """The best of these options at each of its own clocks. A timeout that is not left loses."""
        if timeout_by:
            own, boards = timeout_by == "offense", len(self.boards.lead)
            values = self.best(down, names, "")
            called = self._with_fewer(values.reshape(len(values), -1, boards), own)
            has_one = self._left("timeouts" if own else "opponent_timeouts") > 0
            return np.where(has_one, called, np.float32(not own)).reshape(values.shape)
        options = {name: wp[0, :, ASKED] for name, wp in self.by_down[down].items()}
        offered = [options[name] for name in names or options if name in options]
        best = np.moveaxis(reduce(np.maximum, offered or [0 * next(iter(options.values()))]), 2, 0)
        return best.reshape(len(best), -1)

    def _pages(self, snap: Snaps) -> dict[int, Page]:
        return dict.fromkeys(DOWNS, self.page)

    def _boards(self) -> Situation:
        one = super()._boards()
        boards = one.map(lambda field: np.tile(field, len(self.leads)) if field.size > 1 else field)
        return boards.replace(lead=np.repeat(self.leads, len(one.lead)))


class FieldWays:
    """What `Ways` is to one snap, for a field's cases on one down. They stand for members."""

    def __init__(self, field: LateField, down: int, clocks: Array) -> None:
        self.field, self.down, self.snap = field, down, field.snap
        copies = field.snap.now[np.zeros(len(clocks), int)].replace(clock=clocks[:, None, None])
        self.now = replace(field.snap, now=copies).moments[:, None]

    def value(self, ways: Sequence[Way]) -> list[Array]:
        """For each way, [clock, case]."""
        clockwork, values = self.field.clockwork, []
        for way in ways:
            best = self.field.best(self.down, tuple(way.options), way.timeout_by)
            (chances,) = clockwork.spread(way.arrive(self.now, clockwork.timing))
            values.append(chances[:, : len(best)] @ best)
        return values
