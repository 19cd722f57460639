"""A user's table as the tries after its touchdowns."""

import re
from typing import Any

import numpy as np
import pandas as pd

from wpcore.data import choices
from wpcore.data.reader import cells, snaps
from wpcore.data.reader.actual import WORDS as SAID_IN
from wpcore.data.reader.actual import words
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.fields import FIELDS, check_required, read_fields
from wpcore.data.reader.fits import open_sheet
from wpcore.data.reader.overtime import mend_overtime
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.situation import rule
from wpcore.football.state import GameState
from wpcore.football.tries import FIELD_POSITION, MOVES, before_touchdown

A_DOWN = r"[1-4](?!_?p)"  # 2nd and 2.0, but not 2pt
RESULTS = {"extra_point_result": "kick", "two_point_conv_result": "two"}
USUAL_SPOTS, FURTHEST_SPOT = (2, 15), 45
MOVED = "A penalty moved this try, and it is graded from there."
FROM_THE_ONE = 5  # the yards of the commonest flag that puts a try there
NO_TRY = "yardline is too far out for a try. Give tries alone, or a column of downs."


def read_tries(frame: pd.DataFrame, columns: Chosen | None = None) -> snaps.Reading:
    """Where the plays have downs, the tries are the rows that say so. Else every row is one."""
    whole = open_sheet(frame, columns)
    check_required(whole, without=FIELD_POSITION)
    word = words(whole)
    wanted, actual = _tries(whole, word)
    if wanted.sum() > snaps.MOST_SNAPS:
        raise DataError(f"The plays hold more than {snaps.MOST_SNAPS:,} tries. Split them.")

    sheet = whole.rows(wanted)
    fields, roles = read_fields(sheet, [f for f in FIELDS if f not in FIELD_POSITION])
    # In overtime, only the first possession's touchdown leaves a try and a lead of six.
    possession = pd.Series(np.where(fields["lead"] == rules.TOUCHDOWN, 1, 2), fields.index, object)
    in_overtime = numbers(fields["quarter"]) >= rules.OVERTIME
    fields["overtime_possession"] = fields["overtime_possession"].fillna(possession[in_overtime])
    mend_overtime(fields, sheet, sheet)
    notes = snaps.noted(fields, sheet, roles)

    tries, spot = snaps.checked(fields, sheet.filled(4), sheet, _state), _spots(sheet)
    tries["moved"] = _moved(spot, actual[wanted], numbers(fields["season"]))
    notes["moved"] = pd.Series(MOVED, spot.index).where(tries["moved"] != 0)
    if told := [role for role in (*SAID_IN, *RESULTS) if whole.has(role)]:
        roles["actual"], tries["actual"] = told, actual[wanted]
        unknown = "What was done must be kick or two, not '" + word[wanted].astype("str") + "'."
        notes["word"] = unknown.where(tries["actual"].isna())
    left_out = [f"Rows left out: {(~wanted).sum():,} with no try."] * (not wanted.all())
    reading = snaps.with_account(tries, notes, whole, roles, left_out)
    reading.defaults[:] = [f for f in reading.defaults if f not in ("down", *FIELD_POSITION)]
    return reading.with_problems(pd.Series(NO_TRY, spot.index[spot > FURTHEST_SPOT], object))


def _tries(whole: Sheet, word: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Which rows are tries, and what was done on each."""
    actual, down = _choices(word), whole.read("down", cells.word)
    ended = {choice: whole.read(role).notna() for role, choice in RESULTS.items()}
    for choice, rows in ended.items():
        actual = actual.mask(actual.isna() & rows, choice)
    played = choices.named(word) == "go"
    wanted = pd.Series(True, actual.index)
    is_snap = down.isin([cell for cell in down.dropna().unique() if re.match(A_DOWN, str(cell))])
    actual = actual.fillna(_choices(down[~is_snap]))
    if is_snap.any():
        wanted = ~is_snap & (actual.notna() | played & (numbers(whole.read("down")) == 0))
        if whole.has(*RESULTS):  # one that was wiped out has no result
            wanted &= ended["kick"] | ended["two"]
    return wanted, actual.mask(actual.isna() & played, "two")


def _choices(words: pd.Series) -> pd.Series:
    known = {
        word: choice
        for word in words.dropna().unique()
        for choice, pattern in choices.TRY_WORDS.items()
        if re.fullmatch(pattern, str(word))
    }
    return words.map(known).astype(object)


def _spots(sheet: Sheet) -> pd.Series:
    """Where the sheet has them."""
    return numbers(read_fields(sheet, ["yardline"])[0]["yardline"])


def _moved(spot: pd.Series, actual: pd.Series, season: pd.Series) -> pd.Series:
    """The yards toward the goal, from where the try that was chosen would have been snapped."""
    length = rule("extra_point_distance", season.fillna(rules.current_season()).to_numpy())
    kick = pd.Series(length - rules.KICK_EXTRA_YARDS, spot.index)
    usual = kick.where(actual == "kick", rules.TWO_POINT_SPOT).where(actual.notna())
    moved = (usual - spot).mask(spot == 1, FROM_THE_ONE).mask(spot.isin(USUAL_SPOTS))
    return moved.fillna(0).clip(MOVES[0], MOVES[-1]).astype(int)


def _state(**fields: Any) -> GameState:
    return before_touchdown(fields)
