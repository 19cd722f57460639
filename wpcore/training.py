"""From plays to a finished bundle, summaries included."""

from dataclasses import replace

import pandas as pd

from wpcore.data.training.tables import sound_games, training_tables
from wpcore.models.fitting import fit_models
from wpcore.models.model import Model
from wpcore.models.recipe import Recipe
from wpcore.progress import Progress, quietly
from wpcore.review.coaches import season_totals
from wpcore.review.grade import grade_snaps


def train(
    plays: pd.DataFrame, recipe: Recipe, seed: int = 0, progress: Progress = quietly
) -> Model:
    """The same plays, recipe and seed give the same model."""
    progress("Reading plays", 0, 1)
    plays = sound_games(plays)
    tables = training_tables(plays)
    progress("Reading plays", 1, 1)
    (model,) = fit_models(tables, {recipe.name: recipe}, seed, progress=progress).values()
    graded, _ = grade_snaps(plays, model, progress=progress).beside(plays)
    return replace(model, coach_summary=season_totals(graded).to_dict("list"))
