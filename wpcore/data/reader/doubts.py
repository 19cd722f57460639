"""Where a sheet's own plays show that it has been misread."""

import pandas as pd

from wpcore import rules
from wpcore.data.reader import cells
from wpcore.data.reader.sheet import Sheet
from wpcore.errors import ColumnError

# Nobody punts from closer or tries a field goal from further: the records are the 26 and the 58.
CLOSEST_REAL_PUNT, FURTHEST_REAL_KICK = 20, 65
MIRRORED_SHARE = 0.1  # of the kicks; in a mirrored file about half are impossible


def impossible_kicks(yardline: pd.Series, actual: pd.Series, column: str) -> pd.Series:
    """A problem for each kick that no one would try. Where there are many, it refuses the file."""

    def impossible(yardline: pd.Series) -> pd.Series:
        punts = (actual == "punt") & (yardline < CLOSEST_REAL_PUNT)
        return punts | (actual == "fg") & (yardline > FURTHEST_REAL_KICK)

    odd, kicks = impossible(yardline), (actual.isin(["fg", "punt"]) & yardline.notna()).sum()
    words = actual[odd].map({"fg": "a field goal", "punt": "a punt"}).astype("str")
    words += " from " + yardline[odd].map("{:g}".format).astype("str") + " yards out"
    only_mirror_fits = not impossible(rules.FIELD - yardline).any() and kicks > 1
    if odd.sum() >= max(MIRRORED_SHARE * kicks, 1 if only_mirror_fits else 2):
        raise ColumnError(
            f"The yard lines in '{column}' look mirrored: {odd.sum():,} of {kicks:,} kicks cannot "
            f"be, such as {words.iloc[0]}. Give yards to the opponent's end zone, or OWN 35 and "
            "OPP 35. If the column counts from the own goal line, have it read as from_own_goal."
        )
    return "yardline makes this " + words + ". Check which side of the field it was on."


def check_for_downs(frame: pd.DataFrame, sheet: Sheet, to_go: pd.Series) -> None:
    """With no column for the down, every row is a fourth down. Refuse where one went unread."""
    for position, name in enumerate(sheet.header):
        column = frame.iloc[:, position].iloc[sheet.cells.index].astype("str").set_axis(to_go.index)
        if position in sheet.positions.values() or column.nunique() > 8:
            continue
        downs = column.map({cell: cells.ordinal("down", cell) for cell in column.dropna().unique()})
        if {1, 4} <= set(downs) and downs.dropna().isin(range(5)).all():
            fresh = to_go == rules.FIRST_DOWN_YARDS
            if fresh[downs == 1].mean() > 0.5 > fresh[downs == 4].mean():
                raise ColumnError(
                    f"The column '{name}' looks like the down. Have it read as down, or if all "
                    "the plays are fourth downs, give down no column."
                )
