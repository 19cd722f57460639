"""The one reader: a user's table as checked game states, with an account of how it was read."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Self

import pandas as pd

from wpcore.data import choices
from wpcore.data.reader import cells, doubts
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.fields import check_required, read_downs, read_field
from wpcore.data.reader.notes import notes_on, unsound_games
from wpcore.data.reader.overtime import mend_overtime
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.errors import DataError, StateError
from wpcore.football import notation, rules
from wpcore.football.state import GameState

FIELDS = list(GameState.model_fields)
MOST_SNAPS = 150_000  # the NFL has played about 110,000 fourth downs since 1999
FRESH = "fresh"  # in place of a down: 1st & 10 or goal to go, whatever the distance says
MOST_NAMED = 30  # unread columns, in the account
WHAT_WAS_DONE = ("actual", "your_actual", "decision", "play_type", "desc")


@dataclass(frozen=True)
class Reading:
    """Both tables have a row for each snap, indexed by position in the user's table."""

    snaps: (
        pd.DataFrame
    )  # `state` or else `problem`, `down`, `game_id`, `posteam`, `label`, maybe `actual`
    notes: pd.DataFrame  # a column for each kind of note, empty on the rows that it spares
    sources: dict[str, list[str]]  # the columns that gave each field
    defaults: list[str]  # the fields that no column gave
    unread: list[str]
    roles: dict[str, int]  # the position of each role's column, as far as it was read

    def with_problems(self, problems: pd.Series) -> Self:
        """These rows lose their state and their notes. A row keeps its first problem."""
        problem = self.snaps["problem"].fillna(problems)
        snaps = self.snaps.assign(
            state=self.snaps["state"].where(problem.isna(), None), problem=problem
        )
        return replace(self, snaps=snaps, notes=self.notes.mask(problem.notna(), axis="index"))

    def cautions(self) -> list[str]:
        """Each kind of note, with its count of rows."""
        kinds = (notes.dropna() for _, notes in self.notes.items())
        return [f"On {len(rows):,} of the rows: {rows.iloc[0]}" for rows in kinds if len(rows)]

    def warn(self, more: Sequence[str] = (), depth: int = 1) -> None:
        """To the caller of a public function, which is `depth` calls up."""
        for caution in (*self.cautions(), *more):
            warnings.warn(caution, stacklevel=2 + depth)

    def account(self) -> list[str]:
        """Which column gave each field, which took a default, and which went unread."""
        given = [
            field if names == [field] else f"{field} from {_listed(names)}"
            for field, names in self.sources.items()
        ]
        unread = self.unread[:MOST_NAMED]
        if len(self.unread) > MOST_NAMED:
            unread.append(f"and {len(self.unread) - MOST_NAMED} more")
        lines = {"Read": given, "Left at the default": self.defaults, "Not read": unread}
        return [f"{kind}: {', '.join(names)}." for kind, names in lines.items() if names]


def read_snaps(frame: pd.DataFrame, down: int | None, columns: Chosen | None = None) -> Reading:
    """The frame's snaps on one down, or with None on every down.

    Where nothing gives the down, they are all on that one, or else all 1st & 10 or goal to go.
    """
    whole = Sheet(frame, columns)
    check_required(whole, () if down or whole.has("down") else ("yards_to_go",))
    downs = read_downs(whole, down or FRESH)
    wanted = downs.notna() & ~downs.isin({1, 2, 3, 4} - {down} if down else ())
    if wanted.sum() > MOST_SNAPS and down:
        raise DataError(f"The plays hold more than {MOST_SNAPS:,} such downs. Split them.")

    # Other downs are read only as far as overtime needs them.
    overtime = whole.read("quarter", cells.quarter).isin(range(rules.OVERTIME, 10))
    sheet = whole.rows(wanted | overtime & downs.notna())
    fields, roles = read_fields(sheet, FIELDS)
    mend_overtime(fields, sheet, whole.rows(downs.isin([1])))

    sheet, fields = whole.rows(wanted), fields[wanted[fields.index]]
    _mend_distances(fields, sheet)
    doubts.check_unread(frame, sheet, numbers(fields["yards_to_go"]), roles["yardline"][0])
    notes = noted(fields, sheet, roles)

    snaps = checked(fields, downs[wanted], sheet)
    odd = pd.Series(dtype=object)
    if down == 4 and (said := [role for role in WHAT_WAS_DONE if sheet.has(role)]):
        roles["actual"] = said
        snaps["actual"], notes["word"] = _actual(sheet)
        yardline = numbers(fields["yardline"])
        odd = doubts.impossible_kicks(yardline, snaps["actual"], sheet, roles["yardline"][0])
    return with_account(snaps, notes, whole, roles).with_problems(odd)


