"""One step back: what a down is worth, given what follows it.

The solver takes this step a clock at a time, for the whole field and every score. One question
takes it a down at a time, for its own series and every clock in reach.

Values are the offense's, as arrays [group, marker, distance, clock, scoreboard].
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import product

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import AFTER_LOSS, IN_BOUNDS, SIDELINE, STOPPED, sideline_stops_clock
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import on_offer, their_turn
from wpcore.models.endgame.clockwork import Clockwork
from wpcore.models.endgame.history import History
from wpcore.models.endgame.playbook import Chances, Playbook
from wpcore.models.outcomes import huddle, outlook, tree
from wpcore.models.outcomes.branches import (
    FIELD_GOAL,
    NEXT_DOWN,
    OUR_BALL,
    SAFETY,
    THEIR_BALL,
    Ending,
)
from wpcore.models.outcomes.huddle import LINED_UP_FOR, TIMEOUT, Plan
from wpcore.models.outcomes.landing import KNOTS
from wpcore.models.outcomes.outlook import FirstDown

NEVER = np.float32(9)  # added to a value that the defense cannot have


class Downs:
    """`boards` are flat scoreboards: for each of the playbook's situations, as many, in order.

    `history` makes the store for one down's values, or with 0, for a series' endings.
    """

    def __init__(
        self,
        playbook: Playbook,
        clockwork: Clockwork,
        boards: Situation,
        history: Callable[[int], History],
    ) -> None:
        self.playbook, self.clockwork, self.boards = playbook, clockwork, boards
        self._moods = len(playbook.now.lead)
        # By down: at the snap, by what the offense lined up for; and at the whistle before it, by
        # the clock effect. With the clock stopped, it has every option.
        self.lined_up = {n: {then: history(n) for then in LINED_UP_FOR} for n in playbook.pages}
        effects = (STOPPED, IN_BOUNDS, AFTER_LOSS, SIDELINE)
        self.whistle = {n: {effect: history(n) for effect in effects} for n in playbook.pages}
        # At the whistle, by the kind of ending and the clock effect. Knots take distances' place.
        ends = [(OUR_BALL, IN_BOUNDS), (OUR_BALL, SIDELINE)]
        ends += [(kind, STOPPED) for kind in (OUR_BALL, THEIR_BALL, FIELD_GOAL, SAFETY)]
        self.endings = {end: history(0) for end in ends}

    def value_endings(self, clocks: slice, stopped: FirstDown, running: FirstDown) -> None:
        """From first downs' values with the clock stopped, and at a whistle with it running."""
        # [knot, clock, scoreboard]
        whistle = self.boards.map(lambda field: np.reshape(field, (1, 1, -1)))
        whistle = whistle.replace(clock=self.clockwork.clocks[None, clocks, None])
        everywhere = np.ones((1, whistle.clock.size, whistle.lead.size), bool)
        each = whistle.select(everywhere)[:, None]
        points, touchdown, returned = outlook.scores(each, self.playbook.models, stopped)

        def store(kind: int, effect: int, score: Array, *spots: Array) -> None:
            parts = [
                np.moveaxis(part, -1, 0) for part in (score.reshape(*everywhere.shape, -1), *spots)
            ]
            values = np.concatenate(parts, axis=1)  # [member, knot, clock, scoreboard]
            by_mood = np.concatenate(np.split(values, self._moods, axis=-1))
            self.endings[kind, effect][clocks] = by_mood[:, None]

        on_field = whistle.replace(yardline=KNOTS[1:, None, None])
        at_rest, in_bounds = stopped(on_field), running(on_field)
        stops = sideline_stops_clock(whistle)[..., None]
        store(OUR_BALL, STOPPED, touchdown, at_rest)
        store(OUR_BALL, IN_BOUNDS, touchdown, in_bounds)
        store(OUR_BALL, SIDELINE, touchdown, np.maximum(in_bounds, at_rest * stops))
        store(THEIR_BALL, STOPPED, returned, 1 - stopped(their_turn(on_field)))
        store(FIELD_GOAL, STOPPED, points[rules.FIELD_GOAL])
        store(SAFETY, STOPPED, points[-rules.SAFETY])

    def options(self, down: int, clocks: slice, names: Sequence[str] = ()) -> dict[str, Array]:
        """What each option is worth at the snap: 0 where it is not on offer."""
        page, options = self.playbook.pages[down], {}
        after: dict[Ending, Array] = {}
        snap = self._on_the_grid(clocks).replace(yardline=page.yardline[..., None, None])

        def total(chances: Chances) -> Array:
            for ending in chances.keys() - after.keys():
                after[ending] = self._after(ending, down, clocks)
            first, *rest = (
                share @ after[ending][:, :, knots] for ending, (knots, share) in chances.items()
            )
            return reduce(lambda so_far, more: np.add(so_far, more, out=so_far), rest, first)

        for name in names or self.names(down):
            if (offered := on_offer(name, snap, self.playbook.today)).any():
                chances, declined = self.playbook.play(down, name)
                value = np.minimum(total(chances), total(declined)) if declined else total(chances)
                value = value.reshape(*value.shape[:-1], clocks.stop - clocks.start, -1)
                options[name] = value if offered.all() else value * offered.astype("f4")
        return options

    def value_snaps(self, down: int, clocks: slice, final: Array) -> dict[str, Array]:
        """Returns the `options`. `final` is what the half's end is worth, [group, scoreboard]."""
        options = self.options(down, clocks)
        lined_up = self.choose(down, clocks, options)
        if self.clockwork.clocks[clocks.start] == 0:
            for values in (*options.values(), *lined_up.values()):
                values[..., 0, :] = final[:, None, None]
        for then, values in lined_up.items():
            self.lined_up[down][then][clocks] = values
        self.whistle[down][STOPPED][clocks] = reduce(np.maximum, lined_up.values())
        return options

    def value_whistles(self, down: int, clocks: slice) -> None:
        """The whistles before this down, once its snaps are valued."""
        whistle, stopped = self.whistle[down], self.whistle[down][STOPPED][clocks]
        effects = (IN_BOUNDS, AFTER_LOSS) if down > 1 else (IN_BOUNDS,)
        for effect, plans in zip(effects, self.plans(down, clocks, effects), strict=True):
            whistle[effect][clocks] = self.manage(down, clocks, effect, plans)
        running = whistle[IN_BOUNDS][clocks]
        # A runner who can stop the clock at the sideline can also stay in bounds.
        stops = sideline_stops_clock(self._on_the_grid(clocks)).astype("f4")
        whistle[SIDELINE][clocks] = np.maximum(running, stopped * stops)

    def names(self, down: int) -> Sequence[str]:
        """The options that this team weighs."""
        return tree.OPTIONS[down]

    def choose(self, down: int, clocks: slice, options: dict[str, Array]) -> dict[str, Array]:
        """The best option for each thing that the offense may line up for."""
        nothing = np.zeros_like(next(iter(options.values())))
        return {
            then: reduce(np.maximum, [options[n] for n in names if n in options] or [nothing])
            for then, names in LINED_UP_FOR.items()
        }

    def manage(self, down: int, clocks: slice, effect: int, plans: dict[Plan, Array]) -> Array:
        """What a running clock is worth, with both teams' best choices."""
        return huddle.manage(plans.values(), self.if_defense_calls(down, clocks))

    def plans(self, down: int, clocks: slice, effects: Sequence[int]) -> list[dict[Plan, Array]]:
        """For each clock effect, what each of the offense's plans is worth at the whistle."""
        last_seconds = self.clockwork.clocks[clocks.start] < huddle.LAST_SECONDS
        plans = huddle.PLANS + huddle.LAST_SECONDS_PLANS * bool(last_seconds)
        found: list[dict[Plan, Array]] = [{} for _ in effects]
        for then in (*LINED_UP_FOR, TIMEOUT):
            if then == "spike" and down == 4:
                continue
            ways = list(product(range(len(effects)), (p for p in plans if p.then == then)))
            chances = [self.clockwork.after_whistle(p, effects[n] == AFTER_LOSS) for n, p in ways]
            # One pass through the history serves them all.
            values = self.following(then, down, np.hstack([each[:, clocks] for each in chances]))
            for (n, plan), value in zip(ways, np.split(values, len(ways), axis=-2), strict=True):
                found[n][plan] = value
        return found

    def following(self, then: str, down: int, chances: Array) -> Array:
        """What a `Plan.then` is worth, from chances of each clock. A timeout that it lacks is 0."""
        history = self.lined_up[down].get(then, self.whistle[down][STOPPED])
        values = history.average(chances)
        if then != TIMEOUT:
            return values
        return self._with_fewer(values, own=True) * (self._left("timeouts") > 0).astype("f4")

    def if_defense_calls(self, down: int, clocks: slice) -> Array:
        stopped = self._with_fewer(self.whistle[down][STOPPED][clocks], own=False)
        return stopped + NEVER * (self._left("opponent_timeouts") == 0)

    def _with_fewer(self, values: Array, own: bool) -> Array:
        """Each scoreboard's value once one side has called a timeout, if it has one."""
        theirs = self._left("opponent_timeouts")
        back = (self._left("timeouts") > 0) * (theirs.max() + 1) if own else theirs > 0
        return values.take(np.arange(len(theirs)) - back, axis=-1)

    def _left(self, timeouts: str) -> Array:
        """[scoreboard]: one side's timeouts, which are alike in every group."""
        return getattr(self.boards, timeouts).reshape(self._moods, -1)[0]

    def _on_the_grid(self, clocks: slice) -> Situation:
        lead = self.boards.lead.reshape(self._moods, 1, 1, 1, -1)
        return self.boards.replace(lead=lead, clock=self.clockwork.clocks[clocks, None])

    def _after(self, ending: Ending, down: int, clocks: slice) -> Array:
        """[group, marker, knot, clock x scoreboard]: an ending's value, over how long it takes."""
        goes_on, values = ending.kind == NEXT_DOWN, None
        for effect, chances in self.clockwork.after_play(ending).items():
            history = (
                self.whistle[down + 1][effect] if goes_on else self.endings[ending.kind, effect]
            )
            (some,) = np.nonzero(chances[:, clocks].any(axis=(0, 2)))
            if not len(some):
                continue
            if values is None:
                values = history.average(chances[:, clocks])
            else:  # only from just above 2:00 does the warning stop the clock
                rows = slice(some[0], some[-1] + 1)
                values[..., rows, :] += history.average(chances[:, clocks][:, rows])
        assert values is not None
        values = values[:, self.playbook.pages[down].next_rows] if goes_on else values
        return values.reshape(*values.shape[:3], -1)
