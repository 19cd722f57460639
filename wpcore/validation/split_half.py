"""Does boot % mean what it says? Fit everything on two disjoint halves of the games."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from wpcore.data.training.schema import Tables
from wpcore.football.situation import Array, Situation
from wpcore.models.fitting import fit_models
from wpcore.models.model import Model
from wpcore.models.recipe import RECIPES
from wpcore.progress import Progress
from wpcore.validation import clock_checks
from wpcore.validation.scores import LATE, boot_band, stretch_of
from wpcore.valuation.options import Options
from wpcore.valuation.results import offers, results_of
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote

SEASONS_COMPARED = 2  # the fourth downs of the last ones are the questions put to each half


def split_half(tables: Tables, splits: int, seed: int, progress: Progress) -> dict[str, Any]:
    last = tables.seasons[-1]
    recent = tables.of_seasons(last - SEASONS_COMPARED + 1, last)
    downs, snaps = recent.fourth_downs, clock_checks.late_snaps(recent, seed)
    late, random = stretch_of(Situation.of(downs)) == LATE, np.random.default_rng(seed)
    pairs, clock_pairs = [], []
    for split in range(splits):
        progress("Fitting halves of the games", split, splits)
        answers, clock_answers = [], []
        for games in np.array_split(random.permutation(tables.games), 2):
            models = fit_models(tables.of_games(games), RECIPES, seed + split, kicking=False)
            answers.append(pd.concat(_answers(downs, m).assign(late=late) for m in models.values()))
            clock_answers.append(clock_checks.clock_answers(snaps, models["default"]))
        pairs += _against_the_other(answers, "go_gain")
        clock_pairs += _against_the_other(clock_answers, "gain")
    progress("Fitting halves of the games", splits, splits)
    clock = {"late_snaps": len(snaps), "clock": clock_checks.between_halves(pd.concat(clock_pairs))}
    return {"splits": splits, "fourth_downs": len(downs), **compare(pd.concat(pairs)), **clock}


def _against_the_other(halves: list[pd.DataFrame], gain: str) -> list[pd.DataFrame]:
    """Each half's answers, with its `gap` to the other's gain, and whether that one `agrees`."""
    return [
        one.assign(
            gap=one[gain].to_numpy() - other[gain].to_numpy(),
            agrees=one["call"].to_numpy() == other["call"].to_numpy(),
        )
        for one, other in (halves, halves[::-1])
    ]


def compare(pairs: pd.DataFrame) -> dict[str, list[dict[str, Any]]]:
    """From a row for each play and half: its answer, and how the other half's differed."""
    pairs = pd.concat(
        [pairs.assign(stretch="all"), pairs[pairs["late"]].assign(stretch="last 5:00")]
    )
    groups = pairs.assign(squared_gap=pairs["gap"] ** 2).groupby(["model", "stretch"])
    noise = pd.DataFrame(
        {
            "noise": 100 * np.sqrt(groups["squared_gap"].mean() / 2),
            "claimed": 100 * np.sqrt(groups["go_gain_variance"].mean()),
        }
    )
    banded = pairs.assign(band=boot_band(pairs["boot_pct"]))
    agreement = banded.groupby(["model", "stretch", "band"], observed=True)
    return {
        "noise": noise.assign(ratio=noise["claimed"] / noise["noise"])
        .reset_index()
        .to_dict("records"),
        "agreement": agreement["agrees"]
        .agg(calls="size", agrees="mean")
        .reset_index()
        .to_dict("records"),
    }


def _answers(downs: pd.DataFrame, model: Model) -> pd.DataFrame:
    def go_gain(options: Options, tally: Vote) -> dict[str, Array]:
        go, *kicks = (np.where(ok[..., None], wp, np.nan) for wp, ok in offers(options).values())
        gains = go - reduce(np.fmax, kicks)
        return {"go_gain": gains[..., 0], "go_gain_variance": gains[..., 1:].var(axis=-1, ddof=1)}

    results = results_of(Snaps.of(downs, model), model, go_gain)
    kept = ("call", "boot_pct", "go_gain", "go_gain_variance")
    return pd.DataFrame({name: results[name].ravel() for name in kept}).assign(
        model=model.recipe.name
    )
