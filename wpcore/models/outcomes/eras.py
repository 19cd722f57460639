"""A mean that changes when a rule does."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Columns, era_of


@dataclass(frozen=True)
class ByEra:
    """It keeps its own eras, so a season under a rule that it never saw takes the nearest."""

    since: tuple[int, ...]
    means: Array  # [era, member]

    @classmethod
    def fit(cls, rows: Columns, column: str, rule: str, most: float = np.inf) -> Self:
        since = np.array(rules.eras(rule))
        era = era_of(rows["season"].to_numpy(), since.tolist())
        seen = np.unique(era)
        means = [np.average(rows[column], weights=rows["weight"] * (era == n)) for n in seen]
        return cls(tuple(since[seen].tolist()), np.minimum(means, most)[:, None].astype("f4"))

    def at(self, season: Array) -> Array:
        """[..., member]"""
        return self.means[era_of(season, self.since)]
