"""What every form of the card says beside its cells."""

import pandas as pd

from wpcore.advice.card.bands import OVERTIME
from wpcore.advice.card.card import Card, try_score
from wpcore.advice.card.cells import CLOSE_WITHIN, Cell
from wpcore.advice.card.tries import TWO
from wpcore.data.league import league
from wpcore.text.sentences import LARGE_FROM

SAMPLE = Cell(must_to=2, go_to=4, kick="punt", close=(4, 5))
KEY = (
    "Go ≤4: go on 4th & 4 or less, and from further take the kick under it. Go alone: any "
    f"distance. Black: must go to that distance, where it gains {LARGE_FROM} win % or more and the "
    "models are confident. Close: those distances could go either way. Safety: take one. Run out: "
    "run out the clock. We have, they have: timeouts left."
)
TRY_KEY = (
    "By your lead after the six points. 2: go for two. K: kick. In parentheses it is close, by "
    f"under {100 * CLOSE_WITHIN:g} win %."
)
KNEEL_KEY = "With this much left at the snap, or less, kneels end the game before fourth down."
TIMEOUT_GUIDE = {
    "On defense, down 1-8, from 3:00": "Stop a running clock, unless the warning is about to.",
    "Our ball, down 4-8, outside their 25, from 0:40": "Stop a running clock.",
    "Our ball, tied or down 1-2, inside their 15, from 0:40": "Let it run, and stop it at 0:03.",
    "Our ball and our lead": "Call none. Snap with a second on the play clock.",
}
TIMEOUTS = "Late timeouts, in Q4"


def loses(card: Card) -> str:
    return (
        f"Following this card gives up about {100 * card.loses:.2f} win % a game, against the "
        "best call on every fourth down."
    )


def method() -> str:
    first, last = league().usual_seasons
    return (
        f"Each cell has the rule that loses least over the fourth downs that came in its band in "
        f"{first}-{last}, valued for this matchup. Near the edge of a band, the best call for one "
        "play can be the neighboring cell's."
    )


def overtime_tries(card: Card) -> str:
    said = (
        f"{try_score(lead).lower()}, {'go for two' if mark == TWO else 'kick'}"
        for lead, mark in card.overtime_tries.items()
    )
    return f"In overtime: {'; '.join(said)}." if card.overtime_tries else ""


def card_table(card: Card) -> pd.DataFrame:
    """All that the card says: a row for each cell, try, kneel and timeout."""
    rows = [
        (*place, str(cell.printed), cell.go_to, cell.must_to, cell.kick)
        for place, cell in card.cells.items()
    ]
    marks = card.tries | {(OVERTIME, lead): mark for lead, mark in card.overtime_tries.items()}
    others = [(at, try_score(lead), "After a touchdown", m) for (at, lead), m in marks.items()]
    for (_, down), *clocks in (row.items() for row in card.kneels):
        others += [(down, count, "Kneel chart", f"Kneel from {at}") for count, at in clocks]
    others += [(when, "", TIMEOUTS, do) for when, do in TIMEOUT_GUIDE.items()]
    names = ["period", "score", "zone", "says", "go_to", "must_to", "kick"]
    table = pd.DataFrame([dict(zip(names, row, strict=False)) for row in (*rows, *others)])
    table = table.astype({"go_to": "Int64", "must_to": "Int64"})
    return table.assign(card=card.title, matchup=card.settings, loses=round(card.loses, 5))
