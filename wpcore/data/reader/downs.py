"""Which down each row is on, and which rows are no snap at all."""

import re
from functools import partial
from typing import Any

import pandas as pd

from wpcore.data import choices
from wpcore.data.reader import actual, cells
from wpcore.data.reader.sheet import Sheet, each
from wpcore.errors import ColumnError, StateError
from wpcore.football import rules

MOST_KINDS = 8  # of cell, in a column that could be downs or sides


def read_downs(sheet: Sheet, usual: int | str) -> pd.Series:
    """Empty for a row that is no snap: a kickoff, a try or a timeout."""

    def down(given: Any, with_distance: Any, word: Any) -> Any:
        if re.fullmatch(choices.NO_SNAP, str(word)):
            return None
        if given and with_distance and given != with_distance:
            raise StateError(f"down does not agree with the distance, which says {with_distance}.")
        if given or with_distance or not sheet.has("down"):
            return given or with_distance or usual
        return None if sheet.has("play_type") and not choices.of_word(word) else ""

    given = sheet.read("down", partial(cells.ordinal, "down"))
    if sheet.from_nflverse and sheet.has("down"):
        return given.mask(given == 0, None)
    lacks_downs = sheet.from_nflverse and sheet.overlooks("down") and "down" not in sheet.aside
    if lacks_downs and (choices.named(sheet.read("play_type", cells.word)) == "go").any():
        raise ColumnError(
            "The plays have no column for down, so their runs and passes could be on any. "
            "Add a column named down."
        )
    with_distance = sheet.read("down_and_distance", partial(cells.in_phrase, "down"))
    return each(down, given, with_distance, actual.words(sheet))


def left_out(downs: pd.Series, wanted: pd.Series, sheet: Sheet) -> list[str]:
    """A sentence on the rows that are not wanted, if there are any."""
    named = next(filter(sheet.has, ("down", "down_and_distance")), None)
    counts = {
        f"on another down{f', by {sheet.name(named)!r}' if named else ''}": downs.notna() & ~wanted,
        "with no snap on a down, such as a kickoff or a try": downs.isna(),
    }
    parts = [f"{rows.sum():,} {kind}" for kind, rows in counts.items() if rows.any()]
    return [f"Rows left out: {'; '.join(parts)}."] if parts else []


def check_unread(frame: pd.DataFrame, sheet: Sheet, to_go: pd.Series, spot_role: str) -> None:
    """Refuse a sheet whose downs, or sides of the field, are in a column that went unread."""
    no_downs = sheet.overlooks("down") and not sheet.has("down_and_distance")
    no_sides = sheet.overlooks("side") and spot_role in ("yardline", "ball_on")
    for position, name in enumerate(sheet.header if no_downs or no_sides else ()):
        column = frame.iloc[to_go.index, position].astype("str").set_axis(to_go.index).dropna()
        if position in sheet.positions.values() or not 0 < column.nunique() <= MOST_KINDS:
            continue
        words = column.map({cell: cells.ordinal("down", cell) for cell in column.unique()})
        named = "down" not in sheet.aside and bool(re.search("(?i)down|dwn|dn", str(name)))
        if no_sides and words.astype("str").str.fullmatch("own|opp").all():
            role, what = "side", "the side of the field"
        elif no_downs and _are_downs(words, to_go[words.index], named):
            role, what = "down", "the down"
        else:
            continue
        raise ColumnError(
            f"The column '{name}' looks like {what}. If it is, have '{name}' read as {role}. "
            f"If not, leave '{name}' unread as {role}."
        )


def _are_downs(downs: pd.Series, to_go: pd.Series, named: bool) -> bool:
    """By the column's name, or because its 1s have 10 to go and its 4s do not."""
    fresh = to_go == rules.FIRST_DOWN_YARDS
    by_name = named and downs.isin(range(5)).all() and 4 in set(downs) and downs.nunique() > 1
    by_distance = fresh[downs == 1].mean() > 0.5 > fresh[downs == 4].mean()
    return bool(by_name or (by_distance and downs.isin(range(5)).mean() > 0.5))
