"""The Python API. Nothing is cached between calls, and every state is new."""

import json
import os
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import xgboost as xgb

import wpcore
from benchmarks.timing import STRETCHES, fresh_states, median_seconds, real_plays, report
from tests.helpers import random_states, states_of
from wpcore import parallel
from wpcore.advice.score_and_time import calls_by_score_and_time
from wpcore.data.sources.seasons import read_seasons
from wpcore.figures.card_pdf import card_pdf
from wpcore.football.situation import Situation, columns_of
from wpcore.models.wp.trees import feature_matrix
from wpcore.review import report as scouting
from wpcore.review.scout import scout

TEAMS = ("PIT", "DET", "KC", "NYJ", "SF")
LONG_RUN: dict[str, Any] = {"foul": "offensive holding", "gain": 30, "foul_at": 3}
FALSE_START: dict[str, Any] = {"foul": "false start", "running": True}
MATCHUP = {"leg": 3, "kicker": 1, "wind": 15, "opponent_max_kick_distance": 50, "opponent_leg": -2}


def run() -> None:
    model = wpcore.load_model()
    floor = _floor(model)
    for stretch in STRETCHES:
        states = fresh_states(60, stretch)
        for name, work in (
            ("`decide`", wpcore.decide),
            ("`decision_chart`", wpcore.decision_chart),
            ("`look_ahead`", lambda state: wpcore.look_ahead(state, 1)),
            ("`clock_call`, first down", lambda state: wpcore.clock_call(state, 1)),
            ("`timeout`, second down", lambda state: wpcore.timeout(state, 2, "defense")),
            ("`penalty`, holding on a long run", lambda s: wpcore.penalty(s, 2, **LONG_RUN)),
            ("`penalty`, a false start", lambda s: wpcore.penalty(s, 1, **FALSE_START)),
            ("`score_or_go_down`", lambda state: wpcore.score_or_go_down(state, 1)),
            ("`timeout_or_delay`", lambda state: wpcore.timeout_or_delay(state, 2)),
            ("`challenge`", lambda s: wpcore.challenge(wpcore.Snap(s, 3), wpcore.Snap(s, 2))),
            ("`onside`", lambda s: wpcore.onside(quarter=s.quarter, clock=s.clock, lead=s.lead)),
            (
                "`two_point`",
                lambda s: wpcore.two_point(quarter=s.quarter, clock=s.clock, lead=s.lead),
            ),
        ):
            report(f"{name}, {stretch}", median_seconds(work, states), floor)
    _slowest_late(floor)
    by_score = median_seconds(lambda s: calls_by_score_and_time(s, model), fresh_states(3, "early"))
    report("Score-by-time chart", by_score)
    spreads = [state.spread for state in fresh_states(3, "early")]
    for layout, name in (("sideline", "Sideline card"), ("book", "Book")):
        weeks = [{"spread": spread, "layout": layout} for spread in spreads]
        card = median_seconds(lambda week: card_pdf([wpcore.game_card(**week)]), weeks)
        report(f"{name}, as PDF", card)
    matchups = [state.replace(**MATCHUP) for state in fresh_states(60, list(STRETCHES)[-1])]
    report(
        "`decide`, late, with both kickers and weather",
        median_seconds(wpcore.decide, matchups),
        floor,
    )
    for rows in (1, 100, 50_000):
        frames = [random_states(rows, seed=None) for _ in range(3)]
        report(
            f"`win_probability`, {rows:,} row(s)", median_seconds(wpcore.win_probability, frames)
        )

    if folder := real_plays():
        season = read_seasons(folder, model.seasons[-1:])
        games = [plays for _, plays in season.groupby("game_id")][::20]
        report(
            "`win_probability`, every snap of a game", median_seconds(wpcore.win_probability, games)
        )
        report("`grade`, one game", median_seconds(wpcore.grade, games))
        count = f" ({(season['down'] == 4).sum():,} fourth downs)"
        report("`grade`, one season", median_seconds(wpcore.grade, [season] * 3), more=count)
        report("`grade`, one season on one core (floor: its time in XGBoost)", *_in_xgboost(season))
        report("`grade_tries`, one season", median_seconds(wpcore.grade_tries, [season] * 3))
        _scouting(folder, model)


def _slowest_late(floor: float) -> None:
    """The most work is a first down with every timeout left."""
    late = {"quarter": range(2, 5, 2), "clock": range(1, 300), "lead": range(-9, 10)}
    states = states_of(random_states(60, None, **late, timeouts=3, opponent_timeouts=3))
    for name, work in (
        ("`clock_call`", lambda state: wpcore.clock_call(state, 1, running=True)),
        ("`timeout`", lambda state: wpcore.timeout(state, 1)),
    ):
        slowest = max(median_seconds(work, [state] * 3) for state in states)
        report(f"{name}, the slowest of 60 late first downs with all timeouts", slowest, floor)


def _scouting(folder: Path, model: Any) -> None:
    """A whole report's words and tables. Each first time is in a season that has not been read."""

    def read(asked: tuple[str, list[int]]) -> None:
        found = scout(asked[0], folder, asked[1], model)
        for part in (scouting.habits, scouting.cost, scouting.splits, scouting.kicking_game):
            part(found)

    seasons = [(team, [year]) for team, year in zip(TEAMS, model.seasons[::-1], strict=False)]
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, WPCORE_HOME=home):
        report("Scout a team's season, the first time", median_seconds(read, seasons))
        report("Scout it again", median_seconds(read, seasons))
        for what in ("the first time", "again"):
            ten = median_seconds(read, [("Andy Reid", model.seasons[-15:-5])])
            report(f"Scout ten seasons, {what}", ten)


def _floor(model: Any) -> float:
    """Each member's trees as a booster of its own, predicting 400 rows on 1 or all threads."""
    merged = json.loads(model.wp.trees.save_raw("json"))
    forest, trees = merged["learner"]["gradient_booster"]["model"], model.recipe.trees
    merged["learner"]["learner_model_param"].update(num_target="1", base_score="[0.5]")
    forest["gbtree_model_param"]["num_trees"] = str(trees)
    every, boosters = forest["trees"], []
    for start in range(0, len(every), trees):
        own = [tree | {"id": number} for number, tree in enumerate(every[start : start + trees])]
        forest.update(trees=own, tree_info=[0] * trees, iteration_indptr=list(range(trees + 1)))
        boosters.append(xgb.Booster(model_file=bytearray(json.dumps(merged).encode())))

    states = [model.complete(state) for state in fresh_states(400, "early")]
    rows = feature_matrix(Situation.of(columns_of(states)), model.recipe.features)
    times = []
    for threads in (1, 0):
        for booster in boosters:
            booster.set_param("nthread", threads)
        times.append(
            median_seconds(lambda x: [b.inplace_predict(x) for b in boosters], [rows] * 20)
        )
    return min(times)


def _in_xgboost(plays: Any) -> tuple[float, float]:
    predict, inside = xgb.Booster.inplace_predict, []

    def timed(*args: Any, **options: Any) -> Any:
        start = time.perf_counter()
        result = predict(*args, **options)
        inside.append(time.perf_counter() - start)
        return result

    with (
        patch.object(xgb.Booster, "inplace_predict", timed),
        patch.object(parallel, "MOST_THREADS", 1),
    ):
        return median_seconds(wpcore.grade, [plays]), float(np.sum(inside))
