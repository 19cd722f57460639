"""The downs before the fourth, by backward induction over the distance, the clock and timeouts.

A series keeps its marker, so the later downs follow from first-down WP and the fourth down's own
valuation. A node is a snap's clock and timeouts. Arrays are [node, distance, member].
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from wpcore.football import rules, transitions
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import IN_BOUNDS, PLAY_SECONDS, SIDELINE, STOPPED, ClockChoice
from wpcore.models.endgame.solved import solver_share
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import Option
from wpcore.models.outcomes.plays import LONGEST
from wpcore.valuation.curves import curves_after, length_matters
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.next_snap import Next, managed, protects_a_lead, ways_to_next_snap
from wpcore.valuation.options import value_options
from wpcore.valuation.vote import NOT_OFFERED

MOST_YARDS_LOST = 10  # a sack or a holding call
SECONDS_COUNT_FROM = 24  # with this little left in a half, a kneel or a spike has its own length


class Call(NamedTuple):
    """One thing that the offense may do before fourth down."""

    offered: Array  # [node, distance]
    ends_series: Array | float  # the part of its worth that comes from outcomes that do
    seconds: Mapping[int, Array]  # each length's share, [node]
    moves: Mapping[int, Array]  # by clock effect: [node, distance, next distance]


class Series:
    """Snaps on one down, [node, distance, 1], and all that may follow them.

    `origin` numbers the nodes that differ in more than the clock and the timeouts. The snaps that
    are `asked` about get every call, and the later ones only those that may be best.
    """

    def __init__(
        self,
        snaps: FourthDowns,
        down: int,
        model: Model,
        origin: Array | None = None,
        asked: bool = True,
    ) -> None:
        self.snaps, self.down, self.model = snaps, down, model
        self.origin = np.arange(len(snaps)) if origin is None else origin
        if down == 4:
            valued = value_options(snaps, model).items()
            self.options = {name: _offer(o.worth.wp, o.offered) for name, o in valued}
        else:
            self._calls = self._calls_on_offer(all_of_them=asked)
            self._look_one_down_on()
            self.options = {name: self._worth(call) for name, call in self._calls.items()}
        self.best = reduce(np.maximum, self.options.values())

    def fourth_downs(self, chance: Array) -> tuple["Series", Array, float]:
        """From each snap's chance: the fourth downs, theirs, and that of time running out first.

        Both teams choose as the estimate would, but that the offense plays on, with no early kick.
        """
        if self.down == 4:
            return self, chance, 0.0
        calls = {name: call for name, call in self._calls.items() if name not in ("fg", "spike")}
        values = np.stack([self.options[name][..., 0] for name in calls])
        chosen = len(values) - 1 - values[::-1].argmax(axis=0)  # the last is the safest
        later = np.zeros((len(self.next.best) + 1, self.next.best.shape[1]))
        for number, call in enumerate(calls.values()):
            for share, moves, then in self._ways_on(call):
                flow = share * np.einsum("nd,nde->ne", chance * (chosen == number), moves)
                np.add.at(later, (then.node, np.arange(flow.shape[1])), flow)
        fourth, reached, expired = self.next.fourth_downs(later[:-1])
        return fourth, reached, expired + later[-1].sum()

    def _calls_on_offer(self, all_of_them: bool) -> dict[str, Call]:
        now, to_go, today = self.snaps.now, self.snaps.to_go, self.snaps.conditions
        model = self.model
        after, endgame = curves_after(self.snaps.moments, model), model.wp.endgame
        shape = len(self.snaps), to_go.shape[1]
        distance = np.broadcast_to(to_go[..., 0], shape)
        self._longest = longest = _longest(distance, all_of_them)
        unmoved = np.eye(longest, dtype=np.float32)[np.minimum(distance, longest) - 1]

        def call(offered: Array, option: Option, moves: Mapping[int, Array]) -> Call:
            rest = option.rest[:, :, 0, :1] if moves else 0
            wp = option.worth(after(option.seconds)).wp[:, :, 0]
            moves = {effect: rest * move for effect, move in moves.items()}
            return Call(
                np.broadcast_to(offered, (*shape, 1))[..., 0],
                wp,
                _lengths(option.seconds, length_matters(now)),
                moves,
            )

        def stall(offered: Array, seconds: int, exact: Array, moves: Mapping[int, Array]) -> Call:
            lengths = _lengths({seconds: 1}, exact | (now.half_seconds <= SECONDS_COUNT_FROM))
            return Call(np.broadcast_to(offered, (*shape, 1))[..., 0], 0.0, lengths, moves)

        calls, always = {}, np.asarray(True)
        for name, plays in (("pass", endgame.dropback), ("run", endgame.run)):
            moves = plays.next_distance(longest)[distance - 1]
            moves = moves / moves.sum(axis=(-2, -1), keepdims=True)
            by_effect = dict(enumerate(np.moveaxis(moves, -2, 0)))
            calls[name] = call(always, tree.play(plays, now, to_go, self.down, 0), by_effect)
        if (offered := transitions.on_offer("shot", now, today)).any():
            shot = tree.shot(endgame.dropback, model.outcomes.deep_throws, now, self.down, 0)
            calls["shot"] = call(offered, shot, {STOPPED: unmoved})
        if all_of_them:
            calls["spike"] = stall(
                always, transitions.SPIKE_SECONDS, protects_a_lead(now), {STOPPED: unmoved}
            )
            last_plays = now.half_seconds <= SECONDS_COUNT_FROM
            calls["throwaway"] = stall(last_plays, PLAY_SECONDS, last_plays, {STOPPED: unmoved})
        weighed = (solver_share(now) == 1) | all_of_them
        if (offered := weighed & transitions.on_offer("fg", now, today)).any():
            calls["fg"] = call(offered, tree.field_goal(model.outcomes.field_goal, now, today), {})
        if (offered := weighed & _may_kneel(now, self.down) | all_of_them).any():
            a_yard_lost = np.eye(longest, dtype=np.float32)[np.minimum(distance, longest - 1)]
            calls["kneel"] = stall(
                offered, transitions.KNEEL_SECONDS, protects_a_lead(now), {IN_BOUNDS: a_yard_lost}
            )
        return calls

    def _look_one_down_on(self) -> None:
        """Value every next snap in one series, and let both teams choose among them."""
        snap = self.snaps.moments
        wanted: dict[int, Array] = {}
        for call in self._calls.values():
            for seconds, share in call.seconds.items() if call.moves else ():
                wanted[seconds] = wanted.get(seconds, False) | (share > 0) & call.offered.any(
                    axis=1
                )
        ways = {
            seconds: ways_to_next_snap(snap, seconds, rows)
            for seconds, rows in wanted.items()
            if rows.any()
        }
        every = [choice for stop, choices, _ in ways.values() for choice in (stop, *choices)]
        self.next, look_up = next_series(
            self.snaps, every, self.down + 1, self.model, self.origin, self._longest
        )
        self._next = {}
        for seconds, (stop, choices, may_step_out) in ways.items():
            stopped, running = (
                look_up(stop),
                managed(choices, [look_up(way) for way in choices], protects_a_lead(snap)),
            )
            steps_out = may_step_out[:, None] & (stopped.wp[..., 0] > running.wp[..., 0])
            sideline = Next(
                np.where(steps_out[..., None], stopped.wp, running.wp),
                np.where(steps_out, stopped.node, running.node),
            )
            self._next[seconds] = {IN_BOUNDS: running, SIDELINE: sideline, STOPPED: stopped}

    def _ways_on(self, call: Call) -> Iterator[tuple[Array, Array, Next]]:
        """For each length and clock effect: its share [node, 1], its moves, and what follows."""
        for seconds, share in call.seconds.items():
            for effect, moves in call.moves.items() if seconds in self._next else ():
                yield share[:, None], moves, self._next[seconds][effect]

    def _worth(self, call: Call) -> Array:
        ways = (share[..., None] * (moves @ then.wp) for share, moves, then in self._ways_on(call))
        return np.where(call.offered[..., None], sum(ways, call.ends_series), NOT_OFFERED)


def next_series(
    snaps: FourthDowns,
    choices: Sequence[ClockChoice],
    down: int,
    model: Model,
    origin: Array,
    longest: int | None = None,
) -> tuple[Series, Callable[[ClockChoice], Next]]:
    """The distinct snaps that `choices` lead to from these nodes, and a way to look each up.

    They are at every distance to `longest` from the marker, or else where the snaps are.
    """
    then = {
        name: np.stack(
            [np.broadcast_to(getattr(way.next_snap, name), len(snaps)) for way in choices]
        )
        for name in ("clock", "timeouts", "opponent_timeouts")
    }
    allowed = np.stack([np.broadcast_to(way.allowed, len(snaps)) for way in choices])
    keys = origin * (rules.QUARTER_SECONDS + 1) + then["clock"]
    keys = (keys * (rules.TIMEOUTS + 1) + then["timeouts"]) * (rules.TIMEOUTS + 1)
    keys = (keys + then["opponent_timeouts"])[allowed]
    _, first, same = np.unique(keys, return_index=True, return_inverse=True)
    parent = np.nonzero(allowed)[1][first]
    nodes = snaps[parent]
    now = nodes.now.replace(**{name: v[allowed][first][:, None, None] for name, v in then.items()})
    nodes = replace(nodes, now=now)
    if longest:
        to_go = np.arange(1, longest + 1)[None, :, None]
        marker = (now.yardline - nodes.to_go)[:, :1]
        nodes = replace(
            nodes,
            now=now.replace(yardline=np.minimum(marker + to_go, rules.FIELD - 1)),
            to_go=to_go,
        )

    over = transitions.half_is_over(now)[:, 0, 0]
    live = np.flatnonzero(~over) if not over.all() else np.arange(1)  # a series is never empty
    series = Series(nodes[live], down, model, origin[parent[live]], asked=False)
    wp = np.empty((len(over), *series.best.shape[1:]), np.float32)
    wp[live] = series.best
    if over.any():
        wp[over] = model.wp.worth(nodes.moments[over])[:, None]
    number = np.full(len(over), -1)
    number[live] = np.where(over[live], -1, np.arange(len(live)))
    found = np.zeros(allowed.shape, int)
    found[allowed] = same
    rows = {id(way): row for way, row in zip(choices, found, strict=True)}

    def look_up(way: ClockChoice) -> Next:
        row = rows[id(way)]
        return Next(wp[row], np.broadcast_to(number[row][:, None], (len(row), wp.shape[1])))

    return series, look_up


def _may_kneel(now: Situation, down: int) -> Array:
    """To win, to end the half, or to set up a kick that does."""
    a_kneel = transitions.KNEEL_SECONDS + transitions.BURN_SECONDS
    ends_it = now.half_seconds <= np.where(
        protects_a_lead(now), (5 - down) * a_kneel, SECONDS_COUNT_FROM
    )
    return ends_it & (now.first_half | (now.lead > -rules.FIELD_GOAL))


def _lengths(seconds: Mapping[int, float], exact: Array) -> dict[int, Array]:
    """Where its length does not matter, a play takes the usual time, and so shares its nodes."""
    return {
        length: np.where(exact.ravel(), seconds.get(length, 0), length == PLAY_SECONDS).astype("f4")
        for length in {*seconds, PLAY_SECONDS}
    }


def _longest(distance: Array, first: bool) -> int:
    """How many distances the next down has. Rounded up, so that few tables of moves are built."""
    furthest = int(distance.max()) + MOST_YARDS_LOST * first
    return min(max(-(-furthest // 10) * 10, LONGEST), rules.FIELD - 1)


def _offer(wp: Array, offered: Array) -> Array:
    return np.where(offered[..., None], wp, NOT_OFFERED)[:, :, 0]
