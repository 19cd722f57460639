"""The fourth downs that really occur in a band, from the league's counts."""

from collections.abc import Collection, Mapping
from itertools import cycle, islice, product
from typing import Any

import numpy as np

from wpcore.advice.card.bands import Band
from wpcore.advice.chart import can_occur
from wpcore.data.league import CLOCK_ENDS, LONGEST_DISTANCE, MOST_LEAD, league
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.models.outcomes.huddle import LAST_SNAP
from wpcore.models.outcomes.landing import between_knots

DISTANCES = np.array([*range(1, 11), 12, 15, LONGEST_DISTANCE])  # each stands for those up to it
SPOTS_A_ZONE, NEAR_THE_GOAL = 2, 10  # a zone that near has twice as many
UNSEEN = 0.05  # of a play, for what can occur and has not
MOMENT = ("quarter", "clock", "lead", "timeouts", "opponent_timeouts")
CORNERS_FROM, ONE_SCORE, TWO_SCORES = 300, 7, 11
# Steps that spread a few points evenly over three scales at once.
STRIDES = np.array([0.618034, 0.414214])


def moments_in(
    band: Band, count: int, most_timeouts: int, corners: bool
) -> tuple[dict[str, Any], Array]:
    """Columns for some of a band's moments, and the fourth downs that each stands for in a game.

    `count` are equally likely, and half have each team receive the second half. Late in a half
    the band's `corners` may follow, which stand for none.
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
    moments = np.column_stack(
        [
            _at((step + 0.5) / count, often.sum(axis=1), clocks),
            _at(for_lead, often.sum(axis=0), leads),
            _at(for_timeouts, shares, pairs),
        ]
    )
    moments = np.vstack([moments, *_corners(clocks, leads, allowed) * corners])
    columns = dict(zip(MOMENT, moments.T, strict=True))
    columns["receives_second_half"] = np.arange(len(moments)) % 2 == 0
    possessions = [band.possessions[0]] * count + list(
        islice(cycle(band.possessions), len(moments) - count)
    )
    # The counts do not tell overtime's first drive from a later tied one, so each row takes half.
    shared = rules.OVERTIME in band.clocks and 0 in leads and len(band.possessions) < 3
    in_a_game = often.sum() * shares.sum() / counts.team_games / (1 + shared)
    weights = (np.arange(len(moments)) < count) * in_a_game / count
    return columns | {"overtime_possession": possessions}, weights


def _corners(clocks: Array, leads: Array, timeouts: list[list[int]]) -> list[list[int]]:
    """Where the call is likeliest to differ from the band's: first and last, with a close score."""
    (quarter, last), (ours, theirs) = clocks[-1], timeouts
    nearest = leads[np.abs(leads).argmin()]
    if quarter in (1, 3) or last > CORNERS_FROM or abs(nearest) > TWO_SCORES:
        return []
    low, high = np.clip(leads[[0, -1]], nearest - ONE_SCORE, nearest + ONE_SCORE)
    first, last = clocks[0], (quarter, max(last, LAST_SNAP))
    return [
        [*first, high, ours[-1], theirs[-1]],
        [*first, low, ours[0], theirs[-1]],
        [*last, high, ours[-1], theirs[0]],
        [*last, low, ours[0], theirs[0]],
    ]


def often_late(clocks: Array, facts: Mapping[str, Array], leads: Mapping[int, range]) -> Array:
    """[clock, case]: how often snaps like these come, for cases of one quarter and down.

    The league's counts of the score and the timeouts are those of its fourth downs. Each lead
    stands for a range of them, and each clock for the seconds since the one before.
    """
    counts, quarter, down = league(), facts["quarter"][0], facts["down"][0]
    part = np.searchsorted(CLOCK_ENDS, clocks)
    share = np.diff(clocks, prepend=0) / np.diff(CLOCK_ENDS, prepend=0)[part]
    every = np.arange(-MOST_LEAD, MOST_LEAD + 1)
    within = np.array([np.isin(every, leads.get(lead, range(0))) for lead in every.tolist()])
    by_lead = (counts.leads[quarter - 1, part] + UNSEEN) @ within.T * share[:, None]
    held = counts.timeouts[quarter - 1, part] + UNSEEN
    held /= held.sum(axis=(2, 3), keepdims=True)
    to_go = counts.passes[down - 1, :, 0] if down < 4 else counts.spots.sum(axis=0)
    lead, distances = facts["lead"], np.unique(facts["yards_to_go"])
    by_distance = (to_go / to_go.sum()) @ between_knots(distances, np.arange(len(to_go)))
    often = held[:, np.sign(lead) + 1, facts["timeouts"], facts["opponent_timeouts"]]
    often *= (
        by_lead[:, lead + MOST_LEAD] * by_distance[np.searchsorted(distances, facts["yards_to_go"])]
    )
    return often.astype("f4")


def _at(quantiles: Array, weights: Array, values: Array) -> Array:
    return values[np.searchsorted(np.cumsum(weights) / weights.sum(), quantiles)]


def spots_in(zones: Collection[range]) -> tuple[Array, Array]:
    """A few yard lines of each zone, and their shares of fourth downs [yard line, distance]."""
    counts, yardlines, weights = league().spots, [], []
    by_distance = np.add.reduceat(counts, [1, *DISTANCES[:-1] + 1], axis=1) + UNSEEN
    for zone in zones:
        for part in np.array_split(zone, SPOTS_A_ZONE * (1 + (zone[0] <= NEAR_THE_GOAL))):
            if len(part):
                yardlines.append(part[len(part) // 2])
                weights.append(by_distance[part].sum(axis=0))
    spots = np.array(yardlines)
    possible = np.array(weights) * can_occur(spots[:, None], DISTANCES)
    return spots, possible / possible.sum()
