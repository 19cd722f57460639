"""`evaluate` and `simulate` from end to end, with every size cut down."""

import json
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from typer.testing import CliRunner

from tests.helpers import call
from wpcore.cli.common import app
from wpcore.football.situation import Situation
from wpcore.models import coach, fitting
from wpcore.models.bootstrap import Resample, Scheme, join_members
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.recipe import RECIPES
from wpcore.models.wp.labels import lambda_returns
from wpcore.validation import blends, card_loss, clock_checks, held_out, split_half, toy_game
from wpcore.validation.league import judging, known_answer, second_method, whole_game
from wpcore.validation.league.history import as_snaps, as_tables
from wpcore.validation.league.playout import Playout
from wpcore.validation.league.staffs import AsTheLeague, Remembering
from wpcore.validation.scores import mean_and_error
from wpcore.validation.stored import shipped

MATCHUP = whole_game.MATCHUPS[-1]


@pytest.fixture(scope="module", autouse=True)
def small():
    """Halves of six minutes, one matchup, and a few members with a few trees."""
    patch = pytest.MonkeyPatch()
    for name, recipe in RECIPES.items():
        patch.setitem(RECIPES, name, replace(recipe, members=3, synthetic_rows=500, trees=4))
    for name, value in {"HALF_SECONDS": 360, "OVERTIME_SECONDS": 12, "MOST_LEAD": 14}.items():
        patch.setattr(whole_game, name, value)
    patch.setattr(whole_game, "LATE_SECONDS", {4: 30, 2: 12})
    for module in (known_answer, second_method):
        patch.setattr(module, "MATCHUPS", [MATCHUP])
    patch.setattr(coach, "TREES", 5)
    yield
    patch.undo()


@pytest.fixture(scope="module")
def world(model, small):
    return whole_game.WholeGame.solve(
        MATCHUP, model, partial(AsTheLeague, model.coach), Remembering
    )


@pytest.fixture(scope="module")
def log(world):
    return Playout(world, np.random.default_rng(0)).play(10_000)


@pytest.fixture
def solved_once(world, model, monkeypatch, tmp_path):
    """Other tests solve. These take the solves as they stand, and run all around them."""
    monkeypatch.setenv("WPCORE_HOME", str(tmp_path))  # or later tests would resume from them
    monkeypatch.setattr(whole_game.WholeGame, "solve", lambda *_: world)
    monkeypatch.setattr(fitting.Endgame, "solve", lambda *_: model.wp.endgame)


def run(command, tmp_path):
    result = CliRunner().invoke(app, [*command.split(), "-o", str(tmp_path / "out.json")])
    assert result.exit_code == 0, result.exception
    return json.loads((tmp_path / "out.json").read_text())


def test_played_out_games_go_as_the_solve_says_from_every_first_down(world, log):
    downs = as_snaps(log).query("down == 1")
    wp = world.first_down(Situation.of(downs))[:, 0]
    game, home, won = (downs[name].to_numpy() for name in ("game", "home", "won"))
    downs = downs.assign(change=lambda_returns(game, home, won, wp, memory=0) - wp)
    for _, rows in downs.groupby(["quarter", "home", downs["clock"] <= 30]):
        mean, error = mean_and_error(rows["change"], rows["game"])
        assert abs(mean) <= 3.5 * error + 1e-6


def test_an_options_true_worth_is_how_often_the_teams_that_took_it_won(world, log):
    downs = world.with_truth(judging.on_the_grid(as_snaps(log).query("down == 4")))
    for option in ("go", "fg", "punt"):
        took = downs[downs["play"] == option]
        mean, error = mean_and_error(took["won"] - took[f"true_{option}"], took["game"])
        assert abs(mean) < 3 * error < 0.03


def test_a_fit_to_played_out_games_finds_the_chances_that_they_were_played_by(log, model):
    tables = as_tables(log)
    found = Outcomes.fit(tables, Resample(tables.games, Scheme(), seed=0, member=0))
    refit = replace(model, outcomes=join_members([found] * model.recipe.members))
    for words in ("0 1 40 1 9:00", "0 4 33 1 9:00", "0 8 70 1 9:00", "0 2 2 1 9:00"):
        true, fitted = (call(words, m, season=whole_game.SEASON).to_dict() for m in (model, refit))
        for name, within in {"p_convert": 0.04, "p_fg": 0.04, "wp_": 0.006}.items():
            alike = [key for key in true if key.startswith(name) and "_fg_" not in key]
            assert [fitted[k] for k in alike] == pytest.approx([true[k] for k in alike], abs=within)


