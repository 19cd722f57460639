import numpy as np
import pytest

from wpcore.models.bootstrap import Resample, Scheme, interval
from wpcore.models.regression import FREE, HELPS, Terms, fit_logistic, sigmoid

GAMES = np.arange(400)
GAME_OF_ROW = GAMES.repeat(GAMES % 7 + 20)


def test_member_zero_is_history_itself():
    assert (Resample(GAMES, Scheme(), 0, 0).weights(GAME_OF_ROW) == 1).all()


def test_a_member_draws_half_the_games_then_each_copys_own_number_of_plays():
    drawn = Resample(GAMES, Scheme(), 0, 1)
    weights = drawn.weights(GAME_OF_ROW)
    assert drawn.copies.sum() == 200
    assert drawn.copies.max() > 1
    assert (np.bincount(GAME_OF_ROW, weights) == drawn.copies * np.bincount(GAME_OF_ROW)).all()
    assert (weights != drawn.copies[GAME_OF_ROW]).any()


def test_a_seed_and_a_member_fix_the_draw():
    draws = [
        Resample(GAMES, Scheme(), *key).weights(GAME_OF_ROW)
        for key in ((0, 1), (0, 1), (0, 2), (1, 1))
    ]
    assert [(draws[0] == other).all() for other in draws[1:]] == [True, False, False]


@pytest.mark.parametrize(("members", "level"), [(101, 0.90), (26, 0.95), (2, 0.90)])
def test_intervals_are_plain_percentiles(members, level):
    values = np.random.default_rng(0).normal(size=(5, members))
    expected = np.quantile(values, [(1 - level) / 2, (1 + level) / 2], axis=-1)
    assert np.array(interval(values, level)) == pytest.approx(expected)


def test_a_regression_finds_the_truth_and_keeps_to_its_signs():
    x, wrong_way = np.random.default_rng(0).normal(size=(2, 5000))
    terms = Terms()
    terms.add(FREE, {"intercept": 1.0, "x": x})
    terms.add(HELPS, {"wrong way": wrong_way})
    chance = sigmoid(0.5 - 2 * x - 0.1 * wrong_way)
    fitted = fit_logistic(terms, chance, np.ones(5000), ridge=0.01).values[:, 0]
    assert fitted[:2] == pytest.approx([0.5, -2], abs=0.02)
    assert fitted[2] == 0
