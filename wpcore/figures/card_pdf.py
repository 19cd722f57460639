"""The game card on four Letter pages, in black and white."""

import io
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from wpcore.advice.card import (
    HOW_TO_READ,
    LEADS,
    METHOD,
    PERIODS,
    SCORES,
    TRY_KEY,
    TRY_PERIODS,
    ZONES,
    Card,
)

# Lengths are in points.
WIDTH, HEIGHT = LETTER
MARGIN = 24
LABEL_WIDTH = 64
CELL_WIDTH = (WIDTH - 2 * MARGIN - LABEL_WIDTH) / len(ZONES)
ROW, HEADING, ZONE_ROW, GAP = 25, 15, 13, 4
TRY_ROW = 14
PERIODS_A_PAGE = 3
REGULAR, BOLD = "Helvetica", "Helvetica-Bold"
SHADE = colors.Color(0.86, 0.86, 0.86)


def card_pdf(card: Card) -> bytes:
    canvas = Canvas(buffer := io.BytesIO(), pagesize=LETTER, invariant=True)
    canvas.setTitle(card.title)
    canvas.setLineWidth(0.5)
    periods = list(PERIODS)
    for start in range(0, len(periods), PERIODS_A_PAGE):
        if start:
            canvas.showPage()
        top = _paragraph(canvas, card.title, HEIGHT - MARGIN + 6, 14, BOLD)
        top = _paragraph(canvas, card.settings, top, 8.5)
        for period in periods[start : start + PERIODS_A_PAGE]:
            top = _period(canvas, card, period, top - GAP)
        _paragraph(canvas, HOW_TO_READ, MARGIN + 6, 8)
    top = _tries(canvas, card, top - GAP)
    _paragraph(canvas, f"How a cell was chosen. {METHOD}", top - GAP, 8.5)
    canvas.save()
    return buffer.getvalue()


def _period(canvas: Canvas, card: Card, period: str, top: float) -> float:
    top = _heading(canvas, period, top)
    lefts = [MARGIN + LABEL_WIDTH + column * CELL_WIDTH for column in range(len(ZONES))]
    for left, zone in zip(lefts, ZONES, strict=True):
        _box(canvas, left, top, CELL_WIDTH, ZONE_ROW, (zone, BOLD, 10))
    top -= ZONE_ROW
    for score in SCORES:
        fill = SHADE if score == "Tied" else None  # a line for the eye between up and down
        _box(canvas, MARGIN, top, LABEL_WIDTH, ROW, (score, BOLD, 11.5), fill=fill)
        for left, zone in zip(lefts, ZONES, strict=True):
            first, second = card.cells[period, score, zone].lines
            lines = [(first, BOLD, 13), (second, REGULAR, 9.5)][: 2 if second else 1]
            _box(canvas, left, top, CELL_WIDTH, ROW, *lines, fill=fill)
        top -= ROW
    return top


def _tries(canvas: Canvas, card: Card, top: float) -> float:
    top = _heading(canvas, "After a touchdown", top)
    top = _paragraph(canvas, TRY_KEY, top - 1, 9.5) - 1
    label = 88
    width = (WIDTH - 2 * MARGIN - label) / len(LEADS)
    lefts = {lead: MARGIN + label + column * width for column, lead in enumerate(LEADS)}
    _box(canvas, lefts[LEADS[0]], top, -LEADS[0] * width, ZONE_ROW, ("Down", BOLD, 10))
    _box(canvas, lefts[1], top, LEADS[-1] * width, ZONE_ROW, ("Up", BOLD, 10))
    top -= ZONE_ROW
    for lead, left in lefts.items():
        _box(canvas, left, top, width, TRY_ROW, (str(abs(lead)), BOLD, 10))
    for period in TRY_PERIODS:
        top -= TRY_ROW
        _box(canvas, MARGIN, top, label, TRY_ROW, (period, BOLD, 10))
        for lead, left in lefts.items():
            mark = card.tries[period, lead]
            fill = {"2": colors.black, "K": SHADE}.get(mark)
            _box(
                canvas,
                left,
                top,
                width,
                TRY_ROW,
                (mark, REGULAR if mark == "?" else BOLD, 11),
                fill=fill,
            )
    return top - TRY_ROW


def _heading(canvas: Canvas, text: str, top: float) -> float:
    _box(canvas, MARGIN, top, WIDTH - 2 * MARGIN, HEADING, (text, BOLD, 13), fill=colors.black)
    return top - HEADING


def _box(
    canvas: Canvas,
    left: float,
    top: float,
    width: float,
    height: float,
    *lines: tuple[str, str, float],
    fill: Any = None,
) -> None:
    """A ruled box with centered lines of (text, font, size). A long line is set narrower."""
    canvas.setFillColor(fill or colors.white)
    canvas.rect(left, top - height, width, height, fill=True)
    canvas.setFillColor(colors.white if fill is colors.black else colors.black)
    baseline = top - (height - sum(size for _, _, size in lines)) / 2
    for text, font, size in lines:
        baseline -= size
        natural = canvas.stringWidth(text, font, size)
        fitted = min(natural, width - 5)
        line = canvas.beginText(left + (width - fitted) / 2, baseline + size * 0.15)
        line.setFont(font, size)
        line.setHorizScale(100 * fitted / natural)
        line.textOut(text)
        line.setHorizScale(100)
        canvas.drawText(line)


def _paragraph(canvas: Canvas, text: str, top: float, size: float, font: str = REGULAR) -> float:
    style = ParagraphStyle("", fontName=font, fontSize=size, leading=1.2 * size)
    paragraph = Paragraph(escape(text), style)
    _, height = paragraph.wrap(WIDTH - 2 * MARGIN, HEIGHT)
    paragraph.drawOn(canvas, MARGIN, top - height)
    return top - height
