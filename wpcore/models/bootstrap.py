"""The randomized cluster bootstrap, and the intervals that its members give."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

import numpy as np

from wpcore.football.situation import Array

Fitted = TypeVar("Fitted")
NEAR_CERTAIN = 0.025  # this close to 0 or 1, a WP interval is opened to that end


@dataclass(frozen=True)
class Scheme:
    """How to resample: which share of the games to draw, and whether to draw plays within them."""

    share_of_games: float | None = 0.5  # None ignores games and draws from all plays alike
    then_plays: bool = True


class Resample:
    """One member's history, as weights on the rows of any table. Member 0 is history itself."""

    def __init__(self, games: Array, scheme: Scheme, seed: int, member: int) -> None:
        self.random = np.random.default_rng([seed, member])
        self.scheme = scheme
        self.original = member == 0
        self.copies = np.ones(games.max() + 1, dtype=int)  # [game]
        if not self.original and scheme.share_of_games is not None:
            drawn = self.random.choice(games, max(round(scheme.share_of_games * len(games)), 1))
            self.copies = np.bincount(drawn, minlength=len(self.copies))

    def weights(self, game: Array) -> Array:
        """How often each row is drawn, given each row's game. A game's rows must be together."""
        if self.original or not self.scheme.then_plays:
            return self.copies[game].astype(float)
        if self.scheme.share_of_games is None:
            game = np.zeros_like(game)
        _, first_row, plays = np.unique(game, return_index=True, return_counts=True)
        draws = plays * self.copies[game[first_row]]
        drawn = first_row.repeat(draws) + self.random.integers(plays.repeat(draws))
        return np.bincount(drawn, minlength=len(game)).astype(float)

    def of(self, table: Any) -> Any:
        """The rows of a table that were drawn, with a `weight` column."""
        weights = self.weights(table["game"].to_numpy())
        return table.assign(weight=weights)[weights > 0]


def join_members(members: Sequence[Fitted]) -> Fitted:
    """One fitted model that holds all the members: arrays are joined along their last axis."""
    first: Any = members[0]
    if isinstance(first, np.ndarray):
        return np.concatenate(members, axis=-1)  # type: ignore
    if not is_dataclass(first) or isinstance(first, type):
        return members[0]
    joined = {f.name: join_members([getattr(m, f.name) for m in members]) for f in fields(first)}
    return replace(first, **joined)  # type: ignore[return-value]


def select_members(fitted: Any, members: Sequence[int]) -> Any:
    """A fitted model with only these of its members. One that they all share stays as it is."""
    if is_dataclass(fitted) and not isinstance(fitted, type):
        parts = {f.name: select_members(getattr(fitted, f.name), members) for f in fields(fitted)}
        return replace(fitted, **parts)
    has_members = isinstance(fitted, np.ndarray) and fitted.shape[-1] > 1
    return fitted[..., members] if has_members else fitted


def interval(members: Array, level: float) -> tuple[Array, Array]:
    """Plain percentiles over the last axis. Sorting is many times faster than `np.quantile`."""
    ranked = np.sort(members, axis=-1)

    def percentile(share: float) -> Array:
        rank = share * (ranked.shape[-1] - 1)
        below, above = ranked[..., int(np.floor(rank))], ranked[..., int(np.ceil(rank))]
        return below + (above - below) * (rank % 1)

    return percentile((1 - level) / 2), percentile((1 + level) / 2)


def wp_interval(members: Array, level: float) -> tuple[Array, Array]:
    low, high = interval(members, level)
    estimate = members[..., 0]
    return np.where(estimate < NEAR_CERTAIN, 0, low), np.where(estimate > 1 - NEAR_CERTAIN, 1, high)


def assumed(least: float, most: float, members: int) -> Array:
    """[member], for a number that plays cannot give: the middle, and the rest spread evenly."""
    return np.array([(least + most) / 2, *np.linspace(least, most, members - 1)], np.float32)
