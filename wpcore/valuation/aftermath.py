"""What each thing that can follow a whistle is worth: a snap for either team, or a score."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from wpcore.football import clock, rules
from wpcore.football.enforcement import FIELD_GOAL, SAFETY, Next
from wpcore.football.fouls import OFFENSE
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.football.transitions import their_turn
from wpcore.models.model import Model
from wpcore.models.outcomes import huddle, moved, outlook
from wpcore.valuation.downs import snap_values
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.ways import Way, Ways


class Aftermath:
    """The offense's WP [member] after each of some things that may `follow` this state."""

    def __init__(self, state: GameState, model: Model, follow: Iterable[Next]) -> None:
        self.state, self.model = state, model
        self.snap = Snaps.of_states([state], model)
        self.now = self.snap.moments
        # Where time may run before a snap, one series serves every way of reaching that snap.
        timed = {_spot(then) for then in follow if then.play_clock}
        self._ways = {
            spot: Ways(self._snap_at(*spot[1:]), spot[0], model, self.now.clock, running=True)
            for spot in timed
        }

    def value(self, then: Next) -> Array:
        if then.score:
            return self._score(then)
        now = clock.untimed_down(self.now) if then.untimed else self.now
        if then.team != OFFENSE:
            theirs = their_turn(now).replace(yardline=np.array([then.yardline], "i4"))
            return 1 - self.model.wp.first_down_or_end(theirs)[0]
        if clock.half_is_over(now):
            return self.model.wp.first_down_or_end(now)[0]
        if _spot(then) in self._ways:
            return self._on_a_clock_that_may_run(then)
        snap = self._snap_at(then.yardline, then.yards_to_go, then.timeout)
        return snap_values(snap, np.array([then.down]), self.model)[0]

    def _snap_at(self, yardline: int, yards_to_go: int, timeout: bool = False) -> Snaps:
        changes = {"yardline": yardline, "yards_to_go": yards_to_go}
        state = self.state.replace(**changes, timeouts=self.state.timeouts - timeout)
        return Snaps.of_states([state], self.model)

    def _on_a_clock_that_may_run(self, then: Next) -> Array:
        """The offense snaps at once or lets it run, unless the defense calls timeout first."""

        def after(seconds: int, timeout_by: str = "") -> Way:
            plan = huddle.Plan("play", seconds, until=0)
            return Way((), partial(huddle.from_the_line, plan=plan, needs_call=False), timeout_by)

        least, most = then.run_off, then.run_off + then.play_clock
        to_last_snap = min(max(self.state.clock - huddle.LAST_SNAP, least), most)
        waits = [after(n, OFFENSE * then.timeout) for n in {least, to_last_snap, most}]
        stopped = [after(least, "defense")] * (most > least and self.state.opponent_timeouts > 0)
        values = self._ways[_spot(then)].value(waits + stopped)[:, 0]
        return huddle.manage(values[: len(waits)], values[-1] if stopped else np.ones(1, "f4"))

    def _score(self, then: Next) -> Array:
        ours, outcomes = then.team == OFFENSE, self.model.outcomes
        if then.moved and then.score in (FIELD_GOAL, SAFETY):
            outcomes = moved.with_kick_moved(outcomes, then.moved, self.model.recipe.members)
        elif then.moved:
            today = self.snap.conditions[:, 0, 0]
            outcomes = replace(outcomes, tries=moved.tries(outcomes, self.now, today, then.moved))
        # The one score that `scores` lacks is a safety against the defense: that is theirs, turned.
        turned = ours and then.score == SAFETY
        now = their_turn(self.now) if turned else self.now
        points, *touchdowns = outlook.scores(
            now[:, None], outcomes, self.model.wp.first_down_or_end
        )
        kicked = {FIELD_GOAL: points[rules.FIELD_GOAL], SAFETY: points[-rules.SAFETY]}
        (wp,) = kicked.get(then.score, touchdowns[not ours])
        return 1 - wp if turned else wp


def _spot(then: Next) -> tuple[int, int, int]:
    return then.down, then.yardline, then.yards_to_go
