"""Numbers with too little around them to say what they are. Each gives every fair meaning.

The rest of the line may rule out all but one: after "own 28 up 6", "-3" can only be the spread.
"""

from wpcore.football import rules
from wpcore.football.line.phrases.clock import bare_clock
from wpcore.football.line.phrases.field import down_and, signed_spot
from wpcore.football.line.phrases.parts import NTH, Phrases
from wpcore.football.notation import MIDFIELD, Said

LARGEST_LEAD, LARGEST_SPREAD = 21, 10  # past these, a bare +35 can only be a spot


def _signed(sign: str, number: str) -> list[Said]:
    """Such as +35 or minus 3."""
    size, whole = float(number), number.isdigit()
    value = -size if sign in ("-", "minus") else size
    meanings = [signed_spot(sign, number)] if whole and 1 <= size <= MIDFIELD else []
    meanings += [{"lead": int(value)}] * (whole and size <= LARGEST_LEAD)
    return meanings + [{"spread": value}] * (size <= LARGEST_SPREAD or not whole)


def _two_numbers(first: str, second: str) -> list[Said]:
    """Such as 4-2, 3-3 or 24-21. A team is never on 1 point, and hardly ever on 4."""
    one, other = int(first), int(second)
    meanings = [down_and(first, second)] * (1 <= one <= 4 and other > 0)
    meanings += [{"timeouts": one, "opponent_timeouts": other}] * (0 < max(one, other) <= 3)
    leads = dict.fromkeys([one - other, other - one] if {one, other}.isdisjoint({1, 4}) else [])
    return meanings + [{"lead": lead} for lead in leads]


DOUBTFUL: Phrases = {
    r"(-|\+|minus|plus) ?(\d*\.?\d+)": _signed,
    r"(\d\d?)(?:-| to )(\d\d?)(?: game)?": _two_numbers,
    NTH: lambda nth: [{"down": int(nth)}, {"quarter": int(nth)}],
    rf"{NTH} down (\d+)": lambda nth, number: [
        down_and(nth, number),
        {"quarter": int(nth), "lead": -int(number)},
    ],
    r"(\d+) to go": lambda number: [{"yards_to_go": int(number)}, bare_clock(number)],
    r"(\d\d?) left": lambda number: (
        [bare_clock(number)] + [{"timeouts": int(number)}] * (int(number) <= rules.TIMEOUTS)
    ),
}
