"""Look for bias in slices of the situation, and see that swings are the right size."""

from typing import Any

import numpy as np
import pandas as pd

from wpcore.advice.win_probability import wp_bands
from wpcore.data.training.schema import Tables
from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.models.wp.labels import lambda_returns
from wpcore.validation.scores import mean_and_error
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps

MEMORY = 0.7
OPEN_GAME = 0.15, 0.85
REST = np.inf
COUNTS = {str(count): count for count in range(rules.TIMEOUTS + 1)}
# Each slice's bands, by their last values.
SLICES: dict[str, dict[str, float]] = {
    "over_under": {"to 39": 39, "39-43": 43, "43-47": 47, "47-51": 51, "over 51": REST},
    "spread": {
        **{"favored by over 7": -7.1, "favored by 3.5-7": -3.1, "favored by 0-3": 0},
        **{"underdog by 0.5-3": 3, "underdog by 3.5-7": 7, "underdog by over 7": REST},
    },
    "season": {"to 2007": 2007, "2008-12": 2012, "2013-17": 2017, "2018-21": 2021, "later": REST},
    "yardline": {f"to {last}": last for last in (5, 10, 20, 35, 50, 65, 80, 90, 99)},
    "lead": {
        **{"down 9 or more": -9, "down 4-8": -4, "down 1-3": -1, "tied": 0},
        **{"up 1-3": 3, "up 4-8": 8, "up 9 or more": REST},
    },
    "seconds_played": {
        **{"Q1": 900, "Q2 to 5:00": 1500, "Q2 to 2:00": 1680, "Q2, last 2:00": 1799, "Q3": 2700},
        **{"Q4 to 10:00": 3000, "Q4 to 5:00": 3300, "Q4 to 2:00": 3480, "Q4, last 2:00": 3600},
        "overtime": REST,
    },
    "timeouts": {**COUNTS},
    "opponent_timeouts": {**COUNTS},
    "indoors": {"no": 0, "yes": 1},
}


def audit(tables: Tables, model: Model) -> dict[str, list[dict[str, Any]]]:
    """Only the estimate is used, so a model of one member is quickest."""
    downs = tables.first_downs
    downs = with_outlook(downs, wp_bands(model.situation(downs), model)[:, 0])
    return {"drift": drift_by_slice(downs), "swings": _swings(tables.fourth_downs, downs, model)}


def with_outlook(downs: pd.DataFrame, wp: Array) -> pd.DataFrame:
    """Whole games' first downs, with their `wp` and how the game stood `soon_after`."""
    game, home, won = (downs[name].to_numpy() for name in ("game", "home", "won"))
    return downs.assign(wp=wp, soon_after=lambda_returns(game, home, won, wp, MEMORY))


def drift_by_slice(downs: pd.DataFrame) -> list[dict[str, Any]]:
    """In points: how the game stood `soon_after`, less the `wp`, in open games. 0 is right."""
    now = Situation.of(downs)
    downs = downs.assign(
        seconds_played=np.where(now.overtime, REST, rules.GAME_SECONDS - now.game_seconds),
        indoors=Conditions.of(downs).indoors.astype(int),
    )[downs["wp"].between(*OPEN_GAME)]
    rows = []
    for column, bands in SLICES.items():
        band = pd.cut(downs[column], [-np.inf, *bands.values()], labels=list(bands))
        for name, part in downs.groupby(band, observed=True):
            drift, error = mean_and_error(100 * (part["soon_after"] - part["wp"]), part["game"])
            rows.append({"slice": column, "band": name, "drift": drift, "error": error})
    return rows


def slope(x: pd.Series, y: pd.Series, game: pd.Series) -> tuple[float, float]:
    """Through the origin, with its standard error by game."""
    fitted = float(x @ y / (x @ x))
    return fitted, mean_and_error(x * (y - fitted * x), game)[1] / float((x**2).mean())


def _swings(fourth: pd.DataFrame, first: pd.DataFrame, model: Model) -> list[dict[str, Any]]:
    """How a fourth down turns out is mostly luck. Later results should follow its swing 1 for 1."""
    said = results_of(Snaps.of(fourth, model), model)
    fourth = fourth.assign(**{option: said[f"wp_{option}"].ravel() for option in OPTIONS})
    ahead = first[["game", "team", "wp", "soon_after", "won"]].rename(columns={"team": "next_team"})
    plays = pd.merge_asof(
        fourth, ahead, left_index=True, right_index=True, by="game", direction="forward"
    )
    rows = []
    for option in OPTIONS:
        part = plays[plays["choice"] == option].dropna(subset=[option, "wp"])
        swing, *later = (
            part[name].where(part["team"] == part["next_team"], 1 - part[name]) - part[option]
            for name in ("wp", "soon_after", "won")
        )
        for result, change in zip(("soon after", "final"), later, strict=True):
            fitted, error = slope(swing, change, part["game"])
            rows.append({"option": option, "result": result, "slope": fitted, "error": error})
    return rows
