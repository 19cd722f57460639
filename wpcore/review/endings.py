"""How a real play ended, in a word or two. It is shown beside a choice, and never counts."""

import numpy as np
import pandas as pd

from wpcore.data.reader.columns import letters


def how_it_ended(plays: pd.DataFrame, actual: pd.Series) -> pd.Series:
    """From nflverse's columns, for rows with a choice. Empty where the plays do not say."""
    places = {letters(name): at for at, name in enumerate(plays.columns)}

    def column(name: str) -> pd.Series:
        if letters(name) not in places:
            return pd.Series(index=actual.index, dtype="str")
        return plays.iloc[:, places[letters(name)]].set_axis(actual.index).astype("str").str.lower()

    def flag(name: str, value: int = 1) -> pd.Series:
        return pd.to_numeric(column(name), errors="coerce") == value

    scorer, text, went = column("td_team"), column("desc"), actual == "go"
    result = column("field_goal_result").fillna(column("extra_point_result"))
    result, lost = (
        result.fillna(column("two_point_conv_result")),
        flag("interception") | flag("fumble_lost"),
    )
    endings = {
        "Good": result.isin(["made", "good", "success"]),
        "Touchdown": scorer == column("posteam"),
        "Returned for a score": scorer.notna() & column("posteam").notna(),
        "Safety": flag("safety"),
        "Blocked": (result == "blocked") | ((actual == "punt") & text.str.contains("blocked")),
        "No good": result.isin(["missed", "no good", "failed", "failure", "aborted"]),
        "Turnover": went & lost,
        "Converted": went & flag("first_down"),
        "Stopped": went & flag("first_down", 0),
        "Muffed": (actual == "punt") & lost,
        "Punted": (actual == "punt") & text.str.contains("punt"),
    }
    words = np.select(
        [found.fillna(False).astype(bool) for found in endings.values()], list(endings), ""
    )
    return pd.Series(words, actual.index, "str").where(actual.notna() & (words != ""))
