"""How often each model is sure on real fourth downs, and where the two flatly disagree."""

from typing import Any

import numpy as np
import pandas as pd

from wpcore.football.situation import Situation
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.validation.scores import stretch_of
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps

GAIN_BANDS = {"under 1": 0, "1-2": 0.01, "2-4": 0.02, "4 or more": 0.04}
VERDICTS = ["confident", "lean", "toss-up"]
GROUPS_LISTED = 6


def humility(downs: pd.DataFrame, models: dict[str, Model]) -> dict[str, Any]:
    graded = {}
    for name, model in models.items():
        results = results_of(Snaps.of(downs, model), model)
        graded[name] = downs.assign(**{name: values.ravel() for name, values in results.items()})
    return {
        "fourth_downs": len(downs),
        "verdicts": [{"model": n, **row} for n, rows in graded.items() for row in _verdicts(rows)],
        "followed": [{"model": name, **_followed(rows)} for name, rows in graded.items()],
        "contradictions": _contradictions(graded["default"], graded["paper"]),
    }


def _verdicts(graded: pd.DataFrame) -> list[dict[str, Any]]:
    """Among games that are not all but decided."""
    graded = graded[~graded["decided"]]
    band = pd.cut(
        graded["gain"], [*GAIN_BANDS.values(), np.inf], right=False, labels=list(GAIN_BANDS)
    )
    return [
        {
            "gain": name,
            "plays": len(rows),
            **rows["verdict"].value_counts(normalize=True).reindex(VERDICTS, fill_value=0),
        }
        for name, rows in [("all", graded), *graded.groupby(band, observed=True)]
    ]


def _followed(graded: pd.DataFrame) -> dict[str, float]:
    """How often coaches did what a confident call said."""
    sure = graded[(graded["verdict"] == "confident") & graded["call"].isin(OPTIONS)]
    followed, go = sure["call"] == sure["choice"], sure["call"] == "go"
    return {"go": followed[go].mean(), "kick": followed[~go].mean()}


def _contradictions(default: pd.DataFrame, paper: pd.DataFrame) -> dict[str, Any]:
    both_sure = (default["verdict"] == "confident") & (paper["verdict"] == "confident")
    clash = both_sure & (default["call"] != paper["call"])
    when = stretch_of(Situation.of(default))
    groups = (
        default.assign(default=default["call"], paper=paper["call"], when=when)[clash]
        .groupby(["default", "paper", "when"])
        .agg(
            plays=("gain", "size"),
            yardline=("yardline", "median"),
            yards_to_go=("yards_to_go", "median"),
            lead=("lead", "median"),
            gain=("gain", "median"),
        )
        .nlargest(GROUPS_LISTED, "plays")
    )
    return {
        "both_confident": int(both_sure.sum()),
        "plays": int(clash.sum()),
        "groups": groups.reset_index().to_dict("records"),
    }
