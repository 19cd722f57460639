"""One period of the game card, as the page shows it."""

from wpcore.advice.card.card import Card
from wpcore.figures.style import COLORS
from wpcore.ui.display import show


def period_table(card: Card, period: str) -> None:
    def cell(row: str, zone: str) -> str:
        said = (advice := card.cells[period, row, zone]).printed
        must = f"<mark>{said.must}</mark>" * bool(said.must)
        under = f"<br>{said.otherwise} <i>{said.close}</i>" * bool(said.otherwise or said.close)
        call = f"<b>{said.call}</b>" if advice.go_to else said.call
        hue, depth = (COLORS["go"], 30) if advice.go_to else (COLORS[advice.kick], 12)
        look = f'data-column="{zone}" style="--hue: {hue}; --depth: {depth}%"'
        return f"<td {look}>{must}{call}{under}</td>"

    rows = [
        f"<td>{row.replace(', ', '<br><small>', 1)}</td>"
        + "".join(cell(row, zone) for zone in card.zones)
        for row in card.bands[period]
    ]
    show.html_table("card", ["", *card.zones], "".join(f"<tr>{row}</tr>" for row in rows))
