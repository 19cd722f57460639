"""Judge coaches only where the data is confident and the game is still alive."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd

from wpcore.models.coach import OPTIONS

LEVEL = 0.90
_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
COUNTS = ["games", "go_calls", "go_followed", "kick_calls", "kick_followed", "lost", "lost_squared"]


def judged(graded: pd.DataFrame) -> pd.Series:
    """Whether each graded play counts. A file cannot show who followed the other two calls."""
    sure = (graded["verdict"] == "confident") & graded["call"].isin(OPTIONS)
    return sure & graded["actual"].notna()


def season_totals(graded: pd.DataFrame) -> pd.DataFrame:
    """`COUNTS` by coach, team and season, from graded nflverse plays. No play is kept."""
    counts = judged(graded)
    go, followed = graded["call"] == "go", graded["call"] == graded["actual"]
    plays = graded[["game_id", "posteam"]].assign(
        go_calls=counts & go,
        go_followed=counts & go & followed,
        kick_calls=counts & ~go,
        kick_followed=counts & ~go & followed,
        lost=graded["wp_lost"].where(counts, 0),
    )
    games = graded.drop_duplicates("game_id")
    sides = pd.concat(
        games[["game_id", "season"]].assign(
            team=games[f"{side}_team"], coach=games[f"{side}_coach"]
        )
        for side in ("home", "away")
    )
    by_game = sides.join(plays.groupby(["game_id", "posteam"]).sum(), on=["game_id", "team"])
    by_game = by_game.assign(games=1, lost_squared=by_game["lost"] ** 2)
    return by_game.groupby(["coach", "team", "season"])[COUNTS].sum().round(7).reset_index()


def standings(totals: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Rates with 90% intervals: Wilson's for calls followed, and the mean's for WP lost a game."""
    table = totals.groupby(list(by))[COUNTS].sum()
    for kind in ("go", "kick"):
        calls = table[f"{kind}_calls"].where(table[f"{kind}_calls"] > 0)
        rate = table[f"{kind}_followed"] / calls
        middle = (rate * calls + _Z**2 / 2) / (calls + _Z**2)
        reach = _Z * np.sqrt(calls * rate * (1 - rate) + _Z**2 / 4) / (calls + _Z**2)
        table = table.assign(**_with_interval(f"{kind}_rate", rate, middle, reach))
    games = table["games"]
    mean = table["lost"] / games
    variance = (table["lost_squared"] - games * mean**2).clip(lower=0) / (games - 1).where(
        games > 1
    )
    table = table.assign(
        **_with_interval("lost_a_game", mean, mean, _Z * np.sqrt(variance / games))
    )
    return table.drop(columns=["lost", "lost_squared"]).reset_index()


def in_words(table: pd.DataFrame, by: str) -> tuple[pd.DataFrame, dict[str, str]]:
    """`standings` as the page shows them, and each column of figures' format. Those still sort."""
    shown, formats = {by.capitalize(): table[by], "Games": table["games"]}, {}
    for name, title, form, count, short in (
        ("lost_a_game", "Win % lost a game", "%.1f", None, "Lost"),
        ("go_rate", "Go followed", "%.0f%%", "go_calls", "Go"),
        ("kick_rate", "Kicks followed", "%.0f%%", "kick_calls", "Kick"),
    ):
        ends = 100 * table[[f"{name}_low", f"{name}_high"]].dropna()
        shown[title], formats[title] = 100 * table[name], form
        shown[f"{short} range"] = ends.map(form.__mod__).agg(" to ".join, axis="columns")
        if count:
            shown[f"{short} calls"] = table[count].astype(int)
    return pd.DataFrame(shown).loc[table.index], formats


def _with_interval(
    name: str, value: pd.Series, middle: pd.Series, reach: pd.Series
) -> dict[str, pd.Series]:
    return {
        name: value,
        f"{name}_low": (middle - reach).clip(lower=0),
        f"{name}_high": middle + reach,
    }
