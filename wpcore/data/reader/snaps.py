"""The one reader: a user's table as checked game states, with an account of how it was read."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from wpcore.data.reader import actual, cells, sequence
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.downs import check_unread, left_out, read_downs
from wpcore.data.reader.fields import FIELDS, REQUIRED, check_required, read_fields
from wpcore.data.reader.fits import open_sheet
from wpcore.data.reader.notes import notes_on, unsound_games
from wpcore.data.reader.overtime import mend_overtime
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.data.sources import corrections
from wpcore.errors import DataError, StateError
from wpcore.football import notation, rules
from wpcore.football.state import GameState

MOST_SNAPS = 150_000  # the NFL has played about 110,000 fourth downs since 1999
FRESH = "fresh"  # in place of a down: 1st & 10 or goal to go, whatever the distance says
MOST_NAMED = 30  # unread columns, in the account


@dataclass(frozen=True)
class Reading:
    """Both tables have a row for each snap, indexed by position in the user's table."""

    snaps: pd.DataFrame  # `state` or `problem`, `down`, `game_id`, `posteam`, `label`, `actual`
    notes: pd.DataFrame  # a column for each kind of note, empty on the rows that it spares
    sources: dict[str, list[str]]  # the columns that gave each field
    defaults: list[str]  # the fields that no column gave
    unread: list[str]
    roles: dict[str, int]  # the position of each role's column, as far as it was read
    aside: dict[str, str]  # for each role whose column turned out not to give it, why
    left_out: list[str]  # a sentence on the rows that are not among the snaps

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
        """Which column gave each field, which took a default, and what went unread."""
        given = [
            field if names == [field] else f"{field} from {_listed(names)}"
            for field, names in self.sources.items()
        ]
        unread = self.unread[:MOST_NAMED]
        if len(self.unread) > MOST_NAMED:
            unread.append(f"and {len(self.unread) - MOST_NAMED} more")
        lines = {"Read": given, "Left at the default": self.defaults, "Not read": unread}
        listed = [f"{kind}: {', '.join(names)}." for kind, names in lines.items() if names]
        return [*listed, *self.aside.values(), *self.left_out]


def read_snaps(frame: pd.DataFrame, down: int | None, columns: Chosen | None = None) -> Reading:
    """The frame's snaps on one down, or with None on every down.

    Where nothing gives the down, they are all on that one, or else all 1st & 10 or goal to go.
    """
    whole = open_sheet(frame, columns)
    check_required(whole, () if down or whole.has("down") else ["yards_to_go"])
    downs = read_downs(whole, down or FRESH)
    wanted = downs.notna() & ~downs.isin({1, 2, 3, 4} - {down} if down else ())
    if wanted.sum() > MOST_SNAPS and down:
        raise DataError(f"The plays hold more than {MOST_SNAPS:,} such downs. Split them.")

    # Other downs are read only as far as overtime needs them, or to check the down that follows.
    overtime = whole.read("quarter", cells.quarter).isin(range(rules.OVERTIME, 10))
    by_machine = whole.names("lead", "score_differential") and whole.has("yardline_100")
    before = wanted[downs.notna()].shift(-1, fill_value=False) & (not by_machine)
    sheet = whole.rows(wanted | (overtime | before.reindex(wanted.index)) & downs.notna())
    fields, roles = read_fields(sheet, list(FIELDS))
    mend_overtime(fields, sheet, whole.rows(downs.isin([1])))
    _mend_distances(fields, sheet, "yards_to_go" in roles)
    around, pairs = sheet, sequence.in_pairs(fields, downs, sheet)

    sheet, fields, spot_role = (
        whole.rows(wanted),
        fields[wanted[fields.index]],
        roles["yardline"][0],
    )
    check_unread(frame, sheet, numbers(fields["yards_to_go"]), spot_role)
    notes, snaps = noted(fields, sheet, roles), checked(fields, downs[wanted], sheet)
    did = sheet.filled(None)
    if down == 4 and (said := [role for role in actual.ROLES if sheet.has(role)]):
        did, notes["word"] = actual.read_actual(sheet, numbers(fields["yardline"]))
        roles["actual"], snaps["actual"] = said, did
    problems = sequence.wrong_spots(pairs, did, around, spot_role).astype(object)
    if not by_machine:
        problems = problems.combine_first(sequence.wrong_leads(pairs, around, roles["lead"][0]))
    reading = with_account(snaps, notes, whole, roles, left_out(downs, wanted, whole))
    return reading.with_problems(problems)


def noted(fields: pd.DataFrame, sheet: Sheet, roles: dict[str, list[str]]) -> pd.DataFrame:
    """The rows' notes. A wind that cannot be, and nflverse's wrong roofs, are put right."""
    notes = notes_on(fields, sheet, roles["lead"], unsound_games(sheet.whole)[fields.index])
    fields["wind"] = fields["wind"].mask(notes["wind"].notna(), None)
    if sheet.from_nflverse and sheet.has("roof", "game_id"):
        roofs = corrections.roofs(sheet.raw("game_id"), sheet.read("roof", cells.roof))
        fields["roof"] = roofs["roof"]
        notes["roof"] = notes["roof"].fillna(roofs["note"][roofs["roof"] == "closed"])
    return notes


def _mend_distances(fields: pd.DataFrame, sheet: Sheet, given: bool) -> None:
    to_goal = fields["yards_to_go"] == notation.GOAL
    if sheet.from_nflverse:  # a few of nflverse's goal-to-go distances run over
        to_goal |= numbers(fields["yards_to_go"]) > numbers(fields["yardline"])
    to_go = fields["yards_to_go"] if given else sheet.filled(1)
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
            own = sheet.has(error.field) and sheet.is_everyday(error.field)
            cure = f" If it is something else, {sheet.unread(error.field)}." if own else ""
            return None, f"{error}{cure * (error.field not in REQUIRED)}"

    rows = list(map(check, downs, given.to_numpy(object, na_value=None).tolist()))
    said = {r: sheet.raw(r).astype("str").fillna("") for r in ("game_id", "posteam", "label")}
    return pd.DataFrame(rows, fields.index, ["state", "problem"], dtype=object).assign(
        down=downs, **said
    )


def with_account(
    snaps: pd.DataFrame,
    notes: pd.DataFrame,
    sheet: Sheet,
    roles: dict[str, list[str]],
    left: list[str],
) -> Reading:
    if "side" in sheet.used and roles.get("yardline", [""])[0] in ("yardline", "ball_on"):
        roles["yardline"].append("side")
    downs = list(filter(sheet.has, ("down", "down_and_distance")))
    roles = ({"down": downs} if downs else {}) | roles
    sources = {field: list(dict.fromkeys(map(sheet.name, used))) for field, used in roles.items()}
    read = {role: at for role, at in sheet.positions.items() if role in sheet.used}
    unread = [str(name) for at, name in enumerate(sheet.header) if at not in read.values()]
    defaults = [f for f in ("down", *FIELDS) if f not in sources and f != "overtime_possession"]
    unread = [name for name in unread if name.strip()]
    return Reading(snaps, notes, sources, defaults, unread, read, sheet.aside, left)


def _listed(names: list[str]) -> str:
    return " + ".join(f"'{name}'" for name in names)
