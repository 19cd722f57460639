"""Play games forward by a solved matchup's own chances and choices.

One thing differs: no free kick is run back, which the solve allows once in some 2,000 games.
"""

from collections import defaultdict
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from wpcore.football import rules, transitions
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import FOUL, STOPPED, end_possession, swap_sides
from wpcore.models.endgame.periods import STEP
from wpcore.models.endgame.playbook import POINTS_ENDING, THEIR_BALL, Play
from wpcore.models.outcomes import outlook
from wpcore.models.outcomes.kickoff import ONSIDE_LOST_YARDLINE, ONSIDE_YARDLINE
from wpcore.models.outcomes.landing import SPOTS
from wpcore.validation.league.staffs import AsTheLeague, Cell, Remembering
from wpcore.validation.league.whole_game import WholeGame

Log: TypeAlias = dict[str, pd.DataFrame]  # "snaps", "kickoffs", "tries" and "finals"
LOGGED = [name for name in Situation.__dataclass_fields__ if "kicking" not in name]


class Games(NamedTuple):
    """Flat games, each from the side of the team with the ball."""

    number: Array
    now: Situation
    down: Array
    marker: Array
    to_go: Array

    @classmethod
    def on_first_down(cls, number: Array, now: Situation) -> "Games":
        to_go = np.minimum(now.yardline, rules.FIRST_DOWN_YARDS)
        return cls(number, now, np.ones_like(to_go), now.yardline - to_go, to_go)

    @classmethod
    def of(cls, parts: list["Games"]) -> "Games":
        number, now, *series = zip(*parts, strict=True)
        return cls(np.concatenate(number), Situation.concatenate(now), *map(np.concatenate, series))

    def at(self, rows: Array) -> "Games":
        return Games._make(part[rows] for part in self)

    def cell(self, down: int) -> Cell:
        """Where each stands on its down's page of the playbook."""
        if down == 1:
            return self.now.yardline - 1, np.zeros_like(self.to_go)
        return self.marker, self.to_go - 1


