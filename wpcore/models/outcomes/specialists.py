"""Kickers' accuracy and legs, and punters' quality, from each player's earlier kicks alone.

Accuracy and quality are as in Brill, Yurko and Wyner: results above expectation, decayed, shrunk
toward 0 and scaled to SD 1.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from wpcore.football.situation import Array, Columns, Conditions, Situation
from wpcore.models.outcomes.field_goal import FieldGoalModel, by_choice
from wpcore.models.outcomes.legs import legs_shown
from wpcore.models.outcomes.punt import PuntModel

if TYPE_CHECKING:
    from wpcore.data.training.schema import Tables

RECENT_SEASONS = 2
LEAST_KICKS = 10  # a stand-in with fewer is not offered by name


@dataclass(frozen=True)
class Memory:
    decay: float  # a kick
    shrinkage: int  # kicks' worth of being average


KICKER, PUNTER = Memory(0.985, 96), Memory(0.99, 150)


def rate_specialists(tables: "Tables") -> tuple["Tables", dict[str, list[dict[str, Any]]]]:
    """The tables with each rating as it stood before the play, and today's ratings.

    A kick gets its player's, and a first down both teams' kickers'.
    """
    last_season = tables.seasons[-1]
    kicks, punts, downs = tables.field_goals, tables.punts, tables.fourth_downs
    legs = legs_shown(downs.assign(player=_on_duty(downs, "team", kicks)), last_season)
    kicks = kicks.assign(leg=_before(kicks["player"], legs, "leg"))

    now = Situation.of(kicks)
    average = FieldGoalModel.fit(kicks.assign(weight=1.0), last_season)
    expected = average.chance(now, Conditions.of(kicks), by_choice(now))[:, 0]
    kicks = _rated(kicks, kicks["made"] - expected, KICKER)

    usual_punter = PuntModel.fit(punts.assign(weight=1.0), last_season)
    expected = usual_punter.mean_spot(Situation.of(punts), Conditions.of(punts))
    punts = _rated(punts, (punts["next_yardline"] - expected).fillna(0), PUNTER)

    both_teams = {}
    for side, team in (("", "team"), ("opponent_", "opponent")):
        player = _on_duty(tables.first_downs, team, kicks)
        both_teams[f"{side}kicker"] = _before(player, kicks, "rating")
        both_teams[f"{side}leg"] = _before(player, legs, "leg")
    rated = replace(
        tables,
        first_downs=tables.first_downs.assign(**both_teams),
        field_goals=kicks.rename(columns={"before": "kicker"}),
        punts=punts.rename(columns={"before": "punter"}),
    )
    kickers = _recent(kicks)
    leg = kickers["player"].map(legs.groupby("player")["leg"].last()).fillna(0)
    kickers = kickers.assign(leg=leg.astype(float).clip(-10, 10).round(1))
    return rated, {
        "kicker": kickers.to_dict("records"),
        "punter": _recent(punts).to_dict("records"),
    }


def _rated(kicks: Columns, surplus: Columns, memory: Memory) -> Columns:
    """With the player's rating `before` each kick, and his `rating` and count after it."""
    player = kicks["player"].fillna("")
    form = surplus.groupby(player).transform(lambda s: s.ewm(alpha=1 - memory.decay).mean())
    count = surplus.groupby(player).cumcount() + 1
    after = form * count / (count + memory.shrinkage)
    before = after.groupby(player).shift(fill_value=0.0)
    middle, scale = before.mean(), before.std()
    rating = np.clip((after - middle) / scale, -4, 4).round(2)
    return kicks.assign(before=(before - middle) / scale, rating=rating, kicks=count)


def _recent(kicks: Columns) -> Columns:
    """The players to offer by name, in the order of their last kicks."""
    latest = kicks.dropna(subset="player").drop_duplicates("player", keep="last")
    recent = latest["season"] > kicks["season"].max() - RECENT_SEASONS
    offered = latest[recent & (latest["kicks"] >= LEAST_KICKS)]
    return offered[["player", "name", "team", "season", "kicks", "rating"]]


def _on_duty(plays: Columns, team: str, kicks: Columns) -> Columns:
    """For each play, who kicked for that team in the game or, if no one did, before it."""
    sides = plays[["game", team]].set_axis(["game", "team"], axis="columns")
    in_game = kicks.groupby(["game", "team"])["player"].first()
    return sides.join(in_game, on=["game", "team"]).groupby("team")["player"].ffill()


def _before(player: Columns, history: Columns, rating: str) -> Array:
    """Each row's player's last rating from an earlier play. The index is the order of play."""
    import pandas as pd  # slow to import, and only training needs it

    asked, known = (t.astype({"player": "str"}) for t in (player.to_frame(), history))
    found = pd.merge_asof(
        asked,
        known[["player", rating]],
        left_index=True,
        right_index=True,
        by="player",
        allow_exact_matches=False,
    )
    return found[rating].fillna(0).to_numpy()
