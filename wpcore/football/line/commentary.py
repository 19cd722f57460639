"""The words of a line that no phrase takes: which say nothing, and which must not be passed over.

In shorthand every word is meant, so an unknown one is refused. A full sentence may also carry
commentary, as in "Empty backfield on 2nd and 13." Its words are passed over, unless one might be
part of the situation.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from wpcore.football import teams
from wpcore.football.line.phrases import Phrase
from wpcore.football.line.phrases.parts import US

SENTENCE = r"\W*[A-Z0-9].*[a-z].*[.!?]\W*"  # it has a capital and a full stop
# These may stand between the phrases of any line.
_FILLER = """, - / @us a alright an and are as at back backed ball be board but clock do face faced
faces facing football for from got has have how if in instead is it left let's like line looking
make of ok okay on say score scoreboard should showing sitting situation snap so spot spotted
suppose that the then there this time today tonight us was we were what who will with yardline
yards"""
# Left over, each of these means that part of the situation was missed, or is turned around.
_TELLING = """@them they them their up down dn ahead behind front lead leads leading trail trails
trailing tied winning losing deficit scores points favored dog spread total timeouts minutes seconds
quarter half halftime ot overtime short long own opp side territory zone endzone goal midfield no
not never none neither without under less fewer more ago earlier inside outside past beyond shy near
nearly almost over or wind windy rain snow playoff offense defense opening kickoff"""
FILLER, TELLING = set(_FILLER.split()), set(_TELLING.split())


def unread(words: Sequence[str], phrases: Sequence[Phrase], line: str) -> list[int]:
    """The places of the words that must be refused, among those that the phrases leave."""
    read = {at for phrase in phrases for at in range(phrase.start, phrase.end)}
    unknown = [at for at, word in enumerate(words) if at not in read and word not in FILLER]
    if not phrases or not re.fullmatch(SENTENCE, line, re.DOTALL):
        return unknown

    def changes_a_phrase(at: int) -> bool:
        """As in "burned all 3 timeouts", "Bufalo leads by 3" or "2 minutes gone".

        After "2nd and", it is a distance that we do not know.
        """
        for phrase in phrases:
            gap = " ".join(words[phrase.end : at]) if phrase.end <= at else None
            if "clock" in phrase.said and gap == "" and words[at - 1] != "left":
                return True
            if phrase.said.keys() in ({"down"}, {"quarter"}) and gap in ("and", "and a"):
                return words[phrase.end - 1] != "quarter"
        following = next((phrase for phrase in phrases if phrase.start > at), None)
        if following is None or following.about != "unnamed":
            return False
        between = words[at + 1 : following.start]
        return "," not in between and not any(re.fullmatch(US, word) for word in between)

    return [at for at in unknown if _is_telling(words[at]) or changes_a_phrase(at)]


def _is_telling(word: str) -> bool:
    """A number, a denial, another team, or a word of the situation, even if it is mistyped."""
    if word in TELLING or teams.team(word) in teams.CODES or re.search(r"\d|n't$", word):
        return True
    swapped = any(sorted(word) == sorted(known) for known in TELLING if len(known) > 3)
    return swapped or bool(get_close_matches(word, TELLING, cutoff=0.87))