class Playout:
    """All games move a snap at a time. Each method plays some of them, and returns what follows."""

    def __init__(self, world: WholeGame, random: np.random.Generator) -> None:
        self.world, self.random = world, random
        self.outcomes = world.stretches[0][0].playbook.outcomes
        # By the number of the period: the scoreboards that its solve begins with.
        self.openings = {team.period.quarter: team.boards for team, _ in world.stretches}
        self._log: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def play(self, count: int) -> Log:
        """So many games, each with its rows in order of play."""
        boards = self.openings[2].replace(**vars(self.world.matchup))
        number, start = np.arange(count), boards.select(boards.lead == 0)
        start = start[0 * number].replace(timeouts=np.full(count, rules.TIMEOUTS))
        start = start.replace(opponent_timeouts=start.timeouts)
        games = self._open(number, start, ~start.receives_second_half)
        while len(games.number):
            over = games.now.clock == 0
            games = Games.of([*self._snap(games.at(~over)), *self._end_period(games.at(over))])
        tables = {name: pd.concat(map(pd.DataFrame, rows)) for name, rows in self._log.items()}
        return {name: rows.sort_values("game", kind="stable") for name, rows in tables.items()}

    def _open(self, number: Array, start: Situation, receives: Array) -> Games:
        now = start.where(receives, swap_sides(start))
        spot = self.outcomes.kickoff.start_yardline(now.season)
        clock = np.array([self.openings[quarter].clock for quarter in now.quarter], int)
        return Games.on_first_down(number, now.replace(yardline=spot, clock=clock))

    def _end_period(self, games: Games) -> list[Games]:
        number, now = games.number, games.now
        half, tied = now.first_half, (now.quarter == 4) & (now.lead == 0)
        final = ~half & ~tied
        self._note("finals", number[final], spread=now.spread[final], lead=now.lead[final])
        second = transitions.second_half_kickoff(now[half])
        second = second.replace(quarter=second.quarter + 1)
        extra = transitions.overtime_kickoff(now[tied])
        return [
            self._open(number[half], second, second.receives_second_half),
            self._open(number[tied], extra, self._happens(np.full(tied.sum(), 0.5))),
        ]

    def _snap(self, games: Games) -> list[Games]:
        after, ended = [], []
        for staff, own in self.world.in_charge(games.now):
            assert isinstance(staff, AsTheLeague | Remembering)
            for down in np.unique(games.down[own]).tolist():
                some, page = games.at(own[games.down[own] == down]), staff.playbook.downs[down]
                luck = self.random.random(len(some.number))
                names = staff.called(some.now, down, some.cell(down), luck)
                for name in np.unique(names):
                    same, play = some.at(names == name), (page.plays | page.kicks)[name]
                    cell = (same.now.yardline, 0) if name in page.kicks else same.cell(down)
                    goes_on, *stopped = self._run(staff, same, name, play, cell)
                    after += goes_on
                    ended.append(stopped)
        if ended:
            whistles, kind, spot = zip(*ended, strict=True)
            after += self._change(Games.of([*whistles]), np.concatenate(kind), np.concatenate(spot))
        return after

    def _run(
        self, staff: AsTheLeague | Remembering, games: Games, name: str, play: Play, cell: Any
    ) -> tuple[list[Games], Games, Array, Array]:
        """The drives that go on. Then the others at the whistle, with how and where they ended."""
        snap, down = games.now, int(games.down[0])
        kind, spot, short = self._draw(play, cell)
        seconds = self.random.choice(list(play.seconds), len(kind), p=list(play.seconds.values()))
        whistle = transitions.run_clock(snap, seconds)
        goes_on = (kind < THEIR_BALL) & (spot > 0)
        to_go, spot = spot, np.where(short, np.minimum(games.marker + spot, rules.FIELD - 1), spot)
        state = {field: vars(snap)[field] for field in LOGGED}
        ending = {"play": name, "kind": kind, "spot": spot, "short": short}
        self._note("snaps", games.number, **state, down=down, yards_to_go=games.to_go, **ending)

        runs = (kind < STOPPED) & ~transitions.warning_stops_clock(snap, whistle)
        clock = np.where(kind == FOUL, np.maximum(whistle.clock, STEP), whistle.clock)
        moved = whistle.replace(yardline=spot, clock=clock)
        after = []
        for rows, next_down, then in (
            (~short, 1, Games.on_first_down(games.number, moved)),
            (short, down + 1, games._replace(now=moved, down=games.down + 1, to_go=to_go)),
        ):
            if (rows := rows & goes_on).any():
                then = then.at(rows)
                later = staff.next_snap(then.now, next_down, then.cell(next_down), kind[rows])
                after.append(then._replace(now=later.where(runs[rows], then.now)))
        return after, games._replace(now=whistle).at(~goes_on), kind[~goes_on], spot[~goes_on]

    def _draw(self, play: Play, cell: Any) -> tuple[Array, Array, Array]:
        """Each play's kind of ending, its spot, and whether that is instead the next distance."""
        shorts = {effect: chances[cell] for effect, chances in play.stays_short.items()}
        endings = [len(SPOTS) * effect + 1 + np.arange(c.shape[1]) for effect, c in shorts.items()]
        upto = np.hstack([play.ends_series[cell], *shorts.values()]).cumsum(axis=1)
        drawn = (upto < self.random.random((len(upto), 1)) * upto[:, -1:]).sum(axis=1)
        kind, spot = np.divmod(np.concatenate([play.reached, *endings])[drawn], len(SPOTS))
        return kind, spot, drawn >= len(play.reached)

    def _change(self, games: Games, kind: Array, spot: Array) -> list[Games]:
        """After plays that gave up the ball, or scored."""
        theirs = (kind == THEIR_BALL) & (spot > 0)
        turn = transitions.their_turn(games.now.replace(yardline=spot)[theirs])
        (number, now, *_), kind, spot = games.at(~theirs), kind[~theirs], spot[~theirs]
        now = swap_sides(now).where(kind == THEIR_BALL, now)  # the side that will kick off
        points = np.take(outlook.POINTS, spot)
        touchdown, returned = kind < POINTS_ENDING, kind == THEIR_BALL
        now = now.replace(answerable=now.answerable * ~returned)
        points[touchdown] = self._try(number[touchdown], now[touchdown])
        kickoffs = self._kick(number, end_possession(now, points), points == -rules.SAFETY)
        return [Games.on_first_down(games.number[theirs], turn), kickoffs]

    def _try(self, number: Array, scorer: Situation) -> Array:
        """A touchdown's points, with the better try."""
        tries = self.outcomes.tries
        after = outlook.after_scores(
            scorer[:, None], outlook.TOUCHDOWN_POINTS, self.outcomes, self.world.worth
        )
        p_kick = tries.kick_chance(scorer.season, scorer.kicking)
        kick, two = outlook.try_values(after, p_kick, tries.two_point)
        for_two = (two > kick)[:, 0]
        good = self._happens(np.where(for_two, tries.two_point, p_kick[:, 0]))
        self._note("tries", number, for_two=for_two, good=good)
        return rules.TOUCHDOWN + good * (1 + for_two)

    def _kick(self, number: Array, kicking: Situation, free: Array) -> Games:
        kickoff = self.outcomes.kickoff
        usual = kickoff.starts.at(kicking.season)
        starts = np.where(free[:, None], self.outcomes.free_kicks.start, usual)
        weighs = transitions.weighs_onside(kicking) & ~free
        deep, short = outlook.kickoffs(kicking, starts, weighs, kickoff, self.world.worth)
        onside = weighs & (short > deep)[:, 0]
        recovered = self._happens(onside * kickoff.onside_recovery)
        start = (starts[:, 0] + self.random.random(len(number))).astype(int)
        spot = np.select([recovered, onside], [ONSIDE_YARDLINE, ONSIDE_LOST_YARDLINE], start)
        kinds = {"free": free, "onside": onside, "recovered": recovered}
        self._note("kickoffs", number, next_yardline=spot, **kinds)
        now = transitions.run_clock(kicking, transitions.KICKOFF_SECONDS).replace(yardline=spot)
        return Games.on_first_down(number, now.where(recovered, swap_sides(now)))

    def _happens(self, chance: Array) -> Array:
        return self.random.random(len(chance)) < chance

    def _note(self, table: str, number: Array, **columns: Any) -> None:
        if len(number):
            self._log[table].append({"game": number, **columns})
