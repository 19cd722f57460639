"""A scouting report in words and small tables, for the page, the PDF and the workbook alike."""

import json
from typing import Any

import numpy as np
import pandas as pd

from wpcore.football.state import GameState
from wpcore.review import kept
from wpcore.review.games import in_brief
from wpcore.review.scout import Scouting, span
from wpcore.review.tendencies import BOTH, SPLITS, habit_in
from wpcore.text import wording
from wpcore.text.wording import LABELS, percent
from wpcore.valuation.decision import Decision

Rows = list[dict[str, str]]
MOST_NAMED = 4  # fakes and coaches
TENDENCY_KEY = (
    "Goes is what to expect of him: his counts, drawn toward the league and his other plays, with "
    "a 90% interval. League is how often coaches go in the same spots, and Model how often the "
    "call is Go. Games that were all but decided are left out."
)


def title(found: Scouting) -> str:
    return f"{found.name}, {span(found.games['season'])}"


def subject(found: Scouting) -> str:
    """His teams, or the team's coaches."""
    others = found.games["coach" if found.by == "team" else "team"].dropna().unique()
    return f"{_count(len(found.games), 'game')}; {', '.join(others[-MOST_NAMED:])}"


def counting(found: Scouting) -> str:
    least = f" and gains {found.least_gain:g} win % or more" * bool(found.least_gain)
    return (
        f"A play counts where the call is confident{least}. The choice is judged, and its result "
        "is only shown."
    )


def habits(found: Scouting) -> tuple[str, str]:
    """A headline and its support."""
    if found.tendencies.empty:
        return "No fourth down with the game still open.", ""
    every = found.tendencies.iloc[0]
    how = "about as often as"
    if not every.goes_low <= every.league_goes <= every.goes_high:
        how = "more often than" if every.goes > every.league_goes else "less often than"
    return (
        f"Goes for it {how} the league.",
        f"Went on {every.went} of {_count(every.fourth_downs, 'fourth down')} "
        f"({percent(every.went / every.fourth_downs)}). In the same spots the league goes on "
        f"{percent(every.league_goes)}, and the call is Go on {percent(every.model_goes)}.",
    )


def cost(found: Scouting) -> tuple[str, str]:
    downs = found.fourth_downs[found.fourth_downs["counts"]]
    lost, followed = 100 * downs["lost"].sum(), (downs["call"] == downs["actual"]).sum()
    kinds = "teams" if found.by == "team" else "coaches"
    rank = f"No. {found.rank} of {len(found.league)} {kinds}, where No. 1 gives up least."
    return (
        f"Gave up {lost / len(found.games):.1f} win % a game on fourth down.",
        f"Followed {followed} of {_count(len(downs), 'call')} that counted, and gave up "
        f"{lost:.1f} in all. {rank if found.rank else 'Too few games for a rank.'}",
    )


def chance_to_go(found: Scouting, decision: Decision) -> str:
    """On one fourth down, with his team on offense."""
    if decision.decided:
        return "The game is all but decided there, and habits say little."
    if len(decision.options) == 1:
        return "There is no kick to take there."
    his, low, high = habit_in(found.contested).chances(np.array([decision.coach_go]))
    call = wording.NOUNS[decision.call]
    return (
        f"Goes about {percent(his)} of the time ({percent(low)} to {percent(high)}). The league "
        f"goes {percent(decision.coach_go)}, and the call is {call} ({decision.verdict})."
    )


def splits(found: Scouting) -> Rows:
    return [
        {
            "Where": row.band,
            "Fourth downs": str(row.fourth_downs),
            "Went": str(row.went),
            "Kicked": str(row.kicked),
            "Punted": str(row.punted),
            "Goes": f"{percent(row.goes)} ({100 * row.goes_low:.0f} to {100 * row.goes_high:.0f})",
            "League": percent(row.league_goes),
            "Model": percent(row.model_goes),
        }
        for row in found.tendencies.itertuples()
        if row.split != BOTH
    ]


def by_spot(found: Scouting) -> Rows:
    """Each distance in each zone: how often he went, and the league's rate there."""
    cells = {
        row.band: f"{row.went} of {row.fourth_downs} (league {percent(row.league_goes)})"
        for row in found.tendencies.itertuples()
    }
    distances, zones = SPLITS["Distance"][1], list(SPLITS["Zone"][1])[::-1]
    return [
        {"Went on": distance} | {zone: cells.get(f"{distance}, {zone}", "") for zone in zones}
        for distance in distances
    ]


