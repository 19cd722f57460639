"""How staffs write a situation: 4th & 2, own 35, Q4, (2:09), up 6, favored by 3½.

A file's cells are read by these rules, and fields are written back by them. A phrase has one
meaning wherever it stands, so a bare number is never a phrase.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from wpcore.errors import StateError
from wpcore.football import rules

Said: TypeAlias = dict[str, Any]  # `GameState`'s fields, and `down`

GOAL = "goal"  # yards to go that only the yard line can put a number on
MIDFIELD = rules.FIELD // 2
DOWNS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
OWN = r"(?:your |our |my )?own|ours?|my|minus"
OPPONENTS = r"opp(?:onent)?(?:'?s)?\.?|theirs?|plus"
ORDINAL = r"(\d)(?:st|nd|rd|th)?"
_DISTANCE = r"\d+(?: ?y(?:ar)?ds?)?|goal(?:[ -]to[ -]go)?|gtg|gl?|inch(?:es)?|(?:a )?foot"
_AND = r"[ -]?(?:&|and)[ -]?"
_POINTS = r"(\d*\.?\d+)(?: ?(?:points?|pts?))?"
_TYPESET = str.maketrans("\u2212\u2013\u2014\u2019", "---'")


def tidy(text: str) -> str:
    """Lowercase, with single spaces, plain dashes, and 3½ as 3.5."""
    text = re.sub(r" ?½| 1/2\b", ".5", text).translate(_TYPESET)
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def spot(yards: float, own: bool) -> float:
    """The yard line of a marker on the field, which runs from 1 to 50 on either side."""
    if not 1 <= yards <= MIDFIELD:
        raise StateError(
            f"yardline cannot be {'own' if own else 'opp'} {yards:g}. "
            f"A side of the field runs from 1 to {MIDFIELD}.",
            "yardline",
        )
    return rules.FIELD - yards if own else yards


def _distance(words: str) -> int | str:
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    return GOAL if words.startswith("g") else 1


def _lead(way: str, points: str, against: str | None) -> int:
    margin = abs(int(points) - int(against or 0))
    return margin if re.match("up|lead|ahead|win", way) else -margin


# Each pattern, and what reads its groups.
PHRASES: dict[str, Callable[..., Said]] = {
    rf"{ORDINAL}(?: down)?{_AND}({_DISTANCE})": lambda down, to_go: {
        "down": int(down),
        "yards_to_go": _distance(to_go),
    },
    rf"{ORDINAL} down": lambda down: {"down": int(down)},
    rf"({_DISTANCE}) to go": lambda to_go: {"yards_to_go": _distance(to_go)},
    r"(goal|inches)": lambda to_go: {"yards_to_go": _distance(to_go)},
    rf"(?:{OWN}) ?(\d+)": lambda yards: {"yardline": spot(int(yards), own=True)},
    rf"(?:{OPPONENTS}) ?(\d+)": lambda yards: {"yardline": spot(int(yards), own=False)},
    r"(\d+) (?:y(?:ar)?ds? )?out": lambda yards: {"yardline": int(yards)},
    r"mid(?:field)?(?: 50)?": lambda: {"yardline": MIDFIELD},
    rf"(?:q|qtr|quarter) ?(\d)|{ORDINAL} ?(?:q|qtr|quarter)": lambda before, after: {
        "quarter": int(before or after)
    },
    r"\d?ot\d?|overtime": lambda: {"quarter": rules.OVERTIME},
    r"\(?(\d{0,2}):([0-5]\d)\)?": lambda minutes, seconds: {
        "clock": 60 * int(minutes or 0) + int(seconds)
    },
    r"tied?(?: game)?(?: (\d+)-\1)?": lambda score: {"lead": 0},
    r"(up|lead(?:ing)?|ahead|winning|down|trail(?:ing)?|behind|losing)(?: by)? ?(\d+)(?:-(\d+))?": (
        lambda way, points, against: {"lead": _lead(way, points, against)}
    ),
    rf"fav(?:ou?red|ou?rites?)?(?: by)? ?{_POINTS}": lambda points: {"spread": -float(points)},
    rf"(?:under)?dogs?(?: by)? ?{_POINTS}": lambda points: {"spread": float(points)},
    r"pk|pick(?: ?'?em)?": lambda: {"spread": 0.0},
}


def phrase(text: str) -> Said:
    """What one whole phrase of `tidy` text says. It is empty if the text is none."""
    for pattern, read in PHRASES.items():
        if match := re.fullmatch(pattern, text):
            return read(*match.groups())
    return {}


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02d}"


def score_text(lead: int) -> str:
    return "tied" if lead == 0 else f"{'up' if lead > 0 else 'down'} {abs(lead)}"


def spread_text(spread: float) -> str:
    if spread == 0:
        return "pick 'em"
    return f"{'favored' if spread < 0 else 'underdog'} by {abs(spread):g}"


def spot_text(yardline: int) -> str:
    if yardline == MIDFIELD:
        return str(MIDFIELD)
    return f"opp {yardline}" if yardline < MIDFIELD else f"own {rules.FIELD - yardline}"


def quarter_text(quarter: int) -> str:
    return "OT" if quarter == rules.OVERTIME else f"Q{quarter}"


_WRITTEN: dict[str, Callable[[Any], str]] = {
    "side": "we are on {}".format,
    "down": lambda down: f"{DOWNS.get(down, down)} down",
    "yards_to_go": lambda to_go: f"{to_go} {'yard' if to_go == 1 else 'yards'} to go",
    "yardline": lambda yardline: f"ball on {spot_text(yardline)}",
    "quarter": quarter_text,
    "clock": lambda clock: f"{clock_text(clock)} left",
    "lead": score_text,
    "timeouts": lambda count: f"we have {count} timeout{'s' * (count != 1)}",
    "opponent_timeouts": lambda count: f"they have {count} timeout{'s' * (count != 1)}",
    "spread": spread_text,
}


def written(said: Mapping[str, Any]) -> list[str]:
    """The fields of the snap itself, each in words that a line reads back as that field."""
    return [write(said[name]) for name, write in _WRITTEN.items() if name in said]
