"""The outcome models and the coach model against what happened, band by band."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from wpcore.data.training.schema import Tables
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.models.outcomes.field_goal import by_choice
from wpcore.validation.scores import calibration

# Each check's bands, by their first values.
BANDS = {
    "conversion": (1, 2, 3, 4, 6, 8, 11),
    "field goal": (18, 30, 40, 45, 50, 55, 60),
    "punt": (1, 45, 55, 65, 75, 85),
    **{f"coach {option}": (0, 10, 30, 50, 70, 90) for option in OPTIONS},
}


def forecasts(tables: Tables, model: Model) -> pd.DataFrame:
    """What was forecast and what happened, for each fourth-down try, kick, punt and choice."""
    parts = []

    def add(check: str, rows: pd.DataFrame, by: Array, forecast: Array, happened: Array) -> None:
        part = rows[["game"]].assign(check=check, by=by, forecast=forecast, happened=happened)
        parts.append(part.dropna().astype({"happened": float}))

    tries = tables.scrimmage[tables.scrimmage["down"] == 4]
    to_go = tries["yards_to_go"].to_numpy(int)
    converts = model.outcomes.go.chance(Situation.of(tries), to_go, 4)
    add("conversion", tries, to_go, converts[:, 0], tries["converted"])

    kicks, now = tables.field_goals, Situation.of(tables.field_goals)
    good = model.outcomes.field_goal.chance(now, Conditions.of(kicks), by_choice(now))
    add("field goal", kicks, kick_distance(now.yardline), good[:, 0], kicks["made"])

    punts = tables.punts
    spot = model.outcomes.punt.mean_spot(Situation.of(punts), Conditions.of(punts))
    add("punt", punts, punts["yardline"], spot, punts["next_yardline"])

    downs = tables.fourth_downs
    shares = model.coach.shares(Situation.of(downs), downs["yards_to_go"].to_numpy())
    for option, share in zip(OPTIONS, shares.T, strict=True):
        add(f"coach {option}", downs, 100 * share, share, downs["choice"] == option)
    return pd.concat(parts)


def calibrations(rows: pd.DataFrame) -> dict[str, list[dict[str, Any]]]:
    tables = {}
    for check, starts in BANDS.items():
        part = rows[rows["check"] == check]
        names = [f"{a}" if b - a == 1 else f"{a}-{b - 1}" for a, b in pairwise(starts)]
        band = pd.cut(part["by"], [*starts, np.inf], right=False, labels=[*names, f"{starts[-1]}+"])
        tables[check] = calibration(part["forecast"], part["happened"], part["game"], band)
    return tables
