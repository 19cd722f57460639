"""The offense's lead before the snap, from a margin or from two columns of scores."""

from functools import partial
from operator import neg
from typing import Any

import pandas as pd

from wpcore.data.reader import actual, cells, clocks, sides
from wpcore.data.reader.sheet import Sheet, each
from wpcore.data.reader.ways import Field, from_cells
from wpcore.errors import StateError

# A game has a score every 7.5 minutes, so 35 pass without one about one time in a hundred. A field
# goal that is tried and missed is as rare as 13 such minutes.
LONGEST_STILL_MINUTES, MINUTES_FOR_A_KICK = 35, 13
QUICK_POINTS, MOST_POINTS_A_MINUTE = 14, 1.5
DEFENDING_A_KICK = r"(?:punt|fg)_(?:rec|ret|block).*"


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
        f"If it always is, {sheet.read_as(roles[0], 'offense_score')} and "
        f"{sheet.read_as(roles[1], 'defense_score')}. If not, add a column named lead."
    )
    return leads(sheet, *roles).mask(on_defense, unclear)


def leads_from_home(sheet: Sheet, *roles: str) -> pd.Series:
    return _checked(sides.from_pair(_lead, sheet, *roles), sheet, roles)


def _lead(ours: Any, theirs: Any) -> float:
    return cells.number("A score", ours) - cells.number("A score", theirs)


def _checked(leads: pd.Series, sheet: Sheet, roles: tuple[str, ...]) -> pd.Series:
    """Schedules give the final score under these names, and ESPN the score after each play."""
    whole, name = sheet.whole, sheet.name(roles[0])
    if sheet.names(roles[0], "posteam_score"):  # nflverse's, from before the snap
        return leads
    plays = pd.DataFrame({"points": whole.numbers(roles[0]) + whole.numbers(roles[1])})
    plays = plays.assign(game=whole.games(), minute=clocks.minutes_played(whole)).dropna()
    if roles[0] not in sheet.chosen and _are_final(plays, whole, roles[0]):
        cure = (
            f"Give the score before each snap. If it is that, {sheet.read_as(roles[0], roles[0])}."
        )
        return sheet.filled(StateError(f"'{name}' never moves, like a final score. {cure}"))

    points, change = actual.points_scored(whole), plays.groupby("game").diff(-1)
    rise = -change["points"].where(change["minute"] <= 0)
    if (rise < points[plays.index])[rise.notna() & (points > 0)].mean() > actual.STILL_SHARE:
        return leads.mask(points[leads.index] > 0, StateError(actual.OWN_POINTS.format(name)))
    return leads


def _are_final(plays: pd.DataFrame, sheet: Sheet, role: str) -> bool:
    """Whether the scores move in no game, though they should have, or came too soon."""
    games = plays[plays["points"] > 0].groupby("game")
    if games.ngroups == 0 or (plays.groupby("game")["points"].nunique() > 1).any():
        return False
    not_last = games["minute"].shift(-1).dropna().index
    kicks = actual.choices_named(sheet)[not_last] == "fg"
    still = (games["minute"].max() - games["minute"].min()).sum() + MINUTES_FOR_A_KICK * kicks.sum()
    too_soon = plays["points"] > QUICK_POINTS + MOST_POINTS_A_MINUTE * plays["minute"]
    in_nflverse = sheet.names("posteam", "posteam") and sheet.names(role, "home_score")
    return bool(in_nflverse or still > LONGEST_STILL_MINUTES or too_soon.any())


LEAD = Field(
    "lead",
    {
        "lead": from_cells(cells.points, "lead"),
        "offense_score defense_score": leads,
        "our_score their_score": leads_from_ours,
        "home_score away_score posteam": leads_from_home,
        "home_lead posteam": partial(sides.from_home, lambda home, lead: lead if home else -lead),
    },
    mirror=neg,
    may_be_mirrored=lambda sheet, role: role in ("lead", "our_score"),
)
