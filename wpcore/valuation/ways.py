"""What each way to run one snap is worth: what the offense does, and when."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from wpcore.football.clock import LONGEST_WAIT, let_clock_run
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import managed_share
from wpcore.models.endgame.table import neighbors
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.huddle import Arrival
from wpcore.models.outcomes.timing import Timing
from wpcore.valuation.downs import chance_of, in_line_with
from wpcore.valuation.late_series import LateSeries
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.usual_series import usual_options


def at_once(now: Situation, timing: Timing) -> Arrival:
    return Arrival(now.clock, np.ones((len(now.clock), 1, 1), "f4"))


class Way(NamedTuple):
    options: Sequence[str] = ()  # of the tree, that the offense picks among; with none, any
    arrive: Callable[[Situation, Timing], Arrival] = at_once
    timeout_by: str = ""  # "offense" or "defense", if one is called first


class _Span(NamedTuple):
    """Clocks: the least at which the snap may come, and the least and most that are asked about."""

    least: int
    least_asked: int
    most: int


class _Valued(NamedTuple):
    """A snap's options at a few clocks, by one of the two kinds of series."""

    clocks: Array
    options: dict[str, dict[str, Array]]  # by `Way.timeout_by`, then name: [group, clock]
    late: LateSeries | None = None  # if it is that kind. Else each group is a member.


class Ways:
    """For one snap, at each of some `clocks`. With the clock `running`, it may come later."""

    def __init__(self, snap: Snaps, down: int, model: Model, clocks: Array, running: bool) -> None:
        copies = snap.now[np.zeros(len(clocks), int)]
        snaps = replace(snap, now=copies.replace(clock=clocks.astype(np.int32)[:, None, None]))
        self.snap, self.now, self.timing = snap, snaps.moments[:, None], model.outcomes.timing
        earliest = int(let_clock_run(self.now, LONGEST_WAIT * running).clock.min())
        ends = np.maximum([earliest, clocks.min(), clocks.max()], [not running, 1, 1])
        span, managed = _Span(*ends.tolist()), managed_share(self.now).astype("f4")
        self._series = [
            (share, valued(snap, down, model, span))
            for share, valued in ((1 - managed, _at_usual_tempo), (managed, _managed))
            if share.any()
        ]
        (self._best,) = self._blended([Way(arrive=_not_before_one_second)])
        self._chance = chance_of(snaps, down, model, self._best)

    def value(self, ways: Sequence[Way]) -> Array:
        """[way, clock, member]. With the clock stopped, the best is the snap's win probability."""
        return in_line_with(self._blended(ways), self._best, self._chance)

    def _blended(self, ways: Sequence[Way]) -> Array:
        return reduce(np.add, (share * self._by(series, ways) for share, series in self._series))

    def _by(self, series: _Valued, ways: Sequence[Way]) -> Array:
        """[way, clock, member]: each way's best option, averaged over when its snap comes."""
        arrivals = [way.arrive(self.now, self.timing) for way in ways]
        # For each way: [clock, second, member], and [clock, second, group].
        pairs = [
            (chances, _best_at(clock, way, series))
            for way, (clock, chances) in zip(ways, arrivals, strict=True)
        ]
        if series.late is None:
            return np.array([(chances * then).sum(axis=1) for chances, then in pairs], "f4")
        groups = np.vstack([(chances[..., :1] * then).sum(axis=1) for chances, then in pairs])
        own = np.vstack(
            np.broadcast_arrays(*((chances * then[..., :1]).sum(axis=1) for chances, then in pairs))
        )
        members = series.late.for_members(groups.T, np.tile(self.now.clock[:, 0], len(ways)), own.T)
        return members.reshape(len(ways), len(self.now.clock), -1)


def _best_at(clock: Array, way: Way, series: _Valued) -> Array:
    """[..., group]: the way's best option, at a snap with this clock."""
    options = series.options[way.timeout_by]
    offered = [options[name] for name in way.options or options if name in options]
    best = reduce(np.maximum, offered or [0 * next(iter(options.values()))]).T
    first, *rest = (share[..., None] * best[at] for at, share in neighbors(series.clocks, clock))
    return sum(rest, start=first)


def _not_before_one_second(now: Situation, timing: Timing) -> Arrival:
    """A snap at 0:00 is an untimed down."""
    return at_once(now.replace(clock=np.maximum(now.clock, 1)), timing)


def _timeouts_after(snap: Snaps, running: bool) -> dict[str, tuple[int, int]]:
    """By `Way.timeout_by`: both teams' timeouts, for each that can be called."""
    own, theirs = int(snap.now.timeouts.flat[0]), int(snap.now.opponent_timeouts.flat[0])
    after = {"": (own, theirs), "offense": (own - 1, theirs), "defense": (own, theirs - 1)}
    return {side: left for side, left in after.items() if min(left) >= 0 and (running or not side)}


def _at_usual_tempo(snap: Snaps, down: int, model: Model, span: _Span) -> _Valued:
    """Values change slowly with the clock here, so the span's two ends are enough."""
    clocks = np.unique([span.least, span.most])
    # With one clock asked about, a timeout leaves just that one.
    after_timeout = clocks if span.least_asked < span.most else 0 * clocks + span.most
    by_side = {
        side: [(clock, *left) for clock in (after_timeout if side else clocks)]
        for side, left in _timeouts_after(snap, span.least < span.most).items()
    }
    needed = sorted({row for rows in by_side.values() for row in rows})
    clock, own, theirs = np.array(needed, "i4").T[..., None, None]
    snaps = replace(snap, now=snap.now.replace(clock=clock, timeouts=own, opponent_timeouts=theirs))
    valued = usual_options(snaps, down, model, tree.OPTIONS[down])
    options = {
        side: {name: wp[list(map(needed.index, rows)), 0].T for name, wp in valued.items()}
        for side, rows in by_side.items()
    }
    return _Valued(clocks, options)


def _managed(snap: Snaps, down: int, model: Model, span: _Span) -> _Valued:
    series = LateSeries(snap, down, model, span.least, span.most)
    options = {
        side: {name: wp[:, 0, 0, :, series.board(*left)] for name, wp in series.own_options.items()}
        for side, left in _timeouts_after(snap, running=True).items()
    }
    clocks = series.clockwork.clocks[series.snaps_at[down]]
    return _Valued(clocks, options, series)
