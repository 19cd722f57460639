"""What follows a score: the try and the kickoff."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Columns, rule
from wpcore.football.transitions import other_end

ONSIDE_HALF_LIFE = 5  # seasons: rule changes have made onside kicks steadily harder
ONSIDE_YARDLINE = 55  # where the kicking team's onside kicks end, on average, whoever recovers
ONSIDE_LOST_YARDLINE = other_end(np.asarray(ONSIDE_YARDLINE))


@dataclass(frozen=True)
class KickoffModel:
    starts: Array  # [kickoff era, member]: the receiving team's average yard line
    onside_recovery: Array  # [member]

    @classmethod
    def fit(cls, kickoffs: Columns, last_season: int) -> Self:
        deep, onside = kickoffs[~kickoffs["onside"]], kickoffs[kickoffs["onside"]]
        eras = np.arange(rules.BY_SEASON[-1].kickoff_era + 1)
        recency = 0.5 ** ((last_season - onside["season"]) / ONSIDE_HALF_LIFE)
        return cls(
            _means_by_rule(deep, "next_yardline", "kickoff_era", eras),
            _rate(onside["recovered"], onside["weight"] * recency),
        )

    def start(self, season: Array) -> Array:
        """[..., member]"""
        return self.starts[rule("kickoff_era", season)]

    def start_yardline(self, season: Array) -> Array:
        """The estimate's start, to the yard."""
        return np.round(self.start(season)[..., 0]).astype(np.int32)


_EXTRA_POINT_DISTANCES = np.unique([row.extra_point_distance for row in rules.BY_SEASON])


@dataclass(frozen=True)
class TryModel:
    extra_points: Array  # [distance in the rules table, member]
    two_point: Array  # [member]

    @classmethod
    def fit(cls, tries: Columns) -> Self:
        kicks, twos = tries[~tries["for_two"]], tries[tries["for_two"]]
        made = _means_by_rule(kicks, "good", "extra_point_distance", _EXTRA_POINT_DISTANCES)
        return cls(np.minimum(made, 0.999), _rate(twos["good"], twos["weight"]))

    def extra_point(self, season: Array) -> Array:
        """[..., member]"""
        distance = rule("extra_point_distance", season)
        return self.extra_points[np.searchsorted(_EXTRA_POINT_DISTANCES, distance)]


def _rate(success: Columns, weight: Columns) -> Array:
    """[1]. Half a success and half a failure are added, so that a small sample gives a rate."""
    return np.array([((success * weight).sum() + 0.5) / (weight.sum() + 1)], np.float32)


def _means_by_rule(rows: Columns, column: str, name: str, settings: Array) -> Array:
    """[setting, 1]: the mean under each setting of a rule. One with no rows takes its nearest's."""
    setting = rule(name, rows["season"].to_numpy())
    seen = np.unique(setting)
    means = [np.average(rows[column], weights=rows["weight"] * (setting == s)) for s in seen]
    return np.interp(settings, seen, means)[:, None].astype(np.float32)
