"""One game, looked back on: its win probability line and its fourth downs."""

import numpy as np
import pandas as pd

from wpcore.advice.two_point import TRIES
from wpcore.advice.win_probability import snap_bands
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.snaps import read_snaps
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.review.coaches import judged
from wpcore.review.endings import how_it_ended
from wpcore.review.grade import Graded
from wpcore.text import wording
from wpcore.valuation.options import CALLS

SAID_BACK = 3
UNSURE = ("lean", "toss-up", "decided")


def wp_line(plays: pd.DataFrame, team: str, model: Model, columns: Chosen) -> pd.DataFrame:
    """The team's WP, with its band, at each snap of one game."""
    reading = read_snaps(plays, None, columns)
    snaps = reading.snaps.dropna(subset="state")
    if snaps.empty or "down" not in reading.sources or not team:
        return pd.DataFrame(columns=["minute", "wp", "wp_low", "wp_high"])
    states = snaps["state"]
    bands = snap_bands(snaps, model).to_numpy()
    ours = snaps["posteam"].to_numpy() == team
    bands = np.where(ours[:, None], bands, 1 - bands[:, [0, 2, 1]])
    line = pd.DataFrame(bands, columns=["wp", "wp_low", "wp_high"])
    return line.assign(minute=[minute(state) for state in states]).sort_values(
        "minute", kind="stable"
    )


def with_endings(graded: Graded, plays: pd.DataFrame) -> pd.DataFrame:
    """`Graded.plays`, and how each `ended` where the plays that were graded say."""
    table = graded.plays
    if "actual" not in table:
        return table
    return table.assign(ended=how_it_ended(plays.iloc[table.index], table["actual"]))


def marks(graded: pd.DataFrame, team: str) -> pd.DataFrame:
    """Graded fourth downs with `posteam`, placed on the team's WP line and put in words."""
    graded = graded.dropna(subset="state").reindex(
        columns=graded.columns.union(["actual", "wp_lost"])
    )
    best = graded[[f"wp_{option}" for option in CALLS]].max(axis=1)
    words = [
        f"{play.posteam}: {wording.describe(play.state)}. Call: {wording.LABELS[play.call]} "
        f"({play.verdict}). Did: {wording.LABELS.get(play.actual, 'no play')}."
        for play in graded.itertuples()
    ]
    wp = best.where(graded["posteam"] == team, 1 - best)
    return graded.assign(minute=graded["state"].map(minute), wp=wp, words=words)


def listing(graded: pd.DataFrame, team: str, numbered: bool) -> pd.DataFrame:
    """The list that the page shows. Shares are in percent, and WP lost in points."""
    graded = graded.reindex(columns=graded.columns.union(["actual", "wp_lost", "ended"]))
    situations = [
        problem if state is None else in_brief(state, is_try="wp_two" in graded)
        for state, problem in zip(graded["state"], graded["problem"], strict=True)
    ]
    why_not = {
        "No: not graded": graded["state"].isna(),
        "No: other team": graded["posteam"] != team,
        "No: no play": graded["actual"].isna(),
        **{f"No: {verdict}": graded["verdict"] == verdict for verdict in UNSURE},
        "No: rare call": ~graded["call"].isin((*OPTIONS, *TRIES)),
    }
    table = pd.DataFrame(
        {
            "Row": graded.index.to_series() + 1 if numbered else None,
            "Play": graded["label"],
            "Offense": graded["posteam"],
            "Situation": situations,
            "Did": graded["actual"].map(wording.LABELS),
            "Call": graded["call"].map(wording.LABELS).where(graded["verdict"] != "decided"),
            "Verdict": graded["verdict"],
            "Boot %": (100 * graded["boot_pct"]).where(graded["verdict"] != "decided"),
            "Win % lost": 100 * graded["wp_lost"],
            "Result": graded["ended"],
            "Counts": np.select(list(why_not.values()), list(why_not), "Yes"),
        }
    )
    unused = [name for name, column in table.items() if (column.isna() | (column == "")).all()]
    return table.drop(columns=unused + ["Counts"] * ("Did" in unused), errors="ignore")


def in_brief(state: GameState, is_try: bool = False) -> str:
    spot = wording.down_and_distance(state.yardline, state.yards_to_go, short=True)
    score = wording.score(state.lead + rules.TOUCHDOWN * is_try).capitalize()
    return f"{score}, {'the try' if is_try else spot}, {wording.when(state)}"


def first_plays(graded: pd.DataFrame) -> dict[str, str]:
    """The first rows said back, for their user to check."""
    return {
        f"Row {play.Index + 1}": play.problem if play.state is None else _said_back(play.state)
        for play in graded.head(SAID_BACK).itertuples()
    }


def _said_back(state: GameState) -> str:
    spot = wording.down_and_distance(state.yardline, state.yards_to_go)
    rest = wording.when(state), wording.score(state.lead), wording.timeouts(state)
    return ", ".join([spot, *rest, wording.line(state.spread)])


def tally(graded: pd.DataFrame, team: str) -> str | None:
    """How the team did on the confident calls, if the plays say what it did."""
    if "actual" not in graded or graded["actual"].isna().all():
        return None
    sure, who = graded[judged(graded) & (graded["posteam"] == team)], team or "The offense"
    if sure.empty:
        return f"{who} faced no confident call that counts."
    followed, lost = (sure["call"] == sure["actual"]).sum(), 100 * sure["wp_lost"].sum()
    cost = (
        f", and gave up {f'{lost:.1f}' if lost >= 0.05 else 'under 0.1'} win %"
        if followed < len(sure)
        else ""
    )
    calls = "call that counts" if len(sure) == 1 else "calls that count"
    return f"{who} followed {followed} of {len(sure)} confident {calls}{cost}."


def minute(state: GameState) -> float:
    """How far into the game a snap came."""
    length, _ = state.period
    return ((state.quarter - 1) * rules.QUARTER_SECONDS + length - state.clock) / 60
