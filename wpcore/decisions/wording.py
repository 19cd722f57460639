"""States and answers in a coach's words, for the pages, the card and the command line."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from wpcore import rules
from wpcore.decisions.decide import Decision
from wpcore.state import INDOOR_ROOFS, GameState, clock_text, possession_text
from wpcore.state import score_text as score

LABELS = {"go": "Go", "fg": "Field goal", "punt": "Punt", "kick": "Kick", "two": "Go for two"}
SHORT_LABELS = LABELS | {"fg": "FG", "two": "Two"}
ORDERS = {
    "go": "Go for it",
    "fg": "Kick the field goal",
    "punt": "Punt",
    "kick": "Kick the extra point",
    "two": "Go for two",
}
NOUNS = {
    "go": "going for it",
    "fg": "the field goal",
    "punt": "the punt",
    "kick": "the kick",
    "two": "going for two",
}
DECIDED = "The game is all but decided, whatever the call."
DOWNS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
SLIGHT_BELOW, LARGE_FROM = 0.01, 0.03  # gains in win probability
IN_PLAY_FROM = 0.10  # boot %: a third option with this much support is named in a toss-up
NEAR_END = 0.10  # this close to 0 or 1, a gain is also given in relative terms


def percent(share: float | None, digits: int = 0) -> str:
    return "" if share is None else f"{100 * share:.{digits}f}%"


def points(gain: float) -> str:
    return f"{round(100 * gain, 1) + 0:+.1f}"


def spot(yardline: int, short: bool = False) -> str:
    half = rules.FIELD // 2
    if yardline == half:
        return "50" if short else "midfield"
    if yardline > half:
        return f"{'own' if short else 'your own'} {rules.FIELD - yardline}"
    return f"opp {yardline}" if short else f"the opponent's {yardline}"


def line(spread: float) -> str:
    if spread == 0:
        return "pick 'em"
    return f"{'favored' if spread < 0 else 'underdog'} by {abs(spread):g}"


def period(quarter: int) -> str:
    return "OT" if quarter == rules.OVERTIME else f"Q{quarter}"


def moment(quarter: int, clock: int) -> str:
    return f"{period(quarter)} {clock_text(clock)}"


def down_and_distance(yardline: int, yards_to_go: int, down: int = 4, short: bool = False) -> str:
    distance = "goal" if yards_to_go == yardline else yards_to_go
    return f"{DOWNS[down]} & {distance} at {spot(yardline, short)}"


def describe(state: GameState, down: int | None = 4) -> str:
    """Such as "Up 3, 4th & 1 at the opponent's 14, Q2 4:00, favored by 2"."""
    parts = [score(state.lead).capitalize()]
    if down:
        parts.append(down_and_distance(state.yardline, state.yards_to_go, down))
    return ", ".join([*parts, when(state), line(state.spread)])


def when(state: GameState) -> str:
    if state.quarter != rules.OVERTIME:
        return moment(state.quarter, state.clock)
    possession = possession_text(state.overtime_possession).partition(" ")[2]
    return f"{moment(state.quarter, state.clock)} ({possession})"


def game(state: GameState) -> str:
    """The season and the second-half kickoff, as far as they are set and matter."""
    parts = []
    if state.season or state.playoffs:
        parts.append(f"{state.season or ''} {'playoffs' if state.playoffs else 'season'}".strip())
    if state.quarter <= 2:
        parts.append(f"{'we' if state.receives_second_half else 'they'} receive the second half")
    return ", ".join(parts)


def timeouts(state: GameState) -> str:
    return f"timeouts {state.timeouts} to {state.opponent_timeouts}"


def caption(state: GameState, down: int | None = 4) -> str:
    """All that a chart depends on, for its title."""
    return ", ".join([describe(state, down), timeouts(state), *adjustments(state)])


def setting(state: GameState) -> str:
    """What holds across a chart of score and time."""
    return ", ".join([line(state.spread), timeouts(state), *adjustments(state)])


def spot_caption(state: GameState) -> str:
    return f"{down_and_distance(state.yardline, state.yards_to_go)}, {setting(state)}"


def after_touchdown(before: GameState, words: Callable[..., str] = describe) -> str:
    """A try's situation, from the state before it, in the `words` of `describe` or `caption`."""
    rest = words(before, down=None).partition(",")[2]
    return f"{score(before.lead + rules.TOUCHDOWN).capitalize()} after the touchdown,{rest}"


