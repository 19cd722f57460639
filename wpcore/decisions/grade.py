"""The call for every fourth down in a table, and what each coach's choice cost."""

import warnings

import numpy as np
import pandas as pd

from wpcore.data.user_plays import column_key, read_snaps
from wpcore.decisions.fourth_downs import FourthDowns
from wpcore.decisions.options import Options
from wpcore.decisions.results import RESULT_NAMES, offers, results_of
from wpcore.decisions.vote import Vote
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.situation import Array

NO_SPREAD = "No spread was given, so the teams are taken as even."
NO_CHOICE = "No go, field goal or punt stands on this row, so it is not held against the coach."
UNREAD = "What was done must be go, fg or punt, not "


def grade(frame: pd.DataFrame, model: ModelChoice = None) -> pd.DataFrame:
    """The frame's fourth downs, in order and with their own columns, and the result columns.

    A row that cannot be graded stays, with its reason in `problem`.
    """
    graded = grade_snaps(frame, load_model(model))
    for assumption in _assumptions(graded):
        warnings.warn(assumption, stacklevel=2)
    return with_results(frame, graded)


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
    note = pd.Series(NO_SPREAD, snaps.index, dtype="str").where(snaps["no_spread"], "")
    if "actual" in snaps:
        actual = snaps["actual"].astype("str")
        taken = [actual == option for option in OPTIONS]
        lost = np.select(taken, [every[option] for option in OPTIONS], np.nan)
        graded = graded.assign(actual=actual, wp_lost=lost)
        unread = (UNREAD + "'" + snaps["unread"] + "'.").fillna(NO_CHOICE)
        note += " " + unread.where(actual.isna() & snaps["problem"].isna(), "")
    note = note.str.strip().where(lambda text: text != "")
    return graded.assign(
        problem=snaps["problem"].astype("str"), grade_note=note, state=snaps["state"]
    )


def with_results(frame: pd.DataFrame, graded: pd.DataFrame) -> pd.DataFrame:
    results = graded.drop(columns="state")
    kept = [name not in results and column_key(name) not in results for name in frame.columns]
    own = frame.iloc[graded.index, kept]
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
    return lines + _assumptions(graded)


def _assumptions(graded: pd.DataFrame) -> list[str]:
    """The notes that a user must not miss, each with its count of rows."""
    notes = graded["grade_note"].dropna()
    found = (notes.str.extract(f"({words})")[0].dropna() for words in (NO_SPREAD, f"{UNREAD}.*"))
    return [f"On {len(rows):,} of the rows: {rows.iloc[0]}" for rows in found if len(rows)]


def _costs(options: Options, tally: Vote) -> dict[str, Array]:
    """What each option gives up against the call, whether or not it was on offer."""
    best = np.fmax.reduce([tally.results[f"wp_{option}"] for option in OPTIONS])
    return {
        option: np.where(tally.results["call"] == option, 0, np.maximum(best - wp[..., 0], 0))
        for option, (wp, _) in offers(options).items()
    }
