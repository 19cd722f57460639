"""Accept or decline, for the common flags: the gain at which declining becomes the call."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from wpcore.advice.card.bands import FEW, MANY, zone_name
from wpcore.advice.card.chart import FLAGS, LATE_FLAGS, Chart
from wpcore.advice.card.late_cases import Late
from wpcore.football import rules
from wpcore.football.enforcement import walk_off
from wpcore.football.fouls import DEFENSE, FOULS, OFFENSE
from wpcore.football.notation import clock_text
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.football.transitions import other_end, their_turn
from wpcore.models.model import Model
from wpcore.models.outcomes.landing import between_knots
from wpcore.valuation.late_field import LateField
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.usual_series import usual_best

MOMENT = {"quarter": 3, "clock": 600, "lead": 0}
# The zones of the snap, each with the yard line that is valued for it.
ZONES = {range(99, 60, -1): 73, range(60, 45, -1): 53, range(45, 35, -1): 40}
ZONES |= {range(35, 20, -1): 29, range(20, 0, -1): 15}
SNAPS = {  # the down, and the distances
    "1st": (1, [10]),
    "2nd & 1-6": (2, [1, 2, 3, 4, 5, 6]),
    "2nd & 7+": (2, [7, 8, 9, 10, 14]),
    "3rd & 1-3": (3, [1, 2, 3]),
    "3rd & 4-7": (3, [4, 5, 6, 7]),
    "3rd & 8+": (3, [8, 9, 10, 14]),
    "4th": (4, [1, 2, 4, 8]),
}
LATE_SNAPS = {"1st": SNAPS["1st"], "2nd": (2, [3, 6, 8, 10]), "3rd": (3, [2, 4, 7, 10])}
LATE_FROM, LATE_SPOTS = 180, (15, 28, 40, 53, 68)
LATE_COLUMNS = {  # the clocks that are valued, and our timeouts
    "3:00 to 2:01, 2-3 timeouts": ((170, 135), MANY),
    "3:00 to 2:01, 0-1 timeouts": ((170, 135), FEW),
    "Last 2:00, 2-3 timeouts": ((110, 80, 50), MANY),
    "Last 2:00, 0-1 timeouts": ((110, 80, 50), FEW),
}
MARKERS = np.array([0, 6, 13, 20, 27, 33, 39, 47, 57, 72])  # with straight lines between
DISTANCES = np.array([1, 2, 3, 5, 7, 10, 13, 16, 20, 26])
GAINS = np.arange(-12, 21)
# A flag's words, and a foul like it: by their offense, and by their defense.
THEIRS = {"10 yards": "offensive holding", "5 yards": "illegal formation"}
OURS = {"5 yards": "defensive offside", "5 and a first": "defensive holding"}
KEY = (
    "For a flag at the line on a run or a pass, with time in hand. Find the flagged snap. "
    "An incomplete pass is a gain of 0."
)
THEIR_KEY = (
    f"{KEY} 10 yards: holding, pass interference. 5 yards: formation, shift, man downfield. "
    "Decline if the play is as the cell says, or was a turnover. Otherwise accept. 3+ short: it "
    "ended 3 or more yards short of a first down."
)
OUR_KEY = (
    f"{KEY} 5 yards: offside, 12 men. 5 and a first: holding, illegal contact. "
    "Decline if the play is as the cell says, or scored. Otherwise accept. First, 5+: it made a "
    "first down, and gained 5 or more."
)
LATE_KEY = (
    f"In the last {clock_text(LATE_FROM)} of Q4, in place of the chart for time in hand, "
    "which serves for any other snap. Read it the same way."
)


class Field(NamedTuple):
    """The offense's win probability on a snap with the clock stopped, at some moments."""

    markers: Array  # with straight lines between, as there are for distances
    distances: Array
    snaps: dict[int, Array]  # by down, [marker, distance, moment]
    first: Array  # [yard line, moment], on a fresh first down
    lost: Array | None = None  # the same, if it gives the ball up there

    def value(self, down: int, marker: int, yardline: Array) -> Array:
        """[yard line, moment], with the ball put there on this down of the series."""
        yardline = np.clip(yardline, 0, rules.FIELD - 1)
        if down in self.snaps:
            (along,) = between_knots(self.markers, np.array([marker]))
            here = np.tensordot(along, self.snaps[down], 1)
            short = between_knots(self.distances, yardline - marker) @ here
        else:
            assert self.lost is not None
            short = self.lost[yardline]
        return np.where((yardline <= marker)[:, None], self.first[yardline], short)


def flag_chart(week: GameState, model: Model, ours: bool) -> Chart:
    """From the matchup as the offense has it. `ours` is whether that is we."""
    field = _with_time_in_hand(week, model)
    cells = [(field, [yardline]) for yardline in ZONES.values()]
    flags = (OURS if ours else THEIRS).items()
    found = {
        (flag, snap): _row(cells, name, *on, ours)
        for (flag, name), (snap, on) in product(flags, SNAPS.items())
    }
    columns = tuple(zone_name(zone, ours) for zone in ZONES)
    return _chart(FLAGS[ours], OUR_KEY if ours else THEIR_KEY, ("Flag", "Snap"), columns, found)


