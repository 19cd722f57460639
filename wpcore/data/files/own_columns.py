"""Results beside a user's own columns, none of which is lost."""

import pandas as pd

from wpcore.data.reader.columns import letters

# A table with all of these is one that we graded, and its results are ours to replace.
OUR_MARKS = {"call", "verdict", "boot_pct", "gain", "gain_low", "problem", "grade_note"}
PREFIX = "your_"


def beside_own(frame: pd.DataFrame, results: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """`results` is indexed by position in the frame. It also says what had to be renamed."""
    own = frame.iloc[results.index]
    results = results.set_axis(own.index)
    names, ours = list(own.columns), set(own.columns) >= OUR_MARKS
    kept, renamed = [], []
    for at, name in enumerate(names):
        # "Actual" beside our "actual" would be two columns for one field.
        namesake = "actual" if letters(name) == "actual" else name
        if namesake in results:
            column = own.iloc[:, at].astype("str")
            nothing_new = column.isna() | (column == results[namesake].astype("str"))
            if nothing_new.all() if namesake == "actual" else ours:
                continue
            names[at] = f"{PREFIX}{name}"
            while names.count(names[at]) > 1:
                names[at] = f"{PREFIX}{names[at]}"
            renamed.append(f"Your own '{name}' column is now '{names[at]}'.")
        kept.append(at)
    own = own.set_axis(names, axis="columns").iloc[:, kept]
    return pd.concat([own, results], axis="columns"), renamed
