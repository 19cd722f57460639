"""How the card divides a game: a table for each period, its rows, and the zones of the field."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from wpcore.football import rules
from wpcore.football.notation import clock_text
from wpcore.football.overtime import Overtime
from wpcore.football.state import GameState
from wpcore.football.transitions import SAFETY_SPOTS

ANY_COUNT, FEW, MANY = range(rules.TIMEOUTS + 1), range(2), range(2, rules.TIMEOUTS + 1)
ANY_LEAD = range(-99, 100)
LAYOUTS = BOOK, SIDELINE = "book", "sideline"
ZONES_ACROSS = {BOOK: 10, SIDELINE: 8}
NARROWEST_ZONE = 3
# A zone ends at the last spot from which today's kicker makes this share of his kicks.
KICK_CHANCES = (0.45, 0.62, 0.76)
FURTHEST_KICKING_ZONE = 58
OTHER_EDGES = {  # as many as there is room for, in this order
    BOOK: (10, 4, 20, 50, 42, 35, 15, 77, 57, 25),
    SIDELINE: (4, 20, 70, 50, 42, 35, 10, 60, 80),
}


@dataclass(frozen=True)
class Band:
    """One row of the card: the moments of a game that it speaks for."""

    label: str  # the score or the clock; the timeouts are printed beside it
    clocks: Mapping[int, range]  # by quarter
    leads: range = ANY_LEAD
    timeouts: range = ANY_COUNT
    opponent_timeouts: range = ANY_COUNT
    possessions: Sequence[int | None] = (None,)  # of overtime

    @property
    def counts(self) -> tuple[str, str]:
        """Our timeouts and theirs, in words."""
        ours, theirs = (
            "any" if n == ANY_COUNT else count_name(n)
            for n in (self.timeouts, self.opponent_timeouts)
        )
        return ours, theirs

    @property
    def name(self) -> str:
        sides = zip(("we", "they"), self.counts, strict=True)
        return ", ".join([self.label, *(f"{who} have {n}" for who, n in sides if n != "any")])

    def holds(self, state: GameState) -> bool:
        return (
            state.clock in self.clocks.get(state.quarter, ())
            and state.lead in self.leads
            and state.timeouts in self.timeouts
            and state.opponent_timeouts in self.opponent_timeouts
            and (state.quarter != rules.OVERTIME or state.overtime_possession in self.possessions)
        )


def by_timeouts(bands: Iterable[Band]) -> bool:
    """Whether any of these rows depends on them, so that they need their two columns."""
    return any(band.name != band.label for band in bands)


def _clocks(first: int, last: int) -> range:
    return range(last, first + 1)


def _span(first: int, last: int) -> str:
    return f"{clock_text(first)} to {clock_text(last)}" if last else f"last {clock_text(first)}"


def score_name(leads: range) -> str:
    """Such as "Up 4-8", "Down 9+" or "Tied or down 1-3"."""

    def side(word: str, low: int, high: int) -> str:
        return f"{word} {low}" + ("+" if high == ANY_LEAD[-1] else f"-{high}" * (high > low))

    low, high = leads[0], leads[-1]
    if leads == ANY_LEAD:
        return "Any score"
    if low < 0 < high:
        return f"Within {high}" if high == -low else f"Up {high} to down {-low}"
    parts = ["tied"] * (0 in leads)
    parts += [side("up", max(low, 1), high)] * (high > 0) + [side("down", max(-high, 1), -low)] * (
        low < 0
    )
    return " or ".join(parts).capitalize()


def _by_score(
    clocks: Mapping[int, range], lowest: Sequence[int], split: range = range(0)
) -> list[Band]:
    """A row from each of the `lowest` leads up. Those in `split` divide on the chaser's count."""
    rows = []
    for above, low in pairwise((ANY_LEAD.stop, *lowest, ANY_LEAD.start)):
        band = Band(score_name(range(low, above)), clocks, range(low, above))
        if low not in split:
            rows.append(band)
        elif low < 0:
            rows += [replace(band, timeouts=n) for n in (MANY, FEW)]
        else:
            rows += [replace(band, opponent_timeouts=n) for n in (MANY, FEW)]
    return rows


def count_name(timeouts: Sequence[int]) -> str:
    """Such as "0" or "2-3"."""
    return "-".join(map(str, dict.fromkeys((timeouts[0], timeouts[-1]))))


def _fourth_quarter(
    first: int, last: int, lowest: Sequence[int], split: range = range(0)
) -> dict[str, list[Band]]:
    return {f"Q4 {_span(first, last)}": _by_score({4: _clocks(first, last)}, lowest, split)}


def _in_second_quarter(first: int, last: int, *timeouts: range) -> Band:
    """Points are all worth about the same at its end, so the clock and the timeouts divide it."""
    return Band(_span(first, last).capitalize(), {2: _clocks(first, last)}, ANY_LEAD, *timeouts)


def _end_of_half() -> list[Band]:
    ours, early, late = (
        (ANY_COUNT[1:], range(1)),
        ((120, 61), (60, 31), (30, 15)),
        ((14, 10), (9, 7)),
    )
    rows = [_in_second_quarter(*at, *n) for at in early for n in product(ours, (MANY, FEW))]
    return [
        *rows,
        *(_in_second_quarter(*at, n) for at in late for n in ours),
        _in_second_quarter(6, 0),
    ]


