"""The fourth downs that really occur in a band, from the league's counts."""

from collections.abc import Collection
from itertools import product
from typing import Any

import numpy as np

from wpcore.advice.card.bands import Band
from wpcore.advice.chart import can_occur
from wpcore.data.league import CLOCK_ENDS, LONGEST_DISTANCE, MOST_LEAD, league
from wpcore.football import rules
from wpcore.football.situation import Array

DISTANCES = np.array([*range(1, 11), 12, 15, LONGEST_DISTANCE])  # each stands for those up to it
EVERY_YARD_WITHIN = 10
UNSEEN = 0.05  # of a play, for what can occur and has not
# Steps that spread a few points evenly over three scales at once.
STRIDES = np.array([0.618034, 0.414214])


def moments_in(band: Band, count: int, most_timeouts: int) -> tuple[dict[str, Any], float]:
    """Columns for some equally likely moments, and the band's fourth downs in a team's game.

    Half have each team receive the second half.
    """
    counts = league()
    clocks = np.array([(q, at) for q, span in band.clocks.items() for at in span[::-1] if at])
    quarter, part = clocks[:, 0] - 1, np.searchsorted(CLOCK_ENDS, clocks[:, 1])
    seconds = np.diff(CLOCK_ENDS, prepend=0)[part, None]
    leads = np.array([lead for lead in band.leads if abs(lead) <= MOST_LEAD])
    often = (counts.leads[quarter, part][:, leads + MOST_LEAD] + UNSEEN) / seconds  # [clock, lead]

    allowed = [
        [n for n in side if n <= most_timeouts] for side in (band.timeouts, band.opponent_timeouts)
    ]
    pairs = np.array(list(product(*allowed)))
    held = (counts.timeouts[quarter, part] / seconds[..., None, None]).sum(axis=0) + UNSEEN
    held = held[np.unique(np.sign(leads)) + 1].sum(axis=0)
    shares = held[pairs[:, 0], pairs[:, 1]] / held.sum()

    step = np.arange(count)
    for_lead, for_timeouts = ((np.argsort(np.argsort(step * s % 1)) + 0.5) / count for s in STRIDES)
    quarters, times = _at((step + 0.5) / count, often.sum(axis=1), clocks).T
    ours, theirs = _at(for_timeouts, shares, pairs).T
    columns = {
        "quarter": quarters,
        "clock": times,
        "lead": _at(for_lead, often.sum(axis=0), leads),
        "timeouts": ours,
        "opponent_timeouts": theirs,
        "receives_second_half": step % 2 == 0,
        "overtime_possession": [band.possessions[0]] * count,
    }
    # The counts do not tell overtime's first drive from a later tied one, so each row takes half.
    shared = rules.OVERTIME in band.clocks and 0 in leads and len(band.possessions) < 3
    return columns, often.sum() * shares.sum() / counts.team_games / (1 + shared)


def _at(quantiles: Array, weights: Array, values: Array) -> Array:
    return values[np.searchsorted(np.cumsum(weights) / weights.sum(), quantiles)]


def spots_in(zones: Collection[range]) -> tuple[Array, Array]:
    """A few yard lines of each zone, and their shares of fourth downs [yard line, distance]."""
    counts, yardlines, weights = league().spots, [], []
    by_distance = np.add.reduceat(counts, [1, *DISTANCES[:-1] + 1], axis=1) + UNSEEN
    for zone in zones:
        for part in np.array_split(zone, len(zone) if zone[0] <= EVERY_YARD_WITHIN else 3):
            if len(part):
                yardlines.append(part[len(part) // 2])
                weights.append(by_distance[part].sum(axis=0))
    spots = np.array(yardlines)
    possible = np.array(weights) * can_occur(spots[:, None], DISTANCES)
    return spots, possible / possible.sum()
