"""A user's table as the tries after its touchdowns."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from wpcore.data.reader import cells
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.fields import check_required, read_field
from wpcore.data.reader.notes import notes_on, unsound_games
from wpcore.data.reader.overtime import mend_overtime
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.data.reader.snaps import (
    FIELDS,
    MOST_SNAPS,
    WHAT_WAS_DONE,
    Reading,
    checked,
    with_account,
)
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.football.tries import FIELD_POSITION, before_touchdown

WORDS = {
    **dict.fromkeys(("kick", "extra_point", "xp", "pat", "k", "1"), "kick"),
    **dict.fromkeys(("two", "two_point", "2", "2pt", "2_pt", "2_point", "go_for_two"), "two"),
}
PLAYS = {"run": "two", "pass": "two", "go": "two"}  # on a row that is known to be a try
RESULTS = {"extra_point_result": "kick", "two_point_conv_result": "two"}
USUAL_SPOTS = (2, 15)
MOVED = "A penalty moved this try, so it is not held against the coach."


def read_tries(frame: pd.DataFrame, columns: Chosen | None = None) -> Reading:
    """Where the plays have downs, the tries are the rows that say so. Else every row is one."""
    whole = Sheet(frame, columns)
    check_required(whole, without=FIELD_POSITION)
    told = [role for role in (*WHAT_WAS_DONE[:4], *RESULTS) if whole.has(role)]
    word = reduce(pd.Series.fillna, (whole.read(role, cells.word) for role in WHAT_WAS_DONE[:4]))
    actual = word.map(WORDS).astype(object)
    ended = {choice: whole.read(role).notna() for role, choice in RESULTS.items()}
    for choice, rows in ended.items():
        actual = actual.mask(actual.isna() & rows, choice)
    wanted = pd.Series(True, actual.index)
    if whole.read("down").notna().any():
        wanted = actual.notna() & ~whole.read("down").isin([1, 2, 3, 4])
        if whole.has(*RESULTS):  # one that was wiped out has no result
            wanted &= ended["kick"] | ended["two"]
    if wanted.sum() > MOST_SNAPS:
        raise DataError(f"The plays hold more than {MOST_SNAPS:,} tries. Split them.")

    sheet = whole.rows(wanted)
    read = {field: read_field(sheet, field) for field in FIELDS if field not in FIELD_POSITION}
    fields = pd.DataFrame({field: values for field, (values, _) in read.items()})
    roles = {field: sources for field, (_, sources) in read.items() if sources}
    # In overtime, only the first possession's touchdown leaves a try and a lead of six.
    possession = pd.Series(np.where(fields["lead"] == rules.TOUCHDOWN, 1, 2), fields.index, object)
    in_overtime = numbers(fields["quarter"]) >= rules.OVERTIME
    fields["overtime_possession"] = fields["overtime_possession"].fillna(possession[in_overtime])
    mend_overtime(fields, sheet, sheet)
    notes = notes_on(fields, sheet, roles["lead"], unsound_games(whole)[wanted])
    fields["wind"] = fields["wind"].mask(notes["wind"].notna(), None)

    snaps = checked(fields, sheet.filled(4), sheet, _state)
    if told:
        roles["actual"], spot = told, sheet.numbers("yardline_100")
        moved, actual = (
            spot.notna() & ~spot.isin(USUAL_SPOTS),
            actual.fillna(word.map(PLAYS))[wanted],
        )
        snaps["actual"] = actual.mask(moved)
        unknown = "What was done must be kick or two, not '" + word[wanted].astype("str") + "'."
        notes["word"] = unknown.where(actual.isna()).mask(moved, MOVED)
    reading = with_account(snaps, notes, whole, roles).with_problems(pd.Series(dtype=object))
    reading.defaults[:] = [f for f in reading.defaults if f not in ("down", *FIELD_POSITION)]
    return reading


def _state(**fields: Any) -> GameState:
    return before_touchdown(fields)
