"""A user's table seen by role, which remembers the columns that were read."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from wpcore.data.reader import cells
from wpcore.data.reader.columns import EVERYDAY, Chosen, find_columns, letters
from wpcore.errors import ColumnError, DataError, StateError

# A cell such as "4th & 2 at KC 35" gives more than its heading says.
ALSO_GIVES = {"down_and_distance": r"(?i)\d\D*(?:&|and)", "spot_in_words": r"(?i) at "}


def as_pandas(frame: Any) -> pd.DataFrame:
    """A Polars frame or an Arrow table converts itself."""
    frame = frame.to_pandas() if hasattr(frame, "to_pandas") else frame
    if not isinstance(frame, pd.DataFrame):
        kind = type(frame).__name__
        raise DataError(f"The plays must be a pandas or Polars DataFrame, not a {kind}.")
    return frame


class Sheet:
    """Its rows are indexed by position in the user's table."""

    def __init__(self, frame: pd.DataFrame, chosen: Chosen | None = None) -> None:
        self.header, self.chosen = list(frame.columns), dict(chosen or {})
        self.positions = find_columns(self.header, self.chosen)
        for holder in filter(self.has, ("down_and_distance", "down", "yards_to_go")):
            column = frame.iloc[:, self.positions[holder]]
            for role, mark in ALSO_GIVES.items() if column.dtype.kind == "O" else ():
                if self.overlooks(role) and column.astype("str").str.contains(mark).any():
                    self.positions[role] = self.positions[holder]
        own = frame.iloc[:, list(self.positions.values())].reset_index(drop=True)
        self.cells = own.set_axis(list(self.positions), axis="columns")
        self.whole = self  # with the rows of every down, which may settle what a few cannot
        self.used: set[str] = set()  # roles
        self.aside: dict[str, str] = {}  # why each of these roles' columns is not read after all

    def _has_twin(self, role: str) -> bool:
        """Lead and lead are twins, unless the user has named one of them."""
        names = list(map(str if role in self.chosen else letters, self.header))
        return names.count(names[self.positions[role]]) > 1

    def set_aside(self, role: str, why: str) -> None:
        self.aside[role] = f"'{self.name(role)}' is not read as {role}: {why}"
        del self.positions[role]

    def is_everyday(self, role: str) -> bool:
        """Whether its column was found under a name that may head something else."""
        return role not in self.chosen and letters(self.name(role)) in EVERYDAY

    def read_as(self, role: str, other: str) -> str:
        """Words for a message, which `cures_in` finds again. So are those of `unread`."""
        return f"have '{self.name(role)}' read as {other}"

    def unread(self, role: str) -> str:
        return f"leave '{self.name(role)}' unread as {role}"

    def rows(self, wanted: pd.Series) -> Self:
        """Some of the rows. What is read from them counts as read here too."""
        part = object.__new__(type(self))
        vars(part).update(vars(self), cells=self.cells[wanted])
        return part

    def has(self, *roles: str) -> bool:
        return all(role in self.positions for role in roles)

    def name(self, role: str) -> str:
        return str(self.header[self.positions[role]])

    def names(self, role: str, name: str) -> bool:
        """Whether the role's column goes by this very name."""
        return self.has(role) and letters(self.name(role)) == letters(name)

    def overlooks(self, role: str) -> bool:
        """Whether it has no such column, and the user has not said that there is none."""
        return not self.has(role) and role not in self.chosen

    @property
    def from_nflverse(self) -> bool:
        return self.names("yards_to_go", "ydstogo")

    def read(self, role: str, reader: Callable[[Any], Any] = cells.plain) -> pd.Series:
        """Each distinct cell is read once. An empty one, or a role with no column, gives None."""
        if not self.has(role):
            return self.filled(None)
        if role not in self.used and self._has_twin(role):
            raise ColumnError(f"Two columns both give {role}. Remove or rename one.")
        self.used.add(role)
        try:
            codes, distinct = pd.factorize(self.cells[role])
        except (TypeError, NotImplementedError) as error:
            raise DataError(f"The column '{self.name(role)}' holds lists, not cells.") from error
        read = [*(_caught(reader, cell) for cell in distinct.tolist()), None]
        return pd.Series(pd.Series(read, dtype=object).to_numpy()[codes], self.cells.index, object)

    def raw(self, role: str) -> pd.Series:
        return self.read(role, lambda cell: cell)

    def numbers(self, role: str) -> pd.Series:
        return numbers(self.read(role))

    def repeats(self) -> pd.Series:
        mixed = [role for role, kind in self.cells.dtypes.items() if kind.kind == "O"]
        return self.cells.astype(dict.fromkeys(mixed, "str")).duplicated()

    def games(self) -> pd.Series:
        """What tells one game from another. A sheet that does not say is one game."""
        role = next(filter(self.has, ("game_id", "date")), "week")
        games = self.raw(role).astype("str").fillna("")
        return (
            games if role == "game_id" else games + self.raw("home_team").astype("str").fillna("")
        )

    def filled(self, value: Any) -> pd.Series:
        return pd.Series(np.full(len(self.cells), value, object), self.cells.index, object)


def each(function: Callable[..., Any], *columns: pd.Series) -> pd.Series:
    """`function` of each row's cells, worked out once for each distinct set of them.

    A `StateError` takes the value's place, whether it is raised or is one of the cells.
    """

    @cache
    def once(*row: Any) -> Any:
        errors = (cell for cell in row if isinstance(cell, StateError))
        return next(errors, None) or _caught(function, *row)

    rows = (column.to_numpy(object, na_value=None) for column in columns)
    return pd.Series(list(map(once, *rows)), columns[0].index, object)


def all_numbers(column: pd.Series) -> bool:
    """But for its empty cells. That is the usual case, and it is quick to tell."""
    return infer_dtype(column) in ("floating", "integer", "mixed-integer-float", "empty")


def numbers(column: pd.Series) -> pd.Series:
    """As floats, with NaN for whatever is no number."""
    if all_numbers(column):
        return column.astype(float)
    read = [cell if isinstance(cell, int | float) else None for cell in column.tolist()]
    return pd.Series(read, column.index, float)


def _caught(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except StateError as error:
        return error.with_traceback(None)
