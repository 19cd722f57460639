"""The game card: advice that holds across a whole band of field, score and clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product, takewhile
from typing import Any, TypeAlias

import numpy as np

from wpcore.advice.chart import CHART_DISTANCE, can_occur
from wpcore.advice.two_point import value_tries
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.text import wording
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.options import value_options
from wpcore.valuation.results import in_batches, offers
from wpcore.valuation.vote import CONFIDENT_ABOVE, vote

Clocks: TypeAlias = tuple[tuple[int, int], ...]

# A band is a label and the values in it that are checked, its ends among them.
ZONES = {
    "Own 1-29": (99, 96, 93, 90, 80, 71),
    "Own 30-44": (70, 63, 56),
    "Own 45-Opp 46": (55, 50, 46),
    "Opp 45-39": (45, 42, 39),
    "Opp 38-33": (38, 36, 33),
    "Opp 32-21": (32, 27, 21),
    "Opp 20-9": (20, 16, 12, 9),
    "Opp 8-1": (8, 7, 6, 5, 4, 3, 2, 1),
}
SCORES = {
    "Up 9-16": (16, 12, 9),
    "Up 4-8": (8, 6, 4),
    "Up 1-3": (3, 1),
    "Tied": (0,),
    "Down 1-2": (-1, -2),  # a field goal takes the lead
    "Down 3": (-3,),
    "Down 4-8": (-4, -7, -8),
    "Down 9-16": (-9, -11, -16),
}
# (quarter, clock). The last six seconds seldom hold a second play.
FIRST_HALF: dict[str, Clocks] = {
    "Q1, and Q2 to 3:00": ((1, 900), (2, 900), (2, 300), (2, 180)),
    "Q2 3:00 to 0:45": ((2, 180), (2, 120), (2, 80), (2, 45)),
    "Q2 0:45 to 0:07": ((2, 45), (2, 25), (2, 14), (2, 7)),
    "Q2 last 0:06": ((2, 6), (2, 3)),
}
SECOND_HALF: dict[str, Clocks] = {
    "Q3": ((3, 900), (4, 900)),
    "Q4 15:00 to 8:00": ((4, 900), (4, 600), (4, 480)),
    "Q4 8:00 to 4:00": ((4, 480), (4, 330), (4, 240)),
    "Q4 4:00 to 2:00": ((4, 240), (4, 165), (4, 120)),
    "Q4 2:00 to 0:45": ((4, 120), (4, 80), (4, 45)),
    "Q4 0:45 to 0:07": ((4, 45), (4, 25), (4, 14), (4, 7)),
    "Q4 last 0:06": ((4, 6), (4, 3)),
}
PERIODS = FIRST_HALF | SECOND_HALF
TRY_PERIODS = {"First half": sum(FIRST_HALF.values(), ()), **SECOND_HALF}
EVERY_LEAD_FROM = 480  # in the fourth quarter, a single point can change the call
TIMEOUTS_VARY_FROM = 240  # in the fourth quarter, bands must hold with no timeouts as with three
LEADS = range(-16, 17)
DISTANCES = np.arange(1, CHART_DISTANCE + 1)
LONGEST_NAME = 40

HOW_TO_READ = (
    "Go 1-3: go on 4th & 3 or less. Call 4-6: those distances are your call. "
    "From further, take the kick named; Kick means that field goal or punt is up to you."
)
METHOD = (
    "A cell was checked at the ends of its zone, score band and period and at points between, out "
    f"to 4th & {CHART_DISTANCE}. It says Go, or names a kick, only where over "
    f"{CONFIDENT_ABOVE:.0%} of the models agree at every one of those points. Where the data "
    "cannot tell, or the call changes inside the band, it is your call. Points where the game is "
    "all but decided are left out. Both teams have three timeouts; the last 4:00 of the game was "
    "also checked with none. Overtime and leads past 16 are not covered."
)
TRY_KEY = "By your lead after the six points. 2: go for two. K: kick. ?: your call."


@dataclass(frozen=True)
class Cell:
    go_to: int  # go on this many yards or fewer; 0 for never
    kick_from: int  # `longest` + 1 for never; between the two it is the coach's call
    kick: str  # fg, punt, or either
    longest: int  # the longest distance that the zone holds
    decided: bool = False  # the game is all but decided throughout the band

    @property
    def lines(self) -> tuple[str, str]:
        """As printed: the first in bold."""
        kick = {"fg": "FG", "punt": "Punt", "either": "Kick"}[self.kick]
        if self.decided:
            return "Decided", ""
        if self.go_to == self.longest:
            return f"Go {_span(1, self.longest)}", ""
        go = f"Go {_span(1, self.go_to)}" if self.go_to else ""
        call = ""
        if self.kick_from > self.longest:
            call = f"Call {self.go_to + 1}+" if self.go_to else "Your call"
        elif self.kick_from > self.go_to + 1:
            call = f"Call {_span(self.go_to + 1, self.kick_from - 1)}"
        if self.kick_from > self.longest and self.kick == "either":
            kick = ""  # there is no distance to kick from, and no kick to name
        first, *rest = (part for part in (go, call, kick) if part)
        return first, ", ".join(rest)


@dataclass(frozen=True)
class Card:
    title: str
    settings: str
    cells: dict[tuple[str, str, str], Cell]  # by period, score and zone
    tries: dict[tuple[str, int], str]  # 2, K or ?, by period and lead

    def named(self, team: str, opponent: str) -> "Card":
        names = (" ".join(name.split())[:LONGEST_NAME] for name in (team, opponent))
        return replace(self, title=" v ".join(filter(None, names)) or self.title)

    def records(self) -> list[dict[str, Any]]:
        return [
            {"period": period, "score": score, "zone": zone, **vars(cell)}
            for (period, score, zone), cell in self.cells.items()
        ]


def week_of(fields: Mapping[str, Any]) -> GameState:
    """The fields that hold for a whole game. The card fills in score, clock and spot."""
    snap = {"yardline": 50, "yards_to_go": 1, "quarter": 1, "clock": 0, "lead": 0}
    unset = dict.fromkeys(("timeouts", "opponent_timeouts", "overtime_possession"))
    return GameState(**{**fields, **snap, **unset})


def game_card(
    week: GameState,
    model: Model,
    progress: Progress = quietly,
    names: wording.Names = wording.NO_NAMES,
) -> Card:
    moments = sorted({moment for clocks in PERIODS.values() for moment in _moments(clocks)})
    yardlines = np.array([yardline for zone in ZONES.values() for yardline in zone])
    points = [(moment, lead) for moment in moments for lead in _leads_checked(*moment)]
    plays = FourthDowns.of_states(_states(week, points), model)
    plays = plays.at(yardlines[:, None], DISTANCES[None])
    sure = in_batches(plays, lambda batch: _sure_of(batch, model), progress)

    before_six = [(moment, lead - rules.TOUCHDOWN) for moment, lead in product(moments, LEADS)]
    tried = value_tries(_states(week, before_six), model).results
    marks = np.where(tried["call"] == "two", "2", "K")
    marks = np.where(tried["boot_pct"] > CONFIDENT_ABOVE, marks, "?").reshape(len(moments), -1)

    cells, tries = {}, {}
    for (period, clocks), (score, band) in product(PERIODS.items(), SCORES.items()):
        during = _moments(clocks)
        rows = np.array([at in during and min(band) <= lead <= max(band) for at, lead in points])
        for zone, spots in ZONES.items():
            here = np.ix_(rows, np.isin(yardlines, spots))
            longest = min(max(spots), CHART_DISTANCE)
            cells[period, score, zone] = _cell({n: v[here] for n, v in sure.items()}, longest)
    for period, clocks in TRY_PERIODS.items():
        in_period = marks[[moment in _moments(clocks) for moment in moments]]
        for lead, seen in zip(LEADS, in_period.T, strict=True):
            tries[period, lead] = str(seen[0]) if len(set(seen)) == 1 else "?"
    return Card("Fourth-down card", _settings(week, model, names), cells, tries)


def _moments(clocks: Clocks) -> list[tuple[int, int, int]]:
    """(quarter, clock, each team's timeouts)"""
    late = all(quarter == 4 and clock <= TIMEOUTS_VARY_FROM for quarter, clock in clocks)
    counts = (rules.TIMEOUTS, 0) if late else (rules.TIMEOUTS,)
    return [(*moment, count) for moment in clocks for count in counts]


def _leads_checked(quarter: int, clock: int, timeouts: int) -> Sequence[int]:
    if quarter == 4 and clock <= EVERY_LEAD_FROM and timeouts:
        return LEADS
    return [lead for band in SCORES.values() for lead in band]


def _states(week: GameState, points: list[tuple[tuple[int, int, int], int]]) -> list[GameState]:
    return [
        week.replace(
            quarter=quarter, clock=clock, timeouts=count, opponent_timeouts=count, lead=lead
        )
        for (quarter, clock, count), lead in points
    ]


def _sure_of(plays: FourthDowns, model: Model) -> dict[str, Array]:
    """Whether each point is `checked`, and what the members are confident of there.

    That is an option, `either` kick, or which is the `better_` kick. A point that is not checked
    objects to nothing.
    """
    choices = offers(value_options(plays, model))
    results = vote(choices, model.recipe.interval).results
    kicks = vote({name: choices[name] for name in ("fg", "punt")}, model.recipe.interval).results
    support = {name: results[f"boot_{name}"] for name in ("go", "fg", "punt")} | {
        "either": np.nan_to_num(results["boot_fg"]) + np.nan_to_num(results["boot_punt"]),
        "better_fg": 1 - np.nan_to_num(kicks["boot_punt"]),
        "better_punt": 1 - np.nan_to_num(kicks["boot_fg"]),
    }
    checked = can_occur(plays.now.yardline, plays.to_go) & ~results["decided"]
    sure = {name: (share > CONFIDENT_ABOVE) | ~checked for name, share in support.items()}
    return sure | {"checked": checked}


def _cell(points: dict[str, Array], longest: int) -> Cell:
    """From `_sure_of` at a band's points, [situation, yard line, distance]."""
    kicks = [name for name in ("fg", "punt") if points[f"better_{name}"].all()]
    kick = kicks[0] if len(kicks) == 1 else "either"
    distances = range(longest)
    checked = [points["checked"][..., row].any() for row in distances]
    go = [points["go"][..., row].all() for row in distances]
    kicked = [checked[row] and points[kick][..., row].all() for row in distances]
    # Go carries on through longer distances that are all but lost, and so not checked.
    go_to = _run_length(go) if any(checked[: _run_length(go)]) else 0
    return Cell(go_to, longest + 1 - _run_length(kicked[::-1]), kick, longest, not any(checked))


def _run_length(holds: Sequence[Any]) -> int:
    return len(list(takewhile(bool, holds)))


def _span(low: int, high: int) -> str:
    return f"{low}" if low == high else f"{low}-{high}"


def _settings(week: GameState, model: Model, names: wording.Names) -> str:
    today = wording.adjustments(week, names) or ["average specialists, typical weather"]
    parts = [wording.line(week.spread).capitalize(), *wording.game(model.complete(week)), *today]
    name = model.recipe.name if names.model == "default" else names.model
    return f"{', '.join(parts)}. Model: {name}, {model.seasons[0]}-{model.seasons[-1]}."
