"""One cell, as people type it or as Excel leaves it, made into what `GameState` reads.

A cell that cannot be made out is passed on as it is, and `GameState` then names it. One that could
mean two things raises `StateError`.
"""

import datetime as dt
import re
from typing import Any

import numpy as np
import pandas as pd

from wpcore.errors import StateError
from wpcore.football import notation

EMPTY = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
NUMBER = re.compile(
    r"([-+]?) ?(\d+(?:[.,]\d*)?|[.,]\d+)(e[-+]?\d+)? ?(?:mph|sd|°? ?f|°|y(?:ar)?ds?)?"
)
LEDGER_MINUS = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")  # (3) or 3-
EVEN = re.compile(r"ev|even|(\d+)-\1")
# A roof that can close is closed for five games in six, and open only in fair weather.
ROOFS = {
    **dict.fromkeys(("outdoor", "outside", "open air"), "outdoors"),
    **dict.fromkeys(("indoors", "indoor", "inside"), "dome"),
    "retractable": "closed",
}
PLAYOFF_ROUNDS = (
    r"post.*|playoffs?|wc|wild ?card|div|divisional.*|con|.*championship|sb|super ?bowl"
)
GAME_ID = re.compile(
    r"(?P<season>\d{4})_(?P<week>\d\d)_(?P<away_team>\w*?)(?:_(?P<home_team>\w+))?"
)
EXCEL_DAYS = (36_000, 74_000)  # the serial numbers of 1998 to 2102
EXCEL_EPOCH = dt.date(1899, 12, 30)
YEAR_FIRST = re.compile(r"(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:[ t].*)?")
YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?: .*)?")
MONTH_IN_WORDS = re.compile(r"(?=.*[a-z]{3}).*(?:\b\d{4}\b|-\d\d$).*")
FOOTBALL_MONTHS = (8, 9, 10, 11, 12, 1, 2)


def plain(cell: Any) -> Any:
    """None for an empty cell, a float for a number however it is spelled, else tidy text."""
    if not isinstance(cell, str):
        return cell.item() if isinstance(cell, np.generic) else cell
    text = notation.tidy(cell).lstrip("'")
    if match := NUMBER.fullmatch(LEDGER_MINUS.sub(r"-\1\2", text)):
        return float(match[1] + match[2].replace(",", ".") + (match[3] or ""))
    return None if text in EMPTY else text


def shown(cell: Any) -> str:
    """For a message."""
    return f"{cell:g}" if is_number(cell) else str(cell)[:40]


def is_number(cell: Any) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def number(name: str, cell: Any) -> float:
    """For a cell that has to be worked with before `GameState` can check it."""
    if not is_number(cell):
        raise StateError(f"{name} cannot be '{'' if cell is None else cell}'. Give a number.")
    return cell


def said(field: str, cell: Any) -> Any:
    """The field's value, where the cell is a phrase that gives it."""
    cell = plain(cell)
    return phrases(cell).get(field, cell) if isinstance(cell, str) else cell


def phrases(cell: Any) -> notation.Said:
    """What a cell such as "4th & 2 at KC 35" says before its spot."""
    return notation.phrase(str(plain(cell)).partition(" at ")[0])


def ordinal(field: str, cell: Any) -> Any:
    """A down, a quarter or a possession: 4, "4th", or a phrase."""
    cell = said(field, cell)
    match = re.fullmatch(notation.ORDINAL, cell) if isinstance(cell, str) else None
    return int(match[1]) if match else cell


def quarter(cell: Any) -> Any:
    return ordinal("quarter", cell)


def points(field: str, cell: Any) -> Any:
    """A lead or a spread."""
    cell = said(field, cell)
    return 0 if isinstance(cell, str) and EVEN.fullmatch(cell) else cell


def margin(cell: Any) -> Any:
    """The home team's. "Favored by 3" would not say who is, so only an even line has words."""
    return 0 if points("spread", cell) == 0 else plain(cell)


def distance(cell: Any) -> Any:
    cell = plain(cell)
    if isinstance(cell, str):
        return (phrases(cell) or notation.phrase(f"{cell} to go")).get("yards_to_go", cell)
    return 1 if is_number(cell) and 0 < cell < 1 else cell


def in_phrase(field: str, cell: Any) -> Any:
    return phrases(cell).get(field)


def word(cell: Any) -> str | None:
    """What was done, spelled as nflverse spells it: field_goal."""
    cell = plain(cell)
    return None if cell is None else re.sub(r"[ -]", "_", str(cell).rstrip("."))


def thousands(cell: Any) -> Any:
    """A year, or the seconds of a game, which a spreadsheet may have given a separator."""
    return plain(re.sub(r"^(\d)[\s.,'](\d{3})$", r"\1\2", cell) if isinstance(cell, str) else cell)


def quality(cell: Any) -> Any:
    """A kicker's or punter's. A name is no rating, and may be there only because he kicked."""
    cell = plain(cell)
    return None if isinstance(cell, str) else cell


def roof(cell: Any) -> Any:
    cell = plain(cell)
    return ROOFS.get(cell, cell)


def in_playoffs(cell: Any) -> bool | None:
    """From the name of a round, or of the part of the season."""
    word = str(plain(cell))
    if re.fullmatch(PLAYOFF_ROUNDS, word):
        return True
    return False if word.startswith(("reg", "pre")) else None


def in_game_id(part: str, cell: Any) -> Any:
    """The season, week, away_team or home_team of an id such as nflverse's 2024_01_BAL_KC."""
    return plain(match[part]) if (match := GAME_ID.fullmatch(str(cell).strip().lower())) else None


def dates(cell: Any) -> dict[str, dt.date]:
    """The days of a football season that a cell may stand for, by how it would be ordered."""
    if isinstance(cell, dt.date):
        return {"plain": dt.date(cell.year, cell.month, cell.day)}
    if is_number(serial := plain(cell)) and EXCEL_DAYS[0] <= serial <= EXCEL_DAYS[1]:
        return {"plain": EXCEL_EPOCH + dt.timedelta(int(serial))}
    text = str(cell).strip().lower()[:40]
    if match := YEAR_FIRST.fullmatch(text):
        spellings = {"plain": "-".join(match.groups())}
    elif match := YEAR_LAST.fullmatch(text):
        one, other, year = match.groups()
        orders = {"month first": (one, other), "day first": (other, one)}
        spellings = {order: f"{m}/{d}/{year}" for order, (m, d) in orders.items() if int(m) <= 12}
    else:
        spellings = {"plain": text} if MONTH_IN_WORDS.fullmatch(text) else {}
    days = {
        order: pd.to_datetime(day, format="mixed", errors="coerce")
        for order, day in spellings.items()
    }
    return {order: day.date() for order, day in days.items() if day.month in FOOTBALL_MONTHS}