def read_fields(sheet: Sheet, names: Sequence[str]) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """Their values, and the roles that gave each."""
    read = {field: read_field(sheet, field) for field in names}
    fields = pd.DataFrame({field: values for field, (values, _) in read.items()})
    return fields, {field: sources for field, (_, sources) in read.items() if sources}


def noted(fields: pd.DataFrame, sheet: Sheet, roles: dict[str, list[str]]) -> pd.DataFrame:
    """The rows' notes. A wind that cannot be is taken out of the fields."""
    notes = notes_on(fields, sheet, roles["lead"], unsound_games(sheet.whole)[fields.index])
    fields["wind"] = fields["wind"].mask(notes["wind"].notna(), None)
    return notes


def _mend_distances(fields: pd.DataFrame, sheet: Sheet) -> None:
    to_goal = fields["yards_to_go"] == notation.GOAL
    if sheet.from_nflverse:  # a few of nflverse's goal-to-go distances run over
        to_goal |= numbers(fields["yards_to_go"]) > numbers(fields["yardline"])
    to_go = fields["yards_to_go"] if sheet.has("yards_to_go") else sheet.filled(1)
    fields["yards_to_go"] = to_go.mask(to_goal, fields["yardline"])


def checked(
    fields: pd.DataFrame, downs: pd.Series, sheet: Sheet, make: Callable[..., GameState] = GameState
) -> pd.DataFrame:
    """Each row's `state` or else its `problem`, and what tells it from the others."""
    given = fields.dropna(axis="columns", how="all")
    names = list(given)

    def check(read: Any, row: list[Any]) -> tuple[GameState | None, str | None]:
        if read not in (1, 2, 3, 4, FRESH):
            wrong = f"down cannot be '{read or ''}'. Give 1 to 4."
            return None, str(read) if isinstance(read, StateError) else wrong
        if StateError in map(type, row):
            return None, str(next(cell for cell in row if isinstance(cell, StateError)))
        try:
            return make(**dict(zip(names, row, strict=True))), None
        except StateError as error:
            return None, str(error)

    rows = list(map(check, downs, given.to_numpy(object, na_value=None).tolist()))
    said = {r: sheet.raw(r).astype("str").fillna("") for r in ("game_id", "posteam", "label")}
    return pd.DataFrame(rows, fields.index, ["state", "problem"], dtype=object).assign(
        down=downs, **said
    )


def _actual(sheet: Sheet) -> tuple[pd.Series, pd.Series]:
    """The user's own word for what was done, or else the play's; and a note on an unknown word."""
    said = reduce(pd.Series.fillna, (sheet.read(role, cells.word) for role in WHAT_WAS_DONE[:3]))
    play_type = sheet.read("play_type", cells.word)
    recorded = choices.choice_made(play_type, sheet.raw("desc"))
    word = said.fillna(play_type).astype("str")
    unknown = word.mask(word.isin([*choices.WORDS, *choices.NO_CHOICE]))
    note = "What was done must be go, fg or punt, not '" + unknown + "'."
    return said.map(choices.WORDS).astype(object).where(said.notna(), recorded), note


def with_account(
    snaps: pd.DataFrame, notes: pd.DataFrame, sheet: Sheet, roles: dict[str, list[str]]
) -> Reading:
    if "side" in sheet.used:
        roles["yardline"].append("side")
    roles = ({"down": ["down"]} if sheet.has("down") else {}) | roles
    sources = {field: list(dict.fromkeys(map(sheet.name, used))) for field, used in roles.items()}
    read = {role: at for role, at in sheet.positions.items() if role in sheet.used}
    unread = [str(name) for at, name in enumerate(sheet.header) if at not in read.values()]
    defaults = [f for f in ("down", *FIELDS) if f not in sources and f != "overtime_possession"]
    return Reading(snaps, notes, sources, defaults, [name for name in unread if name.strip()], read)


def _listed(names: list[str]) -> str:
    return " + ".join(f"'{name}'" for name in names)
