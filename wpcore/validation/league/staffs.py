"""Two ways to call a game. Each is a solver that can also say, going forward, what it chose."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from wpcore.data.league import league
from wpcore.football.clock import AFTER_LOSS, IN_BOUNDS, SIDELINE, STOPPED
from wpcore.football.situation import Array
from wpcore.football.transitions import on_offer
from wpcore.models.coach import OPTIONS, CoachModel
from wpcore.models.endgame.periods import Period
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.solver import Solver
from wpcore.models.outcomes import huddle, tree
from wpcore.models.outcomes.huddle import LINED_UP_FOR, Plan

EARLY_PLAYS = ("run", "pass")
HABIT_SECONDS = 150  # the coach model is asked once for each such part of a half
ANYTHING = len(LINED_UP_FOR)  # in place of a number among them, where the clock is stopped
# What happens at a whistle is a number: that of the offense's plan, or one of the last three.
PLANS = (*huddle.PLANS, *huddle.LAST_SECONDS_PLANS)
USUAL_TEMPO, DEFENSE_CALLS, CLOCK_STOPS = len(PLANS) + np.arange(3)


class Cell(NamedTuple):
    """Where flat snaps of one down stand in a solver's arrays."""

    clock: Array
    marker: Array
    distance: Array
    board: Array


class AsTheLeague(Solver):
    """Real pass rates, the coach model's fourth downs and the usual tempo."""

    def __init__(self, coach: CoachModel, period: Period, playbook: Playbook) -> None:
        super().__init__(period, playbook)
        self.coach, self.tempo = coach, Plan("play", playbook.models.timing.usual_wait, until=0)
        self._coached: dict[int, dict[str, Array]] = {}

    def shares(self, part: int, down: int) -> dict[str, Array]:
        """How often each play is called in this part of a half, [marker, distance, scoreboard]."""
        page = self.playbook.pages[down]
        if down < 4:
            rates = _pass_rates()[down - 1]
            passes = rates[np.minimum(page.to_go, len(rates) - 1), None]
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

    def names(self, down: int) -> Sequence[str]:
        return EARLY_PLAYS if down < 4 else OPTIONS

    def choose(self, down: int, clocks: slice, options: dict[str, Array]) -> dict[str, Array]:
        shares = self.shares(int(_part(self.clockwork.clocks[clocks.start])), down)
        return {"play": reduce(np.add, (shares[n][:, :, None] * options[n] for n in options))}

    def plans(self, down: int, clocks: slice, effects: Sequence[int]) -> list[dict[Plan, Array]]:
        chances = self.clockwork.after_whistle(self.tempo, False)[:, clocks]
        return [{self.tempo: self.whistle[down][STOPPED].average(chances)}] * len(effects)

    def called(self, down: int, cell: Cell, lined_up: Array, luck: Array) -> Array:
        """The name of each snap's play. `luck` is uniform from 0 to 1."""
        names = np.empty(len(luck), object)
        for part in np.unique(parts := _part(self.clockwork.clocks[cell.clock])):
            rows, shares = parts == part, self.shares(part, down)
            at = cell.marker[rows], cell.distance[rows], cell.board[rows] * (down == 4)
            upto = np.cumsum([share[at] for share in shares.values()], axis=0)
            names[rows] = np.array(list(shares))[(upto < luck[rows] * upto[-1]).sum(axis=0)]
        return names

    def at_whistle(self, down: int, cell: Cell, effect: Array) -> Array:
        return np.where(effect == STOPPED, CLOCK_STOPS, USUAL_TEMPO)


class Remembering(Solver):
    """Perfect play, as the shipped tables have it, with every choice written down."""

    def __init__(self, period: Period, playbook: Playbook) -> None:
        super().__init__(period, playbook)
        clocks, boards = len(self.clockwork.clocks), len(self.boards.lead)
        # By down: [what it lined up for, or the clock effect; clock, marker, distance, scoreboard]
        self._calls, self._plans = (
            {
                down: np.zeros((kinds, clocks, *page.yardline.shape, boards), "i1")
                for down, page in playbook.pages.items()
            }
            for kinds in (ANYTHING + 1, SIDELINE + 1)
        )

    def choose(self, down: int, clocks: slice, options: dict[str, Array]) -> dict[str, Array]:
        lined_up = super().choose(down, clocks, options)
        calls, best = self._calls[down][:, clocks.start], reduce(np.maximum, lined_up.values())
        for kind, (then, names) in reversed(list(enumerate(LINED_UP_FOR.items()))):
            for number, name in reversed(list(enumerate(tree.OPTIONS[down]))):
                if name in names and name in options:
                    _note(calls[kind], number, options[name] == lined_up[then])
            _note(calls[ANYTHING], calls[kind], lined_up[then] == best)
        return lined_up

    def manage(self, down: int, clocks: slice, effect: int, plans: dict[Plan, Array]) -> Array:
        running = super().manage(down, clocks, effect, plans)
        chosen = self._plans[down][effect, clocks.start]
        chosen[:] = DEFENSE_CALLS
        for plan in reversed(plans):
            _note(chosen, PLANS.index(plan), plans[plan] == running)
        return running

    def value_whistles(self, down: int, clocks: slice) -> None:
        super().value_whistles(down, clocks)
        plans, whistle = self._plans[down][:, clocks.start], self.whistle[down]
        plans[SIDELINE] = plans[IN_BOUNDS]
        _note(plans[SIDELINE], CLOCK_STOPS, whistle[SIDELINE][clocks] > whistle[IN_BOUNDS][clocks])

    def called(self, down: int, cell: Cell, lined_up: Array, luck: Array) -> Array:
        return np.array(tree.OPTIONS[down], object)[self._calls[down][lined_up, *cell]]

    def at_whistle(self, down: int, cell: Cell, effect: Array) -> Array:
        runs = np.isin(effect, (IN_BOUNDS, AFTER_LOSS, SIDELINE))
        return np.where(runs, self._plans[down][effect * runs, *cell], CLOCK_STOPS)


def _note(chosen: Array, number: Array | np.integer | int, here: Array) -> None:
    """Write a choice [marker, distance, scoreboard] where one clock's values show it to be best."""
    chosen += here[0, :, :, 0] * (np.int8(number) - chosen)  # much faster than through a mask


def _part(clock: Array) -> Array:
    return (clock - 1) // HABIT_SECONDS


@cache
def _pass_rates() -> Array:
    """[down - 1, distance]"""
    plays, passes = np.moveaxis(league().passes, -1, 0)
    return ((passes + 0.5) / (plays + 1)).astype(np.float32)
