"""The table of how long things took, from one row's clock to the next row's.

The feed has no clock at the whistle, so a play is timed only where the clock then stopped. A hurry
is timed from one snap to the next.
"""

import numpy as np
import pandas as pd

from wpcore.football import rules

LONG_GAIN = 11  # yards past the marker
LAST_SECONDS = 10  # of a half: a throw is quick here, and a leader's fourth down is a stall
RACE_SECONDS, KICK_RACE_SECONDS = 20, 30  # from here any next snap, or next kick, was raced to
RACE_YARDLINE = 45  # a team that ends inside this wants another snap
NEAR_GOAL = 10
TWO_SCORES = 16
SEASONS = 16  # the last ones. Teams were slower to the line before.
# The seconds that each can have taken. Fewer are a stale clock. More are a team that let it run.
BELIEVABLE = {"gain": (2, 12), "kneel": (1, 4), "spike": (1, 3), "usual": (8, 55)}
A_PLAY, A_HURRY = (2, 16), (8, 32)


def timings(plays: pd.DataFrame) -> pd.DataFrame:
    """From whole games' rows, in order. A row is `cut_short` if the half ran out first."""
    plays = plays[plays["season"] > plays["season"].max() - SEASONS]
    snapped = plays["desc"].str.extract(r"^\((\d*):(\d\d)\)").replace("", "0").astype(float)
    # A scoring play's own row has the clock at the score, and its words the clock at the snap.
    plays = plays.assign(clock=(60 * snapped[0] + snapped[1]).fillna(plays["clock"]))
    plays = plays.dropna(subset="clock")
    following = ["clock", "desc", "play_type", "posteam", "down"]
    then = plays.groupby(["game", "quarter"])[following].shift(-1)
    then = then.fillna({"clock": 0, "desc": ""})
    plays = plays.assign(
        team=plays["posteam"],
        seconds=plays["clock"] - then["clock"],
        cut_short=then["clock"] == 0,
        after_loss=plays["yards_gained"] < 0,
        long_gain=plays["yards_gained"] - plays["yards_to_go"] >= LONG_GAIN,
    )
    clean, parts = (plays["penalty"] != 1) & (plays["clock"] > 0), []
    for kind, rows in (_plays(plays, then) | _hurries(plays, then)).items():
        least, most = BELIEVABLE.get(kind, A_HURRY if kind.startswith("to_") else A_PLAY)
        part = plays[rows & clean].assign(kind=kind)
        if kind == "to_spike":  # a stale clock hides how a race was won, but not that it was
            raced = (part["clock"] <= RACE_SECONDS) & ~part["cut_short"]
            part["seconds"] = np.maximum(part["seconds"], least * raced)
        parts.append(
            part[((part["seconds"] >= least) | part["cut_short"]) & (part["seconds"] <= most)]
        )
    return pd.concat(parts).sort_index(kind="stable")


def _plays(plays: pd.DataFrame, then: pd.DataFrame) -> dict[str, pd.Series]:
    """Which rows time each kind of play."""
    kind, late, last = plays["play_type"], _late(plays), plays["clock"] <= LAST_SECONDS
    played, timeout = kind.isin(["run", "pass"]), then["desc"].str.startswith("Timeout #")
    incomplete, in_bounds = _incomplete(plays), _in_bounds(plays)
    deep = plays["desc"].str.contains(r"\bdeep\b")
    ends_drive = (plays["down"] == 4) & (plays["first_down"] != 1) & plays["td_team"].isna()
    stalls = (plays["quarter"] == 4) & (plays["lead"] > 0) & (plays["clock"] < LAST_SECONDS)
    converted = played & (then["down"] == 1) & (then["posteam"] == plays["posteam"])
    whole = ~plays["cut_short"]
    return {
        "gain": late & in_bounds & timeout & ~plays["long_gain"],
        "long_gain": late & in_bounds & timeout & plays["long_gain"],
        "sideline": late & played & (plays["out_of_bounds"] == 1) & ~plays["long_gain"],
        "incomplete": late & incomplete,
        "quick": late & last & incomplete & (plays["yardline"] <= NEAR_GOAL),
        "deep": late & incomplete & deep,
        "turnover": late & played & _turnover(plays),
        "failed": late & played & ends_drive & ~stalls,
        "stall": played & ends_drive & stalls,
        "fg": late & (kind == "field_goal"),
        "punt": late & (kind == "punt"),
        # Late, one team wants the clock to run, and either can see to it that the kick is returned.
        "kickoff": late & whole & (kind == "kickoff") & ~plays["desc"].str.contains("Touchback"),
        "kneel": late & whole & (kind == "qb_kneel") & timeout,
        "spike": late & whole & (kind == "qb_spike"),
        "usual": plays["quarter"].isin([1, 3]) & whole & converted,
    }


def _hurries(plays: pd.DataFrame, then: pd.DataFrame) -> dict[str, pd.Series]:
    """Which rows time a hurry, by what it was to."""
    running = _late(plays) & _in_bounds(plays)
    snapped = running & (then["posteam"] == plays["posteam"]) & then["down"].notna()
    snapped &= ~plays["cut_short"]
    kicked = snapped & (then["play_type"] == "field_goal")
    no_timeouts, fourth = plays["timeouts"] == 0, plays["quarter"] == 4
    racing = no_timeouts & (plays["clock"] <= RACE_SECONDS)
    in_the_game = ~fourth | plays["lead"].between(-TWO_SCORES // 2, 0)
    in_reach = plays["yardline"] - plays["yards_gained"] < RACE_YARDLINE
    lost = running & racing & plays["cut_short"] & in_the_game & in_reach
    has_a_down = (plays["down"] < 3) | (plays["first_down"] == 1)
    spiked = snapped & ((then["play_type"] == "qb_spike") | racing & ~kicked)
    chasing = fourth & plays["lead"].between(-TWO_SCORES, -1)
    return {
        "to_spike": spiked | lost & has_a_down,
        "to_play": snapped & ~spiked & chasing & then["play_type"].isin(["run", "pass"]),
        "to_kick": kicked & no_timeouts & (plays["clock"] <= KICK_RACE_SECONDS)
        | lost & ~has_a_down,
    }


def _late(plays: pd.DataFrame) -> pd.Series:
    return plays["quarter"].isin([2, 4]) & (plays["clock"] <= rules.TWO_MINUTE_WARNING)


def _turnover(plays: pd.DataFrame) -> pd.Series:
    return (plays["interception"] == 1) | (plays["fumble_lost"] == 1)


def _incomplete(plays: pd.DataFrame) -> pd.Series:
    thrown = (plays["play_type"] == "pass") & (plays["sack"] != 1)
    return thrown & (plays["complete_pass"] != 1) & ~_turnover(plays)


def _in_bounds(plays: pd.DataFrame) -> pd.Series:
    """Runs and passes that left the offense with the ball and the clock running."""
    stopped = _incomplete(plays) | _turnover(plays) | (plays["out_of_bounds"] == 1)
    kept = plays["td_team"].isna() & ((plays["down"] < 4) | (plays["first_down"] == 1))
    return plays["play_type"].isin(["run", "pass"]) & kept & ~stopped
