"""The charts of clock choices: their rows, their columns and their keys."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise, product

from wpcore.advice.card.bands import FURTHEST_KICKING_ZONE, KICK_CHANCES, score_name, zone_name
from wpcore.advice.card.chart import AT_THE_LINE, KNEELS, SCORING, TIMEOUTS, Chart, timeouts_left
from wpcore.advice.card.flag_charts import late_flag_chart
from wpcore.advice.card.grid import kick_chances
from wpcore.advice.card.late_cases import FROM, LATE, Late
from wpcore.advice.card.windows import Where, window_chart
from wpcore.advice.clock import KNEEL_KEY, kneel_rows
from wpcore.football import rules
from wpcore.football.notation import DOWNS, clock_text
from wpcore.football.state import GameState
from wpcore.models.model import Model

# The offense's lead that is valued, and those that it stands for. Then the lines to gain.
LEADS = {
    **{18: range(17, 100), 11: range(9, 17), 6: range(4, 9), 2: range(1, 4), 0: range(1)},
    **{-2: range(-2, 0), -3: range(-3, -2), -6: range(-8, -3), -11: range(-16, -8)},
    -18: range(-99, -16),
}
MARKERS = (0, 12, 22, 29, 36, 47, 66)
FEW_AHEAD, FEW_CHASING = {4: range(1, 9)}, {0: range(1), -2: range(-3, 0), -6: range(-8, -3)}
FEW_MARKERS = (0, 18, 30, 55)
ONE_SCORE = (0, 0), (-1, -2), (-3, -3), (-4, -8)
RED_ZONE, NARROWEST_ZONE = 20, 6

HALF = {"Q2, any score": {"quarter": [2]}}
BY_GOAL: dict[str, Where] = {
    "Not goal to go": {"goal_to_go": [0]},
    "1st & goal": {"goal_to_go": [1], "down": [1]},
    "2nd & goal": {"goal_to_go": [1], "down": [2]},
    "3rd & goal": {"goal_to_go": [1], "down": [3]},
}
EARLY, FOURTH = ("1st-3rd down next", [1, 2, 3]), ("4th down next", [4])
THEIR_DOWNS = ("1st-2nd down next", [1, 2]), ("3rd down next", [3]), FOURTH
WHEN = f"It covers the last {clock_text(FROM[2])} of Q2 and {clock_text(FROM[4])} of Q4."
TIMEOUT_KEY = "At the whistle, with the clock running. Call timeout only at the times shown."
OUR_KEY = f"{TIMEOUT_KEY} {LATE.capitalize()}: let it run until then. {WHEN}"
THEIR_KEY = f"{TIMEOUT_KEY} {WHEN}"
LINE_KEY = (
    "At the line, on 1st to 3rd down, in the last 1:00 of Q2 or Q4. At any time not shown, run a "
    "play or kneel."
)
RUNNING_KEY = f"{LINE_KEY} {LATE.capitalize()}: let it run until then."
RUNNER_KEY = (
    f"In the last {clock_text(FROM[4])} of Q4, by the clock at the snap. A runner who is free goes "
    "down at the 1 only at the times shown."
)
LET_KEY = (
    f"In the last {clock_text(FROM[4])} of Q4, before their snap. Let them score only at the times "
    "shown. It allows for a runner who may go down instead."
)
BY_SPOT = "Score", "Ball on"
AT_THE_LINE_COLUMNS: dict[str, Where] = {
    **{f"0 timeouts, {DOWNS[down]} down": {"timeouts": [0], "down": [down]} for down in (1, 2, 3)},
    **{timeouts_left(counts): {"timeouts": counts} for counts in ([1], [2, 3])},
}


def on_offense(week: GameState, model: Model, brief: bool) -> list[Chart]:
    """A `brief` set is for a one-score game. The zones follow our kicker's range."""
    longest, likely, easy = _kicking_edges(week, model)
    if brief:
        late, to_kick = Late(week, FEW_CHASING, FEW_MARKERS, model), _scores((0, 0), (-1, -3))
        in_range = dict([*_spots(likely).items()][-1:])
        timeouts = _rows(HALF | to_kick, _spots(likely)) | _rows(_scores((-4, -8)), _spots())
        at_the_line = _rows(HALF | to_kick, in_range)
    else:
        late, close = Late(week, LEADS, MARKERS, model), _scores(*ONE_SCORE)
        timeouts = _rows(HALF, _spots(likely, RED_ZONE)) | _rows(_scores((99, 1)), _spots())
        timeouts |= _rows(close, _spots(likely, RED_ZONE)) | _rows(_scores((-9, -99)), _spots())
        at_the_line = _rows(HALF | close, _spots(longest, likely, easy, RED_ZONE))
        at_the_line |= _rows(_scores((-9, -99)), _spots(likely))
    downs = _by_down(EARLY, FOURTH, ours="timeouts", brief=brief)
    line = BY_SPOT, at_the_line, AT_THE_LINE_COLUMNS, not brief
    charts = [
        window_chart(
            TIMEOUTS[True], OUR_KEY, late.our_timeouts(), BY_SPOT, timeouts, downs, not brief
        ),
        window_chart(AT_THE_LINE[True], RUNNING_KEY, late.at_the_line(running=True), *line),
    ]
    if brief:
        return charts
    snaps = _rows(_scores((99, 9), (8, 4), (3, 1), *ONE_SCORE, (-9, -99)), BY_GOAL)
    counts = _counts(ours=False)
    return [
        *charts,
        window_chart(AT_THE_LINE[False], LINE_KEY, late.at_the_line(running=False), *line),
        window_chart(
            SCORING[True], RUNNER_KEY, late.free_runner(), ("Score", "Snap"), snaps, counts
        ),
    ]


