"""A kicker's leg, from how far his coaches have let him try.

They see him in practice and in warm-ups, and send him out where he has a fair chance. So the kicks
that are tried go in about as often for every leg, and the leg shows in which ones are tried.
"""

import numpy as np

from wpcore.football.situation import TYPICAL_TEMPERATURE, Array, Columns, Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.outcomes.field_goal import MILE, by_choice
from wpcore.models.regression import FREE, Terms, curve, fit_logistic, scaled, sigmoid

DISTANCE_KNOTS = (48, 52, 55, 58, 62, 70)
LEAST_TO_GO = 3  # with less, the choice says more about the coach's nerve
KICK_MATTERS = (-3, 8)  # the fourth-quarter leads at which a long kick is worth trying
RIDGE = 0.5
# Both fit the tries before 2022 best.
DECAY = 0.98  # a chance to try
SPREAD_OF_LEGS = 1.5  # SD, in yards


def legs_shown(fourth_downs: Columns, last_season: int) -> Columns:
    """`player`, and his `leg` after each fourth down that was a test of it."""
    distance: Columns = kick_distance(fourth_downs["yardline"])
    downs = fourth_downs[
        distance.between(DISTANCE_KNOTS[0], DISTANCE_KNOTS[-1])
        & (fourth_downs["yards_to_go"] >= LEAST_TO_GO)
        & ((fourth_downs["quarter"] < 4) | fourth_downs["lead"].between(*KICK_MATTERS))
    ].dropna(subset="player")
    tried, terms = (downs["choice"] == "fg").to_numpy(), _terms(downs, last_season)
    league = fit_logistic(terms, tried, np.ones(len(downs)), RIDGE)

    def logits(yards_closer: float) -> Array:
        return _terms(downs, last_season, yards_closer).times(league)[:, 0]

    # One Newton step for the shift in distance that explains his tries, from a prior at 0.
    usual, slope = sigmoid(logits(0)), (logits(1) - logits(-1)) / 2
    seen = downs[[]].assign(surprise=slope * (tried - usual), weight=slope**2 * usual * (1 - usual))
    sums = seen.groupby(downs["player"]).transform(lambda s: s.ewm(alpha=1 - DECAY).sum())
    return downs[["player"]].assign(leg=sums["surprise"] / (sums["weight"] + SPREAD_OF_LEGS**-2))


def _terms(downs: Columns, last_season: int, yards_closer: float = 0) -> Terms:
    """What makes a coach try a long kick, whoever the kicker is."""
    now, today = Situation.of(downs), Conditions.of(downs)
    distance = kick_distance(now.yardline) - yards_closer
    terms = Terms()
    terms.add(
        FREE,
        {"intercept": 3.0, "forced": 3.0 * ~by_choice(now), "last minute": now.half_seconds <= 60},
        {"needed": (now.game_seconds <= 240) & (now.lead <= 0), "far behind": now.lead < -8},
        scaled(3, curve("distance", distance, DISTANCE_KNOTS)),
        curve("to go", downs["yards_to_go"].to_numpy(), (LEAST_TO_GO, 5, 8)),
        scaled(2, curve("age", last_season - now.season, (0, 1, 3, 6, 12, 22))),
        {"wind": today.wind / 10, "warmth": (today.temperature - TYPICAL_TEMPERATURE) / 30},
        {"indoors": today.indoors, "altitude": today.altitude / MILE},
    )
    return terms
