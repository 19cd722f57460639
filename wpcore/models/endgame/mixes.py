"""What adding up two teams' differences misses in overtime.

With the next score likely to win, each team's offense and kicking change what the other three are
worth. So some made-up matchups are solved directly, and what the blend misses in each state is
regressed on those four traits and their products.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.matchups import Matchups
from wpcore.models.endgame.playbook import Team
from wpcore.models.outcomes.conversion import AVERAGE_POINTS

MATCHUPS, SEED = 12, 0
TERMS = 14  # the four traits, and their ten products
RIDGE = 0.3
# A trait of 1 is this many more points, or this many more makes in one kick from each distance.
POINTS, MAKES, FURTHEST = 5, 5, 2


def made_up() -> list[list[Team]]:
    """Pairs of teams on one field, spread a little wider than real ones are."""
    random = np.random.default_rng(SEED)

    def team(weather: dict[str, float]) -> Team:
        kicking = {"kicker": random.uniform(-3, 3), "leg": random.uniform(-5, 8)}
        return Team(AVERAGE_POINTS + random.uniform(-7, 8), weather | kicking)

    days: list[dict[str, float]] = [{}, {"wind": 20, "temperature": 30}, {"altitude": 5000}, {}]
    return [[team(days[n % len(days)]) for _ in range(2)] for n in range(MATCHUPS)]


def terms(now: Situation, matchups: Matchups) -> list[Array]:
    """The `TERMS`, for the offense against the defense."""
    points = now.expected_points, now.over_under - now.expected_points
    traits = [(each - AVERAGE_POINTS) / POINTS for each in points]
    for kicking in (now.kicking, now.opponent_kicking):
        traits.append(kicking["likeness"] @ matchups.makes.sum(axis=1) / MAKES)
    traits = [np.clip(trait, -FURTHEST, FURTHEST).astype("f4") for trait in traits]
    return [*traits, *(a * b for a, b in combinations_with_replacement(traits, 2))]


def regress(each_terms: Sequence[Sequence[Array]], missed: Sequence[Array]) -> Array:
    """[term, ...]: from each matchup's `terms`, and its solve less its blend in every state."""
    matrix: Array = np.reshape(each_terms, (len(missed), TERMS))
    weights = np.linalg.solve(matrix.T @ matrix + RIDGE * np.eye(TERMS), matrix.T)
    return np.tensordot(weights, np.array(missed), 1)
