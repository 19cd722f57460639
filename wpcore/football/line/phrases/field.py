"""Phrases for the down, the distance and the spot."""

from wpcore.football.line.phrases.parts import NTH, WHO, Phrases, gives, is_ours
from wpcore.football.notation import GOAL, MIDFIELD, Said, spot

_YARDS = r"(\d\d?)(?: yardline| yards?| line)?"
_AT = r"(?:(?:at|on|from|to|ball|spot|yardline|line at|backed up(?: at| on| to)?) )"
_SIGN = r"(-|\+|minus|plus) ?"
_DISTANCE = (
    r"(\d+|goal|gl?|inch(?:es)?|(?:a )?foot|(?:an|1) inch|(?:half )?a(?: half)?(?= yards))"
    r"(?: yards)?"
)
_DOWN_AND = r"(\d)(?:st|nd|rd|th)?(?: down)?(?: ,)? ?(?:&|and|'?n'?) ?"


def down_and(down: str, to_go: str) -> Said:
    return {"down": int(down), "yards_to_go": _distance(to_go)}


def signed_spot(sign: str, yards: str) -> Said:
    return {"signed": spot(int(yards), own=sign in ("-", "minus"))}


def _distance(words: str) -> int | str:
    return int(words) if words.isdigit() else GOAL if words.startswith("g") else 1


def _on_side(who: str, yards: str) -> Said:
    """A number that is no yard line gives nothing, so that "KC 0" may be something else."""
    fits = 1 <= int(yards) <= MIDFIELD
    return {"yardline": spot(int(yards), own=is_ours(who))} if fits else {}


def _game_book(down: str, to_go: str, who: str, yards: str) -> Said:
    """Such as 4-2-KC 35."""
    return (on_side := _on_side(who, yards)) and down_and(down, to_go) | on_side


DOWNS: Phrases = {
    rf"{_DOWN_AND}{_DISTANCE}(?: to go)?": down_and,
    rf"(?:on )?{NTH}[-/ ](?=[\dg]){_DISTANCE}(?: to go)?": down_and,
    rf"{NTH} down(?: ,| with)? {_DISTANCE}(?: to go|(?<=yards))": down_and,
    r"(\d)/(\d\d?|g)": down_and,
    r"(\d) (g|goal)": down_and,
    r"down#? (\d)(?: ,)? (?:yards )?to go (\d+|goal)": down_and,
    r"(\d)-(\d\d?|g) (@us|@them) (\d\d?)": _game_book,
    rf"{_DOWN_AND}{_DISTANCE}(?: ,)? (@us|@them) (\d\d?)": _game_book,
    r"(\d)-(\d\d?)-50": lambda down, to_go: down_and(down, to_go) | {"yardline": MIDFIELD},
    rf"{_DOWN_AND}{_DISTANCE} {_SIGN}([1-5]\d)": lambda down, to_go, sign, yards: (
        down_and(down, to_go) | signed_spot(sign, yards)
    ),
    rf"(\d)(?:st|nd|rd|th)? down|down# (\d)(?:st|nd|rd|th)?|on {NTH}": gives("down", read=int),
    r"(?:(?:they )?need(?:s|ing)? (\d+|a(?= yards))(?: yards)?"
    r"|(\d+|a) yards (?:to go|short|needed))(?: for (?:a|the) 1st(?: down)?)?": gives(
        "yards_to_go", read=_distance
    ),
    r"(?:yards )?to go (\d+)|(goal|inches)(?: to go)?": gives("yards_to_go", read=_distance),
}
SPOTS: Phrases = {
    rf"{_AT}?(?:the )?(?:(?:your|our|my|@us) )?own ?{_YARDS}": lambda yards: {
        "yardline": spot(int(yards), own=True)
    },
    rf"{_AT}?(?:the )?(?:opp|@them own|theirs?) ?{_YARDS}": lambda yards: {
        "yardline": spot(int(yards), own=False)
    },
    rf"{_AT}?(?:the )?(@us|@them|ours?|my) ?{_YARDS}": _on_side,
    # A broadcaster's "their own" is the team with the ball.
    rf"{_AT}?(?:their|its|his) own {_YARDS}": lambda yards: {
        "yards_out": spot(int(yards), own=True)
    },
    rf"{_AT}?the {_YARDS}(?: ,)? (?:of|in|on) {WHO}(?: territory| side| end)?(?: of the field)?": (
        lambda yards, who: _on_side(who, yards)
    ),
    rf"(?:in|on) {WHO} (?:territory|side(?: of the field)?)(?: ,)? at the {_YARDS}": _on_side,
    rf"(?:{_AT}(?:the )?|the ){_SIGN}{_YARDS}": signed_spot,
    r"(\d+)(?: yards)? (?:out|away|(?:away )?from (?:the )?(?:endzone|goal)|to the endzone)": gives(
        "yards_out", read=int
    ),
    rf"{_AT}?mid(?: ?50)?|50": lambda: {"yardline": MIDFIELD},
    rf"(?:(?:at|on|from|yardline)(?: the)?|the) {_YARDS}|(\d\d?) yardline": gives(
        "marker", read=int
    ),
}
