"""Phrases for who has the ball, the betting line, the day and the teams' specialists."""

from wpcore.football.line.phrases.parts import (
    NUMBER,
    POINTS,
    WHO,
    Phrases,
    gives,
    is_ours,
    of_team,
    points,
)
from wpcore.football.notation import Said

_LINE = r"(?:spread|line|odds)"
_IS = (
    r"(?: is| was| has| had| of| set| opened| closed| sits| tonight| today| for the game)*(?: at)?"
)


def _has_the_ball(who: str | None) -> Said:
    return {"side": "offense" if is_ours(who) else "defense"}


def _receives() -> Said:
    return {"receives_second_half": True}


GAME: Phrases = {
    rf"{WHO}(?: (?:has|have|with|got))?(?: the)? (?:ball|football|possession)": _has_the_ball,
    rf"{WHO}(?: is| are)? (?:has it|have it|on offense|driving|faces?|facing)": _has_the_ball,
    rf"possession {WHO}": _has_the_ball,
    rf"(?:{WHO}(?: is| are)? )?on (?:defense|d)": lambda who: {
        "side": "defense" if is_ours(who) else "offense"
    },
    r"(?:vs?|versus|against|at|over)(?: ,)?(?: the)? @them": lambda: [{}],
    rf"{_LINE}{_IS} (?:{WHO} )?{NUMBER}": lambda who, by: of_team(who, {"spread": float(by)}),
    rf"(?:{_LINE}|vegas){_IS} {WHO} by {POINTS}": lambda who, by: of_team(
        who, {"spread": -points(by)}
    ),
    r"(@us|@them)(?: ,)? ?(-|\+|minus |plus )(1?\d?\.?\d)": lambda who, sign, by: of_team(
        who, {"spread": float(by) * (1 if sign in ("+", "plus ") else -1)}
    ),
    r"pk|pick(?: ?'?em)?": lambda: {"spread": 0.0},
    rf"total{_IS} (\d*\.?\d+)(?: points)?|(\d*\.?\d+)(?: points)? total": gives("over_under"),
    r"(?:season )?((?:19|20)\d\d)|((?:19|20)\d\d) season": gives("season", read=int),
    r"(playoffs?|postseason)|regular season": lambda playoffs: {"playoffs": bool(playoffs)},
    r"(?:roof )?(outdoors|open|closed|dome)(?: roof)?": gives("roof", read=str),
    r"indoors": lambda: {"roof": "dome"},
    rf"wind {NUMBER}(?: mph)?|{NUMBER} mph(?: wind)?": gives("wind"),
    rf"temp(?:erature)? {NUMBER}|{NUMBER} ?(?:°f?|f|degrees)": gives("temperature"),
    r"(?:altitude|elevation) (\d+)(?: ?(?:ft|feet))?": gives("altitude"),
}
OF_A_TEAM: Phrases = {
    rf"(?:favored(?: by)?|laying|giving) ?{POINTS}|(?:an? )?{POINTS} favored": gives(
        "spread", read=lambda by: -points(by)
    ),
    rf"(?:dog(?: by)?|getting) ?{POINTS}|(?:an? )?{POINTS} dog": gives("spread", read=points),
    r"receives?|(?:receives?|gets?)(?: the)? kickoff": _receives,
    r"(?:receives?|gets?)(?: the)?(?: ball)?(?: in the| to start the| after)?"
    r" (?:2nd half|halftime|(?:the )?half)(?: kickoff)?": _receives,
    rf"(kicker|punter|leg) {NUMBER}(?: sd| yards)?": lambda role, rating: {role: float(rating)},
    r"(?:no kick past|longest kick) (\d+)": gives("max_kick_distance", read=int),
    rf"(?:conversion )?edge {NUMBER}": gives("conversion_edge"),
    rf"short(?: yardage)? edge {NUMBER}": gives("short_edge"),
}
