"""Whether a coach's earlier games say more about his next fourth down than the league's model."""

from typing import Any

import numpy as np
import pandas as pd

from wpcore.data.training.schema import Tables
from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.models.coach import CoachModel
from wpcore.review.tendencies import Habit, moved
from wpcore.validation.held_out import against, first_held_out

GAMES_A_WEEK = 16
MEMORY_SEASONS = 2  # this one and the last


def habits(tables: Tables) -> list[dict[str, Any]]:
    """On the held-out seasons. The whole league went more in them, so that is a rival too."""
    first = first_held_out(tables)
    league = CoachModel.fit(tables.of_seasons(rules.FIRST_SEASON, first - 1).fourth_downs)
    downs = tables.of_seasons(first - MEMORY_SEASONS + 1, tables.seasons[-1]).fourth_downs
    shares = league.shares(Situation.of(downs), downs["yards_to_go"].to_numpy())[:, 0].astype(float)
    downs = downs.assign(league=shares.clip(1e-4, 1 - 1e-4), won=downs["choice"] == "go")
    week = downs["game"] // GAMES_A_WEEK
    downs["league lately"] = _from_earlier(downs, week, first)
    own = (_from_earlier(rows, rows["game"], first) for _, rows in downs.groupby("coach"))
    scored = downs.assign(coach=pd.concat(own))[downs["season"] >= first]
    return [
        {"fourth_downs": len(scored), "against": rival, **against(scored, "coach", rival)}
        for rival in ("league", "league lately")
    ]


def _from_earlier(downs: pd.DataFrame, turn: pd.Series, first: int) -> pd.Series:
    """Each row's chance to go, from the habit shown in earlier turns."""
    chance: Array = downs["league"].to_numpy().copy()
    league, went, season = (downs[name].to_numpy() for name in ("league", "won", "season"))
    for now in np.unique(turn[season >= first]):
        rows = (turn == now).to_numpy()
        earlier = (turn < now).to_numpy() & (season > season[rows][0] - MEMORY_SEASONS)
        chance[rows] = moved(league[rows], Habit.of(league[earlier], went[earlier]).estimate)
    return pd.Series(chance, downs.index)
