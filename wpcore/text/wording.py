"""States and figures in a coach's words, for the pages, the card and the command line."""

import math
from typing import NamedTuple

from wpcore.football import rules
from wpcore.football.notation import DOWNS, clock_text, spot_text
from wpcore.football.notation import quarter_text as period
from wpcore.football.notation import score_text as score
from wpcore.football.notation import spread_text as line
from wpcore.football.sides import SPECIALISTS
from wpcore.football.state import INDOOR_ROOFS, GameState, possession_text
from wpcore.valuation.decision import Decision
from wpcore.valuation.vote import CONFIDENT_ABOVE, TOSS_UP_BELOW


class Words(NamedTuple):
    label: str  # in a table
    order: str  # as the call
    noun: str  # in a sentence


WORDS = {
    "go": Words("Go", "Go for it", "going for it"),
    "fg": Words("Field goal", "Kick the field goal", "the field goal"),
    "punt": Words("Punt", "Punt", "the punt"),
    "safety": Words("Safety", "Take the safety", "the safety"),
    "run_out": Words("Run it out", "Run out the clock", "running out the clock"),
    "kick": Words("Kick", "Kick the extra point", "the kick"),
    "two": Words("Go for two", "Go for two", "going for two"),
    "play": Words("Run a play", "Run a play", "running a play"),
    "kneel": Words("Kneel", "Kneel", "kneeling"),
    "spike": Words("Spike", "Spike it", "spiking it"),
    "timeout": Words("Timeout", "Call timeout", "calling timeout"),
    "wait": Words("No timeout yet", "Let the clock run", "waiting"),
    "accept": Words("Accept", "Accept the penalty", "accepting"),
    "decline": Words("Decline", "Decline the penalty", "declining"),
    "tack_on": Words("Add the yards", "Add the yards to the return", "adding the yards"),
    "replay": Words("Replay the down", "Take the yards, and replay the down", "replaying the down"),
    "yards_only": Words("Yards only", "Take the yards, with no run-off", "the yards alone"),
    "score": Words("Score", "Score", "scoring"),
    "go_down": Words("Go down", "Go down at the 1", "going down at the 1"),
    "let_score": Words("Let them score", "Let them score", "letting them score"),
    "defend": Words("Defend", "Defend", "defending"),
    "delay": Words("Take the delay", "Take the delay", "taking the delay"),
    "challenge": Words("Challenge", "Challenge", "challenging"),
    "let_stand": Words("Let it stand", "Let it stand", "letting it stand"),
    "first": Words("First", "Take the first", "the first snap"),
    "second": Words("Second", "Take the second", "the second snap"),
    "deep": Words("Deep", "Kick deep", "the deep kick"),
    "onside": Words("Onside", "Kick onside", "the onside kick"),
    "receive": Words("Receive", "Receive", "receiving"),
    "kick_off": Words("Kick off", "Kick off", "kicking off"),
}
LABELS, ORDERS, NOUNS = ({name: said[at] for name, said in WORDS.items()} for at in range(3))
SHORT_LABELS = LABELS | {
    "fg": "FG",
    "run_out": "Run out",
    "two": "Two",
    "decided": "Decided",
    "converted": "Converts",
}
# What an offense may do next: as an order, and in a sentence.
THEN = {
    "play": ("snap", "snapping"),
    "spike": ("spike it", "spiking it"),
    "kick": ("kick", "kicking"),
    "timeout": ("call timeout", "calling timeout"),
}
HURRIES = {
    "play": ("Hurry to the next play", "hurrying to the next play"),
    "spike": ("Hurry to the line, and spike it", "hurrying to a spike"),
    "kick": ("Hurry the kicking team on", "hurrying the kicking team on"),
}
KINDS_OF_PLAY = {  # where an ordinary run or pass will not do
    "sideline": "To the sideline",
    "shot": "For the end zone",
    "throw_away": "Quick, or thrown away",
}
THROWS = {
    "To the sideline": Words("", "Throw to the sideline", "throwing to the sideline"),
    "For the end zone": Words("", "Throw for the end zone", "throwing for the end zone"),
    "Quick, or thrown away": Words("", "Throw it away", "throwing it away"),
}
END_ZONE = "Go, for the end zone"
ROUNDS = {"Wild card": "WC", "Divisional": "DIV", "Conference": "CONF", "Super Bowl": "SB"}
RECEIVES = "receive the second half"
SIDES = {"offense": "Offense", "defense": "Defense"}
TIE_NOTE = "a tie counts half"


