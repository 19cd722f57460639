"""What a sheet says was done on each play."""

from functools import reduce

import pandas as pd

from wpcore.data import choices
from wpcore.data.reader import cells
from wpcore.data.reader.sheet import Sheet
from wpcore.football import rules

OWN_WORDS = ("actual", "your_actual", "decision")
WORDS = (*OWN_WORDS, "play_type")
ROLES = (*WORDS, "desc")
# Nobody punts from closer or tries a field goal from further: the records are the 26 and the 58.
CLOSEST_REAL_PUNT, FURTHEST_REAL_KICK = 20, 65

GOOD_KICK, TOUCHDOWN = r"(?:field goal|\bfg\b).*(?:good|made)\b|made field", r"touchdown|\btd\b"
NO_SCORE = r"nullified|no play|reversed|no good|blocked"
STILL_SHARE = 0.2  # of the scores that the next row does not show, past which they are in their own
OWN_POINTS = "'{}' counts this play's own points. Give the score before each snap."


def words(sheet: Sheet, roles: tuple[str, ...] = WORDS) -> pd.Series:
    """Each row's word for the play, from the first of these roles that has one."""
    given = [role for role in roles if sheet.has(role)] or roles[:1]
    return reduce(pd.Series.fillna, (sheet.read(role, cells.word) for role in given))


def choices_named(sheet: Sheet) -> pd.Series:
    """By the words alone, without the description."""
    return choices.named(words(sheet))


def points_scored(sheet: Sheet) -> pd.Series:
    """The least that each play says that it scored: 3, 6 or 0."""
    desc, play_type = (sheet.raw(role).astype("str").fillna("") for role in ("desc", "play_type"))
    text = (play_type + " " + desc).str.lower()
    points = (rules.FIELD_GOAL * text.str.contains(GOOD_KICK)).mask(
        text.str.contains(TOUCHDOWN), rules.TOUCHDOWN
    )
    return points.mask(text.str.contains(NO_SCORE), 0)


def read_actual(sheet: Sheet, yardline: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The user's own word for what was done, or else the play's; and a note on an unknown word."""
    own, word = words(sheet, OWN_WORDS), words(sheet).astype("str")
    recorded = choices.choice_made(sheet.read("play_type", cells.word), sheet.raw("desc"))
    actual = choices.named(own).where(own.notna(), recorded)
    some_kick = actual.isna() & word.str.fullmatch(choices.SOME_KICK)
    actual = actual.mask(some_kick & (yardline < CLOSEST_REAL_PUNT), "fg")
    actual = actual.mask(some_kick & (yardline > FURTHEST_REAL_KICK), "punt")
    unknown = word.mask(word.isin([known for known in word.unique() if choices.is_known(known)]))
    return actual, "What was done must be go, fg or punt, not '" + unknown.fillna(
        word[some_kick]
    ) + "'."
