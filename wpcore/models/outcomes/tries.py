"""The try after a touchdown."""

from dataclasses import dataclass
from typing import Self

from wpcore.football.situation import Array, Columns
from wpcore.models.outcomes.eras import ByEra
from wpcore.models.regression import logit, rate, sigmoid

SUREST_KICK = 0.999


@dataclass(frozen=True)
class TryModel:
    extra_points: ByEra
    two_point: Array  # [member]

    @classmethod
    def fit(cls, tries: Columns) -> Self:
        kicks, twos = tries[~tries["for_two"]], tries[tries["for_two"]]
        made = ByEra.fit(kicks, "good", "extra_point_distance", SUREST_KICK)
        return cls(made, rate(twos["good"], twos["weight"]))

    def kick_chance(self, season: Array, kicking: Array) -> Array:
        """[..., member]"""
        return sigmoid(logit(self.extra_points.at(season)) + kicking["extra_point"][..., None])
