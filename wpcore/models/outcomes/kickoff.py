"""The kickoff."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.situation import Array, Columns
from wpcore.football.transitions import other_end
from wpcore.models.outcomes.eras import ByEra
from wpcore.models.regression import rate

ONSIDE_HALF_LIFE = 5  # seasons: rule changes have made onside kicks steadily harder
ONSIDE_YARDLINE = 55  # where the kicking team's onside kicks end, on average, whoever recovers
ONSIDE_LOST_YARDLINE = other_end(np.asarray(ONSIDE_YARDLINE))


@dataclass(frozen=True)
class KickoffModel:
    starts: ByEra  # the receiving team's average yard line
    onside_recovery: Array  # [member]

    @classmethod
    def fit(cls, kickoffs: Columns, last_season: int) -> Self:
        deep, onside = kickoffs[~kickoffs["onside"]], kickoffs[kickoffs["onside"]]
        recency = 0.5 ** ((last_season - onside["season"]) / ONSIDE_HALF_LIFE)
        return cls(
            ByEra.fit(deep, "next_yardline", "kickoff_era"),
            rate(onside["recovered"], onside["weight"] * recency),
        )

    def start_yardline(self, season: Array) -> Array:
        """The estimate's start, to the yard."""
        return np.round(self.starts.at(season)[..., 0]).astype(np.int32)
