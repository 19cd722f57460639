"""What a play's chance of a first down or touchdown depends on."""

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.models.regression import (
    FREE,
    HURTS,
    Terms,
    crossed,
    curve,
    segments,
)

DISTANCE_KNOTS = np.log([1, 2, 3, 5, 7, 10, 13, 17, 25, 50, 99]).tolist()
AVERAGE_POINTS = 22.5  # a team's implied points in an average game


def conversion_terms(now: Situation, to_go: Array, down: Array, last_season: int) -> Terms:
    length = np.log(to_go)
    marker = now.yardline - to_go
    fourth, one_yard = down == 4, to_go == 1
    long = {"long": np.minimum(length / np.log(10), 1)}
    eras = curve("age", last_season - now.season, (0, 8, 22))
    recent = dict([*eras.items()][:1])
    # Leads in points per root minute: past 1.5 they start to change how teams play.
    pressure = now.lead / np.sqrt(now.game_seconds / 60 + 1)
    behind_late = (now.lead < 0) * segments(-now.game_seconds, (-600, -240))[0]
    desperate = {"desperate": np.maximum(segments(-pressure, (1.5, 3.5))[0], behind_late)}
    (protecting,) = segments(pressure, (1.5, 4.5))
    hurried = (now.half_seconds <= rules.TWO_MINUTE_WARNING) & (now.first_half | (now.lead <= 0))

    terms = Terms()
    terms.add(FREE, {"intercept": 1.0})
    terms.add(HURTS, curve("log distance", length, DISTANCE_KNOTS))
    # The defense's short field.
    cramped = {n: 1 - part for n, part in curve("cramped", marker, (0, 1, 5, 15, 35)).items()}
    terms.add(HURTS, cramped, crossed(cramped, long))
    terms.add(FREE, curve("yard line", now.yardline, (60, rules.FIELD)))
    for early in ({"first down": down == 1}, {"second down": down == 2}):
        terms.add(FREE, early, crossed(early, long))
    terms.add(FREE, {"fourth down": fourth, "4th & 1": fourth * one_yard})
    terms.add(FREE, {"goal at the 1": one_yard & (marker == 0)})
    terms.add(FREE, eras, crossed(recent, {"one yard": one_yard}))
    terms.add(FREE, {"implied points": (now.expected_points - AVERAGE_POINTS) / 10})
    terms.add(FREE, desperate, crossed(desperate, long), {"hurried": hurried})
    # Desperate long tries convert more often than third downs do, and ordinary ones do not.
    last_chance = crossed(desperate, {"fourth down": fourth})
    terms.add(FREE, last_chance, crossed(last_chance, long))
    terms.add(FREE, {"protecting": protecting})
    terms.add(FREE, crossed({"protecting before fourth": protecting * ~fourth}, long))
    return terms
