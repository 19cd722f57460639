"""The offense's lead before the snap, from two columns of scores."""

from typing import Any

import pandas as pd

from wpcore.data.reader import cells, sides
from wpcore.data.reader.sheet import Sheet, each, numbers
from wpcore.errors import StateError

FINAL_FROM = 21  # points; a live score so high seldom stands still across three quarters
SCORING = r"(?i)touchdown|\btd\b|is good|\bmade\b"
DEFENDING_A_KICK = r"(?:punt|fg)_(?:rec|ret|block).*"
CURE = "Give the offense's lead before each snap."


def leads(sheet: Sheet, *roles: str) -> pd.Series:
    return _checked(each(_lead, *map(sheet.read, roles)), sheet, roles)


def leads_from_ours(sheet: Sheet, *roles: str) -> pd.Series:
    """A staff's own score is the offense's only while its team has the ball."""
    offense = sides.teams(sheet, "posteam")
    on_defense = (
        sheet.read("odk").isin(["d", "defense"])
        | sheet.read("play_type", cells.word).astype("str").str.fullmatch(DEFENDING_A_KICK)
        | (offense.groupby(sheet.games()).transform("nunique") > 1)
        | (offense.notna() & (offense == sides.teams(sheet, "defteam")))
    )
    unclear = StateError(
        f"lead cannot be told: '{sheet.name(roles[0])}' may not be the offense's on this play. "
        "Give the offense's lead, or have the scores read as offense_score and defense_score."
    )
    return leads(sheet, *roles).mask(on_defense, unclear)


def leads_from_home(sheet: Sheet, *roles: str) -> pd.Series:
    return _checked(sides.from_pair(_lead, sheet, *roles), sheet, roles)


def _lead(ours: Any, theirs: Any) -> float:
    return cells.number("A score", ours) - cells.number("A score", theirs)


def _checked(leads: pd.Series, sheet: Sheet, roles: tuple[str, ...]) -> pd.Series:
    """Schedules give the final score under these names, and ESPN the score after each play."""
    whole, name = sheet.whole, sheet.name(roles[0])
    points, game = whole.numbers(roles[0]) + whole.numbers(roles[1]), whole.games()

    def spread_of(column: pd.Series) -> pd.Series:
        return column.groupby(game).transform("max") - column.groupby(game).transform("min")

    quarters = spread_of(numbers(whole.read("quarter", cells.quarter)))
    final = (spread_of(points) == 0) & (quarters >= 2) & (points >= FINAL_FROM)
    final |= sheet.names("posteam", "posteam") and sheet.names("home_score", "home_score")
    if roles[0] not in sheet.chosen:
        leads = leads.mask(
            final[leads.index], StateError(f"'{name}' looks like the final score. {CURE}")
        )

    # Among fourth downs alone the score often moves between rows, so that shows nothing.
    rose = points.groupby(game).diff().dropna() > 0
    scored = whole.raw("desc").astype("str").str.contains(SCORING)[rose.index]
    if len(sheet.cells) < len(whole.cells) and rose[scored].mean() > 0.5:
        after = (rose & scored).reindex(leads.index, fill_value=False)
        leads = leads.mask(after, StateError(f"'{name}' counts this play's own points. {CURE}"))
    return leads
