"""The card's two-point chart: in each period and at each score, the try to take."""

from itertools import product

import numpy as np

from wpcore.advice.card.cells import CLOSE_WITHIN
from wpcore.advice.card.chart import OTHERS, TRIES, Chart
from wpcore.advice.two_point import value_tries
from wpcore.football import rules
from wpcore.football.notation import score_text
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.football.tries import FIELD_POSITION
from wpcore.models.model import Model
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import TIE, TOSS_UP_BELOW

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
MOST = 17  # this row stands for all leads past it too
LEADS = range(MOST, -MOST - 1, -1)
PAST_THE_END = (0, 2, 4)
TWO, KICK = "Two", "Kick"
KEY = "By the score with the six points."
CLOSE_KEY = f"In parentheses it is close, by under {100 * CLOSE_WITHIN:g} win %."


def try_chart(week: GameState, model: Model, humble: bool) -> Chart:
    """A `humble` one says Two only where that gains enough and the models lean to it.

    Its scores that always kick share a row.
    """
    gains, votes = _gains(week, model)
    two = gains.mean(axis=-1) > TIE / 10
    sure = np.abs(gains.mean(axis=-1)) >= CLOSE_WITHIN
    if humble:
        two &= sure & (votes.mean(axis=-1) >= TOSS_UP_BELOW)
    marks = np.where(two, TWO, KICK)
    marks = np.where(sure | humble, marks, np.char.add(np.char.add("(", marks), ")"))
    rows: dict[tuple[str, ...], list[str]] = {
        (try_score(lead),): row.tolist()
        for lead, row in zip(LEADS, marks, strict=True)
        if TWO in row or not humble
    }
    rows |= {(OTHERS,): [KICK] * len(PERIODS)} if humble else {}
    loses = (np.maximum(gains, 0) - gains * two[..., None]).mean()
    key = " ".join([KEY, *[CLOSE_KEY] * (not humble), *_in_overtime(week, model, humble)])
    return Chart(TRIES, key, ("With the 6",), tuple(PERIODS), rows, float(loses), TWO)


def try_score(lead: int) -> str:
    return score_text(lead).capitalize() + "+" * (abs(lead) == MOST)


def _gains(week: GameState, model: Model) -> tuple[Array, Array]:
    """[lead, period, moment]: what going for two gains, and the share of members for it."""
    points = [
        (quarter, clock, count, lead + np.sign(lead) * further * (abs(lead) == MOST))
        for lead, period in product(LEADS, PERIODS)
        for (quarter, clock, count), further in zip(PERIODS[period], PAST_THE_END, strict=True)
    ]
    quarter, clock, count, lead = np.array(points).T
    columns = {"quarter": quarter, "clock": clock, "lead": lead - rules.TOUCHDOWN}
    columns |= {"timeouts": count, "opponent_timeouts": count}
    columns["receives_second_half"] = clock == PERIODS["First half"][1][1]  # of one moment in three
    tried = value_tries(Snaps.of_week(week, columns | FIELD_POSITION, model), model).results
    shape = len(LEADS), len(PERIODS), -1
    return (tried["wp_two"] - tried["wp_kick"]).reshape(shape), tried["boot_two"].reshape(shape)


def _in_overtime(week: GameState, model: Model, humble: bool) -> list[str]:
    """A sentence on the scores at which a try can change the result, if there are any."""
    seconds, timeouts, said = week.overtime.seconds, week.overtime.timeouts, []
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
            tried = value_tries(Snaps.of_states([before], model), model).results
            enough = tried["gain"] >= CLOSE_WITHIN and tried["boot_pct"] >= TOSS_UP_BELOW
            two = tried["call"] == "two" and (enough or not humble)
            said.append(f"{score_text(lead)}, {'go for two' if two else 'kick'}")
    return [f"In overtime: {'; '.join(said)}."] if said else []
