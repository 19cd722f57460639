"""From a line to its fields: the one way to split it into phrases that agree with each other."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from wpcore.errors import StateError
from wpcore.football import notation, rules, teams
from wpcore.football.line import commentary
from wpcore.football.line.phrases import Phrase, meanings
from wpcore.football.line.words import OUR_NAME, THEIR_NAME, words_of
from wpcore.football.notation import GOAL, MIDFIELD, Said
from wpcore.football.sides import other_side

EXAMPLE = "4&2 own 28 Q4 2:08 up 6"
LONGEST_LINE, LONGEST_PHRASE = 400, 14  # characters; words
MOST_READINGS = 64  # that are followed at once; an ordinary line has a handful
JOINING = {"and", "with", "but"}  # "they lead by 3 with two timeouts" may be their two


class Cost(NamedTuple):
    """How strained a reading is. Each count matters more than all that follow it."""

    unread: int = 0
    conflicts: int = 0  # fields given two values
    phrases: int = 0
    guesses: int = 0  # phrases that could mean something else
    commas_inside: int = 0
    repeats: int = 0  # fields given the same value twice
    fillers: int = 0

    def plus(self, **more: int) -> "Cost":
        return self._replace(**{name: getattr(self, name) + count for name, count in more.items()})


class Reading(NamedTuple):
    cost: Cost
    phrases: tuple[Phrase, ...]
    said: Said


def read_line(text: str, before: Mapping[str, Any]) -> Said:
    """The fields that a line gives, from the offense's side, and its `down` and `side` if it does.

    `before` has the fields that the line may lean on. It may also have the speaker's `side`
    (else the offense), and the names of the `team` with the ball and of its `opponent`.
    """
    if not isinstance(text, str) or len(text) > LONGEST_LINE:
        raise StateError(f"A situation must be text of {LONGEST_LINE} characters or fewer.")
    names = [str(before.get(name) or "") for name in ("team", "opponent")]
    ours, theirs = names[::-1] if before.get("side") == "defense" else names
    words = words_of(text, ours, theirs)
    shown = [word.replace(OUR_NAME, ours).replace(THEIR_NAME, theirs) for word in words]
    best, *rivals = _best_readings(words)
    if unread := commentary.unread(words, best.phrases, text):
        raise _unreadable([shown[at] for at in unread])
    if best.cost.conflicts:
        given = {pair for phrase in best.phrases for pair in _on_one_side(phrase.said).items()}
        ((name, _),) = Counter(name for name, _ in given).most_common(1)
        raise StateError(f"The line gives {name} twice. Keep one.", name)
    if rivals:
        raise _doubtful([best, *rivals], shown)
    return _for_the_offense(best.said, before)


def _unreadable(words: list[str]) -> StateError:
    cure = f"Write it as in: {EXAMPLE}, timeouts 2-1, favored by 3."
    if any(teams.team(word) in teams.CODES and word.islower() and word != "no" for word in words):
        cure = "A team can be named once it is picked as ours or theirs. Else write own or opp."
    return StateError(f"Could not read {', '.join(map(repr, words))}. {cure}")


def _doubtful(readings: list[Reading], words: list[str]) -> StateError:
    """It quotes the words that the readings differ on, and says each in words that are clear."""
    own = [[p for p in r.phrases if any(p not in o.phrases for o in readings)] for r in readings]
    start, end = min(p.start for ps in own for p in ps), max(p.end for ps in own for p in ps)
    said = [{n: v for phrase in phrases for n, v in phrase.said.items()} for phrases in own]
    ways = (", ".join(notation.written(_on_one_side(fields))) for fields in said[:3])
    quoted = " ".join(words[start:end]).replace(" ,", ",")
    return StateError(
        f"'{quoted}' could be {' or '.join(map(repr, ways))}. Write the one you mean."
    )


_FIELD_OF = dict.fromkeys(("signed", "yards_out", "marker"), "yardline")


def _on_one_side(said: Said) -> Said:
    return {_FIELD_OF.get(name, name): value for name, value in said.items()}


def _best_readings(words: tuple[str, ...]) -> list[Reading]:
    """The least strained readings of the words, one for each set of fields that they give.

    It goes left to right. `reaching[n]` holds the readings of the first n words.
    """
    reaching: list[list[Reading]] = [[Reading(Cost(), (), {})], *([] for _ in words)]
    for start, word in enumerate(words):
        ends = range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1)
        phrases = [phrase for end in ends for phrase in meanings(words, start, end)]
        for reading in _distinct(reaching[start])[:MOST_READINGS]:
            skipped = reading.cost.plus(**{"fillers" if word in commentary.FILLER else "unread": 1})
            reaching[start + 1].append(reading._replace(cost=skipped))
            for phrase in phrases:
                reaching[phrase.end] += _extended(reading, phrase, words)
    readings = _distinct(reaching[-1])
    best = {frozenset(r.said.items()): r for r in readings if r.cost == readings[0].cost}
    return list(best.values())


def _distinct(readings: list[Reading]) -> list[Reading]:
    """Best first. Of those that give the same fields and end on the same team, only the best."""
    best: dict[Any, Reading] = {}
    for reading in sorted(readings, key=lambda reading: reading.cost):
        ends_on_them = any(phrase.about == "theirs" for phrase in reading.phrases[-1:])
        best.setdefault((frozenset(reading.said.items()), ends_on_them), reading)
    return list(best.values())


def _extended(reading: Reading, phrase: Phrase, words: tuple[str, ...]) -> Iterator[Reading]:
    """The reading with one more phrase. One that names no team may go on about the other team."""
    phrases = [phrase]
    if phrase.about == "unnamed" and reading.phrases and reading.phrases[-1].about == "theirs":
        last, theirs = reading.phrases[-1], other_side(phrase.said)
        between = set(words[last.end : phrase.start])
        goes_on = between & JOINING or ("lead" in last.said and "timeouts" in phrase.said)
        if goes_on and between.isdisjoint({OUR_NAME, "we"}):
            surely = "and" in between and between & {"has", "have", "is", "are"}
            phrases = [phrase] * (not surely) + [phrase._replace(said=theirs, about="theirs")]
    for phrase in phrases:
        given, new = _on_one_side(reading.said), _on_one_side(phrase.said)
        again = [given[name] == value for name, value in new.items() if name in given]
        cost = reading.cost.plus(
            conflicts=again.count(False),
            phrases=1,
            guesses=phrase.guess,
            commas_inside=words[phrase.start : phrase.end].count(","),
            repeats=again.count(True),
        )
        yield Reading(cost, (*reading.phrases, phrase), phrase.said | reading.said)


def _for_the_offense(said: Said, before: Mapping[str, Any]) -> Said:
    """From the speaker's side to the offense's, with the ball put on the field."""
    said, defending = dict(said), said.get("side", before.get("side")) == "defense"
    if (signed := said.pop("signed", None)) is not None:
        if defending and signed != MIDFIELD:
            _either_end(min(signed, rules.FIELD - signed))
        said["yardline"] = signed
    said = other_side(said) if defending else said
    if "yards_out" in said:
        said["yardline"] = said.pop("yards_out")
    goal = said.get("yards_to_go") == GOAL
    if (marker := said.pop("marker", None)) is not None:
        said["yardline"] = marker if goal or marker == MIDFIELD else _either_end(marker)
    if goal:
        said["yards_to_go"] = said.get("yardline", before.get("yardline"))
    return said


def _either_end(marker: int) -> int:
    raise StateError(
        f"The {marker} could be at either end. Write own {marker} or opp {marker}.", "yardline"
    )
