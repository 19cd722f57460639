"""The smooth prior: a ridge logistic regression that fades into the solved endgame.

    log odds = (1 - fade) * smooth terms + fade * (solved log odds + corrections) + spread terms

The smooth terms are points of some kind over sqrt(share of the game left + c), as in a random walk.
"""

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.solved import Endgame, solver_share
from wpcore.models.recipe import Recipe
from wpcore.models.regression import FREE, HELPS, HURTS, Terms, segments

HORIZONS = (0.004, 0.04, 0.3)  # c above: from the last seconds to most of a game
LEAD_KNOTS = (0, 1, 4, 9, 17)  # the first points, and each further score, count differently
YARDLINE_KNOTS = (1, 10, 35, 70, 99)
KEY_NUMBER_KNOTS = (0, 1 / 2, 2 / 3, 5 / 6)  # shares of the game played; the last is Q4 10:00
DRIVE_SECONDS = 90  # the ball's worth fades with the half's clock on this scale
LOG_ODDS_PER_POINT = 0.1  # roughly; it puts every coefficient on one scale for the ridge


def prior_terms(
    now: Situation, endgame: Endgame, recipe: Recipe, last_season: int
) -> tuple[Terms, Array]:
    """The regression's terms for flat first downs, and the solved log odds that they add to."""
    say = solver_share(now) * (now.overtime | recipe.solved_endgame)
    solved = endgame.value(now)
    late_half, late_game = say * now.first_half, say * ~now.first_half
    left = now.game_seconds / rules.GAME_SECONDS
    scales = [LOG_ODDS_PER_POINT * (1 - late_game) / np.sqrt(left + c) for c in HORIZONS]
    terms = Terms()

    def points(sign: int, *columns: Array, horizons: slice = slice(None)) -> None:
        terms.add(sign, *(column * scale for column in columns for scale in scales[horizons]))

    side, margin = np.sign(now.lead), np.abs(now.lead)
    steps = zip(segments(margin, LEAD_KNOTS), np.diff(LEAD_KNOTS), strict=True)
    points(HELPS, *(side * part * width for part, width in steps))
    points(HELPS, side * np.maximum(margin - LEAD_KNOTS[-1], 0))
    points(HELPS, -now.spread * left)

    # Down 3 is much better than down 4 well before the solver has a say. The fit finds how early.
    key_numbers = endgame.key_numbers(now) * (1 - late_game) * recipe.solved_endgame
    terms.add(HELPS, *(3 * key_numbers * part for part in segments(1 - left, KEY_NUMBER_KNOTS)))

    ball = (1 - late_half) * -np.expm1(-now.half_seconds / DRIVE_SECONDS)
    field = segments(now.yardline, YARDLINE_KNOTS)
    points(FREE, 3 * ball)
    points(HURTS, *(2 * ball * part for part in field))

    timeouts = now.timeouts - now.opponent_timeouts
    points(HELPS, timeouts * ~now.first_half / 3)
    early = slice(-1, None)
    points(HELPS, timeouts * now.first_half * (1 - late_half) / 3, horizons=early)
    points(HELPS, second_half_kickoff(now), horizons=early)
    # More scoring makes a lead less safe.
    points(FREE, (now.lead - now.spread * left) * (now.over_under - 45) / 45, horizons=early)

    # The solver's teams play perfectly, by the last season's rules. Real teams get less from
    # the ball, the more so the longer they must keep it and the earlier the era.
    points(HELPS, 3 * late_half * solved, horizons=early)
    points(FREE, late_half, horizons=early)
    (age,) = segments(last_season - now.season, (0, 20))
    time = [late_game * part for part in segments(now.clock, (0, 30, 120, 300, 600))]
    terms.add(FREE, *time, age * time[0], late_game * solved / 4, time[2] * solved / 4)
    terms.add(HELPS, -now.spread * late_game * np.sqrt(left) / 4)
    terms.add(HELPS, -now.spread * late_game * ~now.overtime / 20)  # overtime may still come
    return terms, (late_game * solved).astype(np.float32)


def second_half_kickoff(now: Situation) -> Array:
    """1 if the offense has it coming, -1 if the defense has, 0 once it is past."""
    return now.first_half * np.where(now.receives_second_half, 1, -1)
