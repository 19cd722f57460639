"""The call for every fourth down in a table, and what each coach's choice cost."""

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from wpcore.data.files.own_columns import beside_own
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.sheet import as_pandas
from wpcore.data.reader.snaps import Reading, read_snaps
from wpcore.football.situation import Array
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.review.missing_timeouts import timeouts_matter
from wpcore.valuation.options import CALLS, Options
from wpcore.valuation.results import RESULT_NAMES, results_of
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote

NO_CHOICE = "No go, field goal or punt stands on this row, so it is not held against the coach."


@dataclass(frozen=True)
class Graded:
    reading: Reading
    results: pd.DataFrame  # the columns that grading adds, indexed as the reading is
    kind: str = "fourth downs"

    @property
    def plays(self) -> pd.DataFrame:
        """The results, with each play's `state`, `game_id`, `posteam` and `label`."""
        return self.results.join(self.reading.snaps[["state", "game_id", "posteam", "label"]])

    @property
    def count(self) -> int:
        return int(self.results["problem"].isna().sum())

    def summary(self) -> list[str]:
        """How many were graded, and then what a user must not miss."""
        lines = [f"Graded {self.count:,} of {len(self.results):,} {self.kind}."]
        if len(problems := self.results["problem"].dropna()):
            lines.append(
                f"{len(problems):,} could not be graded, and each one's problem says why. "
                f"The first is row {problems.index[0] + 1}: {problems.iloc[0]}"
            )
        return lines + self.reading.cautions()

    def beside(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """The frame's own columns and the results, and a sentence for any column renamed."""
        # The other downs may have shown overtime's possession, and they are left behind.
        states = self.reading.snaps["state"].dropna()
        possessions = states.map(lambda state: state.overtime_possession).dropna().astype("Int64")
        results = self.results
        if len(possessions) and "overtime_possession" not in self.reading.sources:
            results = pd.concat([possessions.rename("overtime_possession"), results], axis=1)
        return beside_own(frame, results.sort_index())

    def for_caller(self, frame: pd.DataFrame) -> pd.DataFrame:
        """What a public function returns. It warns of each caution."""
        table, renamed = self.beside(frame)
        self.reading.warn(renamed, depth=2)
        table.attrs = {"summary": [*self.summary(), *renamed, *self.reading.account()]}
        return table


def grade(
    frame: pd.DataFrame, model: ModelChoice = None, *, columns: Chosen | None = None
) -> pd.DataFrame:
    """The frame's fourth downs, in order and with their own columns, and the result columns.

    A row that cannot be graded stays, with its reason in `problem`. `columns` says which column
    gives a field, such as {"clock": "Left"}. `attrs["summary"]` says how the frame was read.
    """
    frame = as_pandas(frame)
    return grade_snaps(frame, load_model(model), columns).for_caller(frame)


def grade_snaps(
    frame: pd.DataFrame, model: Model, columns: Chosen | None = None, progress: Progress = quietly
) -> Graded:
    reading = read_snaps(frame, 4, columns)
    every = _results(reading.snaps["state"].dropna(), model, progress)
    reading = reading.with_problems(timeouts_matter(reading.snaps["state"], every, model, progress))
    snaps, notes = reading.snaps, reading.notes
    every = every[snaps["problem"].isna()[every.index]].reindex(snaps.index)

    results = every[list(RESULT_NAMES)].astype(
        {"call": "str", "verdict": "str", "decided": "boolean", "for_end_zone": "boolean"}
    )
    if "actual" in snaps:
        actual = snaps["actual"].astype("str")
        taken = [actual == option for option in OPTIONS]
        lost = np.select(taken, [every[option] for option in OPTIONS], np.nan)
        results = results.assign(actual=actual, wp_lost=lost)
        no_choice = actual.isna() & snaps["problem"].isna()
        notes = notes.assign(word=notes["word"].fillna(NO_CHOICE).where(no_choice))
    return Graded(reading, with_remarks(results, snaps, notes))


def with_remarks(results: pd.DataFrame, snaps: pd.DataFrame, notes: pd.DataFrame) -> pd.DataFrame:
    note = reduce(add, ((kind.astype("str") + " ").fillna("") for _, kind in notes.items()))
    note = note.str.strip()
    return results.assign(problem=snaps["problem"].astype("str"), grade_note=note[note != ""])


def _results(states: pd.Series, model: Model, progress: Progress) -> pd.DataFrame:
    """The results, and under each option's name its cost."""
    columns = {}
    if len(states):
        results = results_of(Snaps.of_states(states.tolist(), model), model, _costs, progress)
        columns = {name: values.ravel() for name, values in results.items()}
    return pd.DataFrame(columns, states.index, [*RESULT_NAMES, *OPTIONS])


def _costs(options: Options, tally: Vote) -> dict[str, Array]:
    """What each option gives up against the call, whether or not it was on offer."""
    best = np.fmax.reduce([tally.results[f"wp_{option}"] for option in CALLS])
    values = {option: options[option].gamble.wp[..., 0] for option in OPTIONS}
    values["go"] = np.fmax(
        values["go"], tally.results["wp_run_out"]
    )  # it is recorded as a play too
    return {
        option: np.where(tally.results["call"] == option, 0, np.maximum(best - value, 0))
        for option, value in values.items()
    }
