"""Backward induction over the clock: what every snap is worth if both teams choose well.

It works from 0:00 upward. A snap is worth the offense's best option, and an option is worth its
outcomes' values at the whistle, which has less time left and so is already known.

Values are the offense's, as arrays [marker, distance, scoreboard] or [spot, scoreboard].
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    BURN_SECONDS,
    PLAY_LENGTHS,
    PLAY_SECONDS,
    clock_choices,
    manage_clock,
    miss_spot,
    other_end,
    punt_allowed,
    run_clock,
    sideline_stops_clock,
    their_turn,
    warning_stops_clock,
)
from wpcore.models.endgame.periods import STEP, Period, scoreboard_index
from wpcore.models.endgame.playbook import LATER_YARDLINES, Playbook
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.landing import SPOTS

KNEEL_SECONDS = STEP
MEMORY_SECONDS = max(PLAY_LENGTHS) + BURN_SECONDS  # the furthest that one snap looks ahead


@dataclass(frozen=True)
class Whistle:
    """What each option is worth, if its play ends at this moment."""

    scrimmage: dict[int, dict[str, Array]]  # by down, then run, pass or go
    kneel: dict[int, Array]  # by down
    field_goal: Array  # [spot, scoreboard]
    punt: Array  # [spot, scoreboard]


class Solver:
    def __init__(self, period: Period, playbook: Playbook, season: int) -> None:
        self.period, self.playbook = period, playbook
        self.boards = period.scoreboards(season)
        self._scores = np.array(period.scores)
        self._final = period.payoff(self.boards.lead).astype(np.float32)
        self._snaps: dict[int, dict[int, Array]] = {}  # by clock, then down
        self._whistles: dict[tuple[int, bool], Whistle] = {}  # by clock, and stopped by the warning

    def solve(self) -> Iterator[tuple[int, Array]]:
        """Each clock from the last snap upward, with first-down values [yard line, scoreboard]."""
        for clock in range(STEP, self.period.seconds + 1, STEP):
            self._snaps[clock] = {
                down: reduce(np.maximum, self.options(clock, down).values())
                for down in self.playbook.downs
            }
            yield clock, self._snaps[clock][1][:, 0]
            self._snaps.pop(clock - MEMORY_SECONDS, None)
            for stopped in (False, True):
                self._whistles.pop((clock - max(PLAY_LENGTHS), stopped), None)

    def options(self, clock: int, down: int) -> dict[str, Array]:
        """What each of the offense's options is worth at the snap."""
        yardline = self.playbook.downs[down].yardline
        lengths = [(self._after(clock, length), share) for length, share in PLAY_LENGTHS.items()]
        options = {
            name: reduce(np.add, (share * end.scrimmage[down][name] for end, share in lengths))
            for name in self.playbook.downs[down].plays
        }
        options["kneel"] = self._after(clock, KNEEL_SECONDS).kneel[down]
        options["field goal"] = self._after(clock, PLAY_SECONDS).field_goal[yardline]
        if down == 4:
            options["punt"] = self._after(clock, PLAY_SECONDS).punt[yardline]
        return options

    def _after(self, clock: int, seconds: int) -> Whistle:
        snap = self.boards.replace(clock=np.asarray(clock))
        whistle = run_clock(snap, seconds)
        key = int(whistle.clock), bool(warning_stops_clock(snap, whistle))
        if key not in self._whistles:
            self._whistles[key] = self._at_whistle(whistle, warning=key[1])
        return self._whistles[key]

    def _at_whistle(self, whistle: Situation, warning: bool) -> Whistle:
        field_goal, touchdown, their_ball = self._possession_over(whistle)

        def new_series(first_downs: Array) -> Array:
            return np.concatenate([touchdown[None], first_downs[:, 0]])

        in_bounds, sideline, stopped = map(new_series, self._next_snap(whistle, 1, warning))
        series_over = np.concatenate([in_bounds, sideline, their_ball])

        scrimmage: dict[int, dict[str, Array]] = {}
        kneel = {}
        for number, down in self.playbook.downs.items():
            if number < 4:
                next_down = self._next_snap(whistle, number + 1, warning)
            else:
                next_down = (their_ball[other_end(LATER_YARDLINES)],) * 3
            next_down = tuple(values[down.markers] for values in next_down)
            kneel[number] = down.after_kneel @ next_down[0]
            scrimmage[number] = {}
            for name, play in down.plays.items():
                value = np.tensordot(play.ends_series, series_over, 1)
                for chances, values in zip(play.stays_short, next_down, strict=True):
                    value += chances @ values
                scrimmage[number][name] = value

        good = self.playbook.field_goal[:, None]
        miss = self.playbook.outcomes.field_goal.miss(their_ball[miss_spot(SPOTS)], their_ball[0])
        kick = good * field_goal + (1 - good) * miss
        punt = self.playbook.punt.average(their_ball[None], stopped[None])[0, :, 0]
        return Whistle(scrimmage, kneel, kick * (good > 0), punt * punt_allowed(SPOTS)[:, None])

    def _possession_over(self, whistle: Situation) -> tuple[Array, Array, Array]:
        """Our field goal and our touchdown [scoreboard], and their ball [spot, scoreboard]."""
        each = whistle.map(lambda field: np.broadcast_to(field, self._final.shape)[:, None])
        field_goal, touchdown, returned = outlook.scores(each, self.playbook.outcomes, self._worth)
        in_play = np.broadcast_to(SPOTS > 0, (len(self._final), len(SPOTS)))
        (theirs,) = outlook.ask(self._worth, (their_turn(each).replace(yardline=SPOTS), in_play))
        their_ball = np.where(in_play, 1 - theirs[..., 0], returned)
        return field_goal[:, 0], touchdown[:, 0], np.ascontiguousarray(their_ball.T)

    def _next_snap(self, whistle: Situation, down: int, warning: bool) -> tuple[Array, ...]:
        """The next down's worth after a play in bounds, one to the sideline, an incompletion."""
        stopped = self._snap(whistle, down)
        if warning:
            return stopped, stopped, stopped
        choices = clock_choices(whistle)
        running = manage_clock(choices, [self._snap(choice.next_snap, down) for choice in choices])
        # A runner who can stop the clock at the sideline can also stay in bounds.
        sideline = np.maximum(stopped, running) if sideline_stops_clock(whistle) else running
        return running, sideline, stopped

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
        values = self.period.payoff(now.lead).astype(np.float32)
        board = scoreboard_index(self._scores, now)
        for clock in np.unique(now.clock[now.clock > 0]):
            rows = now.clock == clock
            values[rows] = self._snaps[clock][1][now.yardline[rows] - 1, 0, board[rows]]
        return values[:, None]
