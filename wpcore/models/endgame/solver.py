"""Backward induction over the clock: what every snap is worth if both teams choose well.

It works from 0:00 upward. A snap is worth the offense's best option, and an option is worth its
outcomes' values at the whistle, which has less time left and so is already known.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from wpcore.football.clock import IN_BOUNDS, LONGEST_WAIT, STOPPED
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.clockwork import SOLVED_STEPS, Clockwork, clocks_to
from wpcore.models.endgame.downs import Downs
from wpcore.models.endgame.history import History
from wpcore.models.endgame.periods import BOARDS_A_SCORE, Period, scoreboard_index
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.table import neighbors
from wpcore.models.outcomes.landing import KNOTS

UNTIMED_DOWNS = 2  # in a row, that are worth solving for
FIRST_DOWNS = (STOPPED, IN_BOUNDS)  # the whistles at which a first down's value is kept
REMEMBERED = LONGEST_WAIT + 2  # clocks: no wait looks further back


class Solver(Downs):
    """One team's snaps, on the whole field and at every score."""

    def __init__(self, period: Period, playbook: Playbook) -> None:
        timing, season = playbook.models.timing, playbook.models.go.last_season
        clocks = clocks_to(period.seconds, SOLVED_STEPS, timing)
        super().__init__(
            playbook,
            Clockwork(clocks, period.moment(season), timing, strict=True),
            period.scoreboards(season),
            lambda down: History(REMEMBERED if down else len(clocks)),
        )
        self.period, self.solved = period, 0
        self._scores = np.array(period.scores)
        # [whistle of `FIRST_DOWNS`, clock, scoreboard, knot of the field]
        shape = len(FIRST_DOWNS), len(clocks), len(self.boards.lead), len(KNOTS) - 1
        self.first_downs = np.empty(shape, "f4")
        self.first_downs[:] = period.payoff(self.boards.lead)[:, None]

    def board(self, now: Situation) -> Array:
        """Where each situation stands among this solver's scoreboards."""
        return scoreboard_index(self._scores, now) // (
            1 if self.period.timeouts else BOARDS_A_SCORE
        )

    def first_down(self, now: Situation, effect: int = STOPPED) -> Array:
        """This team's values, at clocks that are solved. A finished game has its payoff."""
        table, board = self.first_downs[FIRST_DOWNS.index(effect)], self.board(now)
        values = sum(
            in_time * on_field * table[clock, board, knot]
            for clock, in_time in neighbors(self.clockwork.clocks, now.clock)
            for knot, on_field in neighbors(KNOTS[1:], now.yardline)
        )
        # A lead that is past the last score, or that ended overtime, has its own payoff.
        beyond = self.period.payoff(now.lead) - self.period.payoff(self.boards.lead[board])
        return (values + beyond).astype("f4")

    def value_clock(self, clocks: slice) -> None:
        """Every down at one clock, once all the earlier ones are solved."""
        final = self.first_downs[0, 0, :, 0].reshape(len(self.period.moods), -1)
        for down in (4, 3, 2, 1):
            self.value_snaps(down, clocks, final)
            self.value_whistles(down, clocks)
        for kept, effect in zip(self.first_downs, FIRST_DOWNS, strict=True):
            by_mood = self.whistle[1][effect][clocks][:, :, 0, 0]  # [mood, knot, scoreboard]
            kept[clocks.start] = np.concatenate(by_mood.swapaxes(1, 2))

    def go_on_from(self, later: "Solver") -> None:
        """Begin where another stopped, with every timeout saved for that one's stretch."""
        full, self.solved = slice(BOARDS_A_SCORE - 1, None, BOARDS_A_SCORE), later.solved
        self.first_downs[:, : self.solved] = later.first_downs[:, :, full]
        for end, history in self.endings.items():
            history[0 : self.solved] = later.endings[end].values[..., full]
        for down in self.playbook.pages:
            for then, history in later.lined_up[down].items():
                self.lined_up[down][then].values = history.values[..., full].copy()
            for effect, history in later.whistle[down].items():
                self.whistle[down][effect].values = history.values[..., full].copy()
        later.forget_later_downs()

    def forget_later_downs(self) -> None:
        """They are most of its memory, and only the next clock needs them."""
        self.lined_up.clear()
        self.whistle.clear()


def solve(*teams: Solver, spread: float = -1) -> Iterator[int]:
    """Solve one team against itself, or two against each other. Yields each clock's number.

    Two teams are told apart by their `spread`, which swaps with the ball.
    """
    if len(teams) == 2:
        for team, other, own in ((*teams, spread), (*teams[::-1], -spread)):
            team.boards = team.boards.replace(
                spread=np.asarray(own),
                kicking=team.playbook.now.kicking,
                opponent_kicking=other.playbook.now.kicking,
            )

    def value_endings(clocks: slice) -> None:
        for team in teams:
            team.value_endings(clocks, *(partial(first_down, teams, e) for e in FIRST_DOWNS))

    if not teams[0].solved:  # until they are solved, clocks have the values of the end
        for number in (0, 1):
            value_endings(slice(number, number + 1))
    for number in range(teams[0].solved, len(teams[0].clockwork.clocks)):
        clocks = slice(number, number + 1)
        # A foul on the last snap gives another, so that one is solved by going round.
        for _ in range(1 + UNTIMED_DOWNS * (number == 1)):
            for team in teams:
                team.value_clock(clocks)
                team.solved = number + 1
            value_endings(clocks)
        yield number


def first_down(teams: Sequence[Solver], effect: int, now: Situation) -> Array:
    """[..., 1]: the value for whichever of these teams has the ball."""
    ours, theirs = (now.spread == team.boards.spread for team in (teams[0], teams[-1]))
    if ours.all() or theirs.all():
        return teams[0 if ours.all() else -1].first_down(now, effect)[..., None]
    return np.where(ours, *(team.first_down(now, effect) for team in teams))[..., None]
