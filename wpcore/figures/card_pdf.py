"""The game card on Letter pages: one sheet for the sideline, or a book for the booth."""

from collections.abc import Iterator, Sequence

from wpcore.advice.card import words
from wpcore.advice.card.bands import SIDELINE, by_timeouts
from wpcore.advice.card.card import Card
from wpcore.advice.card.cells import Cell
from wpcore.figures.chart_pdf import chart_height, draw_chart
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

LABEL, COUNT, CHIP, KEY_CELL, INSET = 108, 26, 12, 54, 2  # widths
ZONE_ROW, TALLEST_ROW, GAP = 11, 25, 4
MOST_ROWS = 32  # on a page of the book
SIDELINE_LABEL, SIDELINE_TYPE, SIDELINE_NUMBER = 88, 10, 11


def card_pdf(cards: Sequence[Card]) -> bytes:
    """Each card starts a sheet of its own, so that they can be printed on both sides."""
    paper = Paper(cards[0].teams or cards[0].title)
    for card in cards:
        if paper.pages % 2:
            paper.new_page()
        first_page = paper.pages
        if card.layout == SIDELINE:
            _sideline_front(paper, card)
        else:
            _grids(paper, card, first_page)
        _charts(paper, card, first_page)
    return paper.finish()


def _new_page(paper: Paper, card: Card, first_page: int) -> None:
    paper.new_page()
    paper.paragraph(card.title, 13, BOLD)
    page = f" Page {paper.pages - first_page}." * (card.layout != SIDELINE)
    paper.paragraph(f"{card.dateline}. {card.settings}{page}", 8)
    paper.top -= 3


def _sideline_front(paper: Paper, card: Card) -> None:
    _new_page(paper, card, paper.pages)
    paper.paragraph(words.key(card), 8.5)
    room = paper.top - MARGIN - len(card.bands) * (HEADING + 1) - GAP
    height = min(room / sum(map(len, card.bands.values())), TALLEST_ROW)
    width = (ACROSS - SIDELINE_LABEL) / len(card.zones)
    lefts = [MARGIN + SIDELINE_LABEL + column * width for column in range(len(card.zones))]
    paper.top -= GAP
    for period, rows in card.bands.items():
        paper.box(MARGIN, SIDELINE_LABEL, HEADING + 1, period, BOLD, SIDELINE_TYPE, BLACK)
        for zone, left in zip(card.zones, lefts, strict=True):
            paper.box(left, width, HEADING + 1, zone, BOLD, SIDELINE_TYPE, BLACK)
        paper.top -= HEADING + 1
        for row in rows:
            paper.box(MARGIN, SIDELINE_LABEL, height, row, BOLD, SIDELINE_TYPE)
            for zone, left in zip(card.zones, lefts, strict=True):
                number, kick = card.cells[period, row, zone].brief
                fill = SHADE if (period, row, zone) in card.shaded else WHITE
                gap = " " * (bool(number) and kick[:1].isalpha())
                parts = (number, BOLD, SIDELINE_NUMBER), (gap + kick, REGULAR, SIDELINE_TYPE)
                paper.box(left, width, height, fill=fill)
                paper.line(left, width, (height + 0.7 * SIDELINE_NUMBER) / 2, *parts)
            paper.top -= height


def _grids(paper: Paper, card: Card, first_page: int) -> None:
    for periods in _by_page(card):
        _new_page(paper, card, first_page)
        _cell(paper, words.SAMPLE, MARGIN, KEY_CELL, 22, shaded=True)
        paper.paragraph(words.key(card), 7.5, left=MARGIN + KEY_CELL + 5)
        room = paper.top - MARGIN - len(periods) * (GAP + HEADING + ZONE_ROW)
        height = min(room / sum(len(card.bands[period]) for period in periods), TALLEST_ROW)
        for period in periods:
            _period(paper, card, period, height)


def _by_page(card: Card) -> Iterator[list[str]]:
    periods: list[str] = []
    for period in card.bands:
        if sum(len(card.bands[name]) for name in (*periods, period)) > MOST_ROWS:
            yield periods
            periods = []
        periods.append(period)
    yield periods


def _period(paper: Paper, card: Card, period: str, height: float) -> None:
    paper.heading(period, GAP)
    bands, width = card.bands[period], (ACROSS - LABEL) / len(card.zones)
    lefts = {zone: MARGIN + LABEL + column * width for column, zone in enumerate(card.zones)}
    counts = by_timeouts(bands.values())

    def labels(first: str, rest: Sequence[str], height: float, size: float) -> None:
        label = LABEL - COUNT * len(rest)
        paper.box(MARGIN, label, height, first, BOLD, size)
        for column, text in enumerate(rest):
            paper.box(MARGIN + label + column * COUNT, COUNT, height, text, BOLD, size)

    labels("", words.COUNTS * counts, ZONE_ROW, 7)
    for zone, left in lefts.items():
        paper.box(left, width, ZONE_ROW, zone, BOLD, 8.5)
    paper.top -= ZONE_ROW
    for row, band in bands.items():
        labels(band.label, band.counts * counts, height, 10)
        for zone, left in lefts.items():
            place = period, row, zone
            _cell(paper, card.cells[place], left, width, height, place in card.shaded)
        paper.top -= height


def _cell(paper: Paper, cell: Cell, left: float, width: float, height: float, shaded: bool) -> None:
    """Only Go is bold, and only must-go is black."""
    said = cell.printed
    paper.box(left, width, height, fill=SHADE if shaded else WHITE)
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


def _charts(paper: Paper, card: Card, first_page: int) -> None:
    """The sideline's are set as large as fits on its back."""
    _new_page(paper, card, first_page)
    paper.paragraph(f"{words.loses(card)} {words.method(card)}", 8)
    size = 9.0
    if card.layout == SIDELINE:
        size = 11.0
        while sum(chart_height(paper, chart, size) for chart in card.charts) > paper.top - MARGIN:
            size -= 0.25
    for chart in card.charts:
        if chart_height(paper, chart, size) > paper.top - MARGIN:
            _new_page(paper, card, first_page)
        draw_chart(paper, chart, size)
