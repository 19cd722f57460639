"""The rule book's fouls: each one's yards, where they are counted from, and who can commit it.

The names are the game feed's. The rules are those of 2026.
"""

from difflib import get_close_matches
from typing import Any, NamedTuple

from wpcore.errors import StateError
from wpcore.football.sides import SIDES

OFFENSE, DEFENSE = SIDES
EITHER = "either"

# The kinds of foul, by where their yards are counted from.
NO_SNAP = "no snap"  # the whistle blows first, so there is no play
AT_THE_LINE = "at the line"  # the previous spot, always
IN_THE_PLAY = "in the play"  # the previous spot, or where it happened if a runner had the ball
PERSONAL = "personal"  # the same, but what the other team gained is kept
AT_THE_SPOT = "at the spot"  # the ball goes to where it happened
PAST_THE_LINE = "past the line"  # from where the ball was thrown
IN_A_RUN = (IN_THE_PLAY, PERSONAL, PAST_THE_LINE)  # the kinds that a returner's team can commit

# What a play did. A `turnover` is either of the two before it.
RESULTS = ("gain", "punt", "takeaway", "turnover", "fg_made", "fg_missed")
ANY_PLAY = ("gain", "punt", "takeaway", "fg_made", "fg_missed")
PASS, PUNT, KICK = ("gain", "takeaway"), ("punt",), ("punt", "fg_made", "fg_missed")
RETURNED = ("punt", "takeaway", "fg_missed")
BLOCKING_YARDS, PERSONAL_YARDS = 10, 15


class Foul(NamedTuple):
    yards: int
    kind: str
    by: str = EITHER
    plays: tuple[str, ...] = ANY_PLAY  # that it can come on
    first_down: bool = True  # if the defense commits it
    loss_of_down: bool = False  # if the offense does
    after_play: bool = False  # as it nearly always is
    stops_clock: bool = False  # by a throw, which late in a half brings the run-off


_BLOCK = Foul(BLOCKING_YARDS, IN_THE_PLAY, OFFENSE)
_PERSONAL = Foul(PERSONAL_YARDS, PERSONAL)
_OFFENSES_FIVE = Foul(5, AT_THE_LINE, OFFENSE, first_down=False)
_DEFENSES_FIVE = Foul(5, AT_THE_LINE, DEFENSE, first_down=False)

