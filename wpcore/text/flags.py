"""A flag, its options, and what follows each, in a coach's words."""

from wpcore.football import fouls, rules
from wpcore.football.enforcement import FIELD_GOAL, TOUCHDOWN, Next, Options
from wpcore.football.flag import Flag, bears_on
from wpcore.football.fouls import OFFENSE
from wpcore.football.notation import clock_text
from wpcore.football.state import GameState
from wpcore.text.wording import Words, down_and_distance, spot

PLAYS = {
    "gain": "Run or pass",
    "punt": "Punt",
    "takeaway": "Interception or fumble",
    "fg_made": "Field goal good",
    "fg_missed": "Field goal missed",
}
ON_A_PUNT = {"offense": "Kickers", "defense": "Receivers"}
RUN_OFF = Words("Yards and run-off", "Take the yards and the run-off", "taking the run-off")
POINTS_OFF = Words("Points off", "Take the points off", "taking the points off")
KEEP_POINTS = Words("Keep the points", "Keep the points", "keeping the points")


def option_words(flag: Flag, options: Options) -> dict[str, Words]:
    """For the options that this flag gives other words than the usual ones."""
    if "yards_only" in options:
        return {"accept": RUN_OFF}
    (accepted,), (declined,) = options["accept"], options["decline"]
    if flag.against != OFFENSE and declined.score == FIELD_GOAL and not accepted.score:
        return {"accept": POINTS_OFF, "decline": KEEP_POINTS}
    return {}


def what_follows(state: GameState, then: Next, ours: bool) -> str:
    """Such as "1st & 10 at opp 33". `ours` is whether we were the offense."""
    if then.score:
        return _score(then, ours)
    if not then.is_snapped(state):
        return "Time runs out" if then.team == OFFENSE else "There is no next snap"
    if then.team == OFFENSE:
        snap = down_and_distance(then.yardline, then.yards_to_go, then.down, short=ours, ours=ours)
        snap = snap if ours else f"Their {snap}"
    else:
        place = spot(rules.FIELD - then.yardline, short=ours, ours=ours)
        snap = f"{'The defense takes' if ours else 'We take'} over at {place}"
    more = {
        f"with {clock_text(max(state.clock - then.run_off, 0))} left": then.run_off,
        f"after {'our' if ours else 'their'} timeout": then.timeout,
        "on a running clock": then.play_clock,
        "untimed": state.clock == 0 and state.quarter not in (1, 3),
    }
    return ", ".join([snap, *(words for words, holds in more.items() if holds)])


def _score(then: Next, ours: bool) -> str:
    if then.score != TOUCHDOWN:
        words = then.score.capitalize()
    elif then.team == OFFENSE:
        words = "Touchdown" if ours else "Their touchdown"
    else:
        words = "The defense scores" if ours else "We score"
    if not then.moved:
        return words
    if then.score == TOUCHDOWN:
        return f"{words}, and the try moves {'closer' if then.moved > 0 else 'back'}"
    return f"{words}, and {abs(then.moved)} yards on the kick that follows"


def describe(state: GameState, name: str | None, flag: Flag, ours: bool) -> str:
    """Such as "After a gain of 30, offensive holding at the opponent's 40"."""
    foul, matters = flag.foul, bears_on(flag)
    said = f"{foul.yards} yards against the {flag.against}"
    if name or foul.kind == fouls.AT_THE_SPOT:
        said = name or "a spot foul"
        team = ON_A_PUNT[flag.against].lower() if flag.result == "punt" else flag.against
        said += f" by the {team}" * ("against" in matters or not name)
    if "foul_at" in matters and (flag.foul_at or foul.kind == fouls.AT_THE_SPOT):
        where = state.yardline - flag.foul_at
        said += f" at {spot(where, ours=ours)}" if 0 < where < rules.FIELD else " in the end zone"
    more = {
        "during the kick": flag.kick_yards,
        "during the run": flag.on_run and "on_run" in matters and flag.gain > 0,
        "on the return": flag.on_return,
        "after the whistle": foul.after_play,
        "with the clock running": flag.running,
    }
    said = " ".join([said, *(words for words, holds in more.items() if holds)])
    if not name:
        said += ", automatic first down" * foul.first_down + ", loss of down" * foul.loss_of_down
    played = {"result", "gain"} & set(matters)
    return f"After {_play(flag)}, {said}" if played else said[0].upper() + said[1:]


def _play(flag: Flag) -> str:
    gained = f"a {'gain' if flag.gain > 0 else 'loss'} of {abs(flag.gain)}"
    return {
        "gain": gained if flag.gain else "no gain",
        "punt": f"a punt, net {flag.gain}",
        "takeaway": f"a turnover, net {flag.gain:+}",
        "fg_made": "a made field goal",
        "fg_missed": "a missed field goal",
    }[flag.result]