def adjustments(state: GameState) -> list[str]:
    """How today differs from an average team's day."""
    outdoors = state.roof not in INDOOR_ROOFS
    said = {
        f"kicker {state.kicker:+g} SD": state.kicker,
        f"punter {state.punter:+g} SD": state.punter,
        f"roof: {state.roof}": state.roof != "outdoors",
        f"wind {state.wind or 0:g} mph": outdoors and state.wind is not None,
        f"{state.temperature or 0:g}°F": outdoors and state.temperature is not None,
        f"no kick past {state.max_kick_distance}": state.max_kick_distance,
        f"over/under {state.over_under or 0:g}": state.over_under,
        f"conversion edge {state.conversion_edge:+g}": state.conversion_edge,
    }
    return [words for words, on in said.items() if on]


def edge(gain: float) -> str:
    return "slight" if gain < SLIGHT_BELOW else "clear" if gain < LARGE_FROM else "large"


def headline(decision: Decision) -> str:
    """The call and its verdict, in one sentence."""
    call = decision.call
    if decision.decided:
        return DECIDED
    if decision.gain is None:
        return f"{ORDERS[call]}: there is no other option here."
    if decision.verdict == "confident":
        return (
            f"{ORDERS[call]}: confident, and the edge is {edge(decision.gain)} "
            f"({points(decision.gain)} win %)."
        )
    if decision.verdict == "lean":
        return f"The data leans toward {NOUNS[call]}, but is not sure."
    in_play = [
        NOUNS[option]
        for rank, option in enumerate(decision.options)
        if rank < 2 or decision.of_option("boot", option) >= IN_PLAY_FROM
    ]
    return f"The data cannot tell: it is the coach's call between {_listed(in_play)}."


def support(decision: Decision) -> str:
    """What stands behind the headline."""
    if decision.gain is None:
        return "It is too close to punt, and the kick is past today's longest."
    best, second = (decision.of_option("wp", option) for option in decision.options[:2])
    call, other = (NOUNS[option] for option in decision.options[:2])
    chances = f"{percent(best, 1)} with {call}, {percent(second, 1)} with {other}"
    if decision.decided:
        return f"Chance to win: {chances}.{_relative(best, second)}"
    return (
        f"{percent(decision.boot_pct)} of {len(decision.gains)} models pick {call}. "
        f"Chance to win: {chances}.{_relative(best, second)}"
    )


def _relative(best: float, second: float) -> str:
    """Near the ends a small gain can be a large share of what is left."""
    if round(best, 3) <= round(second, 3):
        return ""
    if second > 1 - NEAR_END:
        return f" That cuts the risk of losing by {percent(1 - (1 - best) / (1 - second))}."
    if best < NEAR_END and second >= 0.0005:
        return f" That is {best / second:.1f} times the chance."
    return ""


def _listed(words: Sequence[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]])


def advice(row: Any) -> str:
    """What a staff should be told about a result: an option, or the toss-up's two best."""
    if row.verdict != "toss-up":
        return str(row.call)
    boots = {name: getattr(row, f"boot_{name}") for name in ("go", "fg", "punt")}
    rival = max(
        (n for n, boot in boots.items() if n != row.call and boot >= 0), key=boots.__getitem__
    )
    return "either" if "go" in (row.call, rival) else "either kick"


def series_line(rows: Sequence[Any]) -> str:
    """Such as "Go on 4th & 3 or less. 4 to 6 is your call. Kick from 7.", from look-ahead rows."""
    runs = [(said, [row.yards_to_go for row in run]) for said, run in groupby(rows, advice)]
    punts_too = any(said in ("punt", "either kick") for said, _ in runs)
    verbs = {"go": "Go", "punt": "Punt", "fg": "Field goal" if punts_too else "Kick"}
    sentences = []
    for index, (said, distances) in enumerate(runs):
        low, high, last = distances[0], distances[-1], index == len(runs) - 1
        span = f"{low}" if low == high else f"{low} to {high}"
        if index == 0:
            span = "4th & 1" if high == 1 else f"4th & {high} or less"
        if said not in verbs:
            kicks = ", field goal or punt" if said == "either kick" else ""
            sentences.append(f"{span} is your call{kicks}.")
        elif last and index > 0:
            sentences.append(f"{verbs[said]} from {low}.")
        else:
            sentences.append(f"{verbs[said]} on {span}.")
    return " ".join(sentences)