def test_a_halfs_clock_is_cut_into_quarters_and_joined_again(log):
    halves = {"quarter": [2, 2, 2, 4, 4, 5], "clock": [1800, 903, 900, 1200, 3, 600]}
    snaps = as_snaps(log | {"snaps": log["snaps"].head(6).assign(**halves)})
    assert snaps["quarter"].tolist() == [1, 1, 2, 3, 4, 5]
    assert snaps["clock"].tolist() == [900, 3, 900, 300, 3, 600]
    joined = whole_game.by_halves(Situation.of(snaps))
    assert {name: vars(joined)[name].tolist() for name in halves} == halves


def test_a_call_that_the_truth_contradicts_is_counted_wrong(world, log, model):
    downs = as_snaps(log).query("down == 4 and quarter == 2 and 40 < yardline < 50").head(300)
    downs = world.with_truth(judging.on_the_grid(downs))
    fair, rigged = (judging.judged(downs.eval(f"true_go = true_go - {n}"), model) for n in (0, 1))
    assert fair["right"].mean() > rigged["right"].mean() + 0.15
    assert rigged["inside"].mean() < 0.1 < fair["inside"].mean()


def test_simulate_runs_both_games(tmp_path, solved_once, monkeypatch):
    monkeypatch.setattr(known_answer, "GAMES", 600)
    monkeypatch.setattr(known_answer, "GAMES_ASKED", 200)
    monkeypatch.setattr(toy_game, "GAMES", 200)
    found = run("simulate --histories 1 --members 3 --leagues 1", tmp_path)
    assert found.keys() == shipped("simulation").keys()
    right = [row["confident_right"] for row in found["league"]["calls"]]
    assert len(right) == 6 and min(right) > 0.6


def test_evaluate_runs_every_check_and_scores_no_game_that_it_fit(
    real_folder, tmp_path, monkeypatch, solved_once
):
    events, fit, forecast = [], fitting.Groundwork.fit, held_out._forecast
    later = held_out._later_downs

    def fitted(tables, *args, **options):
        events.append(("fit", set(tables.games)))
        return fit(tables, *args, **options)

    def scored(downs, models):
        events.append(("score", set(downs["game"])))
        return forecast(downs, models)

    monkeypatch.setattr(fitting.Groundwork, "fit", fitted)
    monkeypatch.setattr(held_out, "_forecast", scored)
    monkeypatch.setattr(held_out, "HELD_OUT_SEASONS", 1)
    monkeypatch.setattr(held_out, "_later_downs", lambda snaps, fit: later(snaps[::400], fit))
    for name in ("STEPPED_STATES", "ASKED_OF_HALVES"):
        monkeypatch.setattr(clock_checks, name, 20)
    monkeypatch.setattr(clock_checks, "RESULTS_SEASONS", 1)
    monkeypatch.setattr(split_half, "SEASONS_COMPARED", 1)
    monkeypatch.setattr(blends, "MATCHUPS", dict([*blends.MATCHUPS.items()][:1]))
    monkeypatch.setattr(card_loss, "MATCHUPS", {"even teams": {}})
    for name in blends.LATE:
        monkeypatch.setitem(blends.LATE, name, 6)
    command = f"evaluate --data {real_folder} --seasons 2021,2025 --splits 1 --folds 2"
    found = run(command, tmp_path)

    assert found.keys() == shipped("evaluation").keys()
    kinds, games = zip(*events, strict=True)
    assert kinds == ("fit", *("fit", "score") * 3, "fit", "fit")
    every, *sides = games  # later seasons, two folds and two halves
    for one, other in zip(sides[::2], sides[1::2], strict=True):
        assert one and other and not one & other
        assert one | other == every
    assert run(command, tmp_path) == found
    assert len(events) == len(kinds)  # nothing that was finished is done again
