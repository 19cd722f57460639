"""What a coach who followed the printed card would have lost, on real fourth downs."""

from typing import Any

import numpy as np
import pandas as pd

from wpcore.advice.card.bands import LAYOUTS
from wpcore.advice.card.card import Card, card_for, week_of
from wpcore.data.league import league
from wpcore.data.training.schema import STATE, Tables
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.valuation.options import CALLS
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps

MATCHUPS: dict[str, dict[str, Any]] = {
    "even teams": {},
    "7-point underdog, short kicker": {"spread": 7, "leg": -4, "max_kick_distance": 50},
}
OF_THE_WEEK = ("game", "season", "playoffs", "spread", "over_under")


def card_loss(tables: Tables, model: Model) -> list[dict[str, Any]]:
    """On the seasons after those that weigh the cells. Each play is given the card's matchup."""
    later = tables.of_seasons(league().usual_seasons[1] + 1, tables.seasons[-1])
    if later.fourth_downs.empty:
        raise DataError(
            f"The card is scored on seasons after {league().usual_seasons[1]}. Give one."
        )
    return [
        {"matchup": name, **row}
        for name, fields in MATCHUPS.items()
        for row in _followed(later.fourth_downs, fields, model)
    ]


def _followed(downs: pd.DataFrame, fields: dict[str, Any], model: Model) -> list[dict[str, Any]]:
    week = week_of(fields)
    moments = downs[[n for n in STATE if n not in OF_THE_WEEK]].copy()
    overtime = moments["quarter"] == rules.OVERTIME  # that of the playoffs is longer
    for name in ("clock", "timeouts", "opponent_timeouts"):
        most = week.overtime.seconds if name == "clock" else week.overtime.timeouts
        moments.loc[overtime, name] = moments[name].clip(upper=most)
    rows = moments.astype(object).where(moments.notna(), None).to_dict("records")
    states = [week.replace(**row) for row in rows]
    results = pd.DataFrame(
        {n: v.ravel() for n, v in results_of(Snaps.of_states(states, model), model).items()}
    )
    cards = (card_for(week, model, layout=layout) for layout in LAYOUTS)
    return [_scored(card, states, results, 2 * downs["game"].nunique()) for card in cards]


def _scored(
    card: Card, states: list[GameState], results: pd.DataFrame, team_games: int
) -> dict[str, Any]:
    wps, said = results[[f"wp_{call}" for call in CALLS]].to_numpy(), list(map(card.call, states))
    lost = np.nanmax(wps, axis=1) - wps[np.arange(len(wps)), list(map(CALLS.index, said))]
    against = (results["verdict"] == "confident") & (results["call"] != said) & (lost > 0.01)
    cells = (card.cells[card.place(state)] for state in states)
    marked = [
        cell.turns or state.yards_to_go in cell.close or call == cell.other_kick
        for cell, state, call in zip(cells, states, results["call"], strict=True)
    ]
    return {
        "layout": card.layout,
        "fourth_downs": len(lost),
        "off_the_card": int(np.isnan(lost).sum()),
        "lost_a_game": np.nansum(lost) / team_games,
        "card_says": card.loses,
        "over_a_point": np.mean(lost > 0.01),
        "against_confident": int(against.sum()),
        "of_those_unmarked": int((against & ~np.array(marked)).sum()),
        "worst": np.nanmax(lost),
    }
