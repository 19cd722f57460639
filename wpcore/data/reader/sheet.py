"""A user's table seen by role, which remembers the columns that were read."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

import pandas as pd

from wpcore.data.reader import cells
from wpcore.data.reader.columns import Chosen, find_columns, letters
from wpcore.errors import ColumnError, DataError, StateError


class Sheet:
    """Its rows are indexed by position in the user's table."""

    def __init__(self, frame: pd.DataFrame, chosen: Chosen | None = None) -> None:
        if not isinstance(frame, pd.DataFrame):
            raise DataError(f"The plays must be a pandas DataFrame, not a {type(frame).__name__}.")
        self.header, self.chosen = list(frame.columns), dict(chosen or {})
        self.positions = find_columns(self.header, self.chosen)
        if self.has("down") and not self.has("yards_to_go") and self._holds_distances(frame):
            self.positions["yards_to_go"] = self.positions["down"]
        own = frame.iloc[:, list(self.positions.values())].reset_index(drop=True)
        self.cells = own.set_axis(list(self.positions), axis="columns")
        self.whole = self  # with the rows of every down, which may settle what a few cannot
        self.used: set[str] = set()  # roles

    def _has_twin(self, role: str) -> bool:
        """Lead and lead are twins, unless the user has named one of them."""
        names = list(map(str if role in self.chosen else letters, self.header))
        return names.count(names[self.positions[role]]) > 1

    def _holds_distances(self, frame: pd.DataFrame) -> bool:
        """Whether the column of downs is written as 4th & 2."""
        return frame.iloc[:, self.positions["down"]].astype("str").str.contains("&|and|AND").any()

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
        return self.raw(role).astype("str").fillna("")

    def filled(self, value: Any) -> pd.Series:
        return pd.Series([value] * len(self.cells), self.cells.index, object)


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


def numbers(column: pd.Series) -> pd.Series:
    """As floats, with NaN for whatever is no number."""
    read = [cell if isinstance(cell, int | float) else None for cell in column.tolist()]
    return pd.Series(read, column.index, float)


def _caught(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except StateError as error:
        return error.with_traceback(None)
