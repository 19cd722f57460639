"""The smooth prior: a ridge logistic regression that fades into the solved endgame.

    log odds = (1 - fade) * smooth terms + fade * (solved log odds + corrections) + spread terms

The smooth terms are points of some kind over sqrt(share of the game left + c), as in a random walk.
"""

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.first_downs import Solved
from wpcore.models.endgame.periods import solver_share
from wpcore.models.endgame.solved import Endgame
from wpcore.models.recipe import Recipe
from wpcore.models.regression import FIXED, FREE, HELPS, HURTS, Named, Terms, crossed, curve, scaled

HORIZONS = (0.004, 0.04, 0.3)  # c above: from the last seconds to most of a game
LEAD_KNOTS = (0, 1, 4, 9, 17)  # the first points, and each further score, count differently
YARDLINE_KNOTS = (1, 10, 35, 70, 99)
KEY_NUMBER_KNOTS = (0, 1 / 2, 2 / 3, 5 / 6)  # shares of the game played; the last is Q4 10:00
DRIVE_SECONDS = 90  # the ball's worth fades with the half's clock on this scale
LATE_CLOCK_KNOTS = (0, 30, 120, 300, 600)
ERA_KNOTS = (0, 22)  # seasons before the last
USUAL_TOTAL = 45
SLIGHT_SPREAD = 3  # favorites by no more than this win less often than a straight line says
LATE_YARDLINE_KNOTS = (1, 35)
# Rough sizes, which put every coefficient on one scale for the ridge.
LOG_ODDS_PER_POINT, TYPICAL_POINTS, POINTS_A_ZONE = 0.1, 3, 2
CORRECTION, A_POINT_LATE, AN_ERA = 1 / 4, 1 / 20, 1 / 4


def prior_terms(
    now: Situation, endgame: Endgame, recipe: Recipe, last_season: int, given: Solved | None = None
) -> tuple[Terms, Array]:
    """The regression's terms for flat first downs, and the solved log odds that they add to.

    For another kind of snap, its own solved values are `given`.
    """
    weight = solver_share(now) * (now.overtime | recipe.solved_endgame)
    solved, offenses, _ = given or endgame.stopped.at(now, recipe.solved_offenses, doubts=False)
    late_half, late_game = weight * now.first_half, weight * ~now.first_half
    left = now.game_seconds / rules.GAME_SECONDS
    horizons = {
        f"horizon {c}": LOG_ODDS_PER_POINT * (1 - late_game) / np.sqrt(left + c) for c in HORIZONS
    }
    far_horizon = dict([*horizons.items()][-1:])
    terms = Terms()

    def points(sign: int, columns: Named, over: Named = horizons) -> None:
        terms.add(sign, crossed(columns, over))

    side, margin = np.sign(now.lead), np.abs(now.lead)
    steps = zip(curve("lead", margin, LEAD_KNOTS).items(), np.diff(LEAD_KNOTS), strict=True)
    points(HELPS, {name: side * part * width for (name, part), width in steps})
    points(HELPS, {f"lead past {LEAD_KNOTS[-1]}": side * np.maximum(margin - LEAD_KNOTS[-1], 0)})
    points(HELPS, {"spread to come": -now.spread * left})
    clearly = -now.spread - np.clip(-now.spread, -SLIGHT_SPREAD, SLIGHT_SPREAD)
    points(HELPS, {f"spread past {SLIGHT_SPREAD} to come": clearly * left}, far_horizon)

    # Down 3 is much better than down 4 well before the solver has a say. The fit finds how early.
    key_numbers = endgame.key_numbers(now) * (1 - late_game) * recipe.solved_endgame
    played = curve("key numbers, played", 1 - left, KEY_NUMBER_KNOTS)
    terms.add(HELPS, scaled(TYPICAL_POINTS * key_numbers, played))

    ball = (1 - late_half) * -np.expm1(-now.half_seconds / DRIVE_SECONDS)
    the_ball = {"ball": TYPICAL_POINTS * ball}
    field = scaled(POINTS_A_ZONE * ball, curve("yard line", now.yardline, YARDLINE_KNOTS))
    points(FREE, the_ball)
    points(HURTS, field)
    # The ball is worth more in a high-scoring game, and in today's league.
    scoring = now.over_under / USUAL_TOTAL - 1
    day = {"total": scoring} | scaled(AN_ERA, curve("age", last_season - now.season, ERA_KNOTS))
    points(FREE, crossed(the_ball | field, day), far_horizon)

    timeouts = (now.timeouts - now.opponent_timeouts) / rules.TIMEOUTS
    points(HELPS, {"second-half timeouts": timeouts * ~now.first_half})
    points(HELPS, {"first-half timeouts": timeouts * now.first_half * (1 - late_half)}, far_horizon)
    points(HELPS, {"second-half kickoff": second_half_kickoff(now)}, far_horizon)
    # More scoring makes a lead less safe.
    points(FREE, {"margin x total": (now.lead - now.spread * left) * scoring}, far_horizon)

    # The solver's teams play perfectly, by the last season's rules. Real teams get less from the
    # ball, the more so the longer they must keep it, the further out and the earlier the era.
    points(HELPS, {"solved half": TYPICAL_POINTS * late_half * solved}, far_horizon)
    points(FREE, {"late in the half": late_half}, far_horizon)
    time = scaled(late_game, curve("late clock", now.clock, LATE_CLOCK_KNOTS))
    first, _, third, _ = ({name: part} for name, part in time.items())
    correction = {"solved game": solved * CORRECTION}
    terms.add(FREE, time, crossed(curve("age", last_season - now.season, (0, 20)), first))
    terms.add(FREE, crossed(first | third, correction))  # none is needed on the last snap
    terms.add(FIXED, scaled(late_game, correction))
    to_keep = scaled(late_game * ~now.overtime, curve("time to use", now.clock, (0, 120)))
    far_out = crossed(curve("late yard line", now.yardline, LATE_YARDLINE_KNOTS), to_keep)
    terms.add(HURTS, far_out)
    # A perfect team leaves no time after its winning kick. Few games show how real ones fare near
    # the goal, so the members differ most there.
    terms.add(FREE, crossed({"a kick wins": kick_wins(now)}, to_keep | far_out))
    terms.add(FREE, {"solved offenses": late_game * offenses})
    terms.add(HELPS, {"late spread": -now.spread * late_game * np.sqrt(left) * CORRECTION})
    terms.add(
        HELPS, {"spread for overtime": -now.spread * late_game * ~now.overtime * A_POINT_LATE}
    )
    return terms, (late_game * solved).astype(np.float32)


def kick_wins(now: Situation) -> Array:
    return (now.lead < 0) & (now.lead > -rules.FIELD_GOAL)


def second_half_kickoff(now: Situation) -> Array:
    """1 if the offense has it coming, -1 if the defense has, 0 once it is past."""
    return now.first_half * np.where(now.receives_second_half, 1, -1)
