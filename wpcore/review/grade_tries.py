"""The call for every try in a table, and what each coach's choice cost."""

import numpy as np
import pandas as pd

from wpcore.advice.two_point import TRIES, value_tries
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.sheet import as_pandas
from wpcore.data.reader.tries import read_tries
from wpcore.football.tries import before_touchdown
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.review.grade import Graded, with_remarks
from wpcore.valuation.snaps import Snaps

BATCH = 1000
ANY_TRY = before_touchdown({"quarter": 1, "clock": 0, "lead": 0})


def grade_tries(
    frame: pd.DataFrame, model: ModelChoice = None, *, columns: Chosen | None = None
) -> pd.DataFrame:
    """The frame's tries, as `grade` gives fourth downs. `lead` includes the six points."""
    frame = as_pandas(frame)
    return graded_tries(frame, load_model(model), columns).for_caller(frame)


def graded_tries(frame: pd.DataFrame, model: Model, columns: Chosen | None = None) -> Graded:
    reading = read_tries(frame, columns)
    snaps, states = reading.snaps, reading.snaps["state"].dropna()
    every = states.tolist() or [ANY_TRY]  # with none, the results still have their columns
    moved = np.resize(snaps["moved"][states.index].to_numpy(), len(every))
    batches = (slice(at, at + BATCH) for at in range(0, len(every), BATCH))
    votes = (
        value_tries(Snaps.of_states(every[rows], model), model, moved[rows]) for rows in batches
    )
    results = pd.concat(pd.DataFrame(tally.results) for tally in votes)
    results = results[: len(states)].set_axis(states.index).reindex(snaps.index)
    results = results.astype(dict.fromkeys(results.select_dtypes("float32"), float))
    results = results.astype({"call": "str", "verdict": "str", "decided": "boolean"})
    results["moved"] = snaps["moved"]
    if "actual" in snaps:
        actual = snaps["actual"].astype("str")
        lost = np.where(actual == results["call"], 0, results["gain"])
        results = results.assign(actual=actual, wp_lost=np.where(actual.isin(TRIES), lost, np.nan))
    return Graded(reading, with_remarks(results, snaps, reading.notes), "tries")
