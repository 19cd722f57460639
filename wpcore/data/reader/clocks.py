"""A column of game clocks. What one cell could mean, the rest of its column often settles."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from wpcore.data.reader import cells
from wpcore.data.reader.sheet import Sheet, each, numbers
from wpcore.data.reader.ways import Field, read_field
from wpcore.errors import StateError
from wpcore.football import rules

TIME_OF_DAY = re.compile(
    r"(?:[\d/.-]{8,10}[ t]|0 days )?(\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)? ?([ap]m)?"
)
DAY_SECONDS, NOON = 24 * 3600, 12 * 60
LAST_QUARTERS = {"game_seconds_remaining": (4,), "half_seconds_remaining": (2, 4)}
TYPED = "typed"  # the style of a clock that no spreadsheet has touched


def clocks(sheet: Sheet, role: str) -> pd.Series:
    return sheet.read(role, _reader(sheet.raw(role), strict=role == "game_clock"))


def from_seconds_left(sheet: Sheet, role: str) -> pd.Series:
    """From the seconds left in the game, or in the half."""

    def clock(seconds: Any, quarter: Any) -> Any:
        if not cells.is_number(quarter):
            return seconds
        later = min((last - quarter for last in LAST_QUARTERS[role] if last >= quarter), default=0)
        left = cells.number(role, seconds) - rules.QUARTER_SECONDS * later
        if not 0 <= left <= rules.QUARTER_SECONDS:
            raise StateError(f"{role} cannot be {seconds:g} in quarter {quarter:g}.")
        return left

    return each(clock, sheet.read(role, cells.thousands), sheet.read("quarter", cells.quarter))


def from_minutes(sheet: Sheet, *roles: str) -> pd.Series:
    def clock(minute: Any, second: Any) -> float:
        if not 0 <= cells.number("second", second) < 60:
            raise StateError(f"second cannot be {second:g}. Give 0 to 59.")
        return 60 * cells.number("minute", minute) + second

    return each(clock, *map(sheet.read, roles))


CLOCK = Field(
    "clock",
    {
        "clock": clocks,
        **dict.fromkeys(LAST_QUARTERS, from_seconds_left),
        "game_clock": clocks,
        "minute second": from_minutes,
    },
)


def minutes_played(sheet: Sheet) -> pd.Series:
    """It puts a game's rows in order."""
    quarter, clock = sheet.read("quarter", cells.quarter), read_field(sheet, CLOCK)[0]
    return (rules.QUARTER_SECONDS * numbers(quarter) - numbers(clock)) / 60


def _reader(column: Iterable[Any], strict: bool) -> Callable[[Any], Any]:
    """What reads a cell of this column as seconds.

    Excel reads a typed 10:28 as 10:28 in the morning, and 0:10:28 as meant, so 00:10:00 could have
    been either 0:10 or 10:00. And 209 could be seconds, or 2:09 without its colon. A `strict`
    column has a name such as Time, which may also head minutes or the time of day.
    """
    readings = {raw: _readings(raw) for raw in set(column) if cells.plain(raw) is not None}
    styles = {style for found in readings.values() if len(found) == 1 for style in found} - {TYPED}
    bare = {raw: cells.plain(raw) for raw, found in readings.items() if not found}
    bare = {raw: number for raw, number in bare.items() if cells.is_number(number)}
    dotted = any(0 < number < 15 and number % 1 for number in bare.values())
    colons_lost = all(number % 100 < 60 for number in bare.values()) and (
        2 * len(bare) < len(readings)
        or any(1000 <= n <= 1500 or re.fullmatch(r"0\d\d+", str(raw)) for raw, n in bare.items())
    )

    afternoon = strict and all(found.get("as hours", 0) >= NOON for found in readings.values())

    def read(raw: Any) -> Any:
        found, number = readings.get(raw, {}), bare.get(raw, 0)
        if len(found) > 1 and len(styles) == 1:
            found = {style: found[style] for style in styles}
        if len(found) > 1:
            typed = found["as hours"]
            raise StateError(
                f"clock is a time of day that could mean 0:{typed:02d} or {typed}:00. "
                "Give it in seconds, or format the column as text."
            )
        if afternoon:
            raise StateError(f"clock '{raw}' looks like the time of day. Give the game's clock.")
        if 0 < number < 100 and (
            strict or (dotted and number <= 15) or str(raw).strip().endswith((".00", ",00"))
        ):
            raise StateError(f"clock '{raw}' could mean minutes or seconds. Give it as 2:09.")
        if (colons_lost or strict) and 100 <= number <= 1500:
            minutes, seconds = divmod(int(number), 100)
            raise StateError(
                f"clock '{raw}' could mean {minutes}:{seconds:02d} or {number:g} seconds. "
                "Give it with a colon."
            )
        return next(iter(found.values()), cells.plain(raw))

    return read


def _readings(raw: Any) -> dict[str, int]:
    """The game clocks that a cell may stand for, by how it would have been typed."""
    cell = cells.plain(raw)
    if isinstance(cell, str) and isinstance(typed := cells.said("clock", cell), int):
        return {TYPED: typed}
    if isinstance(cell, str) and (match := TIME_OF_DAY.fullmatch(cell)) and (match[3] or match[4]):
        hours, minutes, seconds = (int(part or 0) for part in match.groups()[:3])
        if match[4]:
            hours = hours % 12 + 12 * (match[4] == "pm")
    elif isinstance(cell, dt.time | dt.datetime):
        hours, minutes, seconds = cell.hour, cell.minute, cell.second
    elif isinstance(cell, dt.timedelta) or _is_share_of_day(cell):
        exact = cell * DAY_SECONDS if isinstance(cell, float) else cell.total_seconds()
        total = round(exact)
        if abs(exact - total) > 0.1:
            return {}
        hours, minutes, seconds = total // 3600, total // 60 % 60, total % 60
    else:
        return {}
    if hours == minutes == seconds == 0:
        return {TYPED: 0}
    found = {} if seconds else {"as hours": 60 * hours + minutes}
    if not hours and 60 * minutes + seconds <= rules.QUARTER_SECONDS:
        found["as minutes"] = 60 * minutes + seconds
    return found


def _is_share_of_day(cell: Any) -> bool:
    """That is how a time shows once its format is lost. But 0.05 may have been typed for 0:05."""
    return isinstance(cell, float) and 0 < cell < 1 and cell != round(cell, 2)
