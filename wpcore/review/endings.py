"""How a real play ended, in a word or two. It is shown beside a choice, and never counts."""

import numpy as np
import pandas as pd


def how_it_ended(plays: pd.DataFrame, actual: pd.Series) -> pd.Series:
    """From nflverse's columns, for rows with a choice. Empty where the plays do not say."""
    names = ["td_team", "posteam", "first_down", "safety", "desc", "interception", "fumble_lost"]
    names += ["field_goal_result", "extra_point_result", "two_point_conv_result"]
    known = plays.loc[:, ~plays.columns.duplicated()].reindex(columns=names).set_axis(actual.index)
    scorer, text = known["td_team"].astype("str"), known["desc"].astype("str").str.lower()
    kicked = (
        known["field_goal_result"].astype("str").fillna(known["extra_point_result"].astype("str"))
    )
    two, went = known["two_point_conv_result"].astype("str"), actual == "go"
    lost = (known["interception"] == 1) | (known["fumble_lost"] == 1)
    endings = {
        "Good": kicked.isin(["made", "good"]) | (two == "success"),
        "Touchdown": scorer == known["posteam"].astype("str"),
        "Returned for a score": scorer.notna(),
        "Safety": known["safety"] == 1,
        "Blocked": (kicked == "blocked") | ((actual == "punt") & text.str.contains("blocked")),
        "No good": kicked.notna() | two.notna(),
        "Turnover": went & lost,
        "Converted": went & (known["first_down"] == 1),
        "Stopped": went & (known["first_down"] == 0),
        "Muffed": (actual == "punt") & lost,
        "Punted": (actual == "punt") & text.str.contains("punt"),
    }
    words = np.select(
        [found.fillna(False).astype(bool) for found in endings.values()], list(endings), ""
    )
    return pd.Series(words, actual.index, "str").where(actual.notna() & (words != ""))
