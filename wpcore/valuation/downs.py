"""Win probability on any down and distance, for every member."""

from dataclasses import replace

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.models.endgame.solved import solver_share
from wpcore.models.model import Model
from wpcore.parallel import side_by_side
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.series import Series

# Snaps at once: fresh first downs, others where the clock is managed, and the rest.
FRESH_BATCH, LATE_BATCH, BATCH = 8192, 8, 64
# The induction manages the clock perfectly, and real teams do not. This share of a whole series'
# shortfall is still to come on each down.
STILL_TO_LOSE = {1: 1.0, 2: 0.75, 3: 0.5}


def snap_values(snaps: FourthDowns, down: Array, model: Model) -> Array:
    """[snap, member]. A fresh first down has the fitted WP, and a fourth down its best option's."""
    now, to_go = snaps.now[:, 0, 0], snaps.to_go[:, 0, 0]
    fresh = (down == 1) & (to_go == np.minimum(now.yardline, rules.FIRST_DOWN_YARDS))
    late, batches = (solver_share(now) == 1) & (down < 4), []
    for kind in np.unique(down * ~fresh):
        for is_late in (False, True):
            (rows,) = np.nonzero((down * ~fresh == kind) & (late == is_late))
            size = FRESH_BATCH if kind == 0 else LATE_BATCH if is_late else BATCH
            rows = rows[np.argsort(to_go[rows], kind="stable")]  # a long one widens its whole batch
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]

    def work(rows: Array) -> Array:
        if fresh[rows[0]]:
            return model.wp.first_down(now[rows])
        values = Series(snaps[rows], down[rows[0]], model, asked=False).best[:, 0]
        return as_teams_play(values, snaps[rows], down[rows[0]], model)

    values = np.empty((len(down), model.recipe.members), np.float32)
    for rows, found in zip(batches, side_by_side(work, batches), strict=True):
        values[rows] = found.clip(0, 1)
    return values


def as_teams_play(values: Array, snaps: FourthDowns, down: int, model: Model) -> Array:
    """Bring the induction's values [snap, member] into line with the fitted first down."""
    if down == 4:
        return values
    now, to_go = snaps.now[:, 0, 0], snaps.to_go[:, 0]
    fitted, usual = model.wp.first_down(now), np.minimum(now.yardline, rules.FIRST_DOWN_YARDS)
    if (solver_share(now) == 1).all():
        fresh = Series(replace(snaps, to_go=usual[:, None, None]), 1, model, asked=False)
        values = values + STILL_TO_LOSE[down] * shortfall(values, fresh.best[:, 0], fitted)
    # No snap with more to go from this spot is better than the fresh first down.
    shorter = np.maximum(values, fitted) if down == 1 else values
    return np.where(to_go >= usual[:, None], np.minimum(values, fitted), shorter)


def shortfall(values: Array, perfect: Array, fitted: Array) -> Array:
    """What real teams lose to perfect play on a fresh first down, less where these are surer."""
    doubt = values * (1 - values) / np.maximum(perfect * (1 - perfect), 1e-6)
    return (fitted - perfect) * doubt.clip(0, 1)
