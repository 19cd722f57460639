"""Phrases for the timeouts that each team has left."""

from wpcore.football import rules
from wpcore.football.line.phrases.parts import WHO, Phrases, gives, is_ours, of_team
from wpcore.football.notation import Said

_COUNT = r"(\d|no|none|a|all(?: 3)?(?: of)?(?: (?:their|our|its|the))?|out of|without(?: an?y?)?)"
_TIMEOUTS = r"(?:timeouts|to(?! go))(?: left| in (?:hand|(?:their|our|its|the) pocket))?"
_HAS = r"(?: (?:has|have|got|with|holds?|holding|(?:is |are )?down to))"
_BOTH = ("timeouts", "opponent_timeouts")


def _count(words: str) -> int:
    if words.isdigit():
        return int(words)
    return 1 if words == "a" else rules.TIMEOUTS if words.startswith("all") else 0


def _one_team(who: str, count: str) -> Said:
    return of_team(who, {"timeouts": _count(count)})


def _both_named(one: str, own: str, other: str, theirs: str) -> Said:
    return _one_team(one, own) | _one_team(other, theirs) if is_ours(one) != is_ours(other) else {}


def _each(count: str = "0") -> Said:
    return dict.fromkeys(_BOTH, _count(count))


TIMEOUTS: Phrases = {
    rf"{_TIMEOUTS} (\d) ?(?:-|/|to|and) ?(\d)": gives(*_BOTH, read=int),
    rf"(\d)(?:[-/]| to )(\d)(?: in| on)? {_TIMEOUTS}": gives(*_BOTH, read=int),
    rf"(\d) {_TIMEOUTS} to (?:their |@them )?(\d)": gives(*_BOTH, read=int),
    rf"{_TIMEOUTS}(?: ,)? {WHO}{_HAS}? {_COUNT}(?: ,| and)? {WHO}{_HAS}? {_COUNT}": _both_named,
    rf"{WHO}{_HAS}? {_COUNT} {_TIMEOUTS}(?: ,)?(?: and| to| but| while)? {WHO}{_HAS}? {_COUNT}"
    r"(?: left)?": _both_named,
    rf"{_COUNT} {_TIMEOUTS} for {WHO}(?: ,)?(?: and)? {_COUNT} for {WHO}": (
        lambda own, one, theirs, other: _both_named(one, own, other, theirs)
    ),
    rf"{WHO}{_HAS} (?!a$){_COUNT}(?: left)?": _one_team,
    rf"{_TIMEOUTS} {WHO} {_COUNT}": _one_team,
    rf"{_COUNT} {_TIMEOUTS}(?: ,)? (?:each|apiece|(?:for |on |a |per )?(?:either |each |both )?"
    r"(?:sides?|teams?|way))": _each,
    rf"(?:both|each)(?: (?:teams?|sides?))?(?: are| is)?{_HAS}? {_COUNT} {_TIMEOUTS}": _each,
    rf"(?:neither(?: team| side)?|nobody){_HAS} (?:a|any) {_TIMEOUTS}": _each,
    rf"full {_TIMEOUTS} (?:each|both (?:sides|teams|ways))": lambda: _each("all"),
}
OF_A_TEAM: Phrases = {
    rf"{_COUNT}(?: more)? {_TIMEOUTS}|{_TIMEOUTS} (\d)": gives("timeouts", read=_count),
}
