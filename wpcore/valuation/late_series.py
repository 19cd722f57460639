"""One series late in a half, with both teams weighing every second and timeout.

It is the solver's own step (`endgame/downs.py`), taken for one marker and one score. The series
ends on the solved first downs. Its groups are the estimate, and it with each doubt's change.
"""

from functools import lru_cache, partial
from itertools import product

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import KNEEL_YARDS, LONGEST_WAIT, STOPPED, half_is_over
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import overtime_kickoff, protects_a_lead, swap_sides
from wpcore.models.endgame.clockwork import KEPT_STEPS, Clockwork, clocks_to
from wpcore.models.endgame.downs import Downs
from wpcore.models.endgame.first_downs import FirstDowns, Solved
from wpcore.models.endgame.history import History
from wpcore.models.endgame.periods import PERIODS, solver_share
from wpcore.models.endgame.playbook import Page, Playbook
from wpcore.models.model import Model
from wpcore.models.outcomes.landing import between_knots
from wpcore.models.outcomes.timing import LONGEST_PLAY
from wpcore.models.regression import logit, sigmoid
from wpcore.models.wp.prior import LATE_CLOCK_KNOTS, kick_wins
from wpcore.models.wp.win_probability import A_POINT_AT_HALFTIME
from wpcore.valuation.snaps import Snaps

STRETCHES = {period.quarter: name for name, period in PERIODS.items()}
CERTAIN = 1e-6  # of winning or losing, to within rounding
# With more time left than this, a series seldom reaches the last seconds, and takes longer steps.
EVERY_SECOND_FROM = 45
FAR_STEPS = {1: 6, 2: 24, 3: 45, 6: 180, 12: 300, 30: rules.QUARTER_SECONDS}
# Real teams get less from the ball than the solver's do. A first down charges that to the offense,
# and a fourth down to whichever team has the ball next. By down: how much goes the second way.
CHARGED_TO_NEXT = {1: 0.0, 2: 0.5, 3: 1.0, 4: 1.0}
DISTANCES = (1, 2, 3, 5, 7, 10, 13, 18, 26)  # that are worked out, with the snap's own


