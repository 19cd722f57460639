"""The call for every fourth down in a table, and what each coach's choice cost."""

import warnings

import numpy as np
import pandas as pd

from wpcore.data.user_plays import NO_SPREAD, read_snaps
from wpcore.decisions.fourth_downs import FourthDowns
from wpcore.decisions.options import Options
from wpcore.decisions.results import RESULT_NAMES, offers, results_of
from wpcore.decisions.vote import Vote
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.situation import Array

NO_CHOICE = "No go, field goal or punt stands on this row, so it is not held against the coach."


def grade(frame: pd.DataFrame, model: ModelChoice = None) -> pd.DataFrame:
    """The frame's fourth downs, in order and with their own columns, and the result columns.

    A row that cannot be graded stays, with its reason in `problem`.
    """
    graded = with_results(frame, grade_snaps(frame, load_model(model)))
    if unspread := (graded["note"].str.contains(NO_SPREAD, regex=False)).sum():
        warnings.warn(f"{unspread} fourth downs: {NO_SPREAD}", stacklevel=2)
    return graded


def grade_snaps(frame: pd.DataFrame, model: Model, progress: Progress = quietly) -> pd.DataFrame:
    """The results and each `state`, indexed by position in the frame."""
    snaps = read_snaps(frame, down=4)
    states = snaps["state"].dropna()
    columns = {}
    if len(states):
        results = results_of(FourthDowns.of_states(states.tolist(), model), model, _costs, progress)
        columns = {name: values.ravel() for name, values in results.items()}
    every = pd.DataFrame(columns, states.index).reindex(
        snaps.index, columns=[*RESULT_NAMES, *OPTIONS]
    )
    graded = every[list(RESULT_NAMES)].astype({"call": "str", "verdict": "str"})
    note = snaps["note"].astype("str")
    if "actual" in snaps:
        actual = snaps["actual"].astype("str")
        taken = [actual == option for option in OPTIONS]
        lost = np.select(taken, [every[option] for option in OPTIONS], np.nan)
        graded = graded.assign(actual=actual, wp_lost=lost)
        note = note.mask(actual.isna(), (note.fillna("") + " " + NO_CHOICE).str.strip())
    problem = snaps["problem"].astype("str")
    return graded.assign(problem=problem, note=note.where(problem.isna()), state=snaps["state"])


def with_results(frame: pd.DataFrame, graded: pd.DataFrame) -> pd.DataFrame:
    results = graded.drop(columns="state")
    own = frame.iloc[graded.index].drop(columns=list(results), errors="ignore")
    return pd.concat([own, results.set_axis(own.index)], axis="columns")


def summary(graded: pd.DataFrame) -> list[str]:
    """What a user should be told about graded rows."""
    problems = graded["problem"].dropna()
    lines = [f"Graded {len(graded) - len(problems):,} of {len(graded):,} fourth downs."]
    if len(problems):
        lines.append(
            f"{len(problems):,} could not be graded, and the problem column says why. "
            f"The first: {problems.iloc[0]}"
        )
    if unspread := graded["note"].str.contains(NO_SPREAD, regex=False).sum():
        lines.append(f"For {unspread:,} of them: {NO_SPREAD}")
    return lines


def _costs(options: Options, tally: Vote) -> dict[str, Array]:
    """What each option gives up against the call, whether or not it was on offer."""
    best = np.fmax.reduce([tally.results[f"wp_{option}"] for option in OPTIONS])
    return {
        option: np.where(tally.results["call"] == option, 0, np.maximum(best - wp[..., 0], 0))
        for option, (wp, _) in offers(options).items()
    }
