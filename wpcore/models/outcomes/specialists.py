"""Kicker and punter quality, from each player's earlier kicks alone.

As in Brill, Yurko and Wyner: results above expectation, decayed, shrunk toward 0, scaled to SD 1.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from wpcore.football.situation import Array, Columns, Conditions, Situation
from wpcore.models.outcomes.field_goal import FieldGoalModel, by_choice
from wpcore.models.outcomes.punt import PuntModel

if TYPE_CHECKING:
    from wpcore.data.schema import Tables

RECENT_SEASONS = 2
LEAST_KICKS = 10  # a stand-in with fewer is not offered by name


@dataclass(frozen=True)
class Memory:
    decay: float  # a kick
    shrinkage: int  # kicks' worth of being average


KICKER, PUNTER = Memory(0.985, 96), Memory(0.99, 150)


def rate_specialists(tables: "Tables") -> tuple["Tables", dict[str, list[dict[str, Any]]]]:
    """The tables with `kicker` and `punter` as they stood before each kick, and today's ratings."""
    last_season = tables.seasons[-1]
    kicks, punts = tables.field_goals, tables.punts

    now = Situation.of(kicks)
    average = FieldGoalModel.fit(kicks.assign(weight=1.0), last_season)
    expected = average.chance(now, Conditions.of(kicks), by_choice(now))[:, 0]
    kicker, kickers = _rate(kicks, kicks["made"] - expected, KICKER)

    usual_punter = PuntModel.fit(punts.assign(weight=1.0), last_season)
    expected = usual_punter.mean_spot(Situation.of(punts), Conditions.of(punts))
    punter, punters = _rate(punts, (punts["next_yardline"] - expected).fillna(0), PUNTER)

    rated = replace(
        tables, field_goals=kicks.assign(kicker=kicker), punts=punts.assign(punter=punter)
    )
    return rated, {"kicker": kickers, "punter": punters}


def _rate(kicks: Columns, surplus: Columns, memory: Memory) -> tuple[Array, list[dict[str, Any]]]:
    player = kicks["player"].fillna("")
    form = surplus.groupby(player).transform(lambda s: s.ewm(alpha=1 - memory.decay).mean())
    count = surplus.groupby(player).cumcount() + 1
    after = form * count / (count + memory.shrinkage)
    before = after.groupby(player).shift(fill_value=0.0)
    middle, scale = before.mean(), before.std()

    latest = kicks.assign(rating=np.clip((after - middle) / scale, -4, 4).round(2), kicks=count)
    latest = latest.groupby("player").last().sort_values("name")
    offered = (latest["season"] > kicks["season"].max() - RECENT_SEASONS) & (
        latest["kicks"] >= LEAST_KICKS
    )
    ratings = latest.loc[offered, ["name", "team", "season", "kicks", "rating"]]
    return ((before - middle) / scale).to_numpy(), ratings.to_dict("records")
