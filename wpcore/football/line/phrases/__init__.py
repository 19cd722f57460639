"""What a line can say: each phrase's pattern, over `words`' spellings, and what it means.

A meaning is fields from the speaker's side, whether or not his team has the ball. Beside
`GameState`'s there are `down` and `side`, and three yard lines that only the whole line can place:
`yards_out` (the offense's), `signed` (such as +35) and `marker` (one with no side).
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wpcore.football.line.phrases import clock, doubtful, field, game, score, timeouts
from wpcore.football.line.phrases.parts import WHO, Phrases, is_ours, of_team
from wpcore.football.notation import Said

WHOLE = field.DOWNS | field.SPOTS | clock.CLOCKS | score.SCORES | timeouts.TIMEOUTS | game.GAME
WHOLE |= doubtful.DOUBTFUL
# Each of these is said of one team: ours, unless a name or "they" says otherwise.
OF_A_TEAM = score.OF_A_TEAM | timeouts.OF_A_TEAM | game.OF_A_TEAM
_LINKING = (
    r"is|are|was|were|has|have|got|with|holds?|c[ao]mes? in|enters?|finds? \w+sel\w+|as|down to|,"
)
_NAMED_FIRST, _NAMED_LAST = rf"{WHO} (?:(?:{_LINKING}) )*(.+)", rf"(.+?)(?: left)? for {WHO}"


class Phrase(NamedTuple):
    """A run of a line's words, taken in one of its meanings."""

    start: int  # its words are [start:end] of the line's
    end: int
    said: Said
    about: str  # "ours" or "theirs" if it names a team, "unnamed" if it needs one, and else empty
    guess: bool  # whether the same words have another meaning


def meanings(words: Sequence[str], start: int, end: int) -> list[Phrase]:
    """Each thing that words[start:end] can mean as one phrase."""
    text = " ".join(words[start:end])
    found = [(said, "") for said in _look_up(text, WHOLE)]
    found += [(said, "unnamed") for said in _look_up(text, OF_A_TEAM)]
    if timed := re.fullmatch(rf"(.+?)(?: (?:in|of|before|until|till))? {clock.PERIOD}", text):
        quarter = clock.quarter(*timed.groups()[1:])
        found += [(time | quarter, "") for time in _look_up(timed[1], clock.TIMES)]
    named = [match.groups() for match in [re.fullmatch(_NAMED_FIRST, text)] if match]
    named += [match.groups()[::-1] for match in [re.fullmatch(_NAMED_LAST, text)] if match]
    for who, rest in named:
        whose = "ours" if is_ours(who) else "theirs"
        found += [(of_team(who, said), whose) for said in _look_up(rest, OF_A_TEAM)]
    return [Phrase(start, end, said, about, len(found) > 1) for said, about in found]


def _look_up(text: str, phrases: Phrases) -> list[Said]:
    found: list[Said] = []
    for pattern, read in phrases.items():
        if (match := re.fullmatch(pattern, text)) and (said := read(*match.groups())):
            found += said if isinstance(said, list) else [said]
    return found
