"""Is the ball worth what the model says, in high- and low-scoring games and in each era?"""

from typing import Any

import numpy as np
import pandas as pd

from wpcore.advice.win_probability import wp_bands
from wpcore.football.situation import Situation
from wpcore.models.model import Model
from wpcore.models.wp.labels import lambda_returns
from wpcore.validation.scores import mean_and_error

MEMORY = 0.7
OPEN_GAME = 0.15, 0.85
# Each band, by its last value.
BANDS = {
    "over_under": {"total to 39": 39, "39-43": 43, "43-47": 47, "47-51": 51, "over 51": np.inf},
    "season": {
        "to 2007": 2007,
        "2008-12": 2012,
        "2013-17": 2017,
        "2018-21": 2021,
        "2022 on": np.inf,
    },
}


def scoring_drift(downs: pd.DataFrame, model: Model) -> list[dict[str, Any]]:
    """In points: how the game stood soon after, less the WP, in Q1-Q3 of open games. 0 is right."""
    wp = wp_bands(Situation.of(downs), model)[:, 0]
    game, home, won = (downs[name].to_numpy() for name in ("game", "home", "won"))
    downs = downs.assign(drift=100 * (lambda_returns(game, home, won, wp, MEMORY) - wp))
    downs = downs[(downs["quarter"] <= 3) & (wp >= OPEN_GAME[0]) & (wp <= OPEN_GAME[1])]
    rows = []
    for column, bands in BANDS.items():
        band = pd.cut(downs[column], [0, *bands.values()], labels=list(bands))
        for name, part in downs.groupby(band, observed=True):
            drift, error = mean_and_error(part["drift"], part["game"])
            rows.append({"band": name, "drift": drift, "error": error})
    return rows
