"""Backward induction over the clock: what every snap is worth if both teams choose well.

It works from 0:00 upward. A snap is worth the offense's best option, and an option is worth its
outcomes' values at the whistle, which has less time left and so is already known.

Values are the offense's, as arrays [marker, distance, scoreboard] or [spot, scoreboard].
"""

import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, reduce

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    BURN_SECONDS,
    CLOCK_EFFECTS,
    FOUL,
    IN_BOUNDS,
    PLAY_LENGTHS,
    SIDELINE,
    STOPPED,
    clock_choices,
    manage_clock,
    on_offer,
    run_clock,
    sideline_stops_clock,
    their_turn,
    warning_stops_clock,
)
from wpcore.models.endgame.periods import BOARDS_A_SCORE, STEP, Period, scoreboard_index
from wpcore.models.endgame.playbook import Play, Playbook, endings
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.branches import Curves
from wpcore.models.outcomes.landing import SPOTS

UNTIMED_DOWNS = 2
MEMORY_SECONDS = max(PLAY_LENGTHS) + BURN_SECONDS  # the furthest that one snap looks ahead


@dataclass(frozen=True)
class Whistle:
    """What all that can follow is worth, if a play ends at this moment."""

    endings: Array  # [ending, scoreboard]
    next_down: Callable[[int], dict[int, Array]]  # by the down just played, then the clock effect
    known: dict[tuple[int, str], Array] = field(default_factory=dict)

    def worth(self, down: int, name: str, play: Play) -> Array:
        if (down, name) not in self.known:
            endings = self.endings[play.reached]
            value = np.tensordot(play.ends_series, endings, 1)
            if play.declined is not None:
                value = np.minimum(value, np.tensordot(play.declined, endings, 1))
            for effect, chances in play.stays_short.items():
                value += chances @ self.next_down(down)[effect]
            self.known[down, name] = value
        return self.known[down, name]


