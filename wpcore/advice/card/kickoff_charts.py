"""When to kick onside, and what to do with overtime's toss."""

from itertools import product

import numpy as np

from wpcore.advice.card.bands import score_name
from wpcore.advice.card.chart import ONSIDE, TOSS, Chart, timeouts_left
from wpcore.advice.card.windows import Cases, window_chart
from wpcore.advice.kickoffs import AT_THE_TOSS, KICKOFF_SPOT, deep_or_onside, overtime_toss
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.valuation.snaps import Snaps

CLOCKS = np.array([*range(10, 181, 10), *range(200, 301, 20), 360, 420, 510, 600, 750, 900])
DEFICITS = {2: range(1, 4), 6: range(4, 9), 10: range(9, 12), 14: range(12, 17), 19: range(17, 100)}
ONSIDE_KEY = "In Q4, by the score and the clock at the kickoff. At any time not shown, kick deep."
TOSS_KEY = "What to do if we win it."


def onside_chart(week: GameState, model: Model) -> Chart:
    cases = np.array(list(product(DEFICITS, range(rules.TIMEOUTS + 1))))
    behind, timeouts = np.tile(cases.T, len(CLOCKS))
    moments = {"clock": CLOCKS.repeat(len(cases)), "lead": -behind, "timeouts": timeouts}
    kicking = Snaps.of_week(week, moments | {"quarter": 4, "opponent_timeouts": 2}, model).moments
    deep, short, _ = deep_or_onside(kicking[:, None], model)
    values = {
        n: wp[..., 0].reshape(len(CLOCKS), -1) for n, wp in (("Deep", deep), ("Onside", short))
    }
    weights = np.diff(CLOCKS, prepend=0)[:, None] * np.ones(len(cases))
    return window_chart(
        ONSIDE,
        ONSIDE_KEY,
        Cases(CLOCKS, values, {"behind": cases[:, 0], "timeouts": cases[:, 1]}, weights),
        ("Score",),
        {(score_name(range(-by[-1], 1 - by[0])),): {"behind": by} for by in DEFICITS.values()},
        {timeouts_left([count]): {"timeouts": [count]} for count in (3, 2, 1, 0)},
    )


def toss_chart(week: GameState, model: Model) -> Chart:
    fields = week.model_dump(exclude={*KICKOFF_SPOT, *AT_THE_TOSS})
    toss = overtime_toss(model=model, **fields)
    row = [toss.call.capitalize(), f"{100 * toss.gain:.1f} win %", toss.verdict.capitalize()]
    columns = ("Call", "It gains", "How sure")
    return Chart(TOSS, TOSS_KEY, ("Toss",), columns, {("We win",): row}, 0.0)
