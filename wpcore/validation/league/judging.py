"""A model's calls and intervals, against the options' worth in a solved game."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from wpcore.football import rules
from wpcore.football.situation import Situation
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.models.outcomes.plays import LONGEST
from wpcore.validation.league.whole_game import MARKERS, MOST_LEAD
from wpcore.validation.scores import boot_band, stretch_of
from wpcore.valuation.options import CALLS
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import SAME

COSTLY = 0.005


def on_the_grid(fourth_downs: pd.DataFrame) -> pd.DataFrame:
    """Those of regulation that the solver's grid holds, with room for one more score."""
    to_go = fourth_downs["yards_to_go"]
    return fourth_downs[
        (fourth_downs["quarter"] < rules.OVERTIME)
        & (to_go <= LONGEST)
        & (fourth_downs["yardline"] - to_go < len(MARKERS))
        & (fourth_downs["lead"].abs() <= MOST_LEAD - rules.TOUCHDOWN - 2)
    ]


def judged(downs: pd.DataFrame, model: Model) -> pd.DataFrame:
    """A row for each play that is not all but decided. `downs` have `true_go` and the like."""
    found = results_of(Snaps.of(downs, model), model)
    said = pd.DataFrame({name: values.ravel() for name, values in found.items()})
    ours = said[[f"wp_{call}" for call in CALLS]].to_numpy()
    true = np.where(np.isnan(ours), np.nan, downs[[f"true_{call}" for call in CALLS]])
    called = said["call"].to_numpy()[:, None] == np.array(CALLS)
    gain = true[called] - reduce(np.fmax, np.where(called, np.nan, true).T)
    ours_go, true_go = (wp[:, 0] - reduce(np.fmax, wp.T[1 : len(OPTIONS)]) for wp in (ours, true))
    return pd.DataFrame(
        {
            "model": model.recipe.name,
            "stretch": stretch_of(Situation.of(downs)),
            "band": boot_band(said["boot_pct"]),
            "confident": said["verdict"] == "confident",
            "right": gain >= -SAME,
            "costly": gain < -COSTLY,
            "inside": (said["gain_low"] <= gain) & (gain <= said["gain_high"]),
            "go_gap": 100 * (true_go - ours_go),
        }
    )[~said["decided"] & ~np.isnan(gain)]


def report(plays: pd.DataFrame, by: list[str]) -> dict[str, list[dict[str, Any]]]:
    """From `judged` rows: each group's calls, and the same by boot %."""
    bands = plays.groupby([*by, "band"], observed=True)["right"].agg(calls="size", right="mean")
    return {"calls": calls(plays, by), "bands": bands.reset_index().to_dict("records")}


def calls(plays: pd.DataFrame, by: list[str]) -> list[dict[str, Any]]:
    def figures(rows: pd.DataFrame) -> dict[str, Any]:
        sure = rows[rows["confident"]]
        return {
            "plays": len(rows),
            "confident": rows["confident"].mean(),
            "confident_right": sure["right"].mean(),
            "confident_costly": sure["costly"].mean(),
            "interval_holds": rows["inside"].mean(),
            "go_gap": rows["go_gap"].mean(),
            "go_gap_rms": np.sqrt((rows["go_gap"] ** 2).mean()),
        }

    return [dict(zip(by, group, strict=True)) | figures(rows) for group, rows in plays.groupby(by)]
