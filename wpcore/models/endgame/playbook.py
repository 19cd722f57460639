"""What an average team's plays do from every down, distance and yard line, as matrices.

A series keeps its marker (the line to gain), so a down's spots are laid out [marker, distance].
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.football.transitions import field_goal_allowed
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import SPOTS, Landing
from wpcore.models.outcomes.plays import DISTANCES, IN_BOUNDS, LONGEST, SIDELINE, PlayModel
from wpcore.models.outcomes.punt import Punt

MARKERS = np.arange(rules.FIELD - rules.FIRST_DOWN_YARDS)
LATER_YARDLINES = np.minimum(MARKERS[:, None] + DISTANCES, rules.FIELD - 1)  # [marker, distance]


@dataclass(frozen=True)
class Play:
    """A play's chances from each spot of one down. Over both fields they sum to 1."""

    # To a first down in bounds, one out of bounds, and a turnover: three runs of spots.
    ends_series: Array  # [marker, distance, 3 x spot]
    stays_short: Array  # [clock effect, marker, distance, next distance]


@dataclass(frozen=True)
class Down:
    markers: Array | slice  # this down's rows among `MARKERS`
    yardline: Array  # [marker, distance]
    after_kneel: Array  # [marker, distance, next distance]: a yard lost
    plays: dict[str, Play]


@dataclass(frozen=True)
class Playbook:
    downs: dict[int, Down]
    field_goal: Array  # [spot]: the chance that it is good; 0 out of range
    punt: Punt  # from each spot
    outcomes: Outcomes

    @classmethod
    def of(cls, outcomes: Outcomes, run: PlayModel, dropback: PlayModel, calm: Situation) -> Self:
        """From one-member models. `calm` is any ordinary moment between two average teams."""
        downs = {}
        for down in (1, 2, 3, 4):
            markers: Array | slice = slice(None)
            yardline, to_go = LATER_YARDLINES, np.broadcast_to(DISTANCES, LATER_YARDLINES.shape)
            if down == 1:  # only 1st & 10 or goal: a row for each yard line
                yardline = SPOTS[1:, None]
                to_go = np.minimum(yardline, rules.FIRST_DOWN_YARDS)
                markers = (yardline - to_go)[:, 0]
            models = {"go": outcomes.go} if down == 4 else {"run": run, "pass": dropback}
            now = calm.replace(yardline=yardline)
            downs[down] = Down(
                markers,
                yardline,
                after_kneel=np.eye(LONGEST, dtype=np.float32)[np.minimum(to_go, LONGEST - 1)],
                plays={name: _play(model, now, to_go, down) for name, model in models.items()},
            )
        field, typical = calm.replace(yardline=SPOTS[None, :, None]), Conditions.typical()
        good = outcomes.field_goal.chance(field, typical).ravel() * field_goal_allowed(SPOTS)
        return cls(downs, good, outcomes.punt.outcomes(field, typical), outcomes)


def _play(model: PlayModel, now: Situation, to_go: Array, down: int) -> Play:
    def by_spot(landing: Landing) -> Array:
        return np.einsum("...bs,...b->...s", landing.bands, landing.chances[..., 0])

    converts = model.chance(now, to_go, down)
    endings = [
        converts * by_spot(model.conversion(now.yardline, to_go, IN_BOUNDS)),
        converts * by_spot(model.conversion(now.yardline, to_go, SIDELINE)),
        (1 - converts) * by_spot(model.takeaway(now.yardline, to_go)),
    ]
    short = (1 - converts) * np.moveaxis(model.next_distance()[to_go - 1], -2, 0)
    return Play(np.concatenate(endings, axis=-1), np.ascontiguousarray(short))
