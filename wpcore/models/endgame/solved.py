"""The solved endgame, as a model keeps it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, Situation
from wpcore.models.endgame import doubts, matchups, mixes
from wpcore.models.endgame.first_downs import FirstDowns
from wpcore.models.endgame.periods import DIFFERENCES, END_OF_GAME, PERIODS, Period
from wpcore.models.endgame.playbook import AVERAGE_TEAM, Team
from wpcore.models.endgame.solver import FIRST_DOWNS
from wpcore.models.endgame.table import SolvedTable, Stretches
from wpcore.models.endgame.unequal import Solved, kept_clocks, solve_stretches
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import KNOTS, SPOTS
from wpcore.models.regression import segments
from wpcore.parallel import side_by_side

DIFFERENCE_UNIT = 1 / 100
ALL_BUT_CERTAIN = 7.1  # log odds, and more than a first half's points to come
MOST_MISSED = 0.5  # log odds
TREND_POINTS = 3  # SD of the kernel that separates the trend in the lead from its key numbers
KEY_NUMBERS_FADE = (17, 22)  # leads: near the table's end, its edge would pass for a key number

Job = tuple[dict[str, Period], Outcomes, list[Team]]


@dataclass(frozen=True)
class Endgame:
    stopped: FirstDowns  # at the snap
    running: FirstDowns  # at the whistle before it, with the clock running

    @classmethod
    def solve(cls, estimate: Outcomes, kicking: bool = True, doubted: bool = True) -> Self:
        """Solve all three stretches as the last season plays them, from one-member models.

        A check that has only average kickers, or only one member, saves minutes by saying so.
        """
        kinds, changes = matchups.kinds(kicking), doubts.changed(estimate) * doubted
        made_up = mixes.made_up() * kicking
        jobs: list[Job] = [(PERIODS, estimate, [AVERAGE_TEAM])]
        jobs += [(DIFFERENCES, estimate, [team, AVERAGE_TEAM]) for team in kinds]
        jobs += [(DIFFERENCES, models, [AVERAGE_TEAM]) for models in (estimate, *changes)]
        jobs += [({"overtime": DIFFERENCES["overtime"]}, estimate, teams) for teams in made_up]
        solves = side_by_side(lambda job: solve_stretches(*job), jobs)
        usual, by_kind, (base, *by_doubt), by_matchup = (
            next(solves),
            *(list(islice(solves, n)) for n in (len(kinds), 1 + len(changes))),
            list(solves),
        )

        def first_downs(whistle: int) -> FirstDowns:
            def differences(some: list[Solved]) -> Stretches:
                layers = {
                    name: np.concatenate(
                        [_difference(one[name], base[name])[whistle] for one in some]
                    )
                    for name in DIFFERENCES
                }
                return _stretches(DIFFERENCES, layers, estimate, DIFFERENCE_UNIT)

            no_mixes = np.zeros((mixes.TERMS, *base["overtime"].shape[2:]))
            blend = FirstDowns(
                _stretches(PERIODS, {name: usual[name][whistle] for name in usual}, estimate),
                matchups.Matchups.of(differences(by_kind), estimate, kicking),
                differences(by_doubt or [base] * len(doubts.DOUBTS)),
                _table(DIFFERENCES["overtime"], no_mixes, estimate),
            )
            direct = [solved["overtime"][whistle] for solved in by_matchup]
            return _with_mixes(blend, made_up, direct, estimate) if made_up else blend

        return cls(*side_by_side(first_downs, range(len(FIRST_DOWNS))))

    def key_numbers(self, now: Situation) -> Array:
        """Log odds that a lead is worth beyond a smooth curve, because scores come in 3s and 7s."""
        least, most = self.stopped.usual.game.scores[[0, -1], 1]
        return self._key_numbers[np.clip(now.lead, least, most) - least, now.yardline - 1]

    @cached_property
    def _key_numbers(self) -> Array:
        """[lead, yard line]: the game table where it starts, less its local trend in the lead."""
        table, full = self.stopped.usual.game, np.asarray(rules.TIMEOUTS)
        leads = table.scores[:, 1]
        start = END_OF_GAME.moment(rules.FIRST_SEASON).replace(
            lead=leads[:, None], yardline=SPOTS[1:], timeouts=full, opponent_timeouts=full
        )
        (solved,) = table.at(start)
        near = np.exp(-(((leads[:, None] - leads) / TREND_POINTS) ** 2) / 4)
        trend = [
            np.polyfit(leads - at, solved, 1, w=w)[1] for at, w in zip(leads, near, strict=True)
        ]
        return (solved - trend) * (1 - segments(np.abs(leads), KEY_NUMBERS_FADE)[0])[:, None]


def _difference(changed: Array, usual: Array) -> Array:
    """None is kept where both are all but certain. It would take much room, to move nothing."""
    return (changed - usual) * (np.minimum(np.abs(changed), np.abs(usual)) < ALL_BUT_CERTAIN)


def _table(period: Period, layers: Array, estimate: Outcomes, *unit: float) -> SolvedTable:
    return SolvedTable.of(kept_clocks(period, estimate), np.array(period.scores), layers, *unit)


def _stretches(
    periods: dict[str, Period], layers: Solved, estimate: Outcomes, *unit: float
) -> Stretches:
    return Stretches(
        **{name: _table(periods[name], layers[name], estimate, *unit) for name in periods}
    )


def _with_mixes(
    blend: FirstDowns, pairs: list[list[Team]], direct: list[Array], estimate: Outcomes
) -> FirstDowns:
    """From pairs of teams, and each pair's own overtime, [team, clock, scoreboard, knot]."""
    period, terms, missed = DIFFERENCES["overtime"], [], []
    states = period.scoreboards(estimate.go.last_season).map(lambda field: field.reshape(-1, 1))
    states = states.replace(clock=blend.mixes.clocks[:, None, None], yardline=KNOTS[1:])
    for teams, values in zip(pairs, direct, strict=True):
        days = Conditions.concatenate([team.conditions for team in teams])
        kicking = blend.matchups.kicking(days, estimate)
        for us, them in ((0, 1), (1, 0)):
            now = states.replace(
                over_under=np.asarray(teams[us].points + teams[them].points),
                spread=np.asarray(teams[them].points - teams[us].points),
                kicking=kicking[us : us + 1].reshape(()),
                opponent_kicking=kicking[them : them + 1].reshape(()),
            )
            terms.append(mixes.terms(now, blend.matchups))
            # Near certainty log odds are far off for little, and would swamp the rest.
            said = blend.in_stretch("overtime", now, offenses=True, doubts=False).value
            missed.append(np.clip(values[us] - said, -MOST_MISSED, MOST_MISSED))
    return replace(
        blend, mixes=_table(period, mixes.regress(terms, missed), estimate, DIFFERENCE_UNIT)
    )
