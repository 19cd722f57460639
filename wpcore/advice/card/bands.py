"""How the card divides a game: a table for each period, its rows, and the zones of the field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from wpcore.football import rules
from wpcore.football.notation import clock_text, score_text
from wpcore.football.overtime import Overtime
from wpcore.football.state import GameState
from wpcore.football.transitions import SAFETY_SPOTS

ANY_COUNT, FEW, MANY = range(rules.TIMEOUTS + 1), range(2), range(2, rules.TIMEOUTS + 1)
ANY_LEAD = range(-99, 100)
ZONES_ACROSS = 10
NARROWEST_ZONE = 3
# A zone ends at the last spot from which today's kicker makes this share of his kicks.
KICK_CHANCES = (0.45, 0.62, 0.76)
FURTHEST_KICKING_ZONE = 58
OTHER_EDGES = (10, 4, 20, 50, 42, 35, 15, 77, 57, 25)  # as many as there is room for, in this order


@dataclass(frozen=True)
class Band:
    """One row of the card: the moments of a game that it speaks for."""

    clocks: Mapping[int, range]  # by quarter
    leads: range = ANY_LEAD
    timeouts: range = ANY_COUNT
    opponent_timeouts: range = ANY_COUNT
    possessions: Sequence[int | None] = (None,)  # of overtime

    def holds(self, state: GameState) -> bool:
        return (
            state.clock in self.clocks.get(state.quarter, ())
            and state.lead in self.leads
            and state.timeouts in self.timeouts
            and state.opponent_timeouts in self.opponent_timeouts
            and (state.quarter != rules.OVERTIME or state.overtime_possession in self.possessions)
        )


def _clocks(first: int, last: int) -> range:
    return range(last, first + 1)


def _span(first: int, last: int) -> str:
    return f"{clock_text(first)} to {clock_text(last)}" if last else f"last {clock_text(first)}"


def score_name(leads: range) -> str:
    low, high = sorted((abs(leads[0]), abs(leads[-1])))
    if 0 in leads:
        return f"Within {high}" if high else "Tied"
    more = "+" if high == ANY_LEAD[-1] else f"-{high}" * (high > low)
    return score_text(low if leads[0] > 0 else -low).capitalize() + more


def _by_score(
    clocks: Mapping[int, range], lowest: Sequence[int], by_timeouts: range = range(0)
) -> dict[str, Band]:
    """A row from each of the `lowest` leads up. Those `by_timeouts` split on the chaser's."""
    rows = {}
    for above, low in pairwise((ANY_LEAD.stop, *lowest, ANY_LEAD.start)):
        band = Band(clocks, range(low, above))
        name = score_name(band.leads)
        if low not in by_timeouts:
            rows[name] = band
        elif low < 0:
            rows |= {f"{name}, we have {_count(n)}": replace(band, timeouts=n) for n in (MANY, FEW)}
        else:
            rows |= {
                f"{name}, they have {_count(n)}": replace(band, opponent_timeouts=n)
                for n in (MANY, FEW)
            }
    return rows


def _count(timeouts: range) -> str:
    return "-".join(map(str, dict.fromkeys((timeouts[0], timeouts[-1]))))


def _fourth_quarter(
    first: int, last: int, lowest: Sequence[int], by_timeouts: range = range(0)
) -> dict[str, dict[str, Band]]:
    return {f"Q4 {_span(first, last)}": _by_score({4: _clocks(first, last)}, lowest, by_timeouts)}


def _end_of_half() -> dict[str, Band]:
    """Points are all worth about the same here, so the clock and the timeouts divide it."""
    rows, none, some = {}, range(1), ANY_COUNT[1:]
    for first, last in ((120, 61), (60, 31), (30, 15)):
        for ours in (some, none):
            for theirs in (MANY, FEW):
                name = f"{_span(first, last)}, we have {_count(ours)}, they {_count(theirs)}"
                rows[name] = Band({2: _clocks(first, last)}, ANY_LEAD, ours, theirs)
    for first, last in ((14, 10), (9, 7)):
        for ours in (some, none):
            name = f"{_span(first, last)}, we have {_count(ours)}"
            rows[name] = Band({2: _clocks(first, last)}, timeouts=ours)
    return rows | {_span(6, 0).capitalize(): Band({2: _clocks(6, 0)})}


