"""The three stretches of a game that the solver plays out. They differ in what the end is worth."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from wpcore.football import overtime, rules
from wpcore.football.situation import KICKING, Array, Situation
from wpcore.football.transitions import result
from wpcore.models.outcomes.conversion import AVERAGE_POINTS
from wpcore.models.regression import logit

STEP = 3  # seconds
TIMEOUT_COUNTS = range(rules.TIMEOUTS + 1)
BOARDS_A_SCORE = len(TIMEOUT_COUNTS) ** 2
CERTAIN = 1e-4  # a table holds no chance nearer than this to 0 or 1
POINTS_PER_WIN = 100  # any scale would do: it puts net points where the solver expects a chance


@dataclass(frozen=True)
class Period:
    quarter: int
    seconds: int
    scores: tuple[tuple[int, int], ...]  # (answerable, lead), in order
    payoff: Callable[[Array], Array]  # of the final lead; the two sides' payoffs sum to 1
    to_table: Callable[[Array], Array]  # the scale on which values are stored
    shipped_scores: tuple[tuple[int, int], ...] | None = None  # if not all of them
    timeouts: bool = True  # else none is called, which leaves a sixteenth of the scoreboards

    @property
    def stored_scores(self) -> Array:
        return np.array(self.shipped_scores or self.scores)

    def stored(self, values: Array) -> Array:
        """[..., scoreboard, yard line] on the table's scale, from the solver's values."""
        shipped = np.isin(self.scoreboards(rules.FIRST_SEASON).lead, self.stored_scores[:, 1])
        return self.to_table(values.swapaxes(-1, -2)[..., shipped, :])

    def scoreboards(self, season: int) -> Situation:
        """[scoreboard]: every score with every count of timeouts, between two average teams."""
        counts = TIMEOUT_COUNTS if self.timeouts else [0]
        boards = np.array(list(product(range(len(self.scores)), counts, counts)))
        score, timeouts, opponent_timeouts = boards.T
        answerable, lead = np.array(self.scores)[score].T
        return Situation(
            yardline=np.asarray(rules.TOUCHBACK),
            quarter=np.asarray(self.quarter),
            clock=np.asarray(self.seconds),
            lead=lead,
            timeouts=timeouts,
            opponent_timeouts=opponent_timeouts,
            spread=np.asarray(0.0),
            over_under=np.asarray(2 * AVERAGE_POINTS),
            receives_second_half=np.asarray(False),
            season=np.asarray(season),
            playoffs=np.asarray(False),
            answerable=answerable,
            kicking=np.zeros((), KICKING),
            opponent_kicking=np.zeros((), KICKING),
        )


def scoreboard_index(scores: Array, now: Situation) -> Array:
    """Where each situation stands among `Period.scoreboards`. A lead past the end takes the end."""
    order = 1000 * scores[:, 0] + scores[:, 1]
    score = np.searchsorted(order, 1000 * now.answerable + now.lead).clip(max=len(order) - 1)
    return score * BOARDS_A_SCORE + now.timeouts * len(TIMEOUT_COUNTS) + now.opponent_timeouts


def leads_to(most: int) -> tuple[tuple[int, int], ...]:
    return tuple((0, lead) for lead in range(-most, most + 1))


def log_odds(chance: Array) -> Array:
    return logit(np.clip(chance, CERTAIN, 1 - CERTAIN))


END_OF_GAME = Period(4, 600, leads_to(25), result, log_odds)
END_OF_HALF = Period(
    2,
    300,
    leads_to(14),
    payoff=lambda lead: 0.5 + lead / POINTS_PER_WIN,
    to_table=lambda value: (value - 0.5) * POINTS_PER_WIN,
    shipped_scores=leads_to(0),  # points to come do not depend on points already scored
)
# Formats differ only in the opening possession, so one table holds them all.
OVERTIME = Period(
    rules.OVERTIME,
    rules.QUARTER_SECONDS,
    (
        *((overtime.SUDDEN_DEATH, -points) for points in (*reversed(overtime.OPENING_SCORES), 0)),
        (overtime.FIELD_GOAL_ANSWERED, 0),
        (overtime.ANY_SCORE_ANSWERED, 0),
    ),
    result,
    log_odds,
)
PERIODS = {"game": END_OF_GAME, "half": END_OF_HALF, "overtime": OVERTIME}
