"""What phrases are made of: pieces of patterns, and ways to say whose a thing is."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from wpcore.football import rules
from wpcore.football.notation import Said
from wpcore.football.sides import other_side

# A pattern, and what turns its groups into one meaning or a list of them. An empty one is none.
Phrases: TypeAlias = dict[str, Callable[..., Said | list[Said]]]

US = r"(?:@us|we|us|our|ours|my|your)"
THEM = r"(?:@them|they|them|their|theirs|opp|defense)"
WHO = rf"(?:the )?({US}|{THEM})"
NUMBER = r"([-+]?\d*\.?\d+)"
NTH = r"(\d)(?:st|nd|rd|th)"
POINTS = r"((?:an?|\d) (?:td|fg|safety)|a points|\d*\.?\d+)(?: points)?"
_WORTH = {"td": rules.TOUCHDOWN + 1, "fg": rules.FIELD_GOAL, "safety": rules.SAFETY}


def is_ours(who: str | None) -> bool:
    return not who or bool(re.fullmatch(US, who))


def of_team(who: str | None, said: Said) -> Said:
    """What was said of one team, from the speaker's side."""
    return said if is_ours(who) else other_side(said)


def gives(*fields: str, read: Callable[[str], Any] = float) -> Callable[..., Said]:
    """For a pattern with a group for each field, or with several of which one will match."""
    return lambda *found: dict(zip(fields, (read(w) for w in found if w), strict=True))


def points(words: str) -> float:
    """From `POINTS`: 3.5, "a fg" or "2 td"."""
    count, _, score = words.partition(" ")
    return _WORTH.get(score, 1) * (1 if count in ("a", "an") else float(count))
