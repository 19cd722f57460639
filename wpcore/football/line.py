"""A situation in one line, in any order: 4&2 own 28 Q4 2:08 up 6 timeouts 2-1 favored by 3."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from wpcore.errors import StateError
from wpcore.football import notation
from wpcore.football.notation import ORDINAL, Said

EXAMPLE = "4&2 own 28 Q4 2:08 up 6"
LONGEST_LINE, LONGEST_PHRASE = 400, 7  # characters; words
FILLER = {
    *("a", "and", "at", "ball", "clock", "from", "in", "is", "it", "it's", "left", "line", "on"),
    *("remaining", "score", "the", "we", "we're", "are", "with", "yard", "-", "/"),
}
_NUMBER = r"([-+]?\d*\.?\d+)"
_COUNT, _TIMEOUTS = r"(\d|no|zero|one|two|three)", r"(?:time ?outs?|tos?)"
_COUNTS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3}
_PLACES = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th"}
_THEY = r"(?:they|they've|them|their|opp|opponent|opponent's|defense)"


def _gives(*fields: str, read: Callable[[str], Any] = float) -> Callable[..., Said]:
    """For a pattern with a group for each field, or with several of which one will match."""
    return lambda *found: dict(zip(fields, (read(w) for w in found if w), strict=True))


def _count(word: str) -> int:
    return _COUNTS[word] if word in _COUNTS else int(word)


# Beside those that a file's cells have.
PHRASES: notation.Phrases = notation.PHRASES | {
    r"(?:at|on|ball)(?: the)? ([-+])(\d+)": lambda sign, yards: {
        "yardline": notation.spot(int(yards), own=sign == "-")
    },
    r"(?:at|on|from)(?: the)? (\d\d?)|the (\d\d?)": _gives("marker", read=int),
    rf"(?:in|of) the {ORDINAL}": _gives("quarter", read=int),
    rf"{_TIMEOUTS} (\d) ?(?:-|/|to|and) ?(\d)|(\d)[-/](\d) {_TIMEOUTS}": _gives(
        "timeouts", "opponent_timeouts", read=int
    ),
    rf"(?:(?:we )?have |our )?{_COUNT} {_TIMEOUTS}|(?:our )?{_TIMEOUTS} (\d)": _gives(
        "timeouts", read=_count
    ),
    rf"{_THEY}(?: have| has| got)? {_COUNT} {_TIMEOUTS}|{_THEY} {_TIMEOUTS} (\d)"
    rf"|they have {_COUNT}": _gives("opponent_timeouts", read=_count),
    rf"{_COUNT} {_TIMEOUTS} each": lambda count: dict.fromkeys(
        ("timeouts", "opponent_timeouts"), _count(count)
    ),
    rf"spread {_NUMBER}": _gives("spread"),
    rf"(?:over/under|o/u|total) {_NUMBER}": _gives("over_under"),
    rf"(we|{_THEY}) (?:receives?|gets?)(?: the)?(?: 2nd half)?(?: kickoff)?": lambda who: {
        "receives_second_half": who == "we"
    },
    r"(?:season )?((?:19|20)\d\d)": _gives("season", read=int),
    r"((?:19|20)\d\d) season": _gives("season", read=int),
    r"(playoffs?|postseason)|regular season": lambda playoffs: {"playoffs": bool(playoffs)},
    rf"(?:{ORDINAL}|later) (?:possession|drive)": lambda which: {
        "overtime_possession": min(int(which or 3), 3)
    },
    r"(?:roof:? )?(outdoors|open|closed|dome)(?: roof)?": _gives("roof", read=str),
    r"indoors": lambda: {"roof": "dome"},
    rf"wind {_NUMBER}(?: ?mph)?|{_NUMBER} ?mph(?: wind)?": _gives("wind"),
    rf"temp(?:erature)? {_NUMBER}|{_NUMBER} ?(?:°f?|f|degrees)": _gives("temperature"),
    r"(?:altitude|elevation) (\d+)(?: ?(?:ft|feet))?": _gives("altitude"),
    rf"({_THEY} )?(kicker|punter|leg) {_NUMBER}(?: sd| yards)?": lambda theirs, role, quality: {
        "opponent_" * bool(theirs) + role: float(quality)
    },
    r"(?:no kick past|longest kick) (\d+)": _gives("max_kick_distance", read=int),
    rf"{_THEY} longest kick (\d+)": _gives("opponent_max_kick_distance", read=int),
    rf"(?:conversion )?edge {_NUMBER}": _gives("conversion_edge"),
    rf"short(?:[- ]yardage)? edge {_NUMBER}": _gives("short_edge"),
}


def read_line(text: str, before: Mapping[str, Any]) -> Said:
    """The fields that a line gives, and `down`. `before` has those that it may lean on."""
    if not isinstance(text, str) or len(text) > LONGEST_LINE:
        raise StateError(f"A situation must be text of {LONGEST_LINE} characters or fewer.")
    said: Said = {}
    unread, phrases = _phrases(_words(text))
    if unread:
        raise StateError(
            f"Could not read {', '.join(map(repr, unread))}. Write it as in: {EXAMPLE}, "
            "timeouts 2-1, favored by 3."
        )
    for name, value in (pair for phrase in phrases for pair in phrase.items()):
        if said.setdefault(name, value) != value:
            raise StateError(f"The line gives {name} twice. Keep one.", name)
    return _on_the_field(said, before)


def _words(text: str) -> tuple[str, ...]:
    text = re.sub(r"((?:altitude|elevation) \d),(?=\d{3}\b)", r"\1", notation.tidy(text))
    words = (word.rstrip(".") for word in re.sub(r"[,;()]", " ", text).split())
    return tuple(_PLACES.get(word, word) for word in words if word)


def _phrases(words: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[Said, ...]]:
    """The words left over and the phrases, in the reading that has the fewest of each.

    "Opp 3 timeouts 2-1" is then a spot and two counts, and "opp 3 timeouts" is one count.
    """

    @cache
    def best(start: int) -> tuple[tuple[str, ...], tuple[Said, ...]]:
        if start == len(words):
            return (), ()
        readings = []
        for end in range(min(start + LONGEST_PHRASE, len(words)), start, -1):
            if said := notation.phrase(" ".join(words[start:end]), PHRASES):
                readings.append((best(end)[0], (said, *best(end)[1])))
        unread, phrases = best(start + 1)
        readings.append((unread if words[start] in FILLER else (words[start], *unread), phrases))
        return min(readings, key=lambda reading: tuple(map(len, reading)))

    return best(0)


def _on_the_field(said: Said, before: Mapping[str, Any]) -> Said:
    """ "The 35" needs a side, unless it is goal to go. "Goal" needs the yard line."""
    goal = said.get("yards_to_go") == notation.GOAL
    if (marker := said.pop("marker", None)) is not None:
        if "yardline" in said or not (goal or marker == notation.MIDFIELD):
            raise StateError(
                f"The {marker} could be at either end. Write own {marker} or opp {marker}.",
                "yardline",
            )
        said["yardline"] = marker
    if goal:
        said["yards_to_go"] = said.get("yardline", before.get("yardline"))
    return said
