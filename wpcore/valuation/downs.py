"""One chance for one snap: win probability on any down and distance, for every member."""

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.models.endgame.periods import managed_share
from wpcore.models.model import Model
from wpcore.parallel import side_by_side
from wpcore.valuation.late_series import LateSeries
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.usual_series import usual_best

FRESH_BATCH, BATCH = 8192, 64  # snaps at once: fresh first downs, and the rest


def snap_values(snaps: Snaps, down: Array, model: Model) -> Array:
    """[snap, member]. A fresh first down has the fitted WP, and a fourth down its best option's."""
    kinds = np.where(_is_fresh(snaps, down), 0, down)
    batches = [
        rows[start : start + size]
        for kind in np.unique(kinds)
        for rows, size in [(np.flatnonzero(kinds == kind), BATCH if kind else FRESH_BATCH)]
        for start in range(0, len(rows), size)
    ]
    values = np.empty((len(down), model.recipe.members), np.float32)
    found = side_by_side(lambda rows: chance_of(snaps[rows], down[rows[0]], model), batches)
    for rows, some in zip(batches, found, strict=True):
        values[rows] = some
    return values


def chance_of(snaps: Snaps, down: int, model: Model, best: Array | None = None) -> Array:
    """[snap, member], for snaps of one kind. `best` is their best option's, if that is known."""
    now, to_go = snaps.now[:, 0, 0], snaps.to_go[:, 0]
    if down == 4:
        return usual_best(snaps, 4, model)[:, 0].clip(0, 1)
    fresh = model.wp.first_down(now)
    if _is_fresh(snaps, down).all():
        return fresh
    best = _best_option(snaps, down, model) if best is None else best
    # The fitted first down is the surer figure. No snap with more to go from this spot beats it.
    usual = np.minimum(now.yardline, rules.FIRST_DOWN_YARDS)[:, None]
    shorter = np.maximum(best, fresh) if down == 1 else best
    return np.where(to_go >= usual, np.minimum(best, fresh), shorter).clip(0, 1)


def in_line_with(values: Array, best: Array, chance: Array) -> Array:
    """Move a snap's options as its `best` one must move to be its `chance`.

    Those that are surer of the result move less, so that a game that is over stays over.
    """
    doubt = values * (1 - values) / np.maximum(best * (1 - best), 1e-6)
    return (values + (chance - best) * doubt.clip(0, 1)).clip(0, 1)


def _best_option(snaps: Snaps, down: int, model: Model) -> Array:
    managed = managed_share(snaps.moments)
    best = np.zeros((len(snaps), model.recipe.members), np.float32)
    if len(rows := np.flatnonzero(managed < 1)):
        best[rows] = usual_best(snaps[rows], down, model)[:, 0]
    for row in np.flatnonzero(managed):
        clock = np.maximum(snaps.moments.clock[[row]], 1)
        series = LateSeries(snaps[row : row + 1], down, model, clock[0], clock[0])
        (late,) = series.for_members(series.at_the_snap(clock), clock)
        best[row] += managed[row] * (late - best[row])
    return best


def _is_fresh(snaps: Snaps, down: Array | int) -> Array:
    usual = np.minimum(snaps.now.yardline, rules.FIRST_DOWN_YARDS)
    return (down == 1) & (snaps.to_go == usual)[:, 0, 0]
