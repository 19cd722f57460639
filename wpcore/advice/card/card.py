"""A whole card, for one week's matchup."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from numbers import Real
from typing import Any

from wpcore.advice.card import clock_charts, kickoff_charts
from wpcore.advice.card.bands import LAYOUTS, SIDELINE, Band, bands_for, zones_for
from wpcore.advice.card.cells import Cell
from wpcore.advice.card.chart import TITLES, Chart
from wpcore.advice.card.ends import ANY_SNAP, toward_each_end
from wpcore.advice.card.flag_charts import flag_chart
from wpcore.advice.card.grid import kick_chances, period_cells
from wpcore.advice.card.tries import try_chart
from wpcore.errors import StateError
from wpcore.football.sides import EDGES, other_side
from wpcore.football.state import GameState, check_fourth_down
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.parallel import side_by_side
from wpcore.progress import Progress, quietly
from wpcore.text import wording

LONGEST_NAME = 40
MOST_LEAST_GAIN = 10  # points
LAST_WEEK = 22
SHADED_SHARE = 0.2  # of the sideline's cells, at most
Place = tuple[str, str, str]  # a period, a row and a zone


@dataclass(frozen=True)
class Card:
    layout: str
    settings: str
    season: int
    bands: dict[str, dict[str, Band]]  # by period, then row
    zones: dict[str, range]  # their yard lines
    cells: dict[Place, Cell]
    shaded: frozenset[Place]
    loses: float  # win probability in a game, against the best call on every fourth down
    charts: list[Chart]  # the tries first
    teams: str = ""
    week: str = ""  # such as "Week 12"
    toward: str = ""  # the end that we kick toward, if the card is for one
    made: dt.date = field(default_factory=dt.date.today)

    @property
    def title(self) -> str:
        toward = f", toward {self.toward}" * bool(self.toward)
        return (self.teams or "Fourth-down card") + toward

    @property
    def dateline(self) -> str:
        made = f"made {self.made:%b} {self.made.day}, {self.made.year}"
        return ", ".join(filter(None, [f"{self.season} season", self.week, made]))

    def place(self, state: GameState) -> Place:
        """The period, the row and the zone to read."""
        if not isinstance(state, GameState):
            raise StateError(f"state must be a wpcore.GameState, not a {type(state).__name__}.")
        zone = next(name for name, yardlines in self.zones.items() if state.yardline in yardlines)
        for period, rows in self.bands.items():
            for row, band in rows.items():
                if band.holds(state):
                    return period, row, zone
        raise StateError("This overtime cannot occur under the card's rules. Check the season.")

    def call(self, state: GameState) -> str:
        """What someone who reads the printed card would do on this fourth down."""
        return self.cells[self.place(check_fourth_down(state))].call(state.yards_to_go)

    def named(self, team: str, opponent: str, week: int | None = None) -> "Card":
        if week is not None and week not in range(1, LAST_WEEK + 1):
            raise StateError(f"week cannot be '{week}'. Give 1 to {LAST_WEEK}.", "week")
        when = wording.week(self.season, int(week)) if week else ""
        return replace(self, teams=versus(team, opponent), week=when)


def versus(team: str, opponent: str) -> str:
    return " v ".join(filter(None, map(tidy_name, (team, opponent))))


def tidy_name(name: Any) -> str:
    return " ".join(str(name).split())[:LONGEST_NAME]


def game_card(
    *,
    layout: str = "book",
    model: ModelChoice = None,
    least_gain: float = 0,
    team: str = "",
    opponent: str = "",
    week: int | None = None,
    **fields: Any,
) -> Card:
    """The `book` or the `sideline` card, from the `GameState` fields that hold for a whole game.

    It says Go only where that gains `least_gain` points of win probability or more, or adds
    a quarter to the chance to win. `team`, `opponent` and `week` are for its heading.
    """
    card = card_for(week_of(fields), load_model(model), least_gain, layout=layout)
    return card.named(team, opponent, week)


def game_cards(ends: Mapping[str, Any], **keywords: Any) -> dict[str, Card]:
    """A `game_card` for each end, from our kicker's longest kick toward it, by the end's name."""
    each_end = toward_each_end(ends, keywords)
    return {
        end: replace(game_card(**keywords | kicking), toward=tidy_name(end))
        for end, kicking in each_end.items()
    }


def week_of(fields: Mapping[str, Any]) -> GameState:
    """The card fills in the score, the clock, the spot and who receives."""
    unset = ("timeouts", "opponent_timeouts", "overtime_possession", "receives_second_half")
    return GameState(**{**fields, **ANY_SNAP, **dict.fromkeys(unset)})


def card_for(
    week: GameState,
    model: Model,
    least_gain: float = 0,
    names: wording.Names = wording.NO_NAMES,
    layout: str = "book",
    progress: Progress = quietly,
) -> Card:
    if not isinstance(least_gain, Real) or not 0 <= least_gain <= MOST_LEAST_GAIN:
        cure = f"Give points of win probability, from 0 to {MOST_LEAST_GAIN}."
        raise StateError(f"least_gain cannot be '{least_gain}'. {cure}", "least_gain")
    if layout not in LAYOUTS:
        raise StateError(f"layout cannot be '{layout}'. Give {' or '.join(LAYOUTS)}.", "layout")
    humble = layout == SIDELINE
    bands, zones = bands_for(week, layout), zones_for(kick_chances(week, model), layout)
    charts = _chart_makers(week, model, humble)
    periods = [
        partial(period_cells, list(rows.values()), zones, week, model, least_gain / 100, humble)
        for rows in bands.values()
    ]
    done: list[Any] = []
    for part in side_by_side(lambda make: make(), [*charts, *periods]):
        done.append(part)
        progress("Choosing each call", len(done), len(charts) + len(periods))

    cells, loses = {}, 0.0
    for (period, rows), chosen in zip(bands.items(), done[len(charts) :], strict=True):
        for row, (calls, lost) in zip(rows, chosen, strict=True):
            cells |= {(period, row, zone): cell for zone, cell in zip(zones, calls, strict=True)}
            loses += lost
    season = model.complete(week).season
    assert season is not None
    return Card(
        layout,
        _settings(week, model, least_gain, names),
        season,
        bands,
        zones,
        cells,
        _matter_most(cells, humble),
        loses,
        sorted(chain(*done[: len(charts)]), key=lambda chart: TITLES.index(chart.title)),
    )


def _chart_makers(week: GameState, model: Model, humble: bool) -> list[Callable[[], list[Chart]]]:
    """Each makes the charts that share their work."""
    theirs = GameState(**other_side(week.model_dump(exclude=set(EDGES), exclude_unset=True)))
    makers: list[Callable[[], list[Chart]]] = [
        lambda: [try_chart(week, model, humble), clock_charts.kneels(model)],
        partial(clock_charts.on_offense, week, model, humble),
        partial(clock_charts.on_defense, theirs, model, humble),
    ]
    in_the_book: list[Callable[[], list[Chart]]] = [
        lambda: [flag_chart(week, model, ours=True), flag_chart(theirs, model, ours=False)],
        lambda: [kickoff_charts.onside_chart(week, model), kickoff_charts.toss_chart(week, model)],
    ]
    return makers if humble else makers + in_the_book


def _matter_most(cells: Mapping[Place, Cell], humble: bool) -> frozenset[Place]:
    """In the book, the must-go cells. On the sideline, those that gain most over habit."""
    if not humble:
        return frozenset(place for place, cell in cells.items() if cell.must_to)
    ranked = sorted((p for p in cells if cells[p].stake > 0), key=lambda p: -cells[p].stake)
    return frozenset(ranked[: int(SHADED_SHARE * len(cells))])


def _settings(week: GameState, model: Model, least_gain: float, names: wording.Names) -> str:
    today = wording.adjustments(week, names) or ["average specialists, typical weather"]
    least = [f"go only to gain {least_gain:g} win %, or a quarter more chance"] * bool(least_gain)
    parts = [
        wording.line(week.spread).capitalize(),
        *["playoffs"] * week.playoffs,
        "either team receives",
        *today,
        *least,
    ]
    name = model.recipe.name if names.model == "default" else names.model
    return f"{', '.join(parts)}. Model: {name}, {model.seasons[0]}-{model.seasons[-1]}."