FOULS = {  # about in order of how often a team has one to weigh
    "offensive holding": _BLOCK,
    "false start": _OFFENSES_FIVE._replace(kind=NO_SNAP),
    "defensive pass interference": Foul(0, AT_THE_SPOT, DEFENSE, PASS),
    "defensive holding": Foul(5, IN_THE_PLAY, DEFENSE),
    "defensive offside": _DEFENSES_FIVE,
    "unnecessary roughness": _PERSONAL,
    "delay of game": _OFFENSES_FIVE._replace(kind=NO_SNAP),
    "illegal contact": Foul(5, IN_THE_PLAY, DEFENSE, PASS),
    "illegal formation": _OFFENSES_FIVE,
    "roughing the passer": _PERSONAL._replace(by=DEFENSE, plays=PASS),
    "ineligible downfield pass": _OFFENSES_FIVE._replace(plays=PASS),
    "face mask": _PERSONAL,
    "neutral zone infraction": _DEFENSES_FIVE._replace(kind=NO_SNAP),
    "offensive pass interference": Foul(10, AT_THE_LINE, OFFENSE, PASS),
    "illegal use of hands": Foul(5, IN_THE_PLAY),
    "illegal shift": _OFFENSES_FIVE,
    "intentional grounding": Foul(
        10, AT_THE_SPOT, OFFENSE, ("gain",), loss_of_down=True, stops_clock=True
    ),
    "defensive too many men on field": _DEFENSES_FIVE,
    "illegal block above the waist": _BLOCK,
    "encroachment": _DEFENSES_FIVE._replace(kind=NO_SNAP),
    "unsportsmanlike conduct": _PERSONAL._replace(after_play=True),
    "offensive offside": _OFFENSES_FIVE,
    "taunting": _PERSONAL._replace(after_play=True),
    "illegal blindside block": _PERSONAL._replace(by=OFFENSE),
    "illegal motion": _OFFENSES_FIVE,
    "disqualification": _PERSONAL,
    "horse collar tackle": _PERSONAL,
    "player out of bounds on kick": _OFFENSES_FIVE._replace(plays=PUNT),
    "low block": _PERSONAL,
    "tripping": _PERSONAL,
    "running into the kicker": _DEFENSES_FIVE._replace(plays=KICK),
    "offensive too many men on field": _OFFENSES_FIVE._replace(kind=NO_SNAP),
    "fair catch interference": _PERSONAL._replace(by=OFFENSE, plays=PUNT),
    "chop block": _PERSONAL._replace(by=OFFENSE),
    "illegal forward pass": Foul(
        5, PAST_THE_LINE, OFFENSE, PASS, loss_of_down=True, stops_clock=True
    ),
    "defensive delay of game": _DEFENSES_FIVE._replace(kind=NO_SNAP),
    "ineligible downfield kick": _OFFENSES_FIVE._replace(plays=PUNT),
    "roughing the kicker": _PERSONAL._replace(by=DEFENSE, plays=KICK),
    "illegal touch pass": Foul(0, AT_THE_LINE, OFFENSE, PASS, loss_of_down=True),
    "kick catch interference": _PERSONAL._replace(by=OFFENSE, plays=PUNT),
    "illegal touch kick": _OFFENSES_FIVE._replace(plays=PUNT),
    "lowering the head to make forcible contact": _PERSONAL,
    "leverage": _PERSONAL._replace(by=DEFENSE, plays=KICK),
    "illegal substitution": Foul(5, NO_SNAP, first_down=False),
    "illegal bat": Foul(10, IN_THE_PLAY),
    "illegal kick/kicking loose ball": Foul(10, IN_THE_PLAY),
    "hip drop tackle": _PERSONAL,
    "leaping": _PERSONAL._replace(by=DEFENSE, plays=KICK),
    "illegal crackback": _PERSONAL._replace(by=OFFENSE),
    "illegal peelback": _PERSONAL._replace(by=OFFENSE),
    "clipping": _PERSONAL,
    "invalid fair catch signal": Foul(5, IN_THE_PLAY, plays=PUNT),
}
OFFENSES_YARDS = {"illegal use of hands": BLOCKING_YARDS}  # where they differ from the defense's
CANNOT_BE_ENTERED = {  # by a word in the name
    "offset": "Offsetting fouls cannot be entered. The down is replayed, so there is no choice.",
    **dict.fromkeys(
        ("kickoff", "free kick", "double-team"),
        "A foul on a kickoff cannot be entered. Compare the two snaps that it leaves.",
    ),
    " and ": "Two fouls on one play cannot be entered. If one team made both, try each in turn.",
}


def foul_name(text: Any) -> str:
    """The list's spelling of a name. One that it lacks is refused, with the nearest that it has."""
    name = " ".join(str(text).lower().replace("_", " ").split())
    if name in FOULS:
        return name
    name = " and " if isinstance(text, list | tuple) else name
    for word, why in CANNOT_BE_ENTERED.items():
        if word in name:
            raise StateError(why, "foul")
    near = [known for known in FOULS if name and name in known] or get_close_matches(name, FOULS)
    cure = " or ".join(near[:3]) or "its name in the game book, such as offensive holding"
    raise StateError(
        f"foul cannot be '{name[:40]}'. Give {cure}, or leave it out and give yards.", "foul"
    )


def either_may_commit(foul: Foul, result: str) -> bool:
    """On a return both teams block, so a blocker's foul can be either's."""
    blocks = foul.by == OFFENSE and foul.kind in IN_A_RUN and "takeaway" in foul.plays
    return foul.by == EITHER or (blocks and result in RETURNED)