def kicking_game(found: Scouting) -> dict[str, str]:
    kicks = [
        f"{kick.distance:.0f} ({_ended(kick).lower() or 'result unknown'}, {_game(found, kick)})"
        for kick in found.longest_kicks().itertuples()
    ]
    fakes = [
        f"{_situation(play)} ({_ended(play).lower() or 'result unknown'}, {_game(found, play)})"
        for play in found.fakes().itertuples()
    ]
    latest = f"The last {MOST_NAMED}: " * (len(fakes) > MOST_NAMED)
    return {
        "Longest kicks tried": f"{'; '.join(kicks) or 'None'}.",
        "Fakes": f"{len(fakes)}. {latest}{'; '.join(fakes[-MOST_NAMED:])}." if fakes else "None.",
        "Two-point tries": _two_point(found.tries),
    }


def _two_point(tries: pd.DataFrame) -> str:
    twos = tries[tries["actual"] == "two"]
    said = f"Went for two after {len(twos)} of {_count(len(tries), 'touchdown')}"
    if len(twos):
        usual = twos["lead"].astype(int).value_counts().head(MOST_NAMED).items()
        scores = ", ".join(f"{wording.score(lead)} ({count})" for lead, count in usual)
        late, made = (twos["quarter"] >= 4).sum(), (twos["ended"] == "Good").sum()
        said += f" ({late} after three quarters), and made {made}. Usual scores: {scores}"
    if (counted := tries[tries["counts"]]).empty:
        return f"{said}. No try counted."
    followed, lost = (counted["call"] == counted["actual"]).sum(), 100 * counted["lost"].sum()
    calls = _count(len(counted), "call")
    return f"{said}. Followed {followed} of {calls} that counted, and gave up {lost:.1f} win %."


def listed(found: Scouting, plays: pd.DataFrame) -> Rows:
    """The costliest plays, or the best."""
    figure, heading = ("won", "Win % over the league") if "won" in plays else ("lost", "Win % lost")
    return [
        {
            "Game": _game(found, play),
            "Situation": _situation(play),
            "Did": LABELS[play.actual],
            "Call": LABELS[play.call],
            heading: f"{100 * getattr(play, figure):.1f}",
            "Result": _ended(play),
        }
        for play in plays.itertuples()
    ]


def mistakes(found: Scouting) -> Rows:
    return [
        {
            "Kind of mistake": row.mistake,
            "Plays": str(row.plays),
            "Win % lost": f"{100 * row.lost:.1f}",
        }
        for row in found.by_mistake().itertuples()
    ]


def over_time(found: Scouting) -> tuple[str, pd.Series]:
    """A title, and the points lost in each game of one season, or a game in each of several."""
    games = found.by_week()
    if games["season"].nunique() > 1:
        return "Win % lost a game, by season", 100 * games.groupby("season")["lost"].mean().rename(
            str
        )
    labels = [
        f"{wording.week(g.season, g.week, short=True)} {g.opponent}" for g in games.itertuples()
    ]
    return "Win % lost on fourth down, by week", 100 * games["lost"].set_axis(labels)


def every_play(found: Scouting) -> pd.DataFrame:
    """Each fourth down and try, for a spreadsheet."""
    plays = found.plays[found.plays["kind"] != kept.EARLY_KICK]
    names = [
        "season",
        "week",
        "game_id",
        "play_id",
        "posteam",
        "defteam",
        "kind",
        "quarter",
        "clock",
    ]
    names += ["lead", "yardline", "yards_to_go", "actual", "call", "verdict", "boot_pct", "gain"]
    return plays[[*names, "wp_lost", "counts", "ended", "coach_go", "problem", "desc"]]


def state_of(play: Any) -> GameState:
    return GameState(**json.loads(play.state))


def _situation(play: Any) -> str:
    return in_brief(state_of(play), play.kind == kept.TRY)


def _game(found: Scouting, play: Any) -> str:
    season = f"{play.season} " * (found.games["season"].nunique() > 1)
    where = "v" if play.posteam == play.home_team else "at"
    return f"{season}{wording.week(play.season, play.week)} {where} {play.defteam}"


def _ended(play: Any) -> str:
    return "" if pd.isna(play.ended) else str(play.ended)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
