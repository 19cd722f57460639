"""What each ending of a play is worth, given what a first down is worth.

The solver asks this of its own table and the valuation asks it of the members, so tries,
kickoffs and onside kicks are written once. Situations come as [situation, 1].
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import run_clock
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import end_possession, swap_sides, weighs_onside
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.kickoff import ONSIDE_LOST_YARDLINE, ONSIDE_YARDLINE

# The offense's win probability [..., member] on first downs, a finished half included.
FirstDown: TypeAlias = Callable[[Situation], Array]

TOUCHDOWN_POINTS = rules.TOUCHDOWN + np.arange(3)  # with a failed try, a kick, or two
POINTS = (rules.FIELD_GOAL, -rules.SAFETY)  # the scores that are no touchdown
# Those, then our touchdown, theirs, and theirs on the free kick after a safety.
_SCORES = np.array(
    [*POINTS, *TOUCHDOWN_POINTS, *-TOUCHDOWN_POINTS, *-TOUCHDOWN_POINTS - rules.SAFETY]
)


def ask(first_down: FirstDown, *questions: tuple[Situation, Array]) -> list[Array]:
    """Value several arrays of first downs in one prediction. Entries not wanted come back as 0."""
    rows = [situation.select(wanted) for situation, wanted in questions]
    values = first_down(Situation.concatenate(rows))
    parts = np.split(values, np.cumsum([len(part.clock) for part in rows])[:-1])
    answers = []
    for (_, wanted), part in zip(questions, parts, strict=True):
        answers.append(np.zeros((*wanted.shape, values.shape[-1]), np.float32))
        answers[-1][wanted] = part
    return answers


def after_scores(
    whistle: Situation, points: Array, outcomes: Outcomes, first_down: FirstDown
) -> Array:
    """[situation, score, member]: our WP once `points` are on the board; negative is theirs."""
    scored, safety = end_possession(whistle, points), points == -rules.SAFETY
    ours = (points > 0) | safety  # the kick that follows
    kicking = scored.where(ours, swap_sides(scored))
    starts = outcomes.kickoff.starts.at(whistle.season)
    starts = np.where(safety[:, None], outcomes.free_kicks.start, starts)
    onside = weighs_onside(kicking) & ~safety
    deep, short = kickoffs(kicking, starts, onside, outcomes, first_down)
    kicker = np.where(onside[..., None], np.maximum(deep, short), deep)
    return np.where(ours[:, None], kicker, 1 - kicker)


def kickoffs(
    kicking: Situation, starts: Array, onside: Array, outcomes: Outcomes, first_down: FirstDown
) -> tuple[Array, Array]:
    """The kicking team's WP after a deep kick to `starts`, and after an onside kick if `onside`."""
    kicking, kickoff = run_clock(kicking, outcomes.timing.exactly("kickoff")), outcomes.kickoff
    receiving, start = swap_sides(kicking), np.round(starts[..., 0]).astype(np.int32)
    always = np.ones_like(onside)
    deep, yard_deeper, recovered, lost = ask(
        first_down,
        (receiving.replace(yardline=start), always),
        (receiving.replace(yardline=start + 1), always),
        (kicking.replace(yardline=ONSIDE_YARDLINE), onside),
        (receiving.replace(yardline=ONSIDE_LOST_YARDLINE), onside),
    )
    past_start = (starts - start[..., None]).astype(np.float32)
    kick_onside = kickoff.onside_recovery * recovered + (1 - kickoff.onside_recovery) * (1 - lost)
    return 1 - (deep + past_start * (yard_deeper - deep)), kick_onside


def try_values(after: Array, p_kick: Array, p_two: Array) -> tuple[Array, Array]:
    """The scorer's WP if it kicks and if it goes for two, from its WP after `TOUCHDOWN_POINTS`."""
    six, seven, eight = after.swapaxes(0, 1)
    return six + p_kick * (seven - six), six + p_two * (eight - six)


def scores(
    whistle: Situation, outcomes: Outcomes, first_down: FirstDown
) -> tuple[dict[int, Array], Array, Array]:
    """Our WP [situation, member] after each of `POINTS`, our touchdown and the opponent's."""
    after = after_scores(whistle, _SCORES, outcomes, first_down)
    field_goal, safety = after[:, 0], after[:, 1]
    ours, theirs, run_back = np.split(after[:, len(POINTS) :], 3, axis=1)

    def touchdown(after: Array, kicking: Array) -> Array:
        p_kick = outcomes.tries.kick_chance(whistle.season[:, 0], kicking[:, 0])
        return np.maximum(*try_values(after, p_kick, outcomes.tries.two_point))

    run_back, theirs = (
        1 - touchdown(1 - wp, whistle.opponent_kicking) for wp in (run_back, theirs)
    )
    safety = safety + outcomes.free_kicks.returned * (run_back - safety)
    points = dict(zip(POINTS, (field_goal, safety), strict=True))
    return points, touchdown(ours, whistle.kicking), theirs
