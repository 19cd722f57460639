"""A column of yard lines: 65, OWN 35, KC 35, -35, or 35 with its side in another column."""

import re
from typing import Any

import pandas as pd

from wpcore.data.reader import cells, sides
from wpcore.data.reader.sheet import Sheet, each
from wpcore.errors import StateError
from wpcore.football import notation, rules
from wpcore.football.teams import same_side, team

SIDE_AND_YARDS = re.compile(r"([a-z][a-z '.]*?)[ -]?(\d+)")
MARKERS_FROM = 5  # plays; so many real ones are all past midfield one time in fifty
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
    to_end_zone = role == "yardline_100" or (not sided and _counts_to_end_zone(sheet.whole, role))

    def spot(cell: Any, side: str | None, offense: str | None, defense: str | None) -> Any:
        found = alone(cell, side, offense, defense)
        if not side or not cells.is_number(found) or found == notation.MIDFIELD:
            return found
        if _on_side(min(found, rules.FIELD - found), side, offense, defense) != found:
            raise StateError(f"yardline is on one side of the field, and '{side}' the other.")
        return found

    def alone(cell: Any, side: str | None, offense: str | None, defense: str | None) -> Any:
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
        if to_end_zone:
            return cell
        raise StateError(
            f"yardline {cell:g} could be at either end of the field. Give it as OWN 35 or OPP 35. "
            f"If '{sheet.name(role)}' counts yards to the end zone, have it read as yardline_100."
        )

    return each(spot, given, side, *teams)


def from_own_goal(cell: Any) -> float:
    return rules.FIELD - cells.number("yardline", cells.plain(cell))


def _counts_to_end_zone(sheet: Sheet, role: str) -> bool:
    """Markers alone, 1 to 50, do not say which end. Some past 50, or some with a minus, do."""
    given = sheet.read(role, _keeping_plus).dropna()
    bare = given[given.map(cells.is_number).astype(bool)]
    if not bare.between(0, notation.MIDFIELD).all():
        return True
    # It is what our own name means, unless the column is plainly written another way.
    spelled_our_way = sheet.name(role) == role or role in sheet.chosen
    if role == "ball_on" or 2 * len(bare) < len(given):
        return False
    return spelled_our_way or len(bare) < MARKERS_FROM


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
    words = {
        word
        for cell in sheet.cells["side"].astype("str").dropna().unique()
        if (word := _side(cell))
    }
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
