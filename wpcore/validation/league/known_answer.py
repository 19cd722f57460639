"""Does confident mean right? Fit on made-up games, where every option's true worth is known."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from wpcore.models.fitting import fit_models
from wpcore.models.model import Model
from wpcore.models.recipe import RECIPES
from wpcore.progress import Progress, quietly
from wpcore.validation.league import judging
from wpcore.validation.league.history import SEASONS, as_snaps, as_tables
from wpcore.validation.league.playout import Log, Playout
from wpcore.validation.league.staffs import AsTheLeague, Remembering
from wpcore.validation.league.whole_game import MATCHUPS, SEASON, WholeGame
from wpcore.validation.parts import finished
from wpcore.validation.scores import ORDINARY

GAMES, GAMES_ASKED = 6000, 1000  # in a history; and those, in none, whose fourth downs are asked


def known_answer(
    real: Model, histories: int, seed: int = 0, progress: Progress = quietly
) -> dict[str, Any]:
    """The league's plays turn out as `real` says that today's do."""
    logs, downs = _play(real, histories, seed, progress)
    plays = []
    for history, log in enumerate(logs):
        progress("Fitting made-up histories", history, histories)
        for model in fit_models(as_tables(log), RECIPES, seed + history, kicking=False).values():
            plays.append(judging.judged(downs, model).assign(history=history))
    progress("Fitting made-up histories", histories, histories)
    every = pd.concat(plays)
    return {
        "fingerprint": real.fingerprint,
        "histories": histories,
        "games": GAMES,
        "a_game": _a_game(logs[0]),
        **judging.report(every, ["model", "stretch"]),
        "each_history": judging.calls(every[every["stretch"] == ORDINARY], ["model", "history"]),
    }


def _play(
    real: Model, histories: int, seed: int, progress: Progress
) -> tuple[list[Log], pd.DataFrame]:
    """Each history's games, with the matchups taking turns, and the fourth downs to ask."""
    count, played = len(MATCHUPS), []
    for turn in range(count):  # one at a time: each takes 4 GB
        progress("Solving whole games", turn, count)
        work = partial(_play_matchup, real, turn, histories, seed)
        played.append(finished("league", work, real.fingerprint, turn, histories, seed))
    progress("Solving whole games", count, count)
    logs, asked = zip(*played, strict=True)
    each_history = [_together(list(parts)) for parts in zip(*logs, strict=True)]
    return each_history, pd.concat(asked).assign(season=SEASON + SEASONS - 1)


def _play_matchup(
    real: Model, turn: int, histories: int, seed: int
) -> tuple[list[Log], pd.DataFrame]:
    world = WholeGame.solve(MATCHUPS[turn], real, partial(AsTheLeague, real.coach), Remembering)
    random, count = np.random.default_rng([seed, turn]), len(MATCHUPS)
    snaps = as_snaps(Playout(world, random).play(GAMES_ASKED // count))
    logs = (Playout(world, random).play(GAMES // count) for _ in range(histories))
    return (
        [
            {name: t.assign(game=t["game"] * count + turn) for name, t in log.items()}
            for log in logs
        ],
        world.with_truth(judging.on_the_grid(snaps[snaps["down"] == 4])),
    )


def _together(logs: list[Log]) -> Log:
    tables = {name: pd.concat(log[name] for log in logs) for name in logs[0]}
    return {name: rows.sort_values("game", kind="stable") for name, rows in tables.items()}


def _a_game(log: Log) -> dict[str, float]:
    """To show that it is like football."""
    snaps, games = log["snaps"], len(log["finals"])
    calls = snaps["play"][snaps["down"] == 4].value_counts()
    return {
        "snaps": len(snaps) / games,
        "touchdowns": len(log["tries"]) / games,
        **{name: calls.get(name, 0) / games for name in ("go", "fg", "punt")},
        "margin": log["finals"]["lead"].abs().mean(),
    }