class Solver:
    """For one team's snaps. Where the teams differ, its `rivals` hold the solver of the other's."""

    def __init__(self, period: Period, playbook: Playbook, season: int) -> None:
        self.period, self.playbook = period, playbook
        self.rivals: list[Solver] = []
        self.boards = period.scoreboards(season)
        self._scores = np.array(period.scores)
        self._final = period.payoff(self.boards.lead).astype(np.float32)
        self._snaps: dict[int, dict[int, Array]] = {}  # by clock, then down
        self._whistles: dict[tuple[int, bool], Whistle] = {}  # by clock, and stopped by the warning

    def against(self, rival: "Solver", spread: float = -1) -> Iterator[tuple[int, Array]]:
        """As `solve`, for two unequal teams. Their values are [team, yard line, scoreboard]."""
        for team, other, own in ((self, rival, spread), (rival, self, -spread)):
            team.rivals = [weakref.proxy(other)]  # or their tables would outlive their use
            team.boards = team.boards.replace(
                spread=np.asarray(own),  # it swaps with the ball, and so tells who has it
                kicking=team.playbook.kicking,
                opponent_kicking=other.playbook.kicking,
            )
        for (clock, ours), (_, theirs) in zip(self.solve(), rival.solve(), strict=True):
            yield clock, np.stack([ours, theirs])

    def leads_into(self, later: "Solver") -> None:
        """Go on from where another stopped, with every timeout saved for that one's stretch."""
        full = slice(BOARDS_A_SCORE - 1, None, BOARDS_A_SCORE)
        self._snaps = {
            clock: {down: values[..., full].copy() for down, values in snaps.items()}
            for clock, snaps in later._snaps.items()
        }
        later._snaps = {clock: {1: snaps[1]} for clock, snaps in later._snaps.items()}

    def solve(self) -> Iterator[tuple[int, Array]]:
        """Each clock from the last snap upward, with first-down values [yard line, scoreboard]."""
        first = max(self._snaps, default=0) + STEP
        if first == STEP:  # a foul on the last snap gives another, so it is solved by going round
            over = self.boards.replace(clock=0)
            self._snaps[STEP] = {down: self.snap(over, down) for down in self.playbook.downs}
            for _ in range(UNTIMED_DOWNS):
                self._solve_snap(STEP)
                self._whistles.clear()
        for clock in range(first, self.period.seconds + 1, STEP):
            self._solve_snap(clock)
            yield clock, self._snaps[clock][1][:, 0]
            if (past := clock - MEMORY_SECONDS) > 0:  # first downs stay, for `options` on fourth
                self._snaps[past] = {1: self._snaps[past][1]}
        self._whistles.clear()

    def _solve_snap(self, clock: int) -> None:
        self._snaps[clock] = {down: self.call(clock, down) for down in self.playbook.downs}

    def call(self, clock: int, down: int) -> Array:
        """What the snap is worth with the offense's choice of play."""
        return reduce(np.maximum, self.options(clock, down).values())

    def huddle(self, whistle: Situation, down: int, stopped: Array) -> tuple[Array, Array]:
        """What the next snap is worth after a play that ends in bounds, and at the sideline."""
        choices = clock_choices(whistle)
        running = manage_clock(choices, [self.snap(choice.next_snap, down) for choice in choices])
        # A runner who can stop the clock at the sideline can also stay in bounds.
        return running, np.maximum(stopped, running) if sideline_stops_clock(whistle) else running

    def options(self, clock: int, down: int) -> dict[str, Array]:
        """What each of the offense's options is worth at the snap."""
        page, options = self.playbook.downs[down], {}
        soonest = clock - max(PLAY_LENGTHS)  # clocks are asked in order, so no whistle is earlier
        self._whistles = {key: end for key, end in self._whistles.items() if key[0] >= soonest}
        snap = self.boards.replace(clock=np.asarray(clock), yardline=page.yardline[..., None])
        for name, play in (page.plays | page.kicks).items():
            if (offered := on_offer(name, snap, self.playbook.today)).any():
                ends = [
                    (self._after(clock, seconds), share) for seconds, share in play.seconds.items()
                ]
                value = reduce(np.add, (share * end.worth(down, name, play) for end, share in ends))
                value = value[page.yardline, 0] if name in page.kicks else value
                options[name] = value if offered.all() else value * offered
        return options

    def _after(self, clock: int, seconds: int) -> Whistle:
        snap = self.boards.replace(clock=np.asarray(clock))
        whistle = run_clock(snap, seconds)
        key = int(whistle.clock), bool(warning_stops_clock(snap, whistle))
        if key not in self._whistles:
            self._whistles[key] = self._at_whistle(whistle, warning=key[1])
        return self._whistles[key]

    def _at_whistle(self, whistle: Situation, warning: bool) -> Whistle:
        each = whistle.map(lambda field: np.broadcast_to(field, self._final.shape)[:, None])
        points, touchdown, returned = outlook.scores(each, self.playbook.outcomes, self.worth)
        in_play = np.broadcast_to(SPOTS > 0, (len(self._final), len(SPOTS)))
        (theirs,) = outlook.ask(self.worth, (their_turn(each).replace(yardline=SPOTS), in_play))
        curves = Curves(
            our_ball={
                effect: np.concatenate([touchdown.T, first_downs[:, 0]])[None]
                for effect, first_downs in self._next_snap(whistle, 1, warning).items()
            },
            their_ball=np.where(in_play, 1 - theirs[..., 0], returned).T[None],
            after_points={score: value.T for score, value in points.items()},
        )
        team = weakref.proxy(self)

        @cache
        def next_down(played: int) -> dict[int, Array]:
            markers = team.playbook.downs[played].markers
            snaps = team._next_snap(whistle, played + 1, warning)
            return {effect: values[markers] for effect, values in snaps.items() if effect != FOUL}

        return Whistle(endings(curves), next_down)

    def _next_snap(self, whistle: Situation, down: int, warning: bool) -> dict[int, Array]:
        """The next down's worth, by what the play did to the clock."""
        stopped = self.snap(whistle, down)
        if warning:
            return dict.fromkeys(CLOCK_EFFECTS, stopped)
        running, sideline = self.huddle(whistle, down, stopped)
        foul = self.snap(whistle.replace(clock=np.maximum(whistle.clock, STEP)), down)
        return {IN_BOUNDS: running, SIDELINE: sideline, STOPPED: stopped, FOUL: foul}

    def snap(self, now: Situation, down: int) -> Array:
        """One down's values, for scoreboards that share a clock."""
        if now.clock == 0:
            spots = self.playbook.downs[down].yardline.shape
            return np.broadcast_to(self._final, (*spots, len(self._final)))
        values = self._snaps[int(now.clock)][down]
        board = self.board(now)
        return values if (board == np.arange(len(board))).all() else values.take(board, axis=-1)

    def worth(self, now: Situation) -> Array:
        """The solver's own `outlook.Worth`."""
        values, board = np.empty(len(now.lead), np.float32), self.board(now)
        for team in (self, *self.rivals):
            has_ball = now.spread == team.boards.spread
            values[has_ball] = team.period.payoff(now.lead[has_ball])
            for clock in np.unique(now.clock[has_ball & (now.clock > 0)]):
                rows = has_ball & (now.clock == clock)
                values[rows] = team._snaps[clock][1][now.yardline[rows] - 1, 0, board[rows]]
        return values[:, None]

    def board(self, now: Situation) -> Array:
        """Where each situation stands among this solver's scoreboards."""
        return scoreboard_index(self._scores, now) // (
            1 if self.period.timeouts else BOARDS_A_SCORE
        )
