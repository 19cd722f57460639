"""The flags of real seasons, as `penalty` takes them, each with what the officials did next."""

import re
from typing import NamedTuple

import pandas as pd

from wpcore import GameState
from wpcore.football.fouls import EITHER, FOULS, NO_SNAP, PERSONAL

SPOT = r"(?:([A-Z]{2,3}) (-?\d+)|50)"
FLAG = re.compile(r"(?i:penalty) on ([A-Z]{2,3})\b[^,]*, ([^,]+), ([^.]*)")
SPELLED = {"LAR": "LA", "ARZ": "ARI", "BLT": "BAL", "CLV": "CLE", "HST": "HOU"}


class Real(NamedTuple):
    state: GameState
    down: int
    keywords: dict
    accepted: bool
    then: tuple | None  # the next snap's team, down and yard line; None after a score or a half
    desc: str


def real_flags(season):
    """Each run, pass and punt of regulation that drew one flag."""
    snaps = season[season["down"].notna() & season["posteam"].notna()]
    half = snaps["qtr"].map({1: 1, 2: 1, 3: 2, 4: 2}).fillna(3)
    after = snaps.groupby(["game_id", half]).shift(-1)
    for row, then in zip(snaps.itertuples(), after.itertuples(), strict=True):
        text = str(row.desc).split("REVERSED.")[-1]
        flag = FLAG.search(text)
        if not flag or text.lower().count("penalty on") > 1 or row.qtr > 4:
            continue
        play, foul = text[: flag.start()], FOULS.get(flag[2].lower())
        snapped = re.search(r" pass |sacked|punts| for (-?\d+ yard|no gain)|FUMBLES|spiked", play)
        if not snapped or "field goal" in play or (foul and foul.kind == NO_SNAP):
            continue
        keywords = _play(row, play) | {"foul": flag[2]}
        keywords["against"] = "offense" if _is_offense(flag[1], row) else "defense"
        if enforced := re.search(f"enforced at {SPOT}", flag[3]):
            keywords["foul_at"] = _downfield(enforced, row)
        if flag[2] in ("Defensive Pass Interference", "Intentional Grounding"):
            yards = re.match(r"(\d+) yard", flag[3])  # these two are placed by their yards
            sign = 1 if keywords["against"] == "defense" else -1
            keywords["foul_at"] = sign * int(yards[1]) if yards else None
        elif "End Zone" in flag[3]:
            keywords["foul_at"] = int(row.yardline_100) - 100
        accepted = "declined" not in flag[3]
        if accepted and foul and foul.kind == PERSONAL:
            # The feed does not say when it came. If the play counts in full, it came after it.
            ended = keywords.get("foul_at", keywords["gain"]) == keywords["gain"]
            counts = "No Play" not in flag[3] and "NULLIFIED" not in play
            keywords["after_play"] = counts and ended and foul.by == EITHER
            keywords["on_return"] = "No Play" not in flag[3] and not keywords["after_play"]
        yield Real(_state(row, then), int(row.down), keywords, accepted, _then(row, then), row.desc)


def _play(row, play):
    """What the play did, from its words alone."""
    lost = re.findall(r"RECOVERED by ([A-Z]{2,3})", play)
    takeaway = "INTERCEPTED" in play or (lost and not _is_offense(lost[-1], row))
    result = "punt" if " punts " in play else "takeaway" if takeaway else "gain"
    play = re.sub(r"\d+ yards to ", "to ", play)
    ends = list(re.finditer(f"(?:to|at) {SPOT}|TOUCHDOWN|Touchback|SAFETY|incomplete", play))
    end, line = ends[-1] if ends else None, int(row.yardline_100)
    named = {"Touchback": line, "SAFETY": line - 100, "incomplete": 0}
    named["TOUCHDOWN"] = line if result == "gain" else line - 100
    gain = 0 if end is None else named[end[0]] if end[0] in named else _downfield(end, row)
    on_run = result == "gain" and not re.search(" pass |sacked", play)
    return {"result": result, "gain": max(min(gain, 100), -100), "on_run": on_run}


def _is_offense(team, row):
    return SPELLED.get(team, team) == row.posteam


def _downfield(spot, row):
    team, yards = spot.groups()
    yardline = 50 if not team else 100 - int(yards) if _is_offense(team, row) else int(yards)
    return int(row.yardline_100) - yardline


def _state(row, then):
    """With the clock as the play ended, which is the next snap's if that came within 10 seconds."""
    ended = max(row.quarter_seconds_remaining - 6, 0)
    if then.qtr == row.qtr and row.quarter_seconds_remaining - then.quarter_seconds_remaining <= 10:
        ended = then.quarter_seconds_remaining
    home = row.posteam == row.home_team
    return GameState(
        yardline=row.yardline_100,
        yards_to_go=min(row.ydstogo, row.yardline_100),
        quarter=row.qtr,
        clock=ended,
        lead=row.score_differential,
        timeouts=max(row.posteam_timeouts_remaining, 0),
        opponent_timeouts=max(row.defteam_timeouts_remaining, 0),
        spread=-row.spread_line if home else row.spread_line,
        season=row.season,
    )


def _then(row, then):
    team = "offense" if then.posteam == row.posteam else "defense"
    lead = then.score_differential * (1 if team == "offense" else -1)
    if pd.isna(then.down) or lead != row.score_differential:
        return None
    return team, int(then.down), int(then.yardline_100)


def is_the_snap(enforced, then):
    """Whether what the rules give is the real next snap, within a yard, or neither is a snap."""
    if then is None or enforced.score:
        return then is None and bool(enforced.score)
    return (enforced.team, enforced.down) == then[:2] and abs(enforced.yardline - then[2]) <= 1
