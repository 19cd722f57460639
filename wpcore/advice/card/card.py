"""A whole card, for one week's matchup."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, pairwise, repeat
from numbers import Real
from typing import Any

import numpy as np

from wpcore.advice.card import tries
from wpcore.advice.card.bands import REGULATION, Band, bands_for, zones_for
from wpcore.advice.card.cells import Cell, choose, expected_loss
from wpcore.advice.card.usual import DISTANCES, moments_in, spots_in
from wpcore.advice.clock import kneel_rows
from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState, check_fourth_down
from wpcore.football.transitions import kick_distance, on_offer
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.parallel import side_by_side
from wpcore.progress import Progress, quietly
from wpcore.text import wording
from wpcore.valuation.options import Options, value_in_parts
from wpcore.valuation.snaps import Snaps

LONGEST_NAME = 40
MOST_LEAST_GAIN = 10  # points
FEWEST_MOMENTS, MOST_MOMENTS = 4, 8  # valued in a band; the first where it is one-sided
ONE_SIDED = 12


@dataclass(frozen=True)
class Card:
    title: str
    settings: str
    bands: dict[str, dict[str, Band]]  # by period, then row
    zones: dict[str, range]  # their yard lines
    cells: dict[tuple[str, str, str], Cell]  # by period, row and zone
    tries: dict[tuple[str, int], str]  # 2 or K, by period and lead
    overtime_tries: dict[int, str]  # by lead
    loses: float  # win probability in a game, against the best call on every fourth down
    kneels: list[dict[str, str]]  # the kneel chart's rows

    def place(self, state: GameState) -> tuple[str, str, str]:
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

    def named(self, team: str, opponent: str) -> "Card":
        return replace(self, title=versus(team, opponent) or self.title)


def try_score(lead: int) -> str:
    return wording.score(lead).capitalize() + "+" * (abs(lead) == tries.MOST)


def versus(team: str, opponent: str) -> str:
    names = (" ".join(str(name).split())[:LONGEST_NAME] for name in (team, opponent))
    return " v ".join(filter(None, names))


def game_card(
    *,
    model: ModelChoice = None,
    least_gain: float = 0,
    team: str = "",
    opponent: str = "",
    **fields: Any,
) -> Card:
    """From the `GameState` fields that hold for a whole game.

    It says Go only where that gains `least_gain` points of win probability or more, or adds
    a quarter to the chance to win.
    """
    return card_for(week_of(fields), load_model(model), least_gain).named(team, opponent)


def week_of(fields: Mapping[str, Any]) -> GameState:
    """The card fills in the score, the clock, the spot and who receives."""
    snap = {"yardline": 50, "yards_to_go": 1, "quarter": 1, "clock": 0, "lead": 0}
    unset = ("timeouts", "opponent_timeouts", "overtime_possession", "receives_second_half")
    return GameState(**{**fields, **snap, **dict.fromkeys(unset)})


def card_for(
    week: GameState,
    model: Model,
    least_gain: float = 0,
    names: wording.Names = wording.NO_NAMES,
    progress: Progress = quietly,
) -> Card:
    if not isinstance(least_gain, Real) or not 0 <= least_gain <= MOST_LEAST_GAIN:
        cure = f"Give points of win probability, from 0 to {MOST_LEAST_GAIN}."
        raise StateError(f"least_gain cannot be '{least_gain}'. {cure}", "least_gain")
    bands, zones = bands_for(week), zones_for(_kick_chances(week, model))
    yardlines, weights = spots_in(zones.values())

    def work(period: str) -> list[tuple[list[Cell], float]]:
        most = rules.TIMEOUTS if period in REGULATION else week.overtime.timeouts
        rows = list(bands[period].values())
        counts = [FEWEST_MOMENTS if _one_sided(band) else MOST_MOMENTS for band in rows]
        moments, plays_a_game = zip(*map(moments_in, rows, counts, repeat(most)), strict=True)
        columns = {name: np.concatenate([some[name] for some in moments]) for name in moments[0]}
        plays = Snaps.of_week(week, columns, model).at(yardlines[:, None], DISTANCES[None])
        parts = [slice(*ends) for ends in pairwise(accumulate(counts, initial=0))]
        valued = zip(rows, parts, value_in_parts(plays, parts, model), plays_a_game, strict=True)
        return [
            _row(band, plays[part], options, often * weights, zones, least_gain / 100)
            for band, part, options, often in valued
        ]

    cells, loses = {}, 0.0
    for done, (period, rows) in enumerate(zip(bands, side_by_side(work, [*bands]), strict=True)):
        for row, (calls, lost) in zip(bands[period], rows, strict=True):
            cells |= {(period, row, zone): cell for zone, cell in zip(zones, calls, strict=True)}
            loses += lost
        progress("Choosing each period's calls", done + 1, len(bands))
    settings = _settings(week, model, least_gain, names)
    after_touchdown = tries.try_chart(week, model), tries.overtime_tries(week, model)
    return Card(
        "Fourth-down card",
        settings,
        bands,
        zones,
        cells,
        *after_touchdown,
        loses,
        kneel_rows(model),
    )


def _one_sided(band: Band) -> bool:
    return min(map(abs, band.leads)) >= ONE_SIDED


def _row(
    band: Band,
    plays: Snaps,
    options: Options,
    weights: Array,
    zones: Mapping[str, range],
    least_gain: float,
) -> tuple[list[Cell], float]:
    """Each zone's cell, and what they give up in a game. `weights` are its plays at each spot."""
    shape = (len(plays), *weights.shape, 1)
    wps = {
        name: np.broadcast_to(o.gamble.wp, np.broadcast_shapes(shape, o.gamble.wp.shape))
        for name, o in options.items()
    }
    best = reduce(np.maximum, (wps[name][..., 0] * o.offered for name, o in options.items()))
    cells, lost, trailing = [], 0.0, band.leads[-1] < 0
    earliest = {"clock": max(span[-1] for span in band.clocks.values()), "lead": band.leads[0]}
    for zone in zones.values():
        corners = plays.now.replace(yardline=np.array([zone[0], zone[-1]]), **earliest)
        here = np.isin(plays.now.yardline.ravel(), zone)
        usual = np.tile(weights[here], (len(plays), 1)) / len(plays)
        throughout = {
            name: wp[:, here].reshape(*usual.shape, -1)
            for name, wp in wps.items()
            if on_offer(name, corners, plays.conditions).all()
        }
        cells.append(choose(throughout, usual, least_gain, trailing))
        half = np.repeat(np.arange(len(plays)) % 4 % 3 == 0, here.sum())  # early and late alike
        ideal = best[:, here].reshape(usual.shape)
        lost += expected_loss(throughout, ideal, usual, half, least_gain, trailing)
    return cells, float(lost)


def _kick_chances(week: GameState, model: Model) -> list[float]:
    play = Snaps.of_states([week], model)
    yardline = np.arange(1, rules.FIELD)
    yardline = yardline[kick_distance(yardline) <= play.conditions.longest_kick.item()]
    now, today = play.moments.replace(yardline=yardline), play.conditions[:, 0, 0]
    return model.estimate.field_goal.chance(now, today)[:, 0].tolist()


def _settings(week: GameState, model: Model, least_gain: float, names: wording.Names) -> str:
    today = wording.adjustments(week, names) or ["average specialists, typical weather"]
    season = wording.game(model.complete(week).replace(quarter=3))
    least = [f"go only to gain {least_gain:g} win %, or a quarter more chance"] * bool(least_gain)
    parts = [
        wording.line(week.spread).capitalize(),
        *season,
        "either team receives",
        *today,
        *least,
    ]
    name = model.recipe.name if names.model == "default" else names.model
    return f"{', '.join(parts)}. Model: {name}, {model.seasons[0]}-{model.seasons[-1]}."
