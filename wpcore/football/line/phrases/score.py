"""Phrases for the score."""

import re

from wpcore.football.line.phrases.parts import POINTS, WHO, Phrases, is_ours, of_team, points
from wpcore.football.notation import MIDFIELD, Said

_AHEAD = r"up|lead(?:s|ing)?|ahead|win(?:s|ning)|on top|(?:out )?in front|cushion|advantage"
_BEHIND = r"down|dn|dwn|trail(?:s|ing)?|behind|losing|deficit|hole"
_WAY = rf"({_AHEAD}|{_BEHIND})"
_A_TEAM = r"(?:the )?(?:@us|@them)"
_SCORE = r"(\d\d?)(?:-| to | )(\d\d?)"
_TIED = r"(?:all )?(?:tied?|knotted|deadlocked|even|square)(?: up)?(?: game| score)?"


def _margin(way: str, by: float) -> Said:
    whole = int(by) if by == int(by) else by  # half a point is refused with the state
    return {"lead": whole if re.fullmatch(_AHEAD, way) else -whole}


def _by_scores(way: str, one: str, word: str, other: str) -> list[Said]:
    """No team has 1 point. "Up 7 to 2" may be a lead of 7, and two timeouts."""
    meanings = [_margin(way, abs(int(one) - int(other)))] * ("1" not in (one, other))
    return meanings + [_margin(way, int(one)) | {"timeouts": 2}] * ((word, other) == (" to ", "2"))


def _both_named(one: str, scored: str, other: str, allowed: str) -> Said:
    fits = is_ours(one) != is_ours(other) and "1" not in (scored, allowed)
    return of_team(one, {"lead": int(scored) - int(allowed)}) if fits else {}


def _in_favor_of(scored: str, allowed: str, who: str) -> Said:
    lead = int(scored) - int(allowed)
    return of_team(who, {"lead": lead}) if lead > 0 else {}


SCORES: Phrases = {
    rf"{_TIED}(?:(?: ,)?(?: at)? (\d+)(?:(?:-| to )\1| all| apiece| each))?": lambda _: {"lead": 0},
    rf"{_TIED}(?: at)? \d\d?|\d+ (?:all|apiece)|no score|scoreless": lambda: {"lead": 0},
    rf"{_TIED} at {MIDFIELD}": lambda: {"lead": 0, "yardline": MIDFIELD},
    rf"{WHO} (\d\d?)(?: ,| at| vs?| to)? {WHO} (\d\d?)": _both_named,
    rf"{WHO} (\d\d?)-(\d\d?) {WHO}": lambda one, scored, allowed, other: _both_named(
        one, scored, other, allowed
    ),
    rf"{_SCORE}(?: ,| in favor of| for)? {WHO}(?: (?:{_AHEAD}))?": _in_favor_of,
    rf"{WHO} ([4-9]|\d\d)-(\d\d?)": lambda who, scored, allowed: of_team(
        who, {"lead": int(scored) - int(allowed)}
    ),
    rf"(?:an? )?(\d+) points (?:game|lead)(?: ,| in favor of| for) {WHO}": lambda by, who: of_team(
        who, {"lead": int(by)}
    ),
    rf"{WHO} by {POINTS}": lambda who, by: of_team(who, _margin("up", points(by))),
}
OF_A_TEAM: Phrases = {
    rf"{_WAY}(?:(?: {_A_TEAM})? by)? ?{POINTS}": lambda way, by: _margin(way, points(by)),
    rf"{_WAY}(?: it| by| {_A_TEAM})?(?: ,)? (\d+)(-| to )(\d+)": _by_scores,
    rf"{_WAY}(?: it)?(?: ,)? ([1-5]\d)( )([1-5]\d)": _by_scores,  # spoken: "trail 27 21"
    rf"(?:(?:nursing|protecting|holding|clinging to) )?(?:an? )?(\d+) points {_WAY}": (
        lambda by, way: _margin(way, int(by))
    ),
    rf"(?:an? )?{_SCORE} lead": lambda one, other: _margin("up", abs(int(one) - int(other))),
}
