"""A trained model: all that a decision needs."""

from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.situation import Array, Columns, Conditions, Situation
from wpcore.football.state import GameState
from wpcore.models.bootstrap import select_members
from wpcore.models.coach import CoachModel
from wpcore.models.endgame import doubts
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.recipe import Recipe
from wpcore.models.wp.win_probability import WinProbability


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    seasons: list[int]
    seed: int
    data_digest: str
    average_over_under: float
    wp: WinProbability
    outcomes: Outcomes
    coach: CoachModel
    specialists: dict[str, list[dict[str, Any]]]  # recent kickers and punters, with their ratings
    coach_summary: dict[str, list[Any]] = field(default_factory=dict)  # columns, by name
    borrowed: tuple[str, ...] = ()  # the parts that an older bundle lacked, from the shipped model
    fingerprint: str = ""  # of what was fitted

    @property
    def recipe(self) -> Recipe:
        return self.wp.recipe

    @cached_property
    def estimate(self) -> Outcomes:
        """The outcome models of the first member alone."""
        return select_members(self.outcomes, [0])

    @cached_property
    def with_each_change(self) -> Outcomes:
        """Outcome models whose members are the estimate, and it with each doubt's change."""
        return doubts.with_each_change(self.estimate)

    def situation(self, columns: Columns) -> Situation:
        """From `GameState`'s columns, with each team's kicking on the day."""
        sides = Conditions.concatenate([Conditions.of(columns, s) for s in ("", "opponent_")])
        days = np.stack(list(vars(sides).values()), axis=1, dtype=float)
        rows = days.view(f"V{days.shape[1] * days.itemsize}").ravel()
        distinct, same = np.unique(rows, return_inverse=True)
        kicking = (_kept_kicking if len(distinct) <= 2 else _kicking)(self, distinct.tobytes())
        ours, theirs = kicking[same].reshape(2, -1)
        return Situation.of(columns).replace(kicking=ours, opponent_kicking=theirs)

    def complete(self, state: GameState) -> GameState:
        """The state with today's season and this model's over/under where it has none."""
        if not isinstance(state, GameState):
            raise StateError(
                f"state must be a wpcore.GameState, not a {type(state).__name__}.", "state"
            )
        usual = {"season": rules.current_season(), "over_under": self.average_over_under}
        missing = {name: value for name, value in usual.items() if getattr(state, name) is None}
        return state.replace(**missing) if missing else state

    def __repr__(self) -> str:
        first, last = self.seasons[0], self.seasons[-1]
        return f"Model({self.recipe.name!r}, {self.recipe.members} members, {first}-{last})"


def _kicking(model: Model, days: bytes) -> Array:
    """From rows of `Conditions`, packed so that they can key a cache."""
    columns = np.frombuffer(days).reshape(-1, len(fields(Conditions))).T
    return model.wp.endgame.stopped.matchups.kicking(Conditions(*columns), model.estimate)


_kept_kicking = lru_cache(maxsize=32)(_kicking)  # a page asks about one matchup many times
