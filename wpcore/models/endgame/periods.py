"""The three stretches of a game that the solver plays out. They differ in what the end is worth."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from wpcore.football import overtime, rules
from wpcore.football.situation import KICKING, Array, Situation
from wpcore.football.transitions import result
from wpcore.models.outcomes.conversion import AVERAGE_POINTS
from wpcore.models.regression import logit, sigmoid

TIMEOUT_COUNTS = range(rules.TIMEOUTS + 1)
BOARDS_A_SCORE = len(TIMEOUT_COUNTS) ** 2
CERTAIN = 1e-4  # a table holds no chance nearer than this to 0 or 1
POINTS_PER_WIN = 100  # any scale would do: it puts net points where the solver expects a chance
# A mood is the lead and the clock at which a stretch takes its plays' chances.
CHASING, PROTECTING, TWO_MINUTE_DRILL, UNHURRIED = (-4, 120), (4, 120), (0, 120), (0, 600)
# By quarter, the clock at which each of these begins, and at which it is whole: the solver's say in
# a first down's value, and both teams' weighing every second and timeout of a series.
SOLVER_FADE = {2: (300, 180), 4: (600, 300)}
MANAGING_FADE = {2: (180, 144), 4: (300, 240)}
(_, HALF_FULL_SECONDS), (_, GAME_FULL_SECONDS) = SOLVER_FADE.values()


def log_odds(chance: Array) -> Array:
    return logit(np.clip(chance, CERTAIN, 1 - CERTAIN))


@dataclass(frozen=True)
class Period:
    quarter: int
    seconds: int
    scores: tuple[tuple[int, int], ...]  # (answerable, lead), in order
    moods: tuple[tuple[int, int], ...]  # each is for an equal run of the scores
    payoff: Callable[[Array], Array] = result  # of the final lead; the two sides' sum to 1
    to_table: Callable[[Array], Array] = log_odds  # the scale on which values are stored
    from_table: Callable[[Array], Array] = sigmoid
    timeouts: bool = True  # else none is called, which leaves a sixteenth of the scoreboards

    def moment(self, season: int) -> Situation:
        """Its start, level and with no timeouts, between two average teams."""
        return Situation(
            yardline=np.asarray(rules.TOUCHBACK),
            quarter=np.asarray(self.quarter),
            clock=np.asarray(self.seconds),
            lead=np.asarray(0),
            timeouts=np.asarray(0),
            opponent_timeouts=np.asarray(0),
            spread=np.asarray(0.0),
            over_under=np.asarray(2 * AVERAGE_POINTS),
            receives_second_half=np.asarray(False),
            season=np.asarray(season),
            playoffs=np.asarray(False),
            answerable=np.asarray(0),
            kicking=np.zeros((), KICKING),
            opponent_kicking=np.zeros((), KICKING),
        )

    def scoreboards(self, season: int) -> Situation:
        """[scoreboard]: every score with every count of timeouts."""
        counts = TIMEOUT_COUNTS if self.timeouts else [0]
        score, own, theirs = np.array(list(product(range(len(self.scores)), counts, counts))).T
        answerable, lead = np.array(self.scores)[score].T
        return self.moment(season).replace(
            lead=lead, timeouts=own, opponent_timeouts=theirs, answerable=answerable
        )


def scoreboard_index(scores: Array, now: Situation) -> Array:
    """Where each situation stands among `Period.scoreboards`. A lead past the end takes the end."""
    order = 1000 * scores[:, 0] + scores[:, 1]
    score = np.searchsorted(order, 1000 * now.answerable + now.lead).clip(max=len(order) - 1)
    return score * BOARDS_A_SCORE + now.timeouts * len(TIMEOUT_COUNTS) + now.opponent_timeouts


def leads_to(most: int) -> tuple[tuple[int, int], ...]:
    """With one more lead than deficits, so that as many scores are ahead as are not."""
    return tuple((0, lead) for lead in range(-most, most + 2))


def solver_share(now: Situation) -> Array:
    """The solver's say in a first down's value, from 0 to 1."""
    return _faded(now, SOLVER_FADE)


def managed_share(now: Situation) -> Array:
    """How far a snap is valued with both teams managing the clock, and not at the usual tempo."""
    return _faded(now, MANAGING_FADE)


def _faded(now: Situation, fades: dict[int, tuple[int, int]]) -> Array:
    return now.overtime + sum(
        np.clip((begins - now.clock) / (begins - whole), 0, 1) * (now.quarter == quarter)
        for quarter, (begins, whole) in fades.items()
    )


END_OF_GAME = Period(4, SOLVER_FADE[4][0], leads_to(25), (CHASING, PROTECTING))
END_OF_HALF = Period(
    2,
    SOLVER_FADE[2][0],
    ((0, 0),),  # points to come do not depend on points already scored
    (TWO_MINUTE_DRILL,),
    payoff=lambda lead: 0.5 + lead / POINTS_PER_WIN,
    to_table=lambda value: (value - 0.5) * POINTS_PER_WIN,
    from_table=lambda points: 0.5 + points / POINTS_PER_WIN,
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
    (UNHURRIED,),
)
PERIODS = {"game": END_OF_GAME, "half": END_OF_HALF, "overtime": OVERTIME}
# What an unusual team or a doubt changes is solved for these. It changes slowly with more time and
# larger leads, so beyond them the last values serve.
DIFFERENCES = {
    "game": replace(END_OF_GAME, seconds=GAME_FULL_SECONDS, scores=leads_to(14)),
    "half": replace(END_OF_HALF, seconds=HALF_FULL_SECONDS),
    "overtime": replace(OVERTIME, seconds=600),
}
