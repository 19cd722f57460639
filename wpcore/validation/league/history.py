"""Played-out games as training tables, so that a fit takes its ordinary path."""

import numpy as np
import pandas as pd

from wpcore.data.training.schema import Tables
from wpcore.data.training.tables import LAST_GASP_SECONDS, QUICK_THROW_YARDLINE
from wpcore.football import rules
from wpcore.football.clock import FOUL, SIDELINE, STOPPED
from wpcore.football.situation import Situation
from wpcore.football.transitions import other_end, result
from wpcore.models.coach import OPTIONS
from wpcore.models.outcomes.branches import FIELD_GOAL, NEXT_DOWN, OUR_BALL, SAFETY, THEIR_BALL
from wpcore.models.outcomes.plays import SHORT_EDGES
from wpcore.validation.league.playout import Log
from wpcore.validation.league.whole_game import SEASON

SEASONS = 23  # all alike, but as in real life the fit cannot know that
TEAMS = 32
LONGEST_RUN = 2  # to go: the Go model does not say which tries are runs


def as_snaps(log: Log) -> pd.DataFrame:
    """The snaps as `GameState`'s columns, with who won. Each team has one kicker and one coach."""
    snaps, final = log["snaps"].reset_index(drop=True), log["finals"].set_index("game")
    game, home = snaps["game"], snaps["spread"] < 0
    early = (snaps["clock"] > rules.QUARTER_SECONDS).astype(int)
    team, opponent = (((2 * game + side) % TEAMS).astype(str) for side in (home, ~home))
    margin = game.map(final["lead"] * np.sign(final["spread"])) * np.sign(snaps["spread"])
    return snaps.assign(
        quarter=snaps["quarter"] - early,
        clock=snaps["clock"] - rules.QUARTER_SECONDS * early,
        overtime_possession=np.select([snaps["answerable"] > 0, snaps["lead"] < 0], [1, 2], 3),
        home=home,
        won=result(margin),
        opponent=opponent,
        **dict.fromkeys(("team", "coach", "player", "name"), team),
        **dict.fromkeys(("wind", "temperature", "altitude", "vegas_wp"), np.nan),
        roof="outdoors",
    )


def as_tables(log: Log) -> Tables:
    """From games that are numbered from 0, in order."""
    games = len(log["finals"])
    log = {n: t.assign(season=SEASON + t["game"] * SEASONS // games) for n, t in log.items()}
    snaps, kickoffs = as_snaps(log), log["kickoffs"]
    play, kind, spot, down = (snaps[name] for name in ("play", "kind", "spot", "down"))
    ours, theirs, effect = kind == OUR_BALL, kind == THEIR_BALL, snaps["effect"]
    gain = snaps["yardline"] - np.where(theirs, other_end(spot), spot)
    on_downs = (down == 4) & (gain >= SHORT_EDGES[0]) & (gain < snaps["yards_to_go"])
    snaps = snaps.assign(
        choice=play.replace("shot", "go"),
        dropback=(play == "pass") | (play == "go") & (snaps["yards_to_go"] > LONGEST_RUN),
        gain=gain,
        converted=ours,
        sideline=effect.isin([SIDELINE, FOUL]),
        incomplete=(kind == NEXT_DOWN) & (effect == STOPPED),
        lost=theirs & ~on_downs,
        returned=theirs & (spot == 0),
        safety=kind == SAFETY,
        made=kind == FIELD_GOAL,
        scored=ours & (spot == 0),
        foul=effect == FOUL,
        kept=ours,
        next_yardline=spot.where(theirs & (spot > 0)),
    )
    left, shot = Situation.of(snaps).half_seconds, play == "shot"
    timed = [snaps.assign(kind=snaps["takes"])[left <= rules.TWO_MINUTE_WARNING], log["huddles"]]
    timings = pd.concat([*timed, kickoffs.assign(kind="kickoff")]).sort_values(
        "game", kind="stable"
    )
    return Tables.of(
        first_downs=snaps[down == 1],
        later_downs=snaps[down > 1],
        fourth_downs=snaps[(down == 4) & snaps["choice"].isin(OPTIONS)],
        scrimmage=snaps[play.isin(["run", "pass", "go"]) & (left > LAST_GASP_SECONDS)],
        sideline_passes=snaps[play == "sideline"],
        quick_throws=snaps[shot & (down < 4) & (snaps["yardline"] <= QUICK_THROW_YARDLINE)],
        deep_throws=snaps[shot],
        field_goals=snaps[play == "fg"],
        punts=snaps[play == "punt"],
        kickoffs=kickoffs[~kickoffs["free"]],
        free_kicks=kickoffs[kickoffs["free"]].assign(returned=False),
        tries=log["tries"],
        timings=timings.fillna({"clock": 0, "after_loss": False}).assign(
            team=timings["game"] % TEAMS, cut_short=False, long_gain=False
        ),
    )
