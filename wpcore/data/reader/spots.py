"""A column of yard lines: 65, OWN 35, KC 35, -35, or 35 with its side in another column."""

import re
from typing import Any

import pandas as pd

from wpcore import notation, rules
from wpcore.data.reader import cells, sides
from wpcore.data.reader.sheet import Sheet, each
from wpcore.data.teams import same_side, team
from wpcore.errors import StateError

SIDE_AND_YARDS = re.compile(r"([a-z][a-z '.]*?)[ -]?(\d+)")
OTHER_SIDES = {
    *("l", "m", "r", "left", "middle", "right", "strong", "weak", "field", "boundary"),
    *("d", "k", "o", "offense", "defense", "special teams"),
}


def spots(sheet: Sheet, role: str, *others: str) -> pd.Series:
    given, nothing = sheet.read(role, _keeping_plus), sheet.filled(None)
    sided = role != "yardline_100" and _names_sides(sheet)
    side = sheet.read("side", _side) if sided else nothing
    named = sided or any(isinstance(cell, str) for cell in set(given))
    teams = (sides.teams(sheet, "posteam"), sides.defenses(sheet)) if named else (nothing, nothing)
    # Markers alone, 1 to 50, do not say which end. Some past 50, or some with a minus, do.
    bare = [cell for cell in set(given) if cells.is_number(cell)]
    to_end_zone = role != "ball_on" or any(not 0 <= n <= notation.MIDFIELD for n in bare)

    def spot(cell: Any, side: str | None, offense: str | None, defense: str | None) -> Any:
        if isinstance(cell, str):
            if (found := cells.said("yardline", cell)) != cell:
                return found
            if match := SIDE_AND_YARDS.fullmatch(cell):
                return _on_side(int(match[2]), match[1], offense, defense)
        if not cells.is_number(cell) or cell == notation.MIDFIELD:
            return cell
        if cell < 0 and role != "yardline_100":
            return notation.spot(-cell, own=True)
        if side:  # some count on past midfield, from one end or the other
            return _on_side(min(cell, rules.FIELD - cell), side, offense, defense)
        if to_end_zone and not sided:
            return cell
        raise StateError(
            f"yardline {cell:g} could be at either end of the field. Give it as OWN 35 or OPP 35. "
            f"If '{sheet.name(role)}' counts yards to the end zone, have it read as yardline_100."
        )

    return each(spot, given, side, *teams)


def from_own_goal(cell: Any) -> float:
    return rules.FIELD - cells.number("yardline", cells.plain(cell))


def _keeping_plus(cell: Any) -> Any:
    number = cells.plain(cell)
    plus = str(cell).lstrip("' ").startswith("+") and cells.is_number(number)
    return f"plus {number:g}" if plus and number <= notation.MIDFIELD else number


def _side(cell: Any) -> str | None:
    word = notation.tidy(str(cell)).lstrip("'")
    return word if word == "-" or word not in cells.EMPTY else None


def _names_sides(sheet: Sheet) -> bool:
    """A column named Side may also be the side that a play went to, or the side of the ball."""
    if not sheet.has("side"):
        return False
    words = {word for cell in sheet.cells["side"].dropna().unique() if (word := _side(cell))}
    other_use = words <= OTHER_SIDES and "side" not in sheet.chosen
    return not other_use


def _on_side(yards: float, side: str, offense: str | None, defense: str | None) -> float:
    if re.fullmatch(rf"{notation.OWN}|us|-", side):
        return notation.spot(yards, own=True)
    if re.fullmatch(rf"{notation.OPPONENTS}|them|\+", side):
        return notation.spot(yards, own=False)
    if (own := same_side(team(side), offense, defense)) is None:
        why = f"the offense is '{offense}'" if offense else "no column names the offense"
        raise StateError(
            f"yardline '{side.upper()} {yards:g}' could be at either end of the field, since "
            f"{why}. Give it as OWN {yards:g} or OPP {yards:g}."
        )
    return notation.spot(yards, own)
