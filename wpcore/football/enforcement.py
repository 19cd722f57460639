"""What follows a flag, by the rule book: the fouled team's options, and where each leads."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from wpcore.football import clock, fouls, rules
from wpcore.football.flag import Flag
from wpcore.football.fouls import DEFENSE, OFFENSE
from wpcore.football.situation import Situation, columns_of
from wpcore.football.state import GameState
from wpcore.football.transitions import miss_spot

# The yards as the rules walk them off; a kickers' foul added to the return; the down again, in
# place of yards that would be added; the yards without the run-off; and the play as it stood.
OPTIONS = ("accept", "tack_on", "replay", "yards_only", "decline")
TOUCHDOWN, FIELD_GOAL, SAFETY = "touchdown", "field goal", "safety"


@dataclass(frozen=True)
class Next:
    """A snap or a score, from the side of the `team` that has it.

    The offense and the defense are those of the flagged snap.
    """

    team: str
    yardline: int = 0
    down: int = 1
    yards_to_go: int = 0
    score: str = ""
    moved: int = 0  # yards in the scorers' favor, on the try or on the kick that follows
    added: bool = False  # the fouled team keeps all that the play gave it, and has the yards too
    untimed: bool = False  # it is snapped even if the half has run out
    run_off: int = 0  # seconds
    timeout: bool = False  # the offense spends one first
    play_clock: int = 0  # if the clock starts on the ready signal: what the offense may let run

    def is_snapped(self, state: GameState) -> bool:
        """Whether it is a snap, and the half has time for it."""
        endless = state.quarter in (1, 3) or (state.quarter == rules.OVERTIME and state.playoffs)
        # In overtime a team that is behind loses with the ball.
        ended = state.quarter == rules.OVERTIME and state.lead != 0 and self.team == DEFENSE
        in_time = endless or self.untimed or state.clock > self.run_off
        return in_time and not self.score and not ended


# By option. Where one leads to two things, the offense picks between them.
Options: TypeAlias = dict[str, tuple[Next, ...]]


def options_after(state: GameState, down: int, flag: Flag) -> Options:
    """From the flagged snap, with the clock as the play ended. The state must have its season."""
    if flag.foul.after_play:
        stands = _play_stands(state, down, flag)
        options = {"accept": _added(stands, flag), "decline": stands}
    elif flag.foul.kind == fouls.NO_SNAP:
        spot = walk_off(state.yardline, flag.foul.yards, back=flag.against == OFFENSE)
        snaps = {
            "accept": offense_at(state, spot, down, flag.foul.first_down),
            "decline": offense_at(state, state.yardline, down),
        }
        options = {name: replace(snap, untimed=True) for name, snap in snaps.items()}
    else:
        by_offender = _on_the_offense if flag.against == OFFENSE else _on_the_defense
        options = by_offender(state, down, flag, _play_stands(state, down, flag))
    return _with_the_clock(options, state, flag)


def offense_at(state: GameState, yardline: int, down: int, first_down: bool = False) -> Next:
    """The ball is put here, in the state's series, and it would be this down."""
    if yardline <= 0:
        return Next(OFFENSE, score=TOUCHDOWN)
    if yardline >= rules.FIELD:
        return Next(DEFENSE, score=SAFETY)
    to_go = yardline - (state.yardline - state.yards_to_go)
    if first_down or to_go <= 0:
        return _first_down(OFFENSE, yardline)
    return Next(OFFENSE, yardline, down, to_go) if down <= 4 else _defense_at(yardline)


def _first_down(team: str, yardline: int) -> Next:
    return Next(team, yardline, 1, min(yardline, rules.FIRST_DOWN_YARDS))


def _defense_at(yardline: int) -> Next:
    """It takes over at this spot, as the offense counts it."""
    if yardline >= rules.FIELD:
        return Next(DEFENSE, score=TOUCHDOWN)
    return _first_down(DEFENSE, rules.FIELD - yardline if yardline > 0 else rules.TOUCHBACK)


