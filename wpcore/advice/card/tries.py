"""The card's two-point chart: in each period and at each score, the try that loses less."""

from itertools import product

import numpy as np

from wpcore.advice.card.cells import CLOSE_WITHIN
from wpcore.advice.two_point import value_tries
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.football.tries import FIELD_POSITION
from wpcore.models.model import Model
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import TIE

# (quarter, clock, each team's timeouts)
PERIODS = {
    "First half": ((1, 450, 3), (2, 600, 3), (2, 60, 2)),
    "Q3": ((3, 700, 3), (3, 400, 3), (3, 100, 3)),
    "Q4 15:00 to 8:00": ((4, 830, 3), (4, 690, 3), (4, 550, 3)),
    "Q4 7:59 to 4:01": ((4, 440, 3), (4, 360, 2), (4, 280, 3)),
    "Q4 4:00 to 2:01": ((4, 220, 3), (4, 180, 1), (4, 140, 2)),
    "Q4 2:00 to 0:31": ((4, 105, 2), (4, 75, 1), (4, 45, 1)),
    "Q4 last 0:30": ((4, 25, 1), (4, 15, 0), (4, 5, 1)),
}
MOST = 17  # this column stands for all leads past it too
LEADS = range(-MOST, MOST + 1)
PAST_THE_END = (0, 2, 4)
TWO, KICK = "2", "K"


def try_chart(week: GameState, model: Model) -> dict[tuple[str, int], str]:
    """By period and the lead after the six points."""
    cells = list(product(PERIODS, LEADS))
    points = [
        (quarter, clock, count, lead + np.sign(lead) * further * (abs(lead) == MOST))
        for period, lead in cells
        for (quarter, clock, count), further in zip(PERIODS[period], PAST_THE_END, strict=True)
    ]
    quarter, clock, count, lead = np.array(points * 2).T
    columns = {"quarter": quarter, "clock": clock, "lead": lead - rules.TOUCHDOWN}
    columns |= {"timeouts": count, "opponent_timeouts": count}
    columns["receives_second_half"] = np.arange(len(lead)) < len(points)
    tried = value_tries(Snaps.of_week(week, columns | FIELD_POSITION, model), model).results
    gains = (tried["wp_two"] - tried["wp_kick"]).reshape(2, len(cells), -1).mean(axis=(0, 2))
    return dict(zip(cells, map(_mark, gains), strict=True))


def _mark(gain: float) -> str:
    """In parentheses where it is close."""
    mark = TWO if gain > TIE / 10 else KICK
    return mark if abs(gain) >= CLOSE_WITHIN else f"({mark})"


def overtime_tries(week: GameState, model: Model) -> dict[int, str]:
    """By the lead after the six points, for those at which a try can change the result."""
    seconds, timeouts = week.overtime.seconds, week.overtime.timeouts
    marks = {}
    for possession, share_left in ((1, 0.6), (2, 0.25)):
        for lead in week.overtime.try_leads(possession):
            before = week.replace(
                quarter=rules.OVERTIME,
                clock=int(share_left * seconds),
                lead=lead - rules.TOUCHDOWN,
                overtime_possession=possession,
                timeouts=timeouts,
                opponent_timeouts=timeouts,
            )
            call = value_tries(Snaps.of_states([before], model), model).results["call"]
            marks[lead] = TWO if call == "two" else KICK
    return marks
