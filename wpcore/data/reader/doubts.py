"""Where a sheet's own plays show that it has been misread."""

import re

import pandas as pd

from wpcore.data.reader import cells
from wpcore.data.reader.sheet import Sheet
from wpcore.errors import ColumnError
from wpcore.football import rules

# Nobody punts from closer or tries a field goal from further: the records are the 26 and the 58.
CLOSEST_REAL_PUNT, FURTHEST_REAL_KICK = 20, 65
MIRRORED_SHARE = 0.1  # of the kicks; in a mirrored file about half are impossible


def impossible_kicks(yardline: pd.Series, actual: pd.Series, sheet: Sheet, role: str) -> pd.Series:
    """A problem for each kick that no one would try. Where there are many, it refuses the file."""

    def impossible(yardline: pd.Series) -> pd.Series:
        punts = (actual == "punt") & (yardline < CLOSEST_REAL_PUNT)
        return punts | (actual == "fg") & (yardline > FURTHEST_REAL_KICK)

    odd, kicks = impossible(yardline), (actual.isin(["fg", "punt"]) & yardline.notna()).sum()
    words = actual[odd].map({"fg": "a field goal", "punt": "a punt"}).astype("str")
    words += " from " + yardline[odd].map("{:g}".format).astype("str") + " yards out"
    # One is enough where its cell gave no side, and the rest fit the mirror or never pass midfield.
    bare = sheet.rows(odd).read(role).map(cells.is_number).any()
    rest_agree = not impossible(rules.FIELD - yardline).any() or yardline.max() <= rules.FIELD / 2
    if odd.sum() >= max(MIRRORED_SHARE * kicks, 1 if bare and rest_agree and kicks > 1 else 2):
        raise ColumnError(
            f"The yard lines in '{sheet.name(role)}' look mirrored: {odd.sum():,} of {kicks:,} "
            f"kicks cannot be, such as {words.iloc[0]}. Give yards to the opponent's end zone, or "
            "OWN 35 and OPP 35. If the column counts from the own goal line, have it read as "
            "from_own_goal."
        )
    return "yardline makes this " + words + ". Check which side of the field it was on."


def check_unread(frame: pd.DataFrame, sheet: Sheet, to_go: pd.Series, spot_role: str) -> None:
    """Refuse a sheet whose downs, or sides of the field, are in a column that went unread."""
    no_downs = sheet.overlooks("down")
    no_sides = sheet.overlooks("side") and spot_role in ("yardline", "ball_on")
    for position, name in enumerate(sheet.header if no_downs or no_sides else ()):
        column = (
            frame.iloc[sheet.cells.index, position].astype("str").set_axis(to_go.index).dropna()
        )
        if position in sheet.positions.values() or not 0 < column.nunique() <= 8:
            continue
        words = column.map({cell: cells.ordinal("down", cell) for cell in column.unique()})
        if no_sides and words.astype("str").str.fullmatch("own|opp").all():
            raise ColumnError(
                f"The column '{name}' looks like the side of the field. Have it read as side."
            )
        if no_downs and _are_downs(words, to_go[words.index], str(name)):
            raise ColumnError(
                f"The column '{name}' looks like the down. Have it read as down, or if all "
                "the plays are fourth downs, give down no column."
            )


def _are_downs(downs: pd.Series, to_go: pd.Series, name: str) -> bool:
    if not downs.isin(range(5)).all() or 4 not in set(downs) or downs.nunique() < 2:
        return False
    fresh = to_go == rules.FIRST_DOWN_YARDS
    named = re.search("down|dwn|dn", name, re.IGNORECASE)
    return bool(named or fresh[downs == 1].mean() > 0.5 > fresh[downs == 4].mean())