def _overtime(rules_: Overtime, endless: bool) -> dict[str, Band]:
    def band(first: int, last: int, leads: range, *possessions: int) -> Band:
        return Band({rules.OVERTIME: _clocks(first, last)}, leads, possessions=possessions)

    tied, rows, warning = range(1), {}, rules.TWO_MINUTE_WARNING
    early = rules_.seconds, 0 if endless else warning + 1
    when = "" if endless else f", over {clock_text(warning)}"
    rows[f"First drive{when}"] = band(*early, tied, 1)
    rows[f"Tied, later{when}"] = band(*early, tied, 2, 3)
    for first, last in () if endless else ((warning, 61), (60, 31), (30, 0)):
        rows[f"Tied, {_span(first, last)}"] = band(first, last, tied, 3, 2, 1)
    if -rules.FIELD_GOAL in rules_.leads(2):
        rows["Down 3"] = band(rules_.seconds, 0, range(-3, -2), 2)
    if -rules.TOUCHDOWN in rules_.leads(2):
        rows["Down 6-8"] = band(rules_.seconds, 0, range(-8, -5), 2)
    return rows


WHOLE, ONE_SCORE = _clocks(rules.QUARTER_SECONDS, 0), range(-8, 9)
LATE_LEADS = (17, 9, 4, 1, 0, -2, -3, -8, -11)
REGULATION = {
    "Q1, and Q2 to 2:01": _by_score({1: WHOLE, 2: WHOLE[121:]}, (11, 4, -3, -10)),
    "Q3": _by_score({3: WHOLE}, (17, 9, 4, 1, 0, -3, -8, -16)),
    **_fourth_quarter(900, 480, (17, 12, 9, 6, 4, 1, 0, -2, -3, -8, -11, -16)),
    "Q2 last 2:00": _end_of_half(),
    **_fourth_quarter(479, 241, (17, 12, 9, 6, 4, 1, 0, -2, -3, -5, -8, -11, -16)),
    **_fourth_quarter(240, 121, LATE_LEADS, ONE_SCORE),
    **_fourth_quarter(120, 61, LATE_LEADS, ONE_SCORE),
    **_fourth_quarter(60, 31, LATE_LEADS, ONE_SCORE),
    **_fourth_quarter(30, 11, (9, 6, 4, 3, 1, 0, -2, -3, -8), range(-3, 1)),
    **_fourth_quarter(10, 7, (6, 3, 1, 0, -2, -3)),
    **_fourth_quarter(6, 0, (3, 1, 0, -2, -3)),
}
OVERTIME = "Overtime"
_NAMES = list(REGULATION)
PAGES = (_NAMES[:3], [_NAMES[3], OVERTIME], _NAMES[4:6], _NAMES[6:8], _NAMES[8:])
PERIODS = [period for page in PAGES for period in page]


def bands_for(week: GameState) -> dict[str, dict[str, Band]]:
    """By period, then row."""
    every = REGULATION | {OVERTIME: _overtime(week.overtime, week.playoffs)}
    return {period: every[period] for period in PERIODS}


def zones_for(chances: Sequence[float]) -> dict[str, range]:
    """From the chance of a kick from each yard line, from 1 out to the longest on offer.

    No zone lies across the edge of an option, so whatever a cell names is on offer all through it.
    """
    edges = {rules.FIELD - 1, *(spot - 1 for spot in SAFETY_SPOTS), 0}
    edges.add(min(len(chances), FURTHEST_KICKING_ZONE))
    if len(chances) < rules.CLOSEST_PUNT:
        edges.add(rules.CLOSEST_PUNT - 1)
    reaches = [sum(chance >= least for chance in chances) for least in KICK_CHANCES]
    for edge in (*reaches, *OTHER_EDGES):
        if len(edges) <= ZONES_ACROSS and all(abs(edge - e) >= NARROWEST_ZONE for e in edges):
            edges.add(edge)
    spans = (range(far, near, -1) for far, near in pairwise(sorted(edges, reverse=True)))
    return {_zone_name(span): span for span in spans}


def _zone_name(yardlines: range) -> str:
    half, (far, near) = rules.FIELD // 2, (yardlines[0], yardlines[-1])
    if near >= half:
        return f"Own {rules.FIELD - far}-{rules.FIELD - near}"
    if far > half:
        return f"Own {rules.FIELD - far}-Opp {near}"
    return f"Opp {far}" + f"-{near}" * (near < far)
