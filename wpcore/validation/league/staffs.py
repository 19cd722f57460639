"""Two ways to call a game. Each is a solver that can also say, going forward, what it chose."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, reduce

import numpy as np

from wpcore.data.league import league
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import (
    SIDELINE,
    USUAL_SECONDS,
    clock_choices,
    let_clock_run,
    on_offer,
)
from wpcore.models.coach import OPTIONS, CoachModel
from wpcore.models.endgame.periods import STEP, Period
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.solver import Solver

EARLY_PLAYS = ("run", "pass")
HABIT_SECONDS = 150  # the coach model is asked once for each such part of a half
STEPS_OUT = 8  # added to a clock choice's number, where a runner at the sideline stops the clock
Cell = tuple[Array, Array]  # rows and columns of a down's [marker, distance]


class AsTheLeague(Solver):
    """Real pass rates, the coach model's fourth downs and the usual tempo."""

    def __init__(self, coach: CoachModel, period: Period, playbook: Playbook, season: int) -> None:
        early = {
            down: replace(page, plays={name: page.plays[name] for name in EARLY_PLAYS}, kicks={})
            for down, page in playbook.downs.items()
            if down < 4
        }
        super().__init__(period, replace(playbook, downs=playbook.downs | early), season)
        self.coach = coach
        self._coached: dict[int, dict[str, Array]] = {}

    def shares(self, part: int, down: int) -> dict[str, Array]:
        """How often each play is called in this part of a half, [marker, distance, scoreboard]."""
        page = self.playbook.downs[down]
        if down < 4:
            passes = _pass_rates()[down - 1, page.to_go, None]
            return dict(zip(EARLY_PLAYS, (1 - passes, passes), strict=True))
        if part not in self._coached:
            middle = np.asarray((part + 0.5) * HABIT_SECONDS)
            now = self.boards.replace(clock=middle, yardline=page.yardline[..., None])
            usual = np.moveaxis(self.coach.shares(now, page.to_go[..., None]), -1, 0)
            offered = [
                share * on_offer(name, now, self.playbook.today)
                for name, share in zip(OPTIONS, usual, strict=True)
            ]
            self._coached[part] = dict(zip(OPTIONS, offered / np.sum(offered, axis=0), strict=True))
        return self._coached[part]

    def call(self, clock: int, down: int) -> Array:
        options, shares = self.options(clock, down), self.shares(int(_part(clock)), down)
        return reduce(np.add, (share * options[name] for name, share in shares.items()))

    def huddle(self, whistle: Situation, down: int, stopped: Array) -> tuple[Array, Array]:
        usual = self.snap(let_clock_run(whistle, USUAL_SECONDS), down)
        return usual, usual

    def called(self, now: Situation, down: int, cell: Cell, luck: Array) -> Array:
        """The name of each flat snap's play. `luck` is uniform from 0 to 1."""
        names, board = np.empty(len(luck), object), self.board(now)
        for part in np.unique(parts := _part(now.clock)):
            rows, shares = parts == part, self.shares(part, down)
            at = cell[0][rows], cell[1][rows], board[rows] * (down == 4)
            upto = np.cumsum([share[at] for share in shares.values()], axis=0)
            names[rows] = np.array(list(shares))[(upto < luck[rows] * upto[-1]).sum(axis=0)]
        return names

    def next_snap(self, whistle: Situation, down: int, cell: Cell, effect: Array) -> Situation:
        """After flat plays that ended in bounds or at the sideline."""
        return let_clock_run(whistle, USUAL_SECONDS)


class Remembering(Solver):
    """Perfect play, as the shipped tables have it, with every choice written down."""

    def __init__(self, period: Period, playbook: Playbook, season: int) -> None:
        super().__init__(period, playbook, season)
        steps, boards = period.seconds // STEP + 1, len(self.boards.lead)
        # By down: [step, marker, distance, scoreboard]
        self._calls, self._tempos = (
            {
                n: np.zeros((steps, *p.yardline.shape, boards), "i1")
                for n, p in playbook.downs.items()
            }
            for _ in range(2)
        )

    def call(self, clock: int, down: int) -> Array:
        options = self.options(clock, down)
        best, page = reduce(np.maximum, options.values()), self.playbook.downs[down]
        chosen = self._calls[down][clock // STEP]
        for number, name in reversed(list(enumerate(page.plays | page.kicks))):
            if name in options:
                _note(chosen, number, options[name] == best)
        return best

    def huddle(self, whistle: Situation, down: int, stopped: Array) -> tuple[Array, Array]:
        running, sideline = super().huddle(whistle, down, stopped)
        chosen = self._tempos[down][whistle.clock // STEP]
        for number, way in reversed(list(enumerate(clock_choices(whistle)))):
            _note(chosen, number, (self.snap(way.next_snap, down) == running) & way.allowed)
        chosen += (sideline > running) * np.int8(STEPS_OUT)
        return running, sideline

    def called(self, now: Situation, down: int, cell: Cell, luck: Array) -> Array:
        page = self.playbook.downs[down]
        number = self._calls[down][now.clock // STEP, *cell, self.board(now)]
        return np.array(list(page.plays | page.kicks), object)[number]

    def next_snap(self, whistle: Situation, down: int, cell: Cell, effect: Array) -> Situation:
        noted = self._tempos[down][whistle.clock // STEP, *cell, self.board(whistle)]
        steps_out, chosen = np.divmod(noted, STEPS_OUT)
        snap = whistle
        for number, way in enumerate(clock_choices(whistle)):
            snap = way.next_snap.where(chosen == number, snap)
        return whistle.where((effect == SIDELINE) & (steps_out == 1), snap)


Staff = Callable[[Period, Playbook, int], Solver]


def _note(chosen: Array, number: int, here: Array) -> None:
    chosen += here * (np.int8(number) - chosen)  # several times faster than writing through a mask


def _part(clock: Array | int) -> Array:
    return (np.asarray(clock) - 1) // HABIT_SECONDS


@cache
def _pass_rates() -> Array:
    """[down - 1, distance]"""
    plays, passes = np.moveaxis(league().passes, -1, 0)
    return ((passes + 0.5) / (plays + 1)).astype(np.float32)
