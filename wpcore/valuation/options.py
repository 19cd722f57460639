"""What Go, a field goal and a punt are worth to each member: the decision tree."""

from dataclasses import dataclass

from wpcore.football.situation import Array
from wpcore.football.transitions import field_goal_allowed, kick_distance, miss_spot, punt_allowed
from wpcore.models.model import Model
from wpcore.models.outcomes.plays import IN_BOUNDS, SIDELINE
from wpcore.valuation.curves import curves_after
from wpcore.valuation.fourth_downs import FourthDowns


@dataclass(frozen=True)
class Options:
    """Arrays broadcast to [situation, yard line, distance, member]. Member 0 is the estimate.

    A kick has a value even where it is not on offer, for judging a coach who took it.
    """

    wp_go: Array
    wp_fg: Array
    wp_punt: Array
    p_convert: Array
    wp_go_success: Array
    wp_go_fail: Array
    p_fg: Array
    wp_fg_make: Array
    wp_fg_miss: Array
    can_kick: Array  # these two have no member axis
    can_punt: Array


def value_options(plays: FourthDowns, model: Model) -> Options:
    now, to_go, today = plays.now, plays.to_go, plays.conditions
    go, kick, yardline = model.outcomes.go, model.outcomes.field_goal, now.yardline

    after_punt, after = curves_after(now, model)

    p_convert = go.chance(now, to_go, 4, today.conversion_edge)
    in_bounds = go.conversion(yardline, to_go, IN_BOUNDS).average(after.our_ball)
    to_sideline = go.conversion(yardline, to_go, SIDELINE).average(after.our_ball_at_sideline)
    wp_go_success = in_bounds + to_sideline
    wp_go_fail = go.failure(yardline, to_go).average(after.their_ball)

    p_fg = kick.chance(now, today)
    wp_fg_make = after.after_field_goal
    wp_fg_miss = kick.miss(after.their_ball_at(miss_spot(yardline)), after.their_touchdown)

    punt = model.outcomes.punt.outcomes(now, today)

    return Options(
        wp_go=p_convert * wp_go_success + (1 - p_convert) * wp_go_fail,
        wp_fg=p_fg * wp_fg_make + (1 - p_fg) * wp_fg_miss,
        wp_punt=punt.average(after_punt.their_ball, after_punt.our_ball_at_sideline),
        p_convert=p_convert,
        wp_go_success=wp_go_success,
        wp_go_fail=wp_go_fail,
        p_fg=p_fg,
        wp_fg_make=wp_fg_make,
        wp_fg_miss=wp_fg_miss,
        can_kick=field_goal_allowed(yardline)
        & (kick_distance(yardline) <= today.max_kick_distance),
        can_punt=punt_allowed(yardline),
    )
