"""The fourth downs of a card: each band's plays are valued, and each zone's cell is chosen."""

from collections.abc import Mapping
from itertools import accumulate, pairwise

import numpy as np

from wpcore.advice.card.bands import Band, by_timeouts
from wpcore.advice.card.cells import Cell, Plays, best_cell, expected_loss, humble_cell
from wpcore.advice.card.usual import DISTANCES, ONE_SCORE, moments_in, spots_in
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.football.transitions import kick_distance, on_offer
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.valuation.options import Options, value_in_parts
from wpcore.valuation.snaps import Snaps

FEW_MOMENTS, SHORT_BAND = 4, 10
MOMENTS = {17: 2, 12: 4, 0: 8}  # valued in a band, by its closest score


def period_cells(
    bands: list[Band],
    zones: Mapping[str, range],
    week: GameState,
    model: Model,
    least_gain: float,
    humble: bool,
) -> list[tuple[list[Cell], float]]:
    """For each of a period's bands: its zones' cells, and what they give up in a game."""
    yardlines, often_there = spots_in(zones.values())
    most = week.overtime.timeouts if rules.OVERTIME in bands[0].clocks else rules.TIMEOUTS
    moments, often = zip(
        *(moments_in(band, _count(band, humble), most, not humble) for band in bands), strict=True
    )
    columns = {name: np.concatenate([some[name] for some in moments]) for name in moments[0]}
    snaps = Snaps.of_week(week, columns, model).at(yardlines[:, None], DISTANCES[None])
    parts = [slice(*ends) for ends in pairwise(accumulate(map(len, often), initial=0))]
    valued = zip(bands, parts, value_in_parts(snaps, parts, model), often, strict=True)
    rows = []
    for band, part, options, often_then in valued:
        weights, cells, lost = often_then[:, None, None] * often_there, [], 0.0
        coaches = _coaches(snaps[part], model) if humble else {}
        for zone in zones.values():
            here = _span((yardlines <= zone[0]) & (yardlines >= zone[-1]))
            plays = _plays(band, zone, here, snaps[part], options, weights, humble)
            if humble:
                shares = {name: _flat(share, here) for name, share in coaches.items()}
                cells.append(humble_cell(plays, shares, least_gain))
            else:
                cells.append(best_cell(plays, least_gain))
            half = np.arange(len(weights)) % 4 % 3 == 0  # early and late alike
            lost += expected_loss(plays, cells[-1], half.repeat(here.stop - here.start))
        rows.append((cells, lost))
    return rows


def kick_chances(week: GameState, model: Model) -> list[float]:
    """From each yard line, from 1 out to the longest kick on offer."""
    play = Snaps.of_states([week], model)
    yardline = np.arange(1, rules.FIELD)
    yardline = yardline[kick_distance(yardline) <= play.conditions.longest_kick.item()]
    now, today = play.moments.replace(yardline=yardline), play.conditions[:, 0, 0]
    return model.estimate.field_goal.chance(now, today)[:, 0].tolist()


def _count(band: Band, wide: bool) -> int:
    """Few do for a band split by timeouts, or seconds long. A `wide` late one needs more."""
    closest = min(map(abs, band.leads))
    count = next(count for lead, count in MOMENTS.items() if closest >= lead)
    count *= 1 + (wide and min(band.clocks) >= 4 and closest <= ONE_SCORE)
    brief = sum(map(len, band.clocks.values())) <= SHORT_BAND
    return min(count, FEW_MOMENTS) if brief or by_timeouts([band]) else count


def _plays(
    band: Band,
    zone: range,
    here: slice,
    snaps: Snaps,
    options: Options,
    weights: Array,
    brief: bool,
) -> Plays:
    """A `brief` cell names no rare call."""
    earliest = {"clock": max(span[-1] for span in band.clocks.values()), "lead": band.leads[0]}
    corners = snaps.now.replace(yardline=np.array([zone[0], zone[-1]]), **earliest)
    throughout, others = {}, {}
    for name, option in options.items():
        shape = (*weights.shape, option.gamble.wp.shape[-1])
        wp = _flat(np.broadcast_to(option.gamble.wp, shape), here)
        if on_offer(name, corners, snaps.conditions).all() and (name in OPTIONS or not brief):
            throughout[name] = wp
        elif (offered := _flat(np.broadcast_to(option.offered, shape[:-1]), here)).any():
            others[name] = wp * offered[..., None]
    return Plays(throughout, others, _flat(weights, here), band.leads[-1] < 0)


def _coaches(snaps: Snaps, model: Model) -> dict[str, Array]:
    shares = model.coach.shares(snaps.now, snaps.to_go)
    return {name: shares[..., [at]] for at, name in enumerate(OPTIONS)}


def _span(marked: Array) -> slice:
    (at,) = np.nonzero(marked)
    return slice(at[0], at[-1] + 1)


def _flat(values: Array, spots: slice) -> Array:
    """From [moment, yard line, ...] to [play, ...], for some of the yard lines."""
    return values[:, spots].reshape(-1, *values.shape[2:])
