"""Play games forward by a solved matchup's own chances and choices.

Where the solver draws a straight line between two clocks, yard lines or distances, a game goes to
one of the two at random, which comes to the same. One thing differs: no free kick is run back,
which the solve allows once in some 2,000 games.
"""

from collections import defaultdict
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from wpcore.football import rules, transitions
from wpcore.football.clock import AFTER_LOSS, FOUL, STOPPED, run_clock
from wpcore.football.situation import Array, Situation
from wpcore.football.transitions import end_possession, swap_sides
from wpcore.models.endgame.table import neighbors
from wpcore.models.outcomes import huddle, outlook
from wpcore.models.outcomes.branches import (
    FIELD_GOAL,
    NEXT_DOWN,
    OUR_BALL,
    SAFETY,
    THEIR_BALL,
    Ending,
)
from wpcore.models.outcomes.huddle import LINED_UP_FOR, TIMEOUT, Plan
from wpcore.models.outcomes.kickoff import ONSIDE_LOST_YARDLINE, ONSIDE_YARDLINE
from wpcore.models.outcomes.landing import KNOTS
from wpcore.validation.league import staffs
from wpcore.validation.league.staffs import ANYTHING, AsTheLeague, Cell, Remembering
from wpcore.validation.league.whole_game import WholeGame

Log: TypeAlias = dict[str, pd.DataFrame]  # "snaps", "huddles", "kickoffs", "tries" and "finals"
Staff: TypeAlias = AsTheLeague | Remembering
LOGGED = [name for name in Situation.__dataclass_fields__ if "kicking" not in name]


class Games(NamedTuple):
    """Flat games, each from the offense's side, and on a cell of its down's page."""

    number: Array
    now: Situation
    down: Array
    marker: Array
    distance: Array
    effect: Array  # of the last play on the clock
    lined_up: Array  # for what, once the huddle is over

    @classmethod
    def of(cls, parts: list["Games"]) -> "Games":
        number, now, *series = zip(*parts, strict=True)
        return cls(np.concatenate(number), Situation.concatenate(now), *map(np.concatenate, series))

    def at(self, rows: Array) -> "Games":
        return Games._make(part[rows] for part in self)


