"""A line's words, with one spelling for each thing, so that a phrase is listed only once.

"The Chiefs' thirty-eight yd. line" becomes "the @us 38 yardline", for someone with Kansas City.
"""

import re

from wpcore.errors import StateError
from wpcore.football import notation, teams

OUR_NAME, THEIR_NAME = "@us", "@them"
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 20 + 10 * at for at, word in enumerate(_TENS.split())}
_NUMBER = (
    rf"\b(?:({'|'.join(_TENS.split())})(?:[- ]({'|'.join(_SMALL.split()[1:10])}))?"
    rf"|({'|'.join(_SMALL.split())}))\b"
)
# These codes are also words, as in "no timeouts" and "2 min". In capitals, and before one of these,
# they are the team.
_ALSO_WORDS = ("NO", "TEN", "MIN", "WAS")
_AFTER_A_CODE = r"(?i:[ :]*(?:[-+]?\d|ball|by|has|have|up|down|lead|trail|fav|tol))"

# In order. Each pattern is matched as whole words. A unit is always plural, as in "1 yards".
SPELLINGS = {
    r"first|opening(?= (?:quarter|period|possession|drive))": "1st",
    r"(?<=\b1[ -])second(?![ -](?:quarter|period|half|possession))": "seconds",
    r"(?<=\d-)second": "seconds",
    r"second": "2nd",
    r"third": "3rd",
    r"fourth|(?:final|last)(?= (?:quarter|period))": "4th",
    r"time[ -]?outs?|tos|t/os?|t\.o\.?s?|tol": "timeouts",
    r"y(?:ar)?d\.?[ -]?line|yl|los|line of scrimmage": "yardline",
    r"y(?:ar)?ds?": "yards",
    r"points?|pts?": "points",
    r"minutes?|mins?": "minutes",
    r"secs?": "seconds",
    r"qtr|period|qt": "quarter",
    r"remain(?:ing|s)?|to play|on the (?:game )?clock|rem": "left",
    r"goal[ -]to[ -]go|gtg|g2g": "goal",
    r"field[ -]goals?": "fg",
    r"touchdowns?|tds": "td",
    r"goal[ -]line|end[ -]?zone|pay ?dirt": "endzone",
    r"ball ?game|contest": "game",
    r"a couple(?: of)?|a pair of": "2",
    r"(?:down to |on )?(?:their|our|its|his|the) (?:last|final)(?= timeouts)": "1",
    r"(?:for |in |on |need )?this 1(?! (?:yards|points|minutes|seconds))": "",
    r"(?:in|into) the red zone": "",
    r"(?:used|burned|spent)(?: up)? (?:all(?: 3)?(?: of)?(?: their| our| its)?)(?= timeouts)": "no",
    r"(?<=quarter )number": "",
    r"(?<!\d )(?<!a )minutes(?= and a half)": "a minutes",
    r"t(?:akes?|ook|aking) over": "has the ball",
    r"intermission|the break": "halftime",
    r"(?:less than|under|not (?:even|quite)) (?:a|1) yards": "1",
    r"a (?:long|short|full|good) (?=\d)(\d+)": r"\1",
    r"ytg|togo|distance|dist": "to go",
    r"mid[ -]?field": "mid",
    r"overtime": "ot",
    r"over[ /-]under|o/u|ou|o-u": "total",
    r"(?:under)?dogs?": "dog",
    r"fav(?:ou?red|ou?rites?|e?s)?": "favored",
    r"opp(?:onent)?(?:'?s)?'?|opposing": "opp",
    r"(it|that|there|here|they|we|ball|game|score|clock|line)'(?:s|re|ve|d)": r"\1",
    r"just|only|still|now|currently|exactly|about|already|right|here|again": "",
    # A game book's formations, and idioms whose "up" or "down" is no score.
    r"shotgun|no[ -]huddle|(?:punt|fg|run|pass|kick) formation": "",
    r"(?:com|bring|set|lin|pick|back|hurry)\w*[ -]up(?! (?:by )?\d+\b(?! yardline))": "",
    r"(?:they )?(?:mark\w*|brought)(?: him)? down": "",
    r"the call|(?:fresh|new) set of downs|(?<=the )offense|early(?= in| \d)": "",
    r"(\d+)[ -](?:and[ -]a|&)[ -]half": r"\1.5",
    r"a points and a half": "1.5",
    r"half a points|a half[ -]points": "0.5 points",
    r"(\d+) oh (\d)": r"\1:0\2",
    r"(?<=\d to )(?:nothing|zip)|(?<=\d[- ])(?:nothing|zip)": "0",
    r"nothing[- ]nothing": "0-0",
}


