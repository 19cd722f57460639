"""The kickoff, and the free kick after a safety."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football.situation import Array, Columns
from wpcore.football.transitions import other_end
from wpcore.models.outcomes.eras import ByEra
from wpcore.models.regression import rate

USUAL_FREE_KICK, KICKS_A_SCORE = 62, 250  # the second is that of all kickoffs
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


@dataclass(frozen=True)
class FreeKicks:
    """After a safety. The rule has not changed, so every season's count."""

    start: Array  # [member]
    returned: Array  # [member]: for a touchdown

    @classmethod
    def fit(cls, kicks: Columns) -> Self:
        """They are few, so one usual kick is added, and one return score among its kicks."""
        fielded = kicks.dropna(subset="next_yardline")
        yards = fielded["next_yardline"] @ fielded["weight"] + USUAL_FREE_KICK
        start = np.array([yards / (fielded["weight"].sum() + 1)], np.float32)
        scores = kicks["returned"] @ kicks["weight"] + 1
        return cls(start, np.array([scores / (kicks["weight"].sum() + KICKS_A_SCORE)], np.float32))