class LateSeries(Downs):
    """From one snap, for any clock from `earliest` to `latest`.

    Its own scoreboard is the last. The others have fewer timeouts.
    """

    doubted = True  # else its one group is the estimate

    def __init__(self, snap: Snaps, down: int, model: Model, earliest: int, latest: int) -> None:
        self.model, self.down, self.moment = model, down, snap.now.map(lambda field: field.flat[0])
        self.charged = CHARGED_TO_NEXT[down]
        self.stretch = STRETCHES[int(self.moment.quarter)]
        self.period = PERIODS[self.stretch]
        endless, kneels = self.moment.overtime & self.moment.playoffs, protects_a_lead(self.moment)
        every_second = self.moment.clock <= EVERY_SECOND_FROM
        self.models = model.with_each_change if self.doubted else model.estimate
        kind = map(bool, (self.doubted, endless, kneels, every_second))
        clockwork = _clockwork(model, self.stretch, *kind)
        # Working down from the question, each down's whistles and snaps reach further back.
        self.snaps_at, whistles_at = {down: _around(clockwork, earliest, latest)}, {}
        for later in range(down + 1, 5):
            whistles_at[later] = _back(clockwork, self.snaps_at[later - 1], LONGEST_PLAY)
            self.snaps_at[later] = _back(clockwork, whistles_at[later], LONGEST_WAIT)
        ends_at = _back(clockwork, self.snaps_at[4], LONGEST_PLAY)

        def history(down: int) -> History:
            clocks = self.snaps_at.get(down, ends_at)
            return History(clocks.stop - clocks.start, clocks.start)

        super().__init__(self._playbook(snap), clockwork, self._boards(), history)
        endgame = model.wp.endgame
        stopped, running = (
            partial(self._first_down, t) for t in (endgame.stopped, endgame.running)
        )
        self.value_endings(ends_at, stopped, running)
        final = stopped(self.boards[None, :].replace(clock=np.zeros((1, 1), int)))[0].T
        for later in range(4, down, -1):
            self.value_snaps(later, self.snaps_at[later], final)
            self.value_whistles(later, whistles_at[later])
        self.own_options = self.value_snaps(down, self.snaps_at[down], final)

    def for_members(self, values: Array, clocks: Array, own: Array | None = None) -> Array:
        """[row, member]: what real teams make of values [group, row], each at its clock.

        `own` is the estimate's values [member, row], with each member's own seconds to the snap.
        """
        wp, so_far = self.model.wp, self._points_so_far(self.moment)
        on_table = self.period.to_table(values - so_far)
        rows = self.moment.replace(clock=np.maximum(clocks, 1)).select(np.ones(len(clocks), bool))
        offenses = wp.endgame.stopped.at(rows, wp.recipe.solved_offenses, doubts=False).offenses
        # `late_snap` charges the offense in full, so what the endings have had is taken back.
        solved = Solved(on_table[0] - self._charge(rows), offenses, on_table[1:] - on_table[0])
        members = wp.late_snap(rows, solved)
        if own is not None:
            more = (self.period.to_table(own - so_far) - on_table[0]).T
            scale = A_POINT_AT_HALFTIME if self.stretch == "half" else 1
            members = sigmoid(logit(members.clip(CERTAIN, 1 - CERTAIN)) + scale * more)
        certain = (np.abs(values - 0.5).min(axis=0) >= 0.5 - CERTAIN) & (self.stretch != "half")
        return np.where(certain[:, None], values[0, :, None].round(), members)

    def at_the_snap(self, clocks: Array) -> Array:
        """[group, clock]: the best option, with the clock stopped."""
        values = self.whistle[self.down][STOPPED].average(self.clockwork.between[clocks][None])
        return values[:, 0, 0, :, -1]

    def board(self, timeouts: int, opponent_timeouts: int) -> int:
        """Where these stand among its scoreboards."""
        return timeouts * (int(self.moment.opponent_timeouts) + 1) + opponent_timeouts

    def nearest(self, now: Situation) -> slice:
        """The one of its clocks that is nearest."""
        number = int(np.abs(self.clockwork.clocks - now.clock).argmin())
        return slice(number, number + 1)

    def _pages(self, snap: Snaps) -> dict[int, Page]:
        yardline, to_go = int(self.moment.yardline), int(snap.to_go.flat[0])
        marker = np.array([yardline - to_go])
        kneels = KNEEL_YARDS * np.arange(2 + (3 - self.down) * protects_a_lead(self.moment))
        distances = np.unique(np.minimum([*DISTANCES, *to_go + kneels], rules.FIELD - 1 - marker))
        pages = dict.fromkeys(range(self.down + 1, 5), Page.of(marker, distances))
        return pages | {self.down: Page.of(marker, np.array([to_go]))}

    def _playbook(self, snap: Snaps) -> Playbook:
        lead, clock = self.period.moods[-1 if self.moment.lead > 0 else 0]
        now = snap.now.replace(lead=np.full((1, 1, 1), lead), clock=np.asarray(clock))
        return Playbook(self.models, now, snap.conditions, self._pages(snap))

    def _boards(self) -> Situation:
        counts = range(self.moment.timeouts + 1), range(self.moment.opponent_timeouts + 1)
        own, theirs = np.array(list(product(*counts))).T
        boards = self.moment.map(np.atleast_1d).replace(timeouts=own, opponent_timeouts=theirs)
        return boards.replace(lead=boards.lead.repeat(len(own)))

    def _first_down(self, table: FirstDowns, now: Situation) -> Array:
        """[..., group], on the solver's scale."""
        values = self._from_table(table, self.stretch, now, self._charge(now))
        values = values + self._points_so_far(now)
        if (over := half_is_over(now)).any():
            np.copyto(values, self.period.payoff(now.lead), where=over)
            tied = np.broadcast_to(over & (now.quarter == 4) & (now.lead == 0), values.shape[1:])
            if tied.any():
                values[:, tied] = self._before_the_toss(now.select(tied))
        return np.moveaxis(values, 0, -1)

    def _charge(self, now: Situation) -> Array | float:
        """What real teams add to these solved first downs, as far as that goes to the next one."""
        fitted = self.model.recipe.solved_endgame or self.moment.overtime
        if self.stretch == "half" or not fitted or not self.charged:
            return 0.0
        charges = _charges(self.model, self.stretch)
        return self.charged * charges[1 * kick_wins(now), now.yardline, now.clock]

    def _from_table(
        self, table: FirstDowns, stretch: str, now: Situation, more: Array | float = 0.0
    ) -> Array:
        """[group, ...], with `more` on the table's scale."""
        offenses = self.model.recipe.solved_offenses
        value, _, doubts = table.in_stretch(stretch, now, offenses, self.doubted)
        value = value + more
        if not self.doubted:
            return PERIODS[stretch].from_table(value[None].astype("f4"))
        values = np.empty((1 + len(doubts), *value.shape), "f4")
        values[0] = value
        np.add(value, doubts, out=values[1:])
        return PERIODS[stretch].from_table(values)

    def _points_so_far(self, now: Situation) -> Array | float:
        """The first half's table has only the points to come."""
        return (self.period.payoff(now.lead) - 0.5).astype("f4") if self.stretch == "half" else 0.0

    def _before_the_toss(self, tied: Situation) -> Array:
        start = overtime_kickoff(tied)
        start = start.replace(yardline=self.model.outcomes.kickoff.start_yardline(start.season))
        both = Situation.concatenate([start, swap_sides(start)])
        ours, theirs = np.split(
            self._from_table(self.model.wp.endgame.stopped, "overtime", both), 2, 1
        )
        return (ours + 1 - theirs) / 2