def on_defense(week: GameState, model: Model, brief: bool) -> list[Chart]:
    """From the matchup as their offense has it. The words are from our side."""
    scores, spots = partial(_scores, ours=False), partial(_spots, ours=False)
    _, likely, _ = _kicking_edges(week, model)
    if brief:
        late = Late(week, FEW_CHASING | FEW_AHEAD, FEW_MARKERS, model)
        rows = _rows(HALF | scores((0, -3)), spots(likely)) | _rows(scores((8, 1)), spots())
    else:
        late = Late(week, LEADS, MARKERS, model)
        close = scores(*ONE_SCORE[::-1], (3, 1), (8, 4), (16, 9))
        rows = _rows(HALF, spots(likely)) | _rows(scores((-9, -99)), spots())
        rows |= _rows(close, spots(likely)) | _rows(scores((99, 17)), spots())
    columns = _by_down(*THEIR_DOWNS, ours="opponent_timeouts", brief=brief)
    cases = late.their_timeouts()
    charts = [window_chart(TIMEOUTS[False], THEIR_KEY, cases, BY_SPOT, rows, columns, not brief)]
    if brief:
        return charts
    downs: dict[str, Where] = {DOWNS[down]: {"down": [down]} for down in (1, 2, 3)}
    every = scores((-3, -99), (-1, -2), (0, 0), (3, 1), (8, 4), (99, 9))
    snaps, counts = _rows(every, spots(RED_ZONE + 5), downs), _counts(ours=True)
    let_in = window_chart(
        SCORING[False], LET_KEY, late.let_them_score(), (*BY_SPOT, "Down"), snaps, counts
    )
    return [*charts, let_in, late_flag_chart(late, max(likely, RED_ZONE))]


def kneels(model: Model) -> Chart:
    table = (row.values() for row in kneel_rows(model))
    rows = {(down,): clocks[::-1] for down, *clocks in table}
    columns = tuple(_counts(ours=False))
    return Chart(KNEELS, KNEEL_KEY, ("We lead",), columns, rows)


def _kicking_edges(week: GameState, model: Model) -> tuple[int, int, int]:
    """The furthest yard lines from which a kick is on offer, worth playing for, and likely."""
    chances = kick_chances(week, model)
    likely, easy = (sum(chance >= least for chance in chances) for least in KICK_CHANCES[::2])
    return min(len(chances), FURTHEST_KICKING_ZONE), likely, easy


def _rows(*parts: Mapping[str, Where]) -> dict[tuple[str, ...], Where]:
    """One for each way of taking a label from each part."""
    return {
        labels: {
            n: some for p, label in zip(parts, labels, strict=True) for n, some in p[label].items()
        }
        for labels in product(*parts)
    }


def _scores(*ends: tuple[int, int], ours: bool = True) -> dict[str, Where]:
    """From the offense's highest and lowest lead in each. The labels are from our side."""
    return {
        f"Q4, {score_name(range(low, high + 1) if ours else range(-high, 1 - low)).lower()}": {
            "quarter": [4],
            "lead": range(low, high + 1),
        }
        for high, low in ends
    }


def _spots(*edges: int, ours: bool = True) -> dict[str, Where]:
    """The field in zones, from each one's furthest yard line. One that is too narrow is merged."""
    ends = [rules.FIELD - 1]
    for edge in edges:
        ends += [edge] * (NARROWEST_ZONE <= edge <= ends[-1] - NARROWEST_ZONE)
    zones = [range(far, near, -1) for far, near in pairwise((*ends, 0))]
    return {
        zone_name(zone, ours) if zones[1:] else "Anywhere": {"yardline": zone} for zone in zones
    }


def _counts(ours: bool) -> dict[str, Where]:
    """Of the defense's timeouts, and whether they are ours."""
    return {timeouts_left([count], ours): {"opponent_timeouts": [count]} for count in (3, 2, 1, 0)}


def _by_down(*downs: tuple[str, list[int]], ours: str, brief: bool) -> dict[str, Where]:
    """Columns for a team that has a timeout. `ours` is the fact that counts them."""
    if brief:
        return {label: {ours: [1, 2, 3], "down": some} for label, some in downs}
    return {
        f"{timeouts_left(counts)}, {label}": {ours: counts, "down": some}
        for counts in ([2, 3], [1])
        for label, some in downs
    }
