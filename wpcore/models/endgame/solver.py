"""Backward induction over the clock: what every snap is worth if both teams choose well.

It works from 0:00 upward. A snap is worth the offense's best option, and an option is worth its
outcomes' values at the whistle, which has less time left and so is already known.

Values are the offense's, as arrays [marker, distance, scoreboard] or [spot, scoreboard].
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce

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
from wpcore.models.endgame.periods import STEP, Period, scoreboard_index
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
    next_down: dict[int, dict[int, Array]]  # by the down just played, then the clock effect
    known: dict[tuple[int, str], Array] = field(default_factory=dict)

    def worth(self, down: int, name: str, play: Play) -> Array:
        if (down, name) not in self.known:
            endings = self.endings[play.reached]
            value = np.tensordot(play.ends_series, endings, 1)
            if play.declined is not None:
                value = np.minimum(value, np.tensordot(play.declined, endings, 1))
            for effect, chances in play.stays_short.items():
                value += chances @ self.next_down[down][effect]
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

    def against(self, rival: "Solver") -> Iterator[tuple[int, Array]]:
        """As `solve`, for two unequal teams. Their values are [team, yard line, scoreboard]."""
        for team, other, spread in ((self, rival, -1), (rival, self, 1)):
            team.rivals = [other]
            team.boards = team.boards.replace(
                spread=np.asarray(spread),  # it swaps with the ball, and so tells who has it
                kicking=team.playbook.kicking,
                opponent_kicking=other.playbook.kicking,
            )
        for (clock, ours), (_, theirs) in zip(self.solve(), rival.solve(), strict=True):
            yield clock, np.stack([ours, theirs])
        self.rivals = rival.rivals = []  # so that their tables are freed at once

    def solve(self) -> Iterator[tuple[int, Array]]:
        """Each clock from the last snap upward, with first-down values [yard line, scoreboard]."""
        # A foul on the last snap gives another, so that one's worth is found by going round.
        self._snaps[STEP] = {
            n: self._snap(self.boards.replace(clock=0), n) for n in self.playbook.downs
        }
        for _ in range(UNTIMED_DOWNS):
            self._solve_snap(STEP)
            self._whistles.clear()
        for clock in range(STEP, self.period.seconds + 1, STEP):
            self._solve_snap(clock)
            yield clock, self._snaps[clock][1][:, 0]
            self._snaps.pop(clock - MEMORY_SECONDS, None)
            for stopped in (False, True):
                self._whistles.pop((clock - max(PLAY_LENGTHS), stopped), None)

    def _solve_snap(self, clock: int) -> None:
        self._snaps[clock] = {
            down: reduce(np.maximum, self.options(clock, down).values())
            for down in self.playbook.downs
        }

    def options(self, clock: int, down: int) -> dict[str, Array]:
        """What each of the offense's options is worth at the snap."""
        page, options = self.playbook.downs[down], {}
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
        points, touchdown, returned = outlook.scores(each, self.playbook.outcomes, self._worth)
        in_play = np.broadcast_to(SPOTS > 0, (len(self._final), len(SPOTS)))
        (theirs,) = outlook.ask(self._worth, (their_turn(each).replace(yardline=SPOTS), in_play))
        curves = Curves(
            our_ball={
                effect: np.concatenate([touchdown.T, first_downs[:, 0]])[None]
                for effect, first_downs in self._next_snap(whistle, 1, warning).items()
            },
            their_ball=np.where(in_play, 1 - theirs[..., 0], returned).T[None],
            after_points={score: value.T for score, value in points.items()},
        )
        next_down = {
            number: {
                effect: values[down.markers]
                for effect, values in self._next_snap(whistle, number + 1, warning).items()
                if effect != FOUL
            }
            for number, down in self.playbook.downs.items()
            if number < 4
        }
        return Whistle(endings(curves), next_down)

    def _next_snap(self, whistle: Situation, down: int, warning: bool) -> dict[int, Array]:
        """The next down's worth, by what the play did to the clock."""
        stopped = self._snap(whistle, down)
        if warning:
            return dict.fromkeys(CLOCK_EFFECTS, stopped)
        choices = clock_choices(whistle)
        running = manage_clock(choices, [self._snap(choice.next_snap, down) for choice in choices])
        # A runner who can stop the clock at the sideline can also stay in bounds.
        sideline = np.maximum(stopped, running) if sideline_stops_clock(whistle) else running
        foul = self._snap(whistle.replace(clock=np.maximum(whistle.clock, STEP)), down)
        return {IN_BOUNDS: running, SIDELINE: sideline, STOPPED: stopped, FOUL: foul}

    def _snap(self, now: Situation, down: int) -> Array:
        """One down's values, for scoreboards that share a clock."""
        if now.clock == 0:
            spots = self.playbook.downs[down].yardline.shape
            return np.broadcast_to(self._final, (*spots, len(self._final)))
        values = self._snaps[int(now.clock)][down]
        board = scoreboard_index(self._scores, now)
        return values if (board == np.arange(len(board))).all() else values.take(board, axis=-1)

    def _worth(self, now: Situation) -> Array:
        """The solver's own `outlook.Worth`."""
        values, board = np.empty(len(now.lead), np.float32), scoreboard_index(self._scores, now)
        for team in (self, *self.rivals):
            has_ball = now.spread == team.boards.spread
            values[has_ball] = team.period.payoff(now.lead[has_ball])
            for clock in np.unique(now.clock[has_ball & (now.clock > 0)]):
                rows = has_ball & (now.clock == clock)
                values[rows] = team._snaps[clock][1][now.yardline[rows] - 1, 0, board[rows]]
        return values[:, None]