@lru_cache(maxsize=8)
def _charges(model: Model, stretch: str) -> Array:
    """[whether a kick wins, yard line, clock], for even teams, in the solver's own log odds."""
    moment = PERIODS[stretch].moment(model.wp.last_season)
    knots = np.array([n for n in LATE_CLOCK_KNOTS if solver_share(moment.replace(clock=n)) == 1])
    solved, lead, yardline, clock = np.meshgrid(
        [0, 1], [0, -1], range(rules.FIELD), knots, indexing="ij"
    )
    now = moment.replace(clock=clock, lead=lead, yardline=yardline.clip(1))
    none = np.zeros(solved.size, "f4")
    given = Solved(none + solved.ravel(), none, np.zeros((len(model.wp.doubts), solved.size), "f4"))
    real = model.wp.first_down(now.select(np.ones(solved.shape, bool)), given)[:, 0]
    at_even, at_one = logit(real).reshape(solved.shape)
    between = between_knots(knots, np.arange(rules.QUARTER_SECONDS + 1))
    return (at_even / (at_one - at_even)) @ between.T


@lru_cache(maxsize=24)
def _clockwork(
    model: Model, stretch: str, doubted: bool, endless: bool, kneels: bool, every_second: bool
) -> Clockwork:
    period, timing = (
        PERIODS[stretch],
        (model.with_each_change if doubted else model.estimate).timing,
    )
    moment = period.moment(rules.FIRST_SEASON).replace(playoffs=np.asarray(endless))
    clocks = clocks_to(period.seconds, KEPT_STEPS if every_second else FAR_STEPS, timing, kneels)
    return Clockwork(clocks[-1:] if endless else clocks, moment, timing)


def _around(clockwork: Clockwork, earliest: int, latest: int) -> slice:
    """The clocks that are needed to give any from the earliest to the latest."""
    start = np.searchsorted(clockwork.clocks, earliest, side="right") - 1
    return slice(max(int(start), 0), int(np.searchsorted(clockwork.clocks, latest)) + 1)


def _back(clockwork: Clockwork, clocks: slice, seconds: int) -> slice:
    earliest, latest = clockwork.clocks[[clocks.start, clocks.stop - 1]]
    return _around(clockwork, earliest - seconds, latest)