def walk_off(yardline: int, yards: int, back: bool) -> int:
    """For the team with the ball. No more than half the distance to a goal line is given."""
    if back:
        return yardline + min(yards, (rules.FIELD - yardline) // 2)
    return yardline - min(yards, yardline // 2)


def _play_stands(state: GameState, down: int, flag: Flag) -> Next:
    if flag.result == "gain":
        return offense_at(state, state.yardline - flag.gain, down + 1)
    if flag.result == "fg_made":
        return Next(OFFENSE, score=FIELD_GOAL)
    if flag.result == "fg_missed":
        return _first_down(DEFENSE, int(miss_spot(np.asarray(state.yardline))))
    return _defense_at(state.yardline - flag.gain)


def _added(stands: Next, flag: Flag) -> Next:
    """The down counts, and the yards are walked off from where it ended."""
    back = stands.team == flag.against
    if stands.score:
        return replace(stands, moved=-flag.foul.yards if back else flag.foul.yards, added=True)
    spot = walk_off(stands.yardline, flag.foul.yards, back)
    to_go = stands.yards_to_go + spot - stands.yardline
    if stands.down == 1 or to_go <= 0 or (flag.foul.first_down and not back):
        return replace(_first_down(stands.team, spot), added=True)
    return replace(stands, yardline=spot, yards_to_go=to_go, added=True)


def _on_the_offense(state: GameState, down: int, flag: Flag, stands: Next) -> dict[str, Next]:
    if flag.on_return:
        return {"accept": _added(stands, flag), "decline": stands}
    again = offense_at(state, _set_back(state, flag), down + flag.foul.loss_of_down)
    added = replace(_added(stands, flag), untimed=True)
    if stands.team == DEFENSE and flag.foul.kind == fouls.PERSONAL:
        return {"accept": added, "replay": again, "decline": stands}
    if flag.result == "punt" and not stands.score:
        return {"accept": again, "tack_on": added, "decline": stands}
    return {"accept": again, "decline": stands}


def _set_back(state: GameState, flag: Flag) -> int:
    """Where the offense's own foul puts the ball. In its own end zone, that is a safety."""
    foul, happened = flag.foul, state.yardline - flag.foul_at
    if foul.kind != fouls.AT_THE_LINE and happened >= rules.FIELD:
        return happened
    downfield = 0
    if foul.kind == fouls.PAST_THE_LINE:
        downfield = flag.foul_at
    elif foul.kind in (fouls.IN_THE_PLAY, fouls.PERSONAL) and flag.result == "gain":
        downfield = min(flag.foul_at, flag.gain)
    spot = walk_off(max(state.yardline - max(downfield, 0), 0), foul.yards, back=True)
    return max(spot, happened if foul.kind == fouls.AT_THE_SPOT else 1)


def _on_the_defense(state: GameState, down: int, flag: Flag, stands: Next) -> dict[str, Next]:
    if flag.by_returners:
        return {"accept": _on_the_returners(state, flag, stands), "decline": stands}
    foul, personal = flag.foul, flag.foul.kind == fouls.PERSONAL
    in_run = personal or (flag.on_run and foul.kind == fouls.IN_THE_PLAY)
    keeps_gain = in_run and flag.result == "gain" and flag.gain > 0 and not stands.score
    spot = walk_off(state.yardline - flag.gain * keeps_gain, foul.yards, back=False)
    if foul.kind == fouls.AT_THE_SPOT:
        spot = max(state.yardline - max(flag.foul_at, 0), 1)
    walked = replace(offense_at(state, spot, down, foul.first_down), added=keeps_gain, untimed=True)
    if personal and (stands.team, stands.score) == (OFFENSE, TOUCHDOWN):
        return {"accept": _added(stands, flag), "replay": walked, "decline": stands}
    if personal and stands.score == FIELD_GOAL:  # to keep the points is not to lose the yards
        return {"accept": walked, "decline": _added(stands, flag)}
    return {"accept": walked, "decline": stands}


def _on_the_returners(state: GameState, flag: Flag, stands: Next) -> Next:
    """They keep the ball, from the worse for them of the foul and the kick's or return's end."""
    fouled = _defense_at(state.yardline - flag.foul_at)
    ended = _defense_at(state.yardline - flag.kick_yards) if flag.kick_yards else stands
    ran_it_out = (flag.on_return or flag.result == "takeaway") and flag.gain < state.yardline
    if flag.foul_at >= state.yardline and ran_it_out:
        return Next(OFFENSE, score=SAFETY, added=True)
    spot = max(walk_off(max(fouled.yardline, ended.yardline), flag.foul.yards, back=True), 1)
    return replace(_first_down(DEFENSE, spot), added=True)


def _with_the_clock(options: dict[str, Next], state: GameState, flag: Flag) -> Options:
    """The run-off, and whether the clock starts on the ready signal or waits for the snap."""
    now, on_offense = Situation.of(columns_of([state])), flag.against == OFFENSE
    halted = flag.running and flag.foul.kind == fouls.NO_SNAP  # the foul is what stopped the clock
    saves_time = (halted or flag.foul.stops_clock) and state.clock > 0 and clock.may_run_off(now)
    play_clock = 0
    if saves_time and not on_offense:
        play_clock = clock.LONGEST_WAIT
    elif flag.running and clock.restarts_after_flag(now, halted and on_offense):
        play_clock = rules.PLAY_CLOCK_AFTER_FLAG - 1

    def goes_on(then: Next) -> bool:
        return then.team == OFFENSE and not then.score and state.clock > 0

    timed: Options = {
        name: (replace(then, play_clock=play_clock * goes_on(then)),)
        for name, then in options.items()
    }
    if saves_time and on_offense and goes_on(yards := options["accept"]):
        after = clock.LONGEST_WAIT - rules.RUN_OFF
        run_off = replace(yards, untimed=False, run_off=rules.RUN_OFF, play_clock=after)
        timeout = (replace(yards, timeout=True),) * (state.timeouts > 0)
        timed |= {"accept": (run_off, *timeout), "yards_only": (yards,)}
    return timed
