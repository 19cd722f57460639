"""Cells as people type them, or as Excel leaves them, made into what `GameState` reads.

A cell that cannot be made out is passed on as it is, and `GameState` then names it.
"""

import datetime as dt
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import pandas as pd

from wpcore import rules
from wpcore.errors import StateError

EMPTY = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
EVEN_SPREAD = re.compile(r"pk|pick( ?['\u2019]?em)?|ev(en)?")
ORDINAL = re.compile(r"(?:q|qtr|quarter)?\s*(\d)(?:st|nd|rd|th)?\s*(?:q|qtr|quarter|down)?")
OVERTIME = re.compile(r"\d?\s*ot\s*\d?|overtime")
NUMBER = re.compile(
    r"([-+]?)\s*(\d+(?:[.,]\d*)?|[.,]\d+)(e[-+]?\d+)?\s*(?:mph|sd|°?\s*f|°|y(?:ar)?ds?)?"
)
LEDGER_MINUS = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")  # (3) or 3-
TIME_OF_DAY = re.compile(r"(?:[\d/.-]{8,10}[ t])?(\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)?\s*([ap]m)?")
DASHES = str.maketrans("\u2212\u2013\u2014", "---")
DAY_SECONDS = 24 * 3600


def plain(cell: Any) -> Any:
    """None for an empty cell, a float for a number however it is spelled, else lowercase text."""
    if not isinstance(cell, str):
        return None if pd.api.types.is_scalar(cell) and pd.isna(cell) else cell
    text = unicodedata.normalize("NFKC", cell).strip().lstrip("'").translate(DASHES).lower()
    if match := NUMBER.fullmatch(LEDGER_MINUS.sub(r"-\1\2", text)):
        return float(match[1] + match[2].replace(",", ".") + (match[3] or ""))
    return None if text in EMPTY else text


def spread(cell: Any) -> Any:
    cell = plain(cell)
    return 0.0 if isinstance(cell, str) and EVEN_SPREAD.fullmatch(cell) else cell


def ordinal(cell: Any) -> Any:
    """A down or a quarter: 4, "4th" or "Q4"."""
    cell = plain(cell)
    return float(match[1]) if isinstance(cell, str) and (match := ORDINAL.fullmatch(cell)) else cell


def quarter(cell: Any) -> Any:
    cell = ordinal(cell)
    return rules.OVERTIME if isinstance(cell, str) and OVERTIME.fullmatch(cell) else cell


def season(cell: Any) -> Any:
    """A spreadsheet may have given the year a thousands separator."""
    return plain(re.sub(r"^(\d)[\s.,'](\d{3})$", r"\1\2", cell) if isinstance(cell, str) else cell)


def quality(cell: Any) -> Any:
    """A kicker's or punter's. A name is no rating, and may be there only because he kicked."""
    cell = plain(cell)
    return None if isinstance(cell, str) else cell


def clocks(column: Sequence[Any]) -> list[Any]:
    """Seconds. Excel reads a typed 10:28 as 10:28 in the morning, and 0:10:28 as meant.

    00:10:00 could have been either 0:10 or 10:00. The rest of the column decides, if it can.
    """
    cells = [plain(cell) for cell in column]
    readings = [_readings(cell) for cell in cells]
    styles = {style for found in readings if len(found) == 1 for style in found} - {"plain"}
    dotted = any(isinstance(cell, float) and 1 < cell < 15 and cell % 1 for cell in cells)
    seconds: list[Any] = []
    for raw, cell, found in zip(column, cells, readings, strict=True):
        if len(found) > 1 and len(styles) == 1:
            found = {style: found[style] for style in styles}
        if cell in range(1, 16) and (dotted or str(raw).strip().endswith((".00", ",00"))):
            message = f"clock could mean {cell:.0f} minutes or seconds. Give it as 2:00, or as 120."
            seconds.append(StateError(message, "clock"))
        elif len(found) > 1:
            typed = found["as hours"]
            cure = "Give it in seconds, or format the column as text."
            message = f"clock is a time of day that could mean 0:{typed:02d} or {typed}:00. {cure}"
            seconds.append(StateError(message, "clock"))
        else:
            seconds.append(next(iter(found.values()), cell))
    return seconds


def _readings(cell: Any) -> dict[str, int]:
    """The game clocks that a cell may stand for, by how it would have been typed."""
    if isinstance(cell, str) and (match := TIME_OF_DAY.fullmatch(cell)):
        hours, minutes, seconds = (int(part or 0) for part in match.groups()[:3])
        if not match[3] and not match[4]:
            return {"plain": 60 * hours + minutes} if minutes < 60 else {}
        if match[4]:
            hours = hours % 12 + 12 * (match[4] == "pm")
    elif isinstance(cell, dt.time | dt.datetime):
        hours, minutes, seconds = cell.hour, cell.minute, cell.second
    elif isinstance(cell, dt.timedelta) or (isinstance(cell, float) and 0 < cell < 1):
        # A time whose format was lost shows as a share of a day.
        exact = cell * DAY_SECONDS if isinstance(cell, float) else cell.total_seconds()
        total = round(exact)
        if abs(exact - total) > 0.1:
            return {}
        hours, minutes, seconds = total // 3600, total // 60 % 60, total % 60
    else:
        return {}
    if hours == minutes == seconds == 0:
        return {"plain": 0}
    found = {} if seconds else {"as hours": 60 * hours + minutes}
    if not hours and 60 * minutes + seconds <= rules.QUARTER_SECONDS:
        found["as minutes"] = 60 * minutes + seconds
    return found
