"""What every form of the card says beside its cells."""

from collections.abc import Sequence

import pandas as pd

from wpcore.advice.card.bands import SIDELINE
from wpcore.advice.card.card import Card
from wpcore.advice.card.cells import CLOSE_WITHIN, TURNS, Cell
from wpcore.advice.card.chart import row_name
from wpcore.data.league import league
from wpcore.text.sentences import LARGE_FROM

SAMPLE = Cell(go_to=4, kick="punt", must_to=2, close=(4, 5))
COUNTS = ("Our TO", "Their TO")
MUST = f"where it gains {LARGE_FROM} win % or more and the models are confident."
IN_BLACK = f'Black, on a shaded cell: must go to that distance ("all": at any), {MUST}'
IN_WORDS = f"Must go, on a shaded cell: to that distance or always, {MUST}"
SIDELINE_KEY = (
    "Go≤3 Punt: go on 4th & 3 or less, and punt on any longer. One word: do that at any distance. "
    "Shaded: these gain most over what coaches usually do. "
    f"{TURNS} The exact clock, spot or timeouts often change this call."
)


def key(card: Card, must: str = IN_BLACK) -> str:
    """`must` says how this form of the book shows a must-go."""
    if card.layout == SIDELINE:
        return SIDELINE_KEY
    return (
        "Go ≤4: go on 4th & 4 or less, and from further take the kick under it. Go alone: any "
        f"distance. {must} Close: those distances could go either way. Punt/FG: the first, but it "
        f"is close. {TURNS} The call turns inside the row, by the clock, score, timeouts or spot. "
        "Safety: take one. Run out: run out the clock. TO: timeouts left."
    )


def says(card: Card, cell: Cell) -> str:
    """A cell on one line."""
    if card.layout != SIDELINE:
        return str(cell.printed)
    return " ".join(filter(None, cell.brief)).replace(f" {TURNS}", TURNS)


def loses(card: Card) -> str:
    return (
        f"Following this card gives up about {100 * card.loses:.2f} win % a game, against the "
        "best call on every fourth down."
    )


def method(card: Card) -> str:
    first, last = league().usual_seasons
    rule = "the rule that loses least"
    if card.layout == SIDELINE:
        rule = (
            "what coaches usually do, unless the models lean the other way and that gains "
            f"{100 * CLOSE_WITHIN:g} win % or more,"
        )
    return (
        f"Each cell has {rule} over the fourth downs that came in its band in {first}-{last}, "
        "valued for this matchup."
    )


def card_table(cards: Sequence[Card]) -> pd.DataFrame:
    """All that the cards say: a row for each cell, of the fourth downs and of every chart."""
    return pd.concat(map(_table, cards), ignore_index=True)


def _table(card: Card) -> pd.DataFrame:
    rows = [
        dict(zip(("period", "score", "zone"), place, strict=True))
        | {"says": says(card, cell), "go_to": cell.go_to, "must_to": cell.must_to}
        | {"kick": cell.kick, "turns": cell.turns, "chart": "Fourth downs", "loses": card.loses}
        for place, cell in card.cells.items()
    ]
    rows += [
        {
            "period": column,
            "score": row_name(labels),
            "zone": chart.title,
            "chart": chart.title,
        }
        | {"says": said.replace("\n", "; "), "loses": chart.loses}
        for chart in card.charts
        for labels, cells in chart.rows.items()
        for column, said in zip(chart.columns, cells, strict=True)
    ]
    table = pd.DataFrame(rows).astype({"go_to": "Int64", "must_to": "Int64"})
    about = {"card": card.title, "matchup": card.settings, "dateline": card.dateline}
    return table.assign(loses=table["loses"].round(5), **about, toward=card.toward)
