"""The game card on six Letter pages."""

from wpcore.advice.card import tries, words
from wpcore.advice.card.bands import PAGES
from wpcore.advice.card.card import Card
from wpcore.advice.card.cells import Cell
from wpcore.figures.letter_pages import (
    ACROSS,
    BLACK,
    BOLD,
    HEADING,
    ITALIC,
    MARGIN,
    REGULAR,
    SHADE,
    WHITE,
    Paper,
)

LABEL, CHIP, KEY_CELL, INSET = 66, 13, 54, 2.5  # widths
ZONE_ROW, TALLEST_ROW, TRY_ROW, GAP = 11, 25, 17, 4


def card_pdf(card: Card) -> bytes:
    paper = Paper(card.title)
    for periods in PAGES:
        _new_page(paper, card)
        room = paper.top - MARGIN - len(periods) * (GAP + HEADING + ZONE_ROW)
        height = min(room / sum(len(card.bands[period]) for period in periods), TALLEST_ROW)
        for period in periods:
            _period(paper, card, period, height)
    _new_page(paper, card)
    _tries(paper, card)
    paper.heading("Kneel chart", 12)
    paper.table(card.kneels, [1] * 5, 18)
    paper.paragraph(words.KNEEL_KEY, 9.5)
    paper.heading(words.TIMEOUTS, 12)
    paper.table([{"When": when, "Do": do} for when, do in words.TIMEOUT_GUIDE.items()], [1, 1], 18)
    paper.heading("What the card loses", 12)
    paper.paragraph(f"{words.loses(card)} {words.method()}", 9.5)
    return paper.finish()


def _new_page(paper: Paper, card: Card) -> None:
    paper.new_page()
    paper.paragraph(card.title, 13, BOLD)
    paper.paragraph(f"{card.settings} Page {paper.pages} of {len(PAGES) + 1}.", 8)
    paper.top -= 3
    _cell(paper, words.SAMPLE, MARGIN, KEY_CELL, 22)
    bottom = paper.top - 22
    paper.paragraph(words.KEY, 7.5, left=MARGIN + KEY_CELL + 5)
    paper.top = min(paper.top, bottom)


def _period(paper: Paper, card: Card, period: str, height: float) -> None:
    paper.heading(period, GAP)
    width = (ACROSS - LABEL) / len(card.zones)
    lefts = {zone: MARGIN + LABEL + column * width for column, zone in enumerate(card.zones)}
    for zone, left in lefts.items():
        paper.box(left, width, ZONE_ROW, zone, BOLD, 8.5)
    paper.top -= ZONE_ROW
    for row in card.bands[period]:
        first, _, second = row.partition(", ")
        paper.box(MARGIN, LABEL, height)
        paper.line(MARGIN, LABEL, (0.5 if second else 0.68) * height, (first, BOLD, 0.5 * height))
        paper.line(MARGIN, LABEL, 0.89 * height, (second, REGULAR, 0.38 * height))
        for zone, left in lefts.items():
            _cell(paper, card.cells[period, row, zone], left, width, height)
        paper.top -= height


def _cell(paper: Paper, cell: Cell, left: float, width: float, height: float) -> None:
    """Only Go is shaded or bold, and only must-go is black."""
    said = cell.printed
    paper.box(left, width, height, fill=SHADE if cell.go_to else WHITE)
    if said.must:
        paper.top -= INSET
        paper.box(
            left + INSET, CHIP - INSET, height - 2 * INSET, said.must, BOLD, height / 2, BLACK
        )
        paper.top += INSET
        left, width = left + CHIP, width - CHIP
    under = [(said.otherwise, REGULAR, 0.4 * height), (said.close, ITALIC, 0.33 * height)]
    if said.otherwise and said.close:
        under.insert(1, (" ", REGULAR, 0.4 * height))
    call = (said.call, BOLD, 0.52 * height) if cell.go_to else (said.call, REGULAR, 0.47 * height)
    paper.line(left, width, (0.5 if said.otherwise or said.close else 0.68) * height, call)
    paper.line(left, width, 0.89 * height, *under)


def _tries(paper: Paper, card: Card) -> None:
    paper.heading("After a touchdown", 8)
    label = 80
    width = (ACROSS - label) / len(tries.LEADS)
    lefts = {lead: MARGIN + label + column * width for column, lead in enumerate(tries.LEADS)}
    for side, first in (("Down", -tries.MOST), ("Up", 1)):
        paper.box(lefts[first], tries.MOST * width, TRY_ROW, side, BOLD)
    paper.top -= TRY_ROW
    for lead, left in lefts.items():
        paper.box(left, width, TRY_ROW, f"{abs(lead)}{'+' * (abs(lead) == tries.MOST)}", BOLD, 9)
    for period in tries.PERIODS:
        paper.top -= TRY_ROW
        paper.box(MARGIN, label, TRY_ROW, period, BOLD)
        for lead, left in lefts.items():
            mark = card.tries[period, lead]
            looks = {tries.TWO: (BOLD, 12, SHADE), tries.KICK: (REGULAR, 11, WHITE)}
            paper.box(left, width, TRY_ROW, mark, *looks.get(mark, (ITALIC, 8, WHITE)))
    paper.top -= TRY_ROW + 2
    paper.paragraph(f"{words.TRY_KEY} {words.overtime_tries(card)}", 9.5)
