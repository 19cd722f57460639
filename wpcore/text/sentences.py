"""Answers in a coach's words. Each sentence is a claim, and tests sweep states to see it hold."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Any

from wpcore.football.state import GameState
from wpcore.text.wording import (
    ORDERS,
    TIE_NOTE,
    boot,
    may_tie,
    moment,
    percent,
    points,
    timeouts,
    words_of,
)
from wpcore.valuation.decision import Decision
from wpcore.valuation.options import CALLS

DECIDED = "The game is all but decided, whatever the call."
KNEEL_IT_OUT = "Kneel it out: the game is over."
NO_OTHER = {  # why a call may be the only one
    "go": "It is too close to punt, and the kick is past today's longest.",
    "wait": "There is no timeout left to call.",
    "play": "There is no room to kneel, and it is too far to kick.",
    "delay": "There is no timeout left to call.",
    "deep": "This season's rules do not allow an onside kick at this score and time.",
}
SLIGHT_BELOW, LARGE_FROM = 1, 3  # points of win probability, as they are printed
IN_PLAY_FROM = 0.10  # boot %: a third option with this much support is named in a toss-up
NEAR_END = 0.10  # this close to 0 or 1, a gain is also given in relative terms


def headline(decision: Decision) -> str:
    """The call and its verdict. Where little is at stake, that comes first."""
    call, verdict = decision.call, decision.verdict
    said = words_of(call, decision)
    if call == "kneel" and decision.wp_kneel >= 1:
        return KNEEL_IT_OUT
    if decision.results.get("no_choice"):
        return f"There is no choice to make: the yards are added. {decision.next_accept}."
    if decision.results.get("why_not"):
        return "The rules allow no challenge here."
    if decision.decided:
        return DECIDED
    if decision.gain is None:
        return f"{said.order}: there is no other option here."
    gain = float(points(decision.gain))
    slight = gain < SLIGHT_BELOW
    if verdict == "toss-up":
        in_play = [
            words_of(option, decision).noun
            for rank, option in enumerate(decision.options)
            if rank < 2 or decision.of_option("boot", option) >= IN_PLAY_FROM
        ]
        why = "Little is at stake" if slight else "The data cannot tell"
        return f"{why}: it is the coach's call between {_listed(in_play)}."
    if slight:
        stance = "favors" if verdict == "confident" else "leans toward"
        by = f"{gain:.1f}" if gain else "under 0.1"
        return f"Little is at stake: the data {stance} {said.noun}, by {by} win %."
    if verdict == "lean":
        return f"The data leans toward {said.noun}, but is not sure."
    size = "clear" if gain < LARGE_FROM else "large"
    return f"{said.order}: confident, and the edge is {size} ({gain:+.1f} win %)."


def support(decision: Decision) -> str:
    """What stands behind the headline."""
    if decision.gain is None:
        return decision.results.get("why_not") or NO_OTHER[decision.call]
    best, second = (decision.of_option("wp", option) for option in decision.options[:2])
    call, other = (words_of(option, decision).noun for option in decision.options[:2])
    chance = f"Chance to win, where {TIE_NOTE}" if may_tie(decision.state) else "Chance to win"
    chances = f"{chance}: {percent(best, 1)} with {call}, {percent(second, 1)} with {other}."
    votes = f"{boot(decision.boot_pct)} of {len(decision.gains)} models pick {call}. "
    if "challenge" in decision.options:
        votes = f"{_chance_needed(decision.break_even)} {votes}"
    return f"{'' if decision.decided else votes}{chances}{_relative(best, second)}"


def _chance_needed(needed: float | None) -> str:
    if needed is None:
        return "Winning it would gain nothing."
    if needed < 0.005:
        return "It is worth it at any chance of winning it."
    return f"It is worth it if the chance of winning it is over {percent(needed)}."


def _relative(best: float, second: float) -> str:
    """Near the ends a small gain can be a large share of what is left."""
    if round(best, 3) <= round(second, 3):
        return ""
    if second > 1 - NEAR_END and (cut := 1 - (1 - best) / (1 - second)) >= 0.05:
        return f" That cuts the risk of losing by {percent(cut)}."
    if best < NEAR_END and second >= 0.0005 and best / second >= 1.1:
        return f" That is {best / second:.1f} times the chance."
    return ""


def _listed(words: Sequence[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]])


def advice(row: Any) -> str:
    """What a staff should be told: an option, the toss-up's two best, or that it is decided."""
    if row.verdict == "decided":
        return "decided"
    if row.verdict != "toss-up":
        return str(row.call)
    boots = {name: getattr(row, f"boot_{name}") for name in CALLS}
    rival = max(
        (n for n, boot in boots.items() if n != row.call and boot >= 0), key=boots.__getitem__
    )
    return "either kick" if {row.call, rival} == {"fg", "punt"} else "either"


def series_line(rows: Sequence[Any], ours: bool = True) -> str:
    """Such as "Go on 4th & 3 or less. 4 to 6 is your call. Kick from 7.", from look-ahead rows."""
    runs = [(said, [row.yards_to_go for row in run]) for said, run in groupby(rows, advice)]
    if [said for said, _ in runs] == ["decided"]:
        return DECIDED
    punts_too = any(said in ("punt", "either kick") for said, _ in runs)
    verbs = {"go": "Go", "punt": "Punt", "fg": "Field goal" if punts_too else "Kick"}
    verbs |= {call: ORDERS[call] for call in CALLS if call not in verbs}
    sentences = []
    for index, (said, distances) in enumerate(runs):
        low, high, last = distances[0], distances[-1], index == len(runs) - 1
        span = f"{low}" if low == high else f"{low} to {high}"
        if index == 0:
            span = "4th & 1" if high == 1 else f"4th & {high} or less"
        if said == "decided":
            sentences.append(f"On {span} the game is all but decided.")
        elif said not in verbs:
            kicks = ", field goal or punt" if said == "either kick" else ""
            sentences.append(f"{span} is {'your' if ours else 'their'} call{kicks}.")
        elif last and index > 0:
            sentences.append(f"{verbs[said]} from {low}.")
        else:
            sentences.append(f"{verbs[said]} on {span}.")
    return " ".join(sentences)


def plan_lines(
    ahead: Any, usual: GameState, ending: str, seconds: int, down: int, ours: bool = True
) -> tuple[str, str]:
    """The look-ahead's headline, and what it assumes."""
    if ahead.empty:
        first = KNEEL_IT_OUT if ending == "kneel" else "Time will run out first."
        return first, "There is no fourth down to plan. The Clock page has the call for this snap."
    rows, then = list(ahead.itertuples()), moment(usual.quarter, usual.clock)
    lines = [f"For a fourth down at {then}, {seconds} seconds from now, {timeouts(usual, ours)}."]
    if ending:
        lines.append("Time is likelier to run out first.")
    if down == 3:
        lines.append(_third_down_line(rows, usual.yards_to_go))
    return series_line(rows, ours), " ".join(lines).strip()


def _third_down_line(rows: Sequence[Any], to_go: int) -> str:
    """What third down must gain to leave a Go, from its look-ahead. Empty if nothing will."""
    goes = len(list(takewhile(lambda row: advice(row) == "go", rows)))
    if goes >= to_go:
        return "Even with no gain it is a Go, so there are two plays to get there."
    return f"Third down needs only {to_go - goes} of its {to_go} to leave a Go." if goes else ""
