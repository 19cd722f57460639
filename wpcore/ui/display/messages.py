"""Messages for a page: no code names, and a user's text stays text."""

import re

from wpcore.data.reader.columns import ROLES
from wpcore.errors import StateError, WpcoreError

FIELDS = {
    "yardline": "the yard line",
    "yards_to_go": "yards to go",
    "opponent_timeouts": "the opponent's timeouts",
    "over_under": "the over/under",
    "receives_second_half": "who receives the second half",
    "overtime_possession": "the possession of overtime",
    "max_kick_distance": "the longest kick",
    "conversion_edge": "the conversion edge",
    "short_edge": "the short-yardage edge",
    "opponent_kicker": "their kicker",
    "opponent_leg": "their kicker's leg",
    "opponent_punter": "their punter",
    "opponent_max_kick_distance": "their longest kick",
    "actual": "what was done",
}
# What is in quotes is the user's own. After "read as" comes a choice in a column's drop-down.
_CODE_NAME = re.compile(r"(?<!\w)'[^']*'|(read as )?\b([a-z]+(?:_\w+)*)\b")


def in_words(text: str) -> str:
    def words(match: re.Match[str]) -> str:
        chosen, name = match.groups()
        if name in ROLES and (
            chosen or (name not in FIELDS and ("_" in name or name == "posteam"))
        ):
            return f"{chosen or ''}\u201c{ROLES[name].label}\u201d"
        return FIELDS.get(name, match[0])

    text = _CODE_NAME.sub(words, text.replace(" (yardline)", ""))
    return re.sub(r"(^|(?<=\. ))[a-z]", lambda first: first[0].upper(), text)


def of_error(error: WpcoreError) -> str:
    """Only overtime can leave the sidebar in a state that its user has to put right."""
    if not isinstance(error, StateError):
        return plain(str(error))
    if error.field == "overtime_possession":
        return (
            "Which possession of overtime is it? Choose First, Second or Later in the sidebar, or "
            "type it, as in: first possession."
        )
    return plain(in_words(re.sub(r"^lead", "The score", str(error))))


def plain(text: str) -> str:
    """For places that read Markdown. A word joiner keeps an address from turning into a link."""
    unlinked = re.sub(r"(?<=\w)(?=://|@|\.[a-z]{2})|(?<=:)(?=\w)", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)
