"""A column under an everyday name, such as Side or Leg, is read only if its cells fit."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import pandas as pd
from pydantic import TypeAdapter, ValidationError

from wpcore.data import choices
from wpcore.data.reader import cells, clocks, sides, spots
from wpcore.data.reader.actual import choices_named
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.errors import DataError
from wpcore.football.state import GameState

# The share of its cells that may be slips. A wrong down hides its row, so few may; and a remark
# among records of plays does no harm.
USUAL_SLIPS, MOST_SLIPS = 0.5, {"down": 0.2, "desc": 0.9}
LONGEST_GAME_MINUTES = 75


def open_sheet(frame: pd.DataFrame, chosen: Chosen | None = None) -> Sheet:
    """The frame by role, without the columns that turn out to be the user's own."""
    sheet = Sheet(frame, chosen)
    for role in [role for role in FITS if sheet.has(role) and sheet.is_everyday(role)]:
        with suppress(DataError):  # it is named if the role is needed
            given = sheet.raw(role)[sheet.read(role).notna()]
            odd = given[~FITS[role](sheet, role)[given.index].astype(bool)]
            if len(odd) > MOST_SLIPS.get(role, USUAL_SLIPS) * len(given):
                example, cure = cells.shown(odd.iloc[0]), sheet.read_as(role, role)
                sheet.set_aside(
                    role, f"cells such as '{example}' do not fit. If it is that, {cure}."
                )
    sheet.used.clear()
    return sheet


def _downs(sheet: Sheet, role: str) -> pd.Series:
    """Nobody punts before fourth down, so such a number counts something else."""
    down = numbers(sheet.read(role, partial(cells.ordinal, "down")))
    is_play = clocks.minutes_played(sheet).between(0, LONGEST_GAME_MINUTES)  # not a row of totals
    return ~((down > 4) & is_play | down.between(1, 3) & (choices_named(sheet) == "punt"))


def _values(sheet: Sheet, field: str) -> pd.Series:
    about = GameState.model_fields[field]
    kind: Any = Annotated[about.annotation, about]
    allowed = TypeAdapter(kind)

    def fits(cell: Any) -> bool:
        with suppress(ValidationError):
            return allowed.validate_python(cells.points(field, cells.thousands(cell))) is not None
        return field == "playoffs" and cells.in_playoffs(cell) is not None

    return sheet.read(field, fits)


def _legs(sheet: Sheet, role: str) -> pd.Series:
    """A game has two kickers. Rows that run on in time, with one game's name, are one game."""
    games = sheet.games()
    runs_on = (clocks.minutes_played(sheet).groupby(games).diff().dropna() > 0).all()
    too_many = sheet.numbers(role).groupby(games).transform("nunique") > 2
    return _values(sheet, role).astype(bool) & ~(too_many & runs_on & (sheet.name(role) != role))


def _is_choice(cell: Any) -> bool:
    word, on_a_try = cells.word(cell), "|".join(choices.TRY_WORDS.values())
    return choices.is_known(word) or bool(re.fullmatch(on_a_try, str(word)))


def _sides(sheet: Sheet, role: str) -> pd.Series:
    named = {team for role in sides.TEAMS for team in sides.teams(sheet, role).unique()}
    return sheet.read(role, partial(spots.is_side, named))


FITS: dict[str, Callable[[Sheet, str], pd.Series]] = {
    "decision": lambda sheet, role: sheet.read(role, _is_choice),
    "desc": lambda sheet, role: choices.is_record(sheet.raw(role)),
    "down": _downs,
    "side": _sides,
    **dict.fromkeys(("leg", "opponent_leg"), _legs),
    **dict.fromkeys(("timeouts", "opponent_timeouts", "spread", "over_under"), _values),
    **dict.fromkeys(("playoffs", "altitude"), _values),
}
