"""Judge coaches only where the data is confident and the game is still alive."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd

from wpcore.advice.two_point import TRIES
from wpcore.models.coach import OPTIONS

LEVEL = 0.90
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
LEAST_GAINS = (0.0, 0.5, 1.0, 2.0)  # points that a call must gain to count
USUAL_LEAST_GAIN, USUAL_LEAST_GAMES = 1.0, 8
COUNTS = ["games", "go_calls", "go_followed", "kick_calls", "kick_followed", "lost", "lost_squared"]


def judged(graded: pd.DataFrame, least_gain: float = 0) -> pd.Series:
    """Whether each graded play counts. A file cannot show who followed the other two calls."""
    sure = (graded["verdict"] == "confident") & graded["call"].isin((*OPTIONS, *TRIES))
    return sure & graded["wp_lost"].notna() & ~(100 * graded["gain"] < least_gain)


def season_totals(graded: pd.DataFrame) -> pd.DataFrame:
    """`COUNTS` by coach, team, season and `least_gain`, from graded nflverse plays."""
    levels = (_totals(graded, least).assign(least_gain=least) for least in LEAST_GAINS)
    return pd.concat(levels, ignore_index=True)


def _totals(graded: pd.DataFrame, least_gain: float) -> pd.DataFrame:
    counts = judged(graded, least_gain)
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
        middle = (rate * calls + Z**2 / 2) / (calls + Z**2)
        reach = Z * np.sqrt(calls * rate * (1 - rate) + Z**2 / 4) / (calls + Z**2)
        table = table.assign(**_with_interval(f"{kind}_rate", rate, middle, reach))
    games = table["games"]
    mean = table["lost"] / games
    variance = (table["lost_squared"] - games * mean**2).clip(lower=0) / (games - 1).where(
        games > 1
    )
    table = table.assign(**_with_interval("lost_a_game", mean, mean, Z * np.sqrt(variance / games)))
    return table.drop(columns=["lost", "lost_squared"]).reset_index()


def ranking(totals: pd.DataFrame, by: str, least_games: int | None = None) -> pd.DataFrame:
    """`standings` with a `rank` by WP lost a game, of those with enough games."""
    table = standings(totals, [by])
    table = table[table["games"] >= (least_games or enough_games(totals))]
    table = table.sort_values("lost_a_game", kind="stable")
    return table.assign(rank=table["lost_a_game"].rank(method="min").astype(int))


def enough_games(totals: pd.DataFrame) -> int:
    """Half a season, or half of what has been played of one."""
    return int(min(USUAL_LEAST_GAMES, -(-totals.groupby("team")["games"].sum().max() // 2)))


def for_file(table: pd.DataFrame) -> pd.DataFrame:
    """`standings`, with the unit in each figure's name."""
    units = {"lost_a_game": "win_pct_lost_a_game", "go_rate": "go_followed_pct"}
    units["kick_rate"] = "kick_followed_pct"
    names = {f"{a}{end}": f"{b}{end}" for a, b in units.items() for end in ("", "_low", "_high")}
    return table.assign(**(100 * table[list(names)]).round(3)).rename(columns=names)


def in_words(table: pd.DataFrame, by: str) -> tuple[pd.DataFrame, dict[str, str]]:
    """`standings` as the page shows them, and each column of figures' format. Those still sort."""
    shown, formats = (
        {"Rank": table["rank"], by.capitalize(): table[by], "Games": table["games"]},
        {},
    )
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