def late_flag_chart(late: Late, kicks_from: int) -> Chart:
    """Their ball, where the clock counts as much as the yards. Their range is `kicks_from` in."""
    ahead, chasing = (field for state, field in late.fields if state.quarter == 4)
    in_range, beyond = range(kicks_from, 0, -1), range(rules.FIELD - 1, kicks_from, -1)
    cases = {
        (score, zone_name(zone, ours=False) if zone else "Anywhere"): (
            field,
            leads,
            [at for at in LATE_SPOTS if at in zone or not zone],
        )
        for score, field, leads, zone in (
            ("Down 1-16", ahead, range(1, 17), range(0)),
            ("Tied or up 1-2", chasing, range(-2, 1), beyond),
            ("Tied or up 1-2", chasing, range(-2, 1), in_range),
            ("Up 3-8", chasing, range(-8, -2), range(0)),
        )
    }
    found = {}
    for labels, (field, leads, yardlines) in cases.items():
        cells = [(_late(field, leads, *when), yardlines) for when in LATE_COLUMNS.values()]
        for (flag, name), (snap, on) in product(THEIRS.items(), LATE_SNAPS.items()):
            found[*labels, flag, snap] = _row(cells, name, *on, ours=False)
    headings = "Score", "Ball on", "Flag", "Snap"
    return _chart(LATE_FLAGS, LATE_KEY, headings, tuple(LATE_COLUMNS), found)


def _with_time_in_hand(week: GameState, model: Model) -> Field:
    snap = Snaps.of_week(week, {n: np.full(len(MARKERS), v) for n, v in MOMENT.items()}, model)
    now = snap.now.replace(yardline=np.minimum(MARKERS[:, None] + DISTANCES, 99)[..., None])
    snaps = Snaps(now, now.yardline - MARKERS[:, None, None], snap.conditions)
    by_down = {down: usual_best(snaps, down, model)[..., :1] for down in (1, 2, 3, 4)}
    yardline = np.arange(rules.FIELD).clip(1)
    ours = snap.moments[np.zeros(rules.FIELD, int)].replace(yardline=yardline)
    theirs = their_turn(ours).replace(yardline=other_end(yardline))
    first, lost = (model.wp.first_down(side)[:, :1] for side in (ours, theirs))
    return Field(MARKERS, DISTANCES, by_down, first, 1 - lost)


def _late(field: LateField, leads: range, clocks: Sequence[int], timeouts: range) -> Field:
    """Its moments are these clocks, with each of these leads and of the defense's timeouts."""
    boards = np.isin(field.boards.lead, leads) & np.isin(field.boards.opponent_timeouts, timeouts)
    markers, distances = field.page.yardline[:, 0] - 1, field.page.distances
    snaps = {
        down: field.at_snaps(down, clocks)[..., boards].reshape(len(markers), len(distances), -1)
        for down in (1, 2, 3, 4)
    }
    fresh = snaps[1][:, list(distances).index(rules.FIRST_DOWN_YARDS)]
    first = between_knots(markers + rules.FIRST_DOWN_YARDS) @ fresh
    return Field(markers, distances, snaps, first)


def _row(
    cells: Sequence[tuple[Field, Sequence[int]]],
    name: str,
    down: int,
    distances: list[int],
    ours: bool,
) -> tuple[list[str], float]:
    """Its cells' rules, and what they lose. Each cell is a field, and its snaps' yard lines.

    A row words all its cells one way, and takes the way and the rules that lose least.
    """
    gains = [  # for each cell: [yard line, distance, gain of the play, moment]
        np.array([[_by_declining(field, name, down, n, at) for n in distances] for at in yardlines])
        * (1 if ours else -1)
        for field, yardlines in cells
    ]
    ways = [_least_loss(gains, way) for way in _ways_to_say(np.array(distances), ours)]
    ways = ways[1:] if down == 4 else ways  # there, only the marker counts
    return min(ways, key=lambda way: round(way[1], 5))


def _chart(
    title: str,
    key: str,
    headings: tuple[str, ...],
    columns: tuple[str, ...],
    found: Mapping[Any, tuple[list[str], float]],
) -> Chart:
    rows = {labels: cells for labels, (cells, _) in found.items()}
    return Chart(
        title, key, headings, columns, rows, float(np.mean([n for _, n in found.values()]))
    )


def _by_declining(field: Field, name: str, down: int, to_go: int, yardline: int) -> Array:
    """[gain, moment]: what the offense has if the play stands, less what it has with the flag."""
    foul, marker = FOULS[name], yardline - to_go
    spot = walk_off(yardline, foul.yards, back=foul.by == OFFENSE)
    accepted = field.value(
        down, spot if foul.by == DEFENSE and foul.first_down else marker, np.array([spot])
    )
    return field.value(down + 1, marker, yardline - GAINS) - accepted


def _ways_to_say(distances: Array, ours: bool) -> list[dict[str, Array]]:
    """Families of rules. Each rule is its words, and where it declines [distance, gain]."""
    short, gains = np.broadcast_arrays(distances[:, None] - GAINS, GAINS)
    if ours:
        return [
            {f"Gain {n}+": gains >= n for n in range(1, 16)},
            {"First down": short <= 0}
            | {f"First, {n}+": (short <= 0) & (gains >= n) for n in range(2, 11)},
        ]
    words = {n: f"Loss of {-n}+" if n < 0 else f"Gain ≤{n}" for n in range(-12, 10)}
    never = {"Never": np.zeros(short.shape, bool)}
    return [
        never | {said: (gains <= n) & (short > 0) for n, said in words.items()},
        never | {f"{n}+ short": short >= n for n in range(1, 21)},
    ]


def _least_loss(gains: Sequence[Array], rules_: Mapping[str, Array]) -> tuple[list[str], float]:
    """Each cell's best rule, and what they lose on average."""
    declines = np.array(list(rules_.values()))
    gained = np.array([(cell.mean(axis=(0, 3)) * declines).mean(axis=(1, 2)) for cell in gains])
    lost = [np.maximum(cell, 0).mean() for cell in gains] - gained.max(axis=1)
    return [list(rules_)[best] for best in gained.argmax(axis=1)], float(lost.mean())
