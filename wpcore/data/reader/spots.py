"""A column of yard lines: 65, OWN 35, KC 35, -35, or 35 with its side in another column."""

import re
from functools import partial
from typing import Any

import pandas as pd

from wpcore.data.reader import cells, sides
from wpcore.data.reader.sheet import Sheet, each, numbers
from wpcore.data.reader.ways import Field, from_cells
from wpcore.errors import StateError
from wpcore.football import notation, rules
from wpcore.football.teams import CODES, same_side, team

SIDE_AND_YARDS = re.compile(r"([a-z][a-z '.]*?)[ -]?(\d+)")
MARKERS_FROM = 5  # plays; so many real ones are all past midfield one time in fifty
OUR_SIDE, THEIR_SIDE = rf"{notation.OWN}|-", rf"{notation.OPPONENTS}|\+"
FROM_ANY_END = ("yardline_100", "yardline", "ball_on")  # a bare number there is taken on trust
ENDS = {
    "yardline_100": "does count yards to the end zone",
    "from_own_goal": "counts from the own goal line",
    "from_home_goal": "counts from the home team's goal line",
}


def spots(sheet: Sheet, role: str, *others: str) -> pd.Series:
    given, nothing = sheet.read(role, _keeping_plus), sheet.filled(None)
    sided = role in ("marker", "yardline", "ball_on") and sheet.has("side")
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
            cell = cells.plain(cell.rpartition(" at ")[2].removeprefix("the "))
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
            f"If the column counts yards to the end zone, {sheet.read_as(role, 'yardline_100')}."
        )

    return each(spot, given, side, *teams)


def other_ends(spot: pd.Series, sheet: Sheet) -> dict[str, pd.Series]:
    """What yards to the end zone would be, if these numbers counted from one of the `ENDS`."""
    ends = {"from_own_goal": rules.FIELD - spot}
    if sides.knows_home(sheet):
        ends["from_home_goal"] = spot.mask(sides.at_home(sheet).isin([True]), rules.FIELD - spot)
    return ends


def is_side(named: set[str | None], cell: Any) -> bool:
    """Whether a cell can only be a side of the field. Us could also say whose play it was."""
    word = _side(cell) or ""
    is_team = team(word) in named or team(word) in CODES
    return is_team or bool(re.fullmatch(f"{OUR_SIDE}|{THEIR_SIDE}|mid.*|50", word))


def _from_goal(own: bool, cell: Any) -> float:
    yards = cells.number("yardline", cells.plain(cell))
    return rules.FIELD - yards if own else yards


def _has_no_sides(sheet: Sheet, role: str) -> bool:
    """Whether the column's numbers say nothing of which end they count from."""
    if role not in ("yardline", "ball_on") or sheet.has("side"):
        return False
    given = sheet.read(role, _keeping_plus).dropna()
    return bool((numbers(given) > 0).all())


def _counts_to_end_zone(sheet: Sheet, role: str) -> bool:
    """Markers alone, 1 to 50, do not say which end. Some past 50, or some with a minus, do."""
    given = sheet.read(role, _keeping_plus).dropna()
    bare = given[given.map(cells.is_number).astype(bool)]
    if not bare.between(0, notation.MIDFIELD).all():
        return True
    # It is what our own name means, unless the column is plainly written another way.
    spelled_our_way = sheet.name(role).strip().lower() == role or role in sheet.chosen
    if role != "yardline" or 2 * len(bare) < len(given):
        return False
    return spelled_our_way or (len(bare) < MARKERS_FROM and "side" not in sheet.aside)


def _keeping_plus(cell: Any) -> Any:
    number = cells.plain(cell)
    plus = str(cell).lstrip("' ").startswith("+") and cells.is_number(number)
    return f"plus {number:g}" if plus and number <= notation.MIDFIELD else number


def _side(cell: Any) -> str | None:
    word = notation.tidy(str(cell)).lstrip("'")
    return word if word == "-" or word not in cells.EMPTY else None


def _on_side(yards: float, side: str, offense: str | None, defense: str | None) -> float:
    if re.fullmatch(f"{OUR_SIDE}|us", side):
        return notation.spot(yards, own=True)
    if re.fullmatch(f"{THEIR_SIDE}|them", side):
        return notation.spot(yards, own=False)
    if (own := same_side(team(side), offense, defense)) is None:
        why = f"the offense is '{offense}'" if offense else "no column names the offense"
        raise StateError(
            f"yardline '{side.upper()} {yards:g}' could be at either end of the field, since "
            f"{why}. Give it as OWN {yards:g} or OPP {yards:g}."
        )
    return notation.spot(yards, own)


YARDLINE = Field(
    "yardline",
    {
        **dict.fromkeys(("yardline_100", "marker side", "yardline", "ball_on"), spots),
        "spot_in_words": spots,
        "from_own_goal": from_cells(_from_goal, True),
        "from_home_goal posteam": partial(sides.from_home, _from_goal),
    },
    mirror=lambda yardline: rules.FIELD - yardline,
    may_be_mirrored=_has_no_sides,
)
