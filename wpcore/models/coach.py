"""What coaches usually do: three-class XGBoost on their choices. It is not bootstrapped."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import xgboost as xgb

from wpcore.football.situation import Array, Columns, Situation

OPTIONS = ("go", "fg", "punt")
TREES = 100
SETTINGS = {
    "objective": "multi:softprob",
    "num_class": len(OPTIONS),
    "eta": 0.12,
    "max_depth": 6,
    "min_child_weight": 3,
    "nthread": 1,
}


@dataclass(frozen=True)
class CoachModel:
    trees: xgb.Booster

    @classmethod
    def fit(cls, fourth_downs: Columns) -> Self:
        features = _features(Situation.of(fourth_downs), fourth_downs["yards_to_go"].to_numpy())
        choices = fourth_downs["choice"].map(OPTIONS.index)
        return cls(xgb.train(SETTINGS, xgb.QuantileDMatrix(features, choices, nthread=1), TREES))

    def shares(self, now: Situation, to_go: Array) -> Array:
        """[..., option]"""
        features = _features(now, to_go)
        flat = features.reshape(-1, features.shape[-1])
        shares = self.trees.inplace_predict(flat, validate_features=False)
        return shares.reshape(*features.shape[:-1], len(OPTIONS))


def _features(now: Situation, to_go: Array) -> Array:
    times = now.game_seconds, now.half_seconds
    columns = now.yardline, to_go, now.lead, *times, now.spread, now.season
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)
