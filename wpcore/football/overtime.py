"""Overtime's rules, by season."""

from typing import NamedTuple

from wpcore.football import rules
from wpcore.football.rules import FIELD_GOAL, TOUCHDOWN

# A format is the largest opening score that the other team may answer.
SUDDEN_DEATH = 0
FIELD_GOAL_ANSWERED = FIELD_GOAL
ANY_SCORE_ANSWERED = TOUCHDOWN + 2
OPENING_SCORES = (FIELD_GOAL, TOUCHDOWN, TOUCHDOWN + 1, TOUCHDOWN + 2)


class Overtime(NamedTuple):
    """The rules in force from `since` until the next row's season."""

    since: int
    seconds: int
    timeouts: int
    answerable: int

    def leads(self, possession: int | None) -> tuple[int, ...]:
        """Those that an offense can have on this possession with the game still on."""
        answerable = self.answerable if possession == 2 else SUDDEN_DEATH
        return (0, *(-points for points in OPENING_SCORES if points <= answerable))

    def try_leads(self, possession: int | None) -> tuple[int, ...]:
        """Those after a touchdown on this possession that leave the try something to settle."""
        if possession == 1:
            return (TOUCHDOWN,) if self.answerable >= TOUCHDOWN else ()
        return tuple(lead + TOUCHDOWN for lead in self.leads(possession) if lead <= -TOUCHDOWN)


REGULAR_SEASON = (
    Overtime(1999, 900, 2, SUDDEN_DEATH),
    Overtime(2012, 900, 2, FIELD_GOAL_ANSWERED),
    Overtime(2017, 600, 2, FIELD_GOAL_ANSWERED),
    Overtime(2025, 600, 2, ANY_SCORE_ANSWERED),
)
PLAYOFFS = (  # these go on until someone wins
    Overtime(1999, 900, 3, SUDDEN_DEATH),
    Overtime(2010, 900, 3, FIELD_GOAL_ANSWERED),
    Overtime(2022, 900, 3, ANY_SCORE_ANSWERED),
)


def of(season: int | None, playoffs: bool) -> Overtime:
    """No season, or one past the table's end, gets the last row."""
    rows = PLAYOFFS if playoffs else REGULAR_SEASON
    return next(row for row in reversed(rows) if season is None or season >= row.since)


def period(quarter: int, season: int | None, playoffs: bool) -> tuple[int, int]:
    """The seconds and the timeouts that a quarter, or overtime, can have."""
    if quarter != rules.OVERTIME:
        return rules.QUARTER_SECONDS, rules.TIMEOUTS
    return of(season, playoffs)[1:3]
