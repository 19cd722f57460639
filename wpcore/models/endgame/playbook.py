"""The decision tree as matrices, for one team on every down, distance and yard line.

A series keeps its marker (the line to gain), so a down's spots are laid out [marker, distance].
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from wpcore.football import rules
from wpcore.football.situation import KICKING, Array, Conditions, Situation
from wpcore.football.transitions import CLOCK_EFFECTS, IN_BOUNDS, KNEEL_SECONDS, STOPPED
from wpcore.models.endgame.periods import END_OF_GAME
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import Curves, Option, total
from wpcore.models.outcomes.conversion import AVERAGE_POINTS
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import SPOTS
from wpcore.models.outcomes.outlook import POINTS
from wpcore.models.outcomes.plays import DISTANCES, LONGEST, PlayModel

MARKERS = np.arange(rules.FIELD - rules.FIRST_DOWN_YARDS)
LATER_YARDLINES = np.minimum(MARKERS[:, None] + DISTANCES, rules.FIELD - 1)  # [marker, distance]
# Endings come a field at a time: our ball with each clock effect, theirs, and then `POINTS`.
THEIR_BALL, POINTS_ENDING = len(CLOCK_EFFECTS), len(CLOCK_EFFECTS) + 1


def endings(curves: Curves) -> Array:
    """[ending, member]: one situation's curves, end to end."""
    ours = (curves.our_ball[effect][0] for effect in CLOCK_EFFECTS)
    return np.concatenate([*ours, curves.their_ball[0], *(curves.after_points[n] for n in POINTS)])


def _each_ending() -> Curves:
    """Curves with a member for each ending, so that an option's worth is each one's chance."""
    spots = POINTS_ENDING * len(SPOTS)
    unit = np.eye(spots + len(POINTS), dtype=np.float32)
    *ours, theirs = unit[:spots].reshape(-1, 1, len(SPOTS), len(unit))
    return Curves(dict(enumerate(ours)), theirs, dict(zip(POINTS, unit[spots:, None], strict=True)))


@dataclass(frozen=True)
class Team:
    """One side of a solve: the points that it is expected to score, and its day."""

    points: float = AVERAGE_POINTS
    day: Mapping[str, Any] = field(default_factory=dict)  # by `GameState`'s names

    @property
    def conditions(self) -> Conditions:
        return Conditions.of({name: [v] for name, v in {"roof": "outdoors", **self.day}.items()})

    def calm(self, season: int) -> Situation:
        boards = END_OF_GAME.scoreboards(season)
        return boards.replace(lead=np.asarray(0), over_under=np.asarray(2 * self.points))


AVERAGE_TEAM = Team()


@dataclass(frozen=True)
class Play:
    """An option's chances from each spot. `ends_series` and `stays_short` together sum to 1."""

    seconds: Mapping[int, float]
    reached: Array  # the endings that it can have
    ends_series: Array  # [marker, distance, ending]; a kick's is [spot, 1, ending]
    declined: Array | None = None  # the same, if the defense takes its alternative
    # By clock effect: [marker, distance, next distance]
    stays_short: Mapping[int, Array] = field(default_factory=dict)

    @classmethod
    def of(cls, option: Option, next_distance: Mapping[int, Array] | None = None) -> Self:
        """`next_distance` shares out whatever the option's outcomes leave."""
        unit = _each_ending()
        ends = option._replace(declined=()).worth(unit).wp[0]
        declined = total(option.declined, unit)[0] if option.declined else 0 * ends
        (reached,) = np.nonzero((ends + declined).any(axis=(0, 1)))
        moves = next_distance or {}
        left = (1 - ends.sum(axis=-1)) / sum((move.sum(axis=-1) for move in moves.values()), 1e-9)
        return cls(
            option.seconds,
            reached,
            np.ascontiguousarray(ends[..., reached]),
            declined[..., reached] if option.declined else None,
            {effect: (left[..., None] * move).astype("f4") for effect, move in moves.items()},
        )


@dataclass(frozen=True)
class Down:
    markers: Array | slice  # this down's rows among `MARKERS`
    yardline: Array  # [marker, distance]
    to_go: Array
    plays: dict[str, Play]
    kicks: dict[str, Play]  # the options that do not depend on the distance


@dataclass(frozen=True)
class Playbook:
    downs: dict[int, Down]
    outcomes: Outcomes
    today: Conditions
    kicking: Array

    @classmethod
    def of(
        cls, outcomes: Outcomes, run: PlayModel, dropback: PlayModel, team: Team = AVERAGE_TEAM
    ) -> Self:
        """From one-member models, at an ordinary moment of their last season."""
        calm, today = team.calm(run.last_season), team.conditions
        anywhere = calm.replace(yardline=SPOTS.clip(1)[None, :, None])
        field_goal = {"fg": Play.of(tree.field_goal(outcomes.field_goal, anywhere, today))}
        last_resorts = {
            "punt": Play.of(tree.punt(outcomes.punt, anywhere, today)),
            "safety": Play.of(tree.safety(outcomes.go, anywhere)),
            "run_out": Play.of(tree.run_out(outcomes.go, anywhere)),
        }
        downs = {}
        for down in (1, 2, 3, 4):
            markers: Array | slice = slice(None)
            yardline, to_go = LATER_YARDLINES, np.broadcast_to(DISTANCES, LATER_YARDLINES.shape)
            if down == 1:  # only 1st & 10 or goal: a row for each yard line
                yardline = SPOTS[1:, None]
                to_go = np.minimum(yardline, rules.FIRST_DOWN_YARDS)
                markers = (yardline - to_go)[:, 0]
            now = calm.replace(yardline=yardline[None])
            if down == 4:
                plays = {"go": Play.of(tree.play(outcomes.go, now, to_go[None], down, 0))}
                plays["shot"] = Play.of(tree.shot(outcomes.go, outcomes.deep_throws, now, down, 0))
            else:
                plays = _early_down({"run": run, "pass": dropback}, now, to_go, down)
                incomplete = {STOPPED: np.eye(LONGEST, dtype=np.float32)[to_go - 1]}
                shot = tree.shot(dropback, outcomes.deep_throws, now, down, 0)
                plays["shot"] = Play.of(shot, incomplete)
            downs[down] = Down(
                markers, yardline, to_go, plays, field_goal | (last_resorts if down == 4 else {})
            )
        kicking = np.zeros((), KICKING)
        kicking["extra_point"] = outcomes.field_goal.extra_point_shift(today)[0]
        return cls(downs, outcomes, today, kicking)


def _early_down(
    models: dict[str, PlayModel], now: Situation, to_go: Array, down: int
) -> dict[str, Play]:
    plays = {}
    for name, model in models.items():
        moves = dict(enumerate(np.moveaxis(model.next_distance()[to_go - 1], -2, 0)))
        plays[name] = Play.of(tree.play(model, now, to_go[None], down, 0), moves)
    a_yard_lost = np.eye(LONGEST, dtype=np.float32)[np.minimum(to_go, LONGEST - 1)]
    nowhere = np.arange(0), np.zeros((*to_go.shape, 0), np.float32)
    return plays | {
        "kneel": Play({KNEEL_SECONDS: 1}, *nowhere, stays_short={IN_BOUNDS: a_yard_lost})
    }
