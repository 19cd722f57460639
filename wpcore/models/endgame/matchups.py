"""What two unequal teams change in the solved stretches.

Each stretch is solved again for a few kinds of team, each against an average one, and the
differences are kept. A real team is a blend of those kinds, so no question waits for a solve.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import KICKING, Array, Conditions, Situation
from wpcore.models.endgame.periods import (
    END_OF_GAME,
    END_OF_HALF,
    OVERTIME,
    leads_to,
    log_odds,
)
from wpcore.models.endgame.playbook import AVERAGE_TEAM, Playbook, Team
from wpcore.models.endgame.table import SolvedTable
from wpcore.models.endgame.unequal import Solved, solve_both
from wpcore.models.outcomes.conversion import AVERAGE_POINTS
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.regression import sigmoid
from wpcore.parallel import side_by_side

# Differences change slowly with more time and larger leads, so past these the last ones serve.
PERIODS = {
    "game": replace(END_OF_GAME, seconds=300, scores=leads_to(17)),
    "half": replace(END_OF_HALF, seconds=180, scores=leads_to(10)),
    "overtime": replace(OVERTIME, seconds=600),
}
UNIT = 1 / 100
BETTER_OFFENSE = Team(AVERAGE_POINTS + 5)
# In the order of a team's `likeness`.
KINDS = ({"kicker": -4}, {"leg": -6}, {"leg": 6}, {"punter": -4})
WAYWARD, SHORT_LEG, LONG_LEG, POOR_PUNTER = range(len(KINDS))
LIMITS = (17, 37, 46, 54, 62)  # longest kicks; the first is a team with no kicker
KICKS = np.arange(19, 81)  # yards


@dataclass(frozen=True)
class Matchups:
    """A table's layers are pairs, with that kind of team on offense and then on defense.

    The first pair is the better offense's, then come the `KINDS`, and then the limits.
    """

    game: SolvedTable
    half: SolvedTable
    overtime: SolvedTable
    more_points: float  # that the better offense is expected to score
    makes: Array  # [kind, kick]: each kind's chance from each distance, less an average team's
    punt_yards: float  # the poor punter's
    limits: tuple[int, ...]

    @classmethod
    def solve(cls, playbook: Callable[[Team], Playbook], kicking: bool) -> Self:
        """Without `kicking` it is several times quicker, and later kicks are an average team's."""
        average, kinds = playbook(AVERAGE_TEAM), [Team(day=day) for day in KINDS]
        limited = [Team(day={"max_kick_distance": limit}) for limit in LIMITS]

        def solve(team: Team) -> Solved:
            return solve_both(PERIODS, (playbook(team), average), _kept)

        usual, *others = side_by_side(
            solve, [AVERAGE_TEAM, BETTER_OFFENSE, *(kinds + limited) * kicking]
        )
        tables = {}
        for name, period in PERIODS.items():
            layers = [
                {clock: (values - usual[name][clock])[side] for clock, values in one[name].items()}
                for one in others
                for side in (0, 1)
            ]
            tables[name] = SolvedTable.of(period.stored_scores, layers, UNIT)
        days = Conditions.concatenate([team.conditions for team in kinds])
        return cls(
            **tables,
            more_points=BETTER_OFFENSE.points - AVERAGE_POINTS,
            makes=_extra_makes(days, average.outcomes),
            punt_yards=float(average.outcomes.punt.yards_gained(days)[POOR_PUNTER]),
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
        """What the teams' expected points add to a stretch's values, for flat first downs."""
        ours = now.expected_points
        better = np.stack([ours, now.over_under - ours]) - AVERAGE_POINTS
        return (better * getattr(self, stretch).at(now, (0, 1))).sum(axis=0) / self.more_points

    def kickers(self, stretch: str, now: Situation, usual: Array) -> Array | float:
        """What the teams' kicking adds to the `usual` values.

        A kick moves the chance to win in step with its own, so log odds are blended as chances.
        """
        table: SolvedTable = getattr(self, stretch)
        plain, back = (np.asarray, np.asarray) if stretch == "half" else (sigmoid, log_odds)

        def change(side: int, kinds: Array, at: Situation) -> Array:
            return plain(usual + table.at(at, 2 * (kinds + 1) + side)) - plain(usual)

        added: Array | float = 0.0
        for side, kicking in enumerate((now.kicking, now.opponent_kicking)):
            likeness, limit = kicking["likeness"].T, kicking["limit"]
            if len(kinds := np.flatnonzero(likeness.any(axis=1))) or limit.any():
                each, before = likeness[kinds] * change(side, kinds, now), plain(usual)
                after = before
                if limit.any():
                    lost, kept = self._limited(partial(change, side), now, limit, side == 0)
                    each[kinds == WAYWARD] *= kept
                    after = before + lost
                added = added + back(after + each.sum(axis=0)) - back(before)
        return added

    def _limited(
        self,
        change: Callable[[Array, Situation], Array],
        now: Situation,
        limit: Array,
        on_offense: bool,
    ) -> tuple[Array, Array]:
        """What a longest kick changes, and the share of the kicker's worth that it leaves.

        It is a cliff on the field. The two nearest limits' are moved to where it is, and mixed.
        """
        limits, longest = np.array(self.limits), np.where(limit, limit, rules.LONGEST_FIELD_GOAL)
        knots = [*limits, rules.LONGEST_FIELD_GOAL]
        shares = np.array([np.interp(longest, knots, one) for one in np.eye(len(knots))[:-1]])
        used = np.flatnonzero(shares.any(axis=1))
        further = (limits[used, None] - longest).astype(int) * on_offense
        moved = now.replace(yardline=np.clip(now.yardline + further, 1, rules.FIELD - 1))
        lost = (shares[used] * change(len(KINDS) + used, moved)).sum(axis=0)
        (all_of_it,) = change(np.array([len(KINDS)]), now)
        return lost, 1 - np.clip(lost / np.where(all_of_it, all_of_it, np.inf), 0, 1)


def _extra_makes(today: Conditions, estimate: Outcomes) -> Array:
    """[team, kick]: the chance from each distance, less an average team's."""
    both = Conditions.concatenate([today, Conditions.typical()])
    chance = sigmoid(estimate.field_goal.by_distance(both, KICKS))
    chance *= rules.LONGEST_FIELD_GOAL + both.leg[:, None] >= KICKS
    return chance[:-1] - chance[-1]


def _kept(clock: int) -> bool:
    return clock <= 45 or clock % (15 if clock <= 180 else 60) == 0
