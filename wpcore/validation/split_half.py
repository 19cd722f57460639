"""Does boot % mean what it says? Fit everything on two disjoint halves of the games."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from wpcore.data.schema import Tables
from wpcore.football.situation import Array, Situation
from wpcore.models.fitting import Groundwork, fit_model
from wpcore.models.model import Model
from wpcore.models.recipe import RECIPES
from wpcore.progress import Progress
from wpcore.validation.scores import LATE, boot_band, stretch_of
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.options import Options
from wpcore.valuation.results import offers, results_of
from wpcore.valuation.vote import Vote

SEASONS_COMPARED = 2  # the fourth downs of the last ones are the questions put to each half


def split_half(tables: Tables, splits: int, seed: int, progress: Progress) -> dict[str, Any]:
    last = tables.seasons[-1]
    downs = tables.of_seasons(last - SEASONS_COMPARED + 1, last).fourth_downs
    now, random, pairs = Situation.of(downs), np.random.default_rng(seed), []
    late = stretch_of(now) == LATE
    for split in range(splits):
        progress("Fitting halves of the games", split, splits)
        answers = []
        for games in np.array_split(random.permutation(tables.games), 2):
            ground = Groundwork.fit(tables.of_games(games), kicking=False)
            fits = (fit_model(ground, recipe, seed + split) for recipe in RECIPES.values())
            answers.append(pd.concat(_answers(downs, model).assign(late=late) for model in fits))
        for one, other in (answers, answers[::-1]):
            pairs.append(
                one.assign(
                    gap=one["go_gain"].to_numpy() - other["go_gain"].to_numpy(),
                    agrees=one["call"].to_numpy() == other["call"].to_numpy(),
                )
            )
    progress("Fitting halves of the games", splits, splits)
    return {"splits": splits, "fourth_downs": len(downs), **compare(pd.concat(pairs))}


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

    results = results_of(FourthDowns.of(downs, model), model, go_gain)
    kept = ("call", "boot_pct", "go_gain", "go_gain_variance")
    return pd.DataFrame({name: results[name].ravel() for name in kept}).assign(
        model=model.recipe.name
    )
