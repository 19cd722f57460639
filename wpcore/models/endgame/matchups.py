"""What two unequal teams change in the solved stretches.

Each stretch is solved again for a few kinds of team, each against an average one, and the
differences are kept. A real team is a blend of those kinds, so no question waits for a solve.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import KICKING, Array, Conditions, Situation
from wpcore.football.transitions import kick_distance
from wpcore.models.endgame.periods import log_odds
from wpcore.models.endgame.playbook import Team
from wpcore.models.endgame.table import SolvedTable, Stretches
from wpcore.models.outcomes.conversion import AVERAGE_POINTS
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.regression import sigmoid

BETTER_OFFENSE = Team(AVERAGE_POINTS + 5)
# In the order of a team's `likeness`.
KINDS = ({"kicker": -4}, {"leg": -6}, {"leg": 6}, {"punter": -4})
WAYWARD, SHORT_LEG, LONG_LEG, POOR_PUNTER = range(len(KINDS))
# Longest kicks. The first is a team with no kicker, and the others are from knots of the field.
LIMITS = (17, 37, 46, 55, 61)
KICKS = np.arange(19, 81)  # yards


def kinds(kicking: bool) -> list[Team]:
    """The teams to solve for. Without `kicking`, later kicks are an average team's."""
    days = (*KINDS, *({"max_kick_distance": limit} for limit in LIMITS))
    return [BETTER_OFFENSE, *(Team(day=day) for day in days * kicking)]


@dataclass(frozen=True)
class Matchups:
    """A table's layers are pairs, with that kind of team on offense and then on defense.

    The first pair is the better offense's, then come the `KINDS`, and then the limits.
    """

    tables: Stretches
    more_points: float  # that the better offense is expected to score
    makes: Array  # [kind, kick]: each kind's chance from each distance, less an average team's
    punt_yards: float  # the poor punter's
    limits: tuple[int, ...]

    @classmethod
    def of(cls, tables: Stretches, estimate: Outcomes, kicking: bool) -> Self:
        """From the differences that each of `kinds` makes."""
        days = Conditions.concatenate([Team(day=day).conditions for day in KINDS])
        return cls(
            tables,
            more_points=BETTER_OFFENSE.points - AVERAGE_POINTS,
            makes=_extra_makes(days, estimate),
            punt_yards=float(estimate.punt.yards_gained(days)[POOR_PUNTER]),
            limits=LIMITS * kicking,
        )

    def kicking(self, today: Conditions, estimate: Outcomes) -> Array:
        """Of `KICKING`, for flat conditions: the blend that makes kicks as this team does today."""
        kicking = np.zeros(len(today.leg), KICKING)
        kicking["extra_point"] = estimate.field_goal.extra_point_shift(today)
        if not self.limits:
            return kicking
        limit, extra = today.max_kick_distance, _extra_makes(today, estimate)
        kicking["limit"] = limit * (limit < rules.LONGEST_FIELD_GOAL)
        short, long = (extra @ blend for blend in self._blends)
        is_long, likeness = long[:, 1] > 0, kicking["likeness"]
        likeness[:, WAYWARD] = np.where(is_long, long[:, 0], short[:, 0])
        for kind, share in ((SHORT_LEG, short[:, 1] * ~is_long), (LONG_LEG, long[:, 1] * is_long)):
            allowed = (limit[:, None] >= KICKS) @ self.makes[kind] / self.makes[kind].sum()
            likeness[:, kind] = share * allowed
        likeness[:, POOR_PUNTER] = estimate.punt.yards_gained(today) / (self.punt_yards or np.inf)
        likeness[:] = likeness.round(2)
        return kicking

    @cached_property
    def _blends(self) -> list[Array]:
        """[kick, (accuracy, leg)]: least squares, with either leg."""
        return [np.linalg.pinv(self.makes[[WAYWARD, leg]]) for leg in (SHORT_LEG, LONG_LEG)]

    def offenses(self, stretch: str, now: Situation) -> Array:
        """What the teams' expected points add to first downs' values."""
        points = now.expected_points, now.over_under - now.expected_points
        ours, theirs = (((p - AVERAGE_POINTS) / self.more_points).astype("f4") for p in points)
        on_offense, on_defense = self.tables[stretch].at(now, (0, 1))
        return ours * on_offense + theirs * on_defense

    def kickers(self, stretch: str, now: Situation, usual: Array) -> Array | float:
        """What the teams' kicking adds to first downs' `usual` values.

        A kick moves the chance to win in step with its own, so log odds are blended as chances.
        """
        table = self.tables[stretch]
        plain, back = (np.asarray, np.asarray) if stretch == "half" else (sigmoid, log_odds)
        added: Array | float = 0.0
        for side, kicking in enumerate((now.kicking, now.opponent_kicking)):
            likeness, limit = np.moveaxis(kicking["likeness"], -1, 0), kicking["limit"]
            if not likeness.any() and not limit.any():
                continue
            after = before = plain(usual)

            def change(kind: int, at: Situation, side: int = side, before: Array = before) -> Array:
                return plain(usual + table.at(at, [2 * (kind + 1) + side])[0]) - before

            each = {n: like * change(n, now) for n, like in enumerate(likeness) if like.any()}
            if limit.any():
                lost, kept = self._limited(change, now, limit, table if side == 0 else None)
                each[WAYWARD], after = each.get(WAYWARD, 0) * kept, before + lost
            added = added + back(after + sum(each.values())) - back(before)
        return added

    def _limited(
        self,
        change: Callable[[int, Situation], Array],
        now: Situation,
        limit: Array,
        on_offense: SolvedTable | None,
    ) -> tuple[Array, Array]:
        """What a longest kick changes, and the share of the kicker's worth that it leaves.

        It is a cliff on the field. For the offense, the two nearest limits' cliffs are moved to
        where it is, and a spot just out of range takes the next of the table's yard lines.
        """
        longest = np.where(limit, limit, rules.LONGEST_FIELD_GOAL)
        knots, lost = [*self.limits, rules.LONGEST_FIELD_GOAL], np.zeros((), "f4")
        for number, solved in enumerate(self.limits):
            if (share := np.interp(longest, knots, np.eye(len(knots))[number]).astype("f4")).any():
                spot = now.yardline
                if on_offense:
                    spot = np.clip(spot + (solved - longest).astype(int), 1, rules.FIELD - 1)
                    beyond = on_offense.yardlines[kick_distance(on_offense.yardlines) > solved]
                    spot = np.where(kick_distance(spot) > solved, np.maximum(spot, beyond[0]), spot)
                lost = lost + share * change(len(KINDS) + number, now.replace(yardline=spot))
        all_of_it = change(len(KINDS), now)
        return lost, 1 - np.clip(lost / np.where(all_of_it, all_of_it, np.inf), 0, 1)


def _extra_makes(today: Conditions, estimate: Outcomes) -> Array:
    """[team, kick]: the chance from each distance, less an average team's."""
    both = Conditions.concatenate([today, Conditions.typical()])
    chance = sigmoid(estimate.field_goal.by_distance(both, KICKS))
    chance *= rules.LONGEST_FIELD_GOAL + both.leg[:, None] >= KICKS
    return chance[:-1] - chance[-1]
