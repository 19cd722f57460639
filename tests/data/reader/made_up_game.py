"""A made-up game whose rows follow from one another, to be laid out as users lay theirs out."""

import numpy as np
import pandas as pd

HOME, AWAY = "KC", "BUF"


def made_up_game(seed):
    """Every snap, under our own names, with `home_score`, `away_score` and the play's `points`."""
    random, rows, score = np.random.default_rng(seed), [], {HOME: 0, AWAY: 0}
    team, other, yardline, down, to_go, left = HOME, AWAY, 75, 1, 10, 3595
    while left > 0:
        did = "go" if down < 4 or to_go == 1 else "fg" if yardline < 38 else "punt"
        gain = min(int(random.integers(0, 8)), yardline)
        points = {"go": 7 * (gain == yardline), "fg": 3, "punt": 0}[did]
        words = {"go": f"run for {gain} yards", "fg": "field goal is GOOD", "punt": "punts"}
        rows.append(
            {"posteam": team, "home_team": HOME, "down": down, "yards_to_go": to_go}
            | {"yardline": yardline, "quarter": 4 - left // 900, "clock": left % 900}
            | {"lead": score[team] - score[other], "actual": did, "points": points}
            | {"home_score": score[HOME], "away_score": score[AWAY]}
            | {"desc": f"A.Player {words[did]}{', TOUCHDOWN' * (points == 7)}"}
        )
        score[team], left = score[team] + points, left - int(random.integers(20, 45))
        if points or did == "punt" or (down == 4 and gain < to_go):
            team, other, yardline, down, to_go = other, team, int(random.integers(45, 81)), 1, 10
        else:
            yardline -= gain
            down, to_go = (1, min(10, yardline)) if gain >= to_go else (down + 1, to_go - gain)
    return pd.DataFrame(rows)


def at_home(game):
    return game["posteam"] == HOME


def spot_in_words(game, own="OWN ", opp="OPP "):
    ours = game["yardline"] > 50
    marker = game["yardline"].mask(ours, 100 - game["yardline"]).astype(str)
    return np.where(ours, own, opp) + marker


def spot_by_team(game):
    return spot_in_words(
        game, game["posteam"] + " ", np.where(at_home(game), f"{AWAY} ", f"{HOME} ")
    )


def from_home_goal(game):
    return game["yardline"].mask(at_home(game), 100 - game["yardline"])


def home_margin(game):
    return game["home_score"] - game["away_score"]


def after_the_play(game):
    return {
        "Home Score": game["home_score"] + game["points"] * at_home(game),
        "Away Score": game["away_score"] + game["points"] * ~at_home(game),
    }