class Names(NamedTuple):
    """What changes an answer, or explains it, and is no part of a `GameState`."""

    model: str = "default"
    kicker_name: str = ""
    punter_name: str = ""
    opponent_kicker_name: str = ""
    opponent_punter_name: str = ""


NO_NAMES = Names()


def words_of(option: str, decision: Decision) -> Words:
    """An option's words in this answer."""
    if option == "kick" and "receive" in decision.options:  # not the kick after a touchdown
        return WORDS["kick_off"]
    return Words(*decision.words.get(option, WORDS[option]))


def plan_words(
    option: str, decision: Decision, tempo: str, act_at: int | None, then: str | None
) -> Words:
    """The words for one option of a clock question, which say what to do and when."""
    _, order, noun = THROWS.get(decision.of_option("next", option), WORDS[option])
    if not then:  # the clock is stopped, or the defense is asking
        pass
    elif act_at == 0:
        order, noun = "Let the clock run out", "letting the clock run out"
    elif act_at == rules.TWO_MINUTE_WARNING and decision.state.quarter not in (1, 3):
        also = ("", "") if option == "wait" else (f", then {order.lower()}", f", then {noun}")
        order, noun = f"Let it run to the warning{also[0]}", f"waiting for the warning{also[1]}"
    elif act_at:
        order, noun = THEN[then] if option in ("wait", "timeout") else (order.lower(), noun)
        at = clock_text(act_at)
        order, noun = f"Let it run to {at}, then {order}", f"{noun} at {at}"
    elif option != "wait":
        order, noun = (said + " now" * (tempo == "hurry") for said in (order, noun))
    elif tempo == "usual":
        order, noun = "Take the usual time", "the usual tempo"
        order += ", and keep the timeout" * ("timeout" in decision.options)
    elif then == "play" and "timeout" in decision.options:
        order, noun = "Hurry, and keep the timeout", "hurrying to save the timeout"
    else:
        order, noun = HURRIES[then]
    return Words(order, order, noun)


def percent(share: float | None, digits: int = 0) -> str:
    return "" if share is None else f"{100 * share:.{digits}f}%"


def boot(share: float | None) -> str:
    """With a decimal where a whole number would fall on the wrong side of a verdict, or of all."""
    if share is None:
        return ""
    misleads = any(0 < abs(share - edge) <= 0.005 for edge in (TOSS_UP_BELOW, CONFIDENT_ABOVE, 1))
    if not misleads or abs(100 * share - round(100 * share)) < 1e-6:
        return percent(share)
    whole = round(100 * share)
    away = max(round(abs(100 * share - whole), 1), 0.1)
    return f"{whole + math.copysign(away, 100 * share - whole):.1f}%"


def points(gain: float) -> str:
    return f"{round(100 * gain, 1) + 0:+.1f}"


def spot(yardline: int, short: bool = False, ours: bool = True) -> str:
    """The offense's yard line in our words, whether or not the ball is `ours`."""
    half = rules.FIELD // 2
    if short:
        return spot_text(yardline if ours else rules.FIELD - yardline)
    if yardline == half:
        return "midfield"
    sides = ("your own", "the opponent's") if ours else ("their own", "our")
    return f"{sides[int(yardline < half)]} {min(yardline, rules.FIELD - yardline)}"


def week(season: int, number: int, short: bool = False) -> str:
    """Such as "Week 3", or a round of the playoffs."""
    past = number - rules.regular_weeks(season)
    if past <= 0:
        return f"{'Week ' * (not short)}{number}"
    name, initials = list(ROUNDS.items())[min(past, len(ROUNDS)) - 1]
    return initials if short else name


def moment(quarter: int, clock: int) -> str:
    return f"{period(quarter)} {clock_text(clock)}"


def down_and_distance(
    yardline: int, yards_to_go: int, down: int = 4, short: bool = False, ours: bool = True
) -> str:
    distance = "goal" if yards_to_go == yardline else yards_to_go
    return f"{DOWNS[down]} & {distance} at {spot(yardline, short, ours)}"


def describe(state: GameState, down: int | None = 4, ours: bool = True) -> str:
    """Such as "Up 3, 4th & 1 at the opponent's 14, Q2 4:00, favored by 2".

    Here and below, the words are from our side, whether or not the ball is `ours`.
    """
    parts = [] if ours else ["on defense"]
    parts.append(score(state.lead if ours else -state.lead))
    if down:
        parts.append(down_and_distance(state.yardline, state.yards_to_go, down, ours=ours))
    words = ", ".join([*parts, when(state), our_line(state, ours)])
    return words[0].upper() + words[1:]