class Playout:
    """All games move a snap at a time. Each method plays some of them, and returns what follows."""

    def __init__(self, world: WholeGame, random: np.random.Generator) -> None:
        self.world, self.random = world, random
        longest = world.stretches[-1][0]
        self.outcomes, self.pages = longest.playbook.models, longest.playbook.pages
        self.clocks = longest.clockwork.clocks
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
            runs = (games.effect != STOPPED) & (games.now.clock > 0)
            games = Games.of([games.at(~runs), *self._each(self._huddle, games.at(runs))])
            over = games.now.clock == 0
            played = self._each(self._snap, games.at(~over))
            games = Games.of([*played, *self._end_period(games.at(over))])
        tables = {name: pd.concat(map(pd.DataFrame, rows)) for name, rows in self._log.items()}
        return {name: rows.sort_values("game", kind="stable") for name, rows in tables.items()}

    def _open(self, number: Array, start: Situation, receives: Array) -> Games:
        now = start.where(receives, swap_sides(start))
        spot = self.outcomes.kickoff.start_yardline(now.season)
        clock = np.array([self.openings[quarter].clock for quarter in now.quarter], int)
        return self._first_down(number, now.replace(yardline=spot, clock=clock))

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

    def _each(self, step: Any, games: Games) -> list[Games]:
        """Take a step with the games of each staff and down."""
        after = []
        for staff, own in self.world.in_charge(games.now):
            for down in np.unique(games.down[own]).tolist():
                some = games.at(own[games.down[own] == down])
                clock = np.searchsorted(self.clocks, some.now.clock)
                cell = Cell(clock, some.marker, some.distance, staff.board(some.now))
                after += step(staff, down, some, cell)
        return after

    def _huddle(self, staff: Staff, down: int, games: Games, cell: Cell) -> list[Games]:
        chosen, now = staff.at_whistle(down, cell, games.effect), games.now
        clock, lined_up = now.clock.copy(), games.lined_up.copy()
        called, after_loss = np.zeros(len(clock), int), games.effect == AFTER_LOSS
        for number, lost in sorted(set(zip(chosen.tolist(), after_loss.tolist(), strict=True))):
            if number <= staffs.USUAL_TEMPO:
                rows = (chosen == number) & (after_loss == lost)
                plan = staff.tempo if isinstance(staff, AsTheLeague) else staffs.PLANS[number]
                usual = number == staffs.USUAL_TEMPO
                clock[rows] = self._get_set(games.at(rows), plan, lost and not usual, usual)
                called[rows] = plan.then == TIMEOUT
                if plan.then != TIMEOUT and not usual:
                    lined_up[rows] = list(LINED_UP_FOR).index(plan.then)
        now = now.replace(
            clock=self.clocks[self._knot(self.clocks, clock)],
            timeouts=np.maximum(now.timeouts - called, 0),
            opponent_timeouts=now.opponent_timeouts - (chosen == staffs.DEFENSE_CALLS),
        )
        return [games._replace(now=now, lined_up=lined_up)]

    def _get_set(self, games: Games, plan: Plan, after_loss: bool, usual: bool) -> Array:
        """The clock at the next snap. The log times it from the last one, as the feed does."""
        timing, rows = self.outcomes.timing, np.arange(len(games.number))
        clock, chances = huddle.after_whistle(games.now[:, None], timing, plan, after_loss)
        seconds = self._draw(chances[..., 0])
        if usual:
            self._note("huddles", games.number[:1], kind="usual", seconds=timing.exactly("usual"))
        elif not plan.wait and plan.then != TIMEOUT:
            length = self._draw(np.tile(timing.play("gain").T, (len(rows), 1)))
            timed = {"clock": games.now.clock + length, "seconds": seconds + length}
            self._note(
                "huddles", games.number, kind=f"to_{plan.then}", after_loss=after_loss, **timed
            )
        return clock[rows, seconds]

    def _snap(self, staff: Staff, down: int, games: Games, cell: Cell) -> list[Games]:
        names = staff.called(down, cell, games.lined_up, self.random.random(len(games.number)))
        after = []
        for name in np.unique(names):
            same, chances = games.at(names == name), staff.playbook.at_each_spot(down, name)
            by_ending = [each[0, same.marker, same.distance] for each in chances.values()]
            drawn = self._draw(np.column_stack([each.sum(axis=1) for each in by_ending]))
            for number, ending in enumerate(chances):
                (rows,) = np.nonzero(drawn == number)
                spot = self._draw(by_ending[number][rows])
                for some in (spot == 0, spot > 0):
                    if some.any():
                        after.append(
                            self._whistle(staff, same.at(rows[some]), name, ending, spot[some])
                        )
        ended = [games for games in after if games.down[0] == 0]
        return [games for games in after if games.down[0]] + (
            self._change(Games.of(ended)) if ended else []
        )

    def _whistle(self, staff: Staff, games: Games, name: str, ending: Ending, spot: Array) -> Games:
        """After plays that ended alike. One that ended a drive has down 0, and its kind of end."""
        snap, down = games.now, int(games.down[0])
        (clock, chances), warned = staff.clockwork.whistles(ending)
        seconds = self._draw(np.tile(chances[0].T, (len(spot), 1)))
        at = np.searchsorted(self.clocks, snap.clock), seconds
        now = snap.replace(clock=self.clocks[self._knot(self.clocks, clock[at])], yardline=spot)
        effect = np.where(warned[at] | (ending.clock == FOUL), STOPPED, ending.clock)
        to_go = self.pages[down].to_go[games.marker, games.distance]
        if ending.kind == NEXT_DOWN:
            page = self.pages[down + 1]
            marker = np.arange(len(page.yardline))[self.pages[down].next_rows][games.marker]
            distance = self._knot(page.distances, spot)
            now = now.replace(yardline=page.yardline[marker, distance])
            then = Games(
                games.number, now, games.down + 1, marker, distance, effect, 0 * spot + ANYTHING
            )
            spot = np.minimum(snap.yardline - to_go + spot, rules.FIELD - 1)
        elif ending.kind == OUR_BALL and spot.all():
            then = self._first_down(games.number, now)._replace(effect=effect)
        else:
            then = games._replace(
                now=now, down=0 * spot, effect=effect, lined_up=0 * spot + ending.kind
            )
        state = {field: vars(snap)[field] for field in LOGGED}
        played = {"play": name, "spot": spot, "seconds": seconds, **ending._asdict()}
        played["effect"] = played.pop("clock")
        self._note("snaps", games.number, **state, down=down, yards_to_go=to_go, **played)
        return then

    def _change(self, games: Games) -> list[Games]:
        """After plays that gave up the ball, or scored."""
        kind, spot = games.lined_up, games.now.yardline
        theirs = (kind == THEIR_BALL) & (spot > 0)
        turn = self._first_down(games.number[theirs], transitions.their_turn(games.now[theirs]))
        (number, now, *_), kind = games.at(~theirs), kind[~theirs]
        returned = kind == THEIR_BALL
        now = swap_sides(now).where(returned, now)  # the side that will kick off
        now = now.replace(answerable=now.answerable * ~returned)
        points = np.select([kind == FIELD_GOAL, kind == SAFETY], outlook.POINTS)
        touchdown = points == 0
        points[touchdown] = self._try(number[touchdown], now[touchdown])
        return [turn, self._kick(number, end_possession(now, points), kind == SAFETY)]

    def _first_down(self, number: Array, now: Situation) -> Games:
        row = self._knot(KNOTS[1:], now.yardline)
        clock = self.clocks[self._knot(self.clocks, now.clock)]
        now, zeros = now.replace(yardline=KNOTS[1:][row], clock=clock), np.zeros_like(row)
        return Games(number, now, zeros + 1, row, zeros, zeros + STOPPED, zeros + ANYTHING)

    def _try(self, number: Array, scorer: Situation) -> Array:
        """A touchdown's points, with the better try."""
        tries = self.outcomes.tries
        after = outlook.after_scores(
            scorer[:, None], outlook.TOUCHDOWN_POINTS, self.outcomes, self.world.first_down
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
        deep, short = outlook.kickoffs(
            kicking, starts, weighs, self.outcomes, self.world.first_down
        )
        onside = weighs & (short > deep)[:, 0]
        recovered = self._happens(onside * kickoff.onside_recovery)
        start = (starts[:, 0] + self.random.random(len(number))).astype(int)
        spot = np.select([recovered, onside], [ONSIDE_YARDLINE, ONSIDE_LOST_YARDLINE], start)
        kinds = {"free": free, "onside": onside, "recovered": recovered}
        seconds = self.outcomes.timing.exactly("kickoff")
        self._note("kickoffs", number, next_yardline=spot, seconds=seconds, **kinds)
        now = run_clock(kicking, seconds).replace(yardline=spot)
        return self._first_down(number, now.where(recovered, swap_sides(now)))

    def _draw(self, chances: Array) -> Array:
        """A column for each row, by its chances."""
        upto = chances.cumsum(axis=1)
        return (upto <= self.random.random((len(upto), 1)) * upto[:, -1:]).sum(axis=1)

    def _knot(self, knots: Array, points: Array) -> Array:
        """One of the two around each point, by the weights of a straight line."""
        (before, stays), *after = neighbors(knots, points)
        return np.where(self._happens(stays + 0 * before), before, after[0][0] if after else before)

    def _happens(self, chance: Array) -> Array:
        return self.random.random(len(chance)) < chance

    def _note(self, table: str, number: Array, **columns: Any) -> None:
        if len(number):
            self._log[table].append({"game": number, **columns})