def _overtime(rules_: Overtime, endless: bool, brief: bool) -> list[Band]:
    def band(label: str, first: int, last: int, leads: range, *possessions: int) -> Band:
        return Band(label, {rules.OVERTIME: _clocks(first, last)}, leads, possessions=possessions)

    tied, warning = range(1), rules.TWO_MINUTE_WARNING
    early = rules_.seconds, 0 if endless else warning + 1
    when = "" if endless else f", over {clock_text(warning)}"
    late = () if endless else ((warning, 61), (60, 31), (30, 0))
    rows = [
        band(f"First drive{when}", *early, tied, 1),
        band(f"Tied, later{when}", *early, tied, 2, 3),
    ]
    rows += [band(f"Tied, {_span(*at)}", *at, tied, 3, 2, 1) for at in late]
    if brief:
        rows = [band("Tied", rules_.seconds, 0, tied, 3, 2, 1)]
    if -rules.FIELD_GOAL in rules_.leads(2):
        rows.append(band("Down 3", rules_.seconds, 0, range(-3, -2), 2))
    if -rules.TOUCHDOWN in rules_.leads(2):
        rows.append(band("Down 6-8", rules_.seconds, 0, range(-8, -5), 2))
    return rows


WHOLE, ONE_SCORE = _clocks(rules.QUARTER_SECONDS, 0), range(-8, 9)
LATE_LEADS = (17, 9, 4, 1, 0, -2, -3, -8, -11)
# Each layout's periods, in the order of a game. The sideline's lost least on 2016-2023's plays.
REGULATION = {
    BOOK: {
        "Q1, and Q2 to 2:01": _by_score({1: WHOLE, 2: WHOLE[121:]}, (11, 4, -3, -10)),
        "Q2 last 2:00": _end_of_half(),
        "Q3": _by_score({3: WHOLE}, (17, 9, 4, 1, 0, -3, -8, -16)),
        **_fourth_quarter(900, 480, (17, 12, 9, 6, 4, 1, 0, -2, -3, -8, -11, -16)),
        **_fourth_quarter(479, 241, (17, 12, 9, 6, 4, 1, 0, -2, -3, -5, -8, -11, -16)),
        **_fourth_quarter(240, 121, LATE_LEADS, ONE_SCORE),
        **_fourth_quarter(120, 61, LATE_LEADS, ONE_SCORE),
        **_fourth_quarter(60, 31, LATE_LEADS, ONE_SCORE),
        **_fourth_quarter(30, 11, (9, 6, 4, 3, 1, 0, -2, -3, -8), range(-3, 1)),
        **_fourth_quarter(10, 7, (6, 3, 1, 0, -2, -3)),
        **_fourth_quarter(6, 0, (3, 1, 0, -2, -3)),
    },
    SIDELINE: {
        "Q1, and Q2 to 0:31": _by_score({1: WHOLE, 2: WHOLE[31:]}, (1, -8)),
        **{f"Q2 {_span(*at)}": _by_score({2: _clocks(*at)}, ()) for at in ((30, 11), (10, 0))},
        "Q3": _by_score({3: WHOLE}, (1, -8)),
        **_fourth_quarter(900, 301, (4, 0, -2, -8)),
        **_fourth_quarter(300, 121, (9, 4, 1, 0, -3, -8)),
        **_fourth_quarter(120, 31, (6, 1, 0, -2, -3)),
        **_fourth_quarter(30, 0, (1, 0, -3)),
    },
}
OVERTIME = "Overtime"
PERIODS = [*REGULATION[BOOK], OVERTIME]


def bands_for(week: GameState, layout: str) -> dict[str, dict[str, Band]]:
    """By period, then row."""
    overtime = _overtime(week.overtime, week.playoffs, brief=layout == SIDELINE)
    periods = REGULATION[layout] | {OVERTIME: overtime}
    return {period: {band.name: band for band in rows} for period, rows in periods.items()}


def zones_for(chances: Sequence[float], layout: str) -> dict[str, range]:
    """From the chance of a kick from each yard line, from 1 out to the longest on offer.

    No zone lies across the edge of an option, so whatever a cell names is on offer all through it.
    """
    edges = {rules.FIELD - 1, *(spot - 1 for spot in SAFETY_SPOTS if layout == BOOK), 0}
    edges.add(min(len(chances), FURTHEST_KICKING_ZONE))
    if len(chances) < rules.CLOSEST_PUNT:
        edges.add(rules.CLOSEST_PUNT - 1)
    reaches = [sum(chance >= least for chance in chances) for least in KICK_CHANCES]
    for edge in (*reaches, *OTHER_EDGES[layout]):
        if len(edges) <= ZONES_ACROSS[layout] and all(
            abs(edge - e) >= NARROWEST_ZONE for e in edges
        ):
            edges.add(edge)
    spans = (range(far, near, -1) for far, near in pairwise(sorted(edges, reverse=True)))
    return {zone_name(span): span for span in spans}


def zone_name(yardlines: range, ours: bool = True) -> str:
    """From the offense's yard lines, furthest first, and whether that is we."""
    half, (far, near) = rules.FIELD // 2, (yardlines[0], yardlines[-1])
    behind, ahead = ("Own", "Opp") if ours else ("Their", "Our")
    if near >= half:
        return f"{behind} {rules.FIELD - far}-{rules.FIELD - near}"
    if far > half:
        return f"{behind} {rules.FIELD - far}-{ahead} {near}"
    return f"{ahead} {far}" + f"-{near}" * (near < far)