def words_of(line: str, team: str, opponent: str) -> tuple[str, ...]:
    """The words and commas of a line. `team` and `opponent` are codes, names, or empty."""
    if line != line.upper():  # a capital TO among small letters is no preposition
        line = re.sub(r"\bTO\b(?! (?i:go|play))", "timeouts", line)
    text = notation.tidy(_without_names(line, team, opponent))
    text = re.sub(r"((?:altitude|elevation) \d),(?=\d{3}\b)", r"\1", text)
    text = re.sub(r"(?<=\d)(?=(?:y(?:ar)?ds?|min|sec|pts?|tos?\b|mph))", " ", text)
    text = re.sub(r"\b(down|dn)[:=] ?", "down# ", text)  # "Down: 4" is no score
    text = re.sub(r"w/|(?<!\d):(?!\d)|(?<=[a-z]):|(?<=\d):(?!\d)|=|@(?!us|them)", _sign, text)
    text = re.sub(_NUMBER, _digits, text.replace("-oh-", " oh "))
    for pattern, spelling in SPELLINGS.items():
        text = re.sub(rf"(?<![\w@])(?:{pattern})(?!\w)", spelling, text).replace("  ", " ")
    # A hyphen joins two numbers, or is a sign. Anywhere else it is a space.
    text = re.sub(r"(?<=\w)-(?=[a-z@&])|(?<=and)-|(?<=&)-|(?<=\bto)-|(?<=\bg)-", " ", text)
    text = re.sub(r"[,;()\[\]|•·!?\"]|\.(?!\d)| [-/]+ ", " , ", text)
    _check_pronouns(text, team, opponent)
    return tuple(re.sub(r"(?:, +)+", ", ", text).split())


def _sign(found: re.Match[str]) -> str:
    return {"w/": " with ", "@": " at "}.get(found[0], " ")


def _digits(number: re.Match[str]) -> str:
    return str(sum(_NUMBERS[word] for word in number.groups() if word))


def _without_names(line: str, team: str, opponent: str) -> str:
    """With a mark in place of each name of the two teams. A city that they share is left."""
    ours, theirs = teams.spellings(team), teams.spellings(opponent)
    marks = dict.fromkeys(ours - theirs, OUR_NAME) | dict.fromkeys(theirs - ours, THEIR_NAME)
    for name in sorted(marks, key=len, reverse=True):
        spelled = f"(?i:{re.escape(name)})"
        if name in _ALSO_WORDS:
            spelled = rf"{name}(?={_AFTER_A_CODE})"
        line = re.sub(rf"(?<![A-Za-z@]){spelled}(?:['\u2019]s?)?(?![A-Za-z])", marks[name], line)
    return re.sub(rf"({OUR_NAME}|{THEIR_NAME})(?=\d)", r"\1 ", line)


def _check_pronouns(text: str, team: str, opponent: str) -> None:
    """A coach's "they" is the other team. After our own team's name, it may be a broadcaster's."""
    named = re.search(
        rf"{OUR_NAME}(?! ?[-+]?\d)(.*?)\b(they|their(?! own| pocket))\b(?! need)", text
    )
    if named and THEIR_NAME not in named[1] and not re.search(r"(?<!@)\b(we|our|us)\b", text):
        raise StateError(
            f"'{named[2]}' could be {team} or {opponent or 'the other team'}. Name the team."
        )
