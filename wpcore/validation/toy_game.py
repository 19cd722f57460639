"""Random-walk football, where the true WP is known, to see how often intervals hold it.

The design is that of Brill, Yurko and Wyner (arXiv 2406.16171). The ball starts at 2 on a field
from 0 to 4 and each play moves it a step either way. Reaching 0 scores for us, 4 for them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost as xgb

from wpcore.football.situation import Array
from wpcore.football.transitions import result
from wpcore.models.bootstrap import Resample, Scheme, interval, wp_interval
from wpcore.models.regression import FREE, HELPS, HURTS, sigmoid
from wpcore.models.wp.trees import fit_trees, log_odds
from wpcore.parallel import side_by_side
from wpcore.progress import Progress, quietly
from wpcore.validation.scores import log_losses

PLAYS, GAMES, FIELD, MIDFIELD = 56, 4101, 4, 2
MOST_LEAD = PLAYS // MIDFIELD
SHAPE = PLAYS, FIELD + 1, 2 * MOST_LEAD + 1  # a state is (play, position, lead + MOST_LEAD)
LEVEL = 0.90
SIGNS = FREE, HURTS, HELPS
SETTINGS = {"eta": 0.2, "max_depth": 3}
MOST_TREES = 300

# Each kind of bootstrap, with the coverage and width that the paper reports for it.
SCHEMES = {
    "Plays": (Scheme(None), 0.60, 0.027),
    "Games": (Scheme(1, then_plays=False), 0.71, 0.036),
    "Games, then plays": (Scheme(1), 0.76, 0.042),
    "Half the games, then plays": (Scheme(0.5), 0.85, 0.055),
    "0.35 of the games, then plays": (Scheme(0.35), 0.90, 0.063),
}


@dataclass(frozen=True)
class History:
    game: Array  # [play of any game]
    state: Array  # flat index into SHAPE
    won: Array


def after_step(position: Array, lead: Array, step: Array | int) -> tuple[Array, Array]:
    position = position + step
    score = (position <= 0).astype(int) - (position >= FIELD)
    return np.where(score == 0, position, MIDFIELD), np.clip(lead + score, -MOST_LEAD, MOST_LEAD)


def true_wp() -> Array:
    """[play, position, lead], by backward recursion."""
    position, lead = np.meshgrid(
        np.arange(FIELD + 1), np.arange(-MOST_LEAD, MOST_LEAD + 1), indexing="ij"
    )
    wp = [result(lead)]
    for _ in range(PLAYS):
        nexts = (after_step(position, lead, step) for step in (-1, 1))
        wp.append(np.mean([wp[-1][spot, margin + MOST_LEAD] for spot, margin in nexts], axis=0))
    return np.array(wp[:0:-1])


def play_games(games: int, random: np.random.Generator) -> History:
    position, lead, states = np.full(games, MIDFIELD), np.zeros(games, int), []
    for play in range(PLAYS):
        states.append(np.ravel_multi_index((play, position, lead + MOST_LEAD), SHAPE))
        position, lead = after_step(position, lead, random.choice([-1, 1], games))
    won = random.random(games) < result(lead)
    return History(np.arange(games).repeat(PLAYS), np.ravel(states, order="F"), won.repeat(PLAYS))


def toy_game(
    histories: int = 30, members: int = 101, seed: int = 0, progress: Progress = quietly
) -> dict[str, Any]:
    """Coverage and width for each kind of bootstrap, averaged over made-up histories."""
    runs = []
    for run in side_by_side(lambda n: _one_history(members, [seed, n]), range(histories)):
        runs.append(run)
        progress("Playing the toy game", len(runs), histories)
    mean, error = np.mean(runs, axis=0), np.std(runs, axis=0) / np.sqrt(histories)
    rows = [
        {
            "bootstrap": name,
            "coverage": mean[row, 0],
            "coverage_error": error[row, 0],
            "width": mean[row, 1],
            "plain_coverage": mean[row, 2],
            "plain_width": mean[row, 3],
            "paper_coverage": coverage,
            "paper_width": width,
        }
        for row, (name, (_, coverage, width)) in enumerate(SCHEMES.items())
    ]
    return {"histories": histories, "members": members, "seed": seed, "bootstraps": rows}


def _one_history(members: int, seed: list[int]) -> list[list[float]]:
    random = np.random.default_rng(seed)
    history, new_games = play_games(GAMES, random), play_games(GAMES, random)
    states, visits = np.unique(new_games.state, return_counts=True)
    truth, trees = true_wp().ravel()[states], _count_trees(history)

    scores: list[list[float]] = []
    for scheme, _, _ in SCHEMES.values():
        draw_seed, wp = int(random.integers(2**31)), []
        for member in range(members):
            weights = Resample(np.arange(GAMES), scheme, draw_seed, member).weights(history.game)
            wp.append(sigmoid(log_odds(_fit(history, weights, trees), _features(states))))
        scores.append([])
        for low, high in (band(np.hstack(wp), LEVEL) for band in (wp_interval, interval)):
            held = (low <= truth) & (truth <= high)
            scores[-1] += [np.average(held, weights=visits), np.average(high - low, weights=visits)]
    return scores


def _count_trees(history: History) -> int:
    """As the paper does: fit half the games, and stop where the other half scores best."""
    fitted = history.game < GAMES // 2
    booster = _fit(history, fitted.astype(float), MOST_TREES)
    states, plays, won = _by_state(history, (~fitted).astype(float))

    def loss(trees: int) -> float:
        wp = booster.inplace_predict(_features(states), iteration_range=(0, trees))
        return float(plays @ log_losses(won, wp))

    return min(range(5, MOST_TREES + 1, 5), key=loss)


def _fit(history: History, weights: Array, trees: int) -> xgb.Booster:
    """Plays in one state pool into one weighted row, which gives the same trees far sooner."""
    states, plays, won = _by_state(history, weights)
    rows = xgb.DMatrix(_features(states), won, weight=plays, nthread=1)
    return fit_trees(rows, SIGNS, trees, SETTINGS, seed=0)


def _by_state(history: History, weights: Array) -> tuple[Array, Array, Array]:
    plays = np.bincount(history.state, weights)
    (states,) = plays.nonzero()
    return (
        states,
        plays[states],
        np.bincount(history.state, weights * history.won)[states] / plays[states],
    )


def _features(states: Array) -> Array:
    return np.column_stack(np.unravel_index(states, SHAPE)).astype(np.float32)