def our_line(state: GameState, ours: bool = True) -> str:
    return line(state.spread if ours else -state.spread)


def when(state: GameState) -> str:
    if state.quarter != rules.OVERTIME:
        return moment(state.quarter, state.clock)
    possession = possession_text(state.overtime_possession).partition(" ")[2]
    return f"{moment(state.quarter, state.clock)} ({possession})"


def may_tie(state: GameState) -> bool:
    return state.quarter == rules.OVERTIME and not state.playoffs


def game(state: GameState, whole: bool = False, ours: bool = True) -> list[str]:
    """The season and the second-half kickoff, as far as they matter now or in the `whole` game."""
    parts = []
    if state.season or state.playoffs:
        parts.append(f"{state.season or ''} {'playoffs' if state.playoffs else 'season'}".strip())
    if state.quarter <= 2 or whole:
        parts.append(f"{'we' if state.receives_second_half == ours else 'they'} {RECEIVES}")
    return parts + [TIE_NOTE] * may_tie(state)


def timeouts(state: GameState, ours: bool = True) -> str:
    """Ours first, whether or not the ball is `ours`."""
    counts = state.timeouts, state.opponent_timeouts
    return "timeouts {} to {}".format(*counts if ours else counts[::-1])


def model_note(name: str) -> list[str]:
    return [] if name == "default" else [f"model: {name}"]


def conditions(
    state: GameState, names: Names = NO_NAMES, whole: bool = False, ours: bool = True
) -> list[str]:
    """All that an answer depends on, beyond what `describe` says."""
    today = adjustments(state, names, ours)
    return [timeouts(state, ours), *game(state, whole, ours), *today, *model_note(names.model)]


def caption(state: GameState, down: int | None = 4, names: Names = NO_NAMES) -> str:
    return ", ".join([describe(state, down), *conditions(state, names)])


def setting(state: GameState, ours: bool = True) -> str:
    """What `describe` says that holds across a chart of score and time."""
    possession = f"{possession_text(state.overtime_possession)} of overtime, "
    return possession * (state.quarter == rules.OVERTIME) + our_line(state, ours)


def after_touchdown(before: GameState, ours: bool = True) -> str:
    """As `describe`, for a try, from the state before its touchdown."""
    lead = (before.lead + rules.TOUCHDOWN) * (1 if ours else -1)
    scored = f"{score(lead).capitalize()} after {'the' if ours else 'their'} touchdown"
    return f"{scored}, {when(before)}, {our_line(before, ours)}"


def moved_try(yards: int) -> str:
    """For the yards that a flag has moved it toward the goal."""
    way = "closer" if yards > 0 else "back"
    moved = f"{abs(yards)} yard{'s' * (abs(yards) > 1)} {way}"
    return f"a flag moves the try {moved}" if yards else "no flag on the try"


def adjustments(state: GameState, names: Names = NO_NAMES, ours: bool = True) -> list[str]:
    """How today differs from an average team's day. The edges are the offense's."""
    outdoors, offenses = state.roof not in INDOOR_ROOFS, "" if ours else "their "
    said = {
        f"roof: {state.roof}": state.roof != "outdoors",
        f"wind {state.wind or 0:g} mph": outdoors and state.wind is not None,
        f"{state.temperature or 0:g}°F": outdoors and state.temperature is not None,
        f"altitude {state.altitude:,.0f} ft": state.altitude,
        f"over/under {state.over_under or 0:g}": state.over_under,
        f"{offenses}conversion edge {state.conversion_edge:+g}": state.conversion_edge,
        f"{offenses}short-yardage edge {state.short_edge:+g}": state.short_edge,
    }
    us, them = ("", "opponent_") if ours else ("opponent_", "")
    theirs = (f"their {words}" for words in specialists(state, names, them, "longest kick"))
    return [*specialists(state, names, us), *theirs, *(words for words, on in said.items() if on)]


def specialists(
    state: GameState, names: Names, side: str = "", limit: str = "no kick past"
) -> list[str]:
    """One team's, as far as they are not average. A name stands for its ratings."""
    kicker, leg, punter, longest = (getattr(state, side + field) for field in SPECIALISTS)
    kicks, punts = (getattr(names, f"{side}{role}_name") for role in ("kicker", "punter"))
    said = {
        f"kicker {kicks or f'{kicker:+g} SD'}": kicks or kicker,
        f"leg {leg:+g} yards": leg and not kicks,
        f"{limit} {longest}": longest,
        f"punter {punts or f'{punter:+g} SD'}": punts or punter,
    }
    return [words for words, on in said.items() if on]
