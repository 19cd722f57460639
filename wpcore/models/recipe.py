"""The settings that make a model: ours, and the paper's."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Recipe:
    name: str
    members: int
    interval: float  # the share of members inside a reported interval
    solved_endgame: bool  # else win probability uses the solver for overtime only
    trees_start_from_prior: bool
    label_rounds: int  # of quieter labels; with none, a first down is labeled with the final result
    label_memory: float  # lambda: how much of a label comes from beyond the next first down
    synthetic_rows: int
    prior_ridge: float
    features: tuple[str, ...]
    trees: int
    tree_settings: dict[str, Any] = field(hash=False)
    trees_yield_to_solver: bool = False  # else they speak in the last minutes of the game too
    trees_see_the_touchdown: bool = False  # on goal to go; else they speak of the snap alone
    solved_offenses: bool = False  # else expected points reach the solved stretches by the spread
    share_of_games: float = 0.5  # that a member draws; fewer give wider intervals
    memory_doubt: float = 0.0  # each other member's lambda is drawn from within this of the first's


DEFAULT = Recipe(
    name="default",
    members=101,
    interval=0.90,
    solved_endgame=True,
    trees_start_from_prior=True,
    label_rounds=2,
    label_memory=0.7,
    synthetic_rows=25_000,
    prior_ridge=10.0,
    features=(
        *("lead", "game_seconds", "half_seconds", "favored_by", "yardline", "lead_per_root_second"),
        *("second_half_kickoff", "timeouts", "opponent_timeouts"),
    ),
    trees=8,  # `wpcore tune` chose this, the next and the rate
    trees_yield_to_solver=True,
    trees_see_the_touchdown=True,
    solved_offenses=True,
    share_of_games=0.35,  # the toy game's 90% intervals need this to hold the truth that often
    memory_doubt=0.2,
    tree_settings={"eta": 0.5, "max_depth": 4, "min_child_weight": 20, "lambda": 100},
)

# Brill, Yurko and Wyner (arXiv 2311.03490), in its early, catalytic version.
PAPER = Recipe(
    name="paper",
    members=26,
    interval=0.95,
    solved_endgame=False,
    trees_start_from_prior=False,
    label_rounds=0,
    label_memory=1.0,
    synthetic_rows=25_000,
    prior_ridge=DEFAULT.prior_ridge,
    features=(
        *("lead", "game_seconds", "favored_by", "yardline", "lead_per_second"),
        *("receives_second_half", "timeouts", "opponent_timeouts"),
    ),
    solved_offenses=True,
    trees=272,
    tree_settings={
        "eta": 0.0659,
        "max_depth": 4,
        "gamma": 0.008,
        "subsample": 0.98,
        "colsample_bytree": 0.875,
        "min_child_weight": 4,
    },
)

RECIPES = {recipe.name: recipe for recipe in (DEFAULT, PAPER)}
