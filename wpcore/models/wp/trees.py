"""The XGBoost step: its features, its fit, and all members' trees merged for one prediction."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import xgboost as xgb

from wpcore.football.situation import Array, Situation
from wpcore.models.regression import FREE, HELPS, HURTS
from wpcore.models.wp.prior import second_half_kickoff

FEATURES: dict[str, tuple[int, Callable[[Situation], Array]]] = {
    "lead": (HELPS, lambda now: now.lead),
    "game_seconds": (FREE, lambda now: now.game_seconds),
    "half_seconds": (FREE, lambda now: now.half_seconds),
    "favored_by": (HELPS, lambda now: -now.spread),
    "yardline": (HURTS, lambda now: now.yardline),
    "lead_per_second": (HELPS, lambda now: now.lead / (now.game_seconds + 0.01)),
    "lead_per_root_second": (HELPS, lambda now: now.lead / np.sqrt(now.game_seconds + 10)),
    "receives_second_half": (FREE, lambda now: now.receives_second_half & now.first_half),
    "second_half_kickoff": (HELPS, second_half_kickoff),
    "timeouts": (HELPS, lambda now: now.timeouts),
    "opponent_timeouts": (HURTS, lambda now: now.opponent_timeouts),
}


def feature_matrix(now: Situation, names: Sequence[str]) -> Array:
    return np.stack([FEATURES[name][1](now) for name in names], axis=-1, dtype=np.float32)


def fit_trees(
    rows: xgb.DMatrix, signs: Sequence[int], trees: int, settings: dict[str, Any], seed: int
) -> xgb.Booster:
    fixed = {
        "objective": "binary:logistic",
        "base_score": 0.5,  # or XGBoost adds an intercept of its own
        "monotone_constraints": tuple(signs),
        "nthread": 1,  # members run side by side, and one thread gives the same sums everywhere
        "seed": seed,
    }
    return xgb.train(fixed | settings, rows, trees)


def log_odds(booster: xgb.Booster, features: Array) -> Array:
    """[row, member]. Runs of rows are often alike, as every spot is once a half has ended."""
    new = np.append(True, (features[1:] != features[:-1]).any(axis=1))
    margins = booster.inplace_predict(features[new], predict_type="margin", validate_features=False)
    return margins.reshape(new.sum(), -1)[new.cumsum() - 1]


def merge(boosters: Sequence[xgb.Booster]) -> xgb.Booster:
    """One booster with an output for each member. It predicts twice as fast as they do apart."""
    models = [json.loads(booster.save_raw("json")) for booster in boosters]
    forests = [model["learner"]["gradient_booster"]["model"] for model in models]
    trees = [tree for forest in forests for tree in forest["trees"]]
    for number, tree in enumerate(trees):
        tree["id"] = number
        for unused in ("loss_changes", "sum_hessian", "base_weights"):  # zeros compress away
            tree[unused] = [0.0] * len(tree[unused])
    forests[0].update(
        tree_info=[member for member, forest in enumerate(forests) for _ in forest["trees"]],
        trees=trees,
        iteration_indptr=[0, len(trees)],
    )
    forests[0]["gbtree_model_param"]["num_trees"] = str(len(trees))
    models[0]["learner"]["learner_model_param"].update(
        num_target=str(len(boosters)), base_score=json.dumps([0.5] * len(boosters))
    )
    return read_booster(json.dumps(models[0]).encode())


def read_booster(raw: bytes) -> xgb.Booster:
    """It predicts on one thread: requests are small, and large ones run side by side."""
    return xgb.Booster({"nthread": 1}, model_file=bytearray(raw))
