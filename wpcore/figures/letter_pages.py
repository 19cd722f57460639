"""Letter pages in black and white, written from the top down. Lengths are in points."""

import io
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any
from xml.sax.saxutils import escape

from pymupdf_fonts import myfont
from reportlab.lib import colors
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

WIDTH, HEIGHT = LETTER
MARGIN = 22
ACROSS = WIDTH - 2 * MARGIN
HEADING, THIN = 14, 0.4
REGULAR, BOLD, ITALIC = "figo", "figbo", "figit"  # FiraGO, which has most alphabets
KOREAN, CHINESE = "HYGothic-Medium", "STSong-Light"  # every PDF reader's own; the second has kana
BLACK, WHITE, SHADE = colors.black, colors.white, colors.Color(0.85, 0.85, 0.85)


class Paper:
    """`top` is where the next thing goes."""

    def __init__(self, title: str) -> None:
        _register_fonts()
        self._buffer = io.BytesIO()
        self.canvas = Canvas(self._buffer, pagesize=LETTER, invariant=True)
        self.canvas.setTitle(title)
        self.top, self.pages = 0.0, 0

    def new_page(self) -> None:
        if self.pages:
            self.canvas.showPage()
        self.canvas.setLineWidth(THIN)
        self.top, self.pages = HEIGHT - MARGIN + 4, self.pages + 1

    def finish(self) -> bytes:
        self.canvas.save()
        return self._buffer.getvalue()

    def paragraph(self, text: str, size: float, font: str = REGULAR, left: float = MARGIN) -> None:
        """It wraps, and may hold a user's own words."""
        paragraph = _paragraph(text, size, font)
        self.top -= paragraph.wrap(WIDTH - MARGIN - left, HEIGHT)[1]
        paragraph.drawOn(self.canvas, left, self.top)

    def height_of(self, text: str, size: float) -> float:
        """As a `paragraph`."""
        return float(_paragraph(text, size, REGULAR).wrap(ACROSS, HEIGHT)[1])

    def rule(self, top: float) -> None:
        """A heavy line across the page."""
        self.canvas.setLineWidth(1.2)
        self.canvas.line(MARGIN, top, WIDTH - MARGIN, top)
        self.canvas.setLineWidth(THIN)

    def heading(self, text: str, gap: float = 4) -> None:
        self.top -= gap
        self.box(MARGIN, ACROSS, HEADING, text, BOLD, 11, BLACK)
        self.top -= HEADING

    def table(
        self, rows: Sequence[Mapping[str, str]], shares: Sequence[float], height: float = 14
    ) -> None:
        """`shares` are the columns' widths, in any unit."""
        for number, row in enumerate([list(rows[0]), *(list(row.values()) for row in rows)]):
            left = float(MARGIN)
            for text, share in zip(row, shares, strict=True):
                width = ACROSS * share / sum(shares)
                look = (REGULAR, 0.6 * height, WHITE) if number else (BOLD, 0.6 * height, SHADE)
                self.box(left, width, height, text, *look)
                left += width
            self.top -= height

    def box(
        self,
        left: float,
        width: float,
        height: float,
        text: str = "",
        font: str = REGULAR,
        size: float = 10,
        fill: Any = WHITE,
    ) -> None:
        """Ruled, with one line in its middle."""
        self.canvas.setFillColor(fill)
        self.canvas.rect(left, self.top - height, width, height, fill=True)
        ink = WHITE if fill is BLACK else BLACK
        self.line(left, width, (height + 0.7 * size) / 2, (text, font, size), ink=ink)

    def line(
        self,
        left: float,
        width: float,
        below: float,
        *parts: tuple[str, str, float],
        ink: Any = BLACK,
    ) -> None:
        """Parts of (text, font, size), centered on a baseline. A long line is set narrower."""
        if natural := sum(text_width(*part) for part in parts):
            fitted = min(natural, width - 3)
            line = self.canvas.beginText(left + (width - fitted) / 2, self.top - below)
            line.setFillColor(ink)
            line.setHorizScale(100 * fitted / natural)
            for text, font, size in parts:
                line.setFont(font, size)
                line.textOut(text)
            line.setHorizScale(100)
            self.canvas.drawText(line)


@lru_cache(maxsize=4096)
def text_width(text: str, font: str, size: float) -> float:
    return float(pdfmetrics.stringWidth(text, font, size))


def _paragraph(text: str, size: float, font: str) -> Paragraph:
    runs = (
        f'<font name="{name or font}">{escape("".join(run))}</font>'
        for name, run in groupby(text, _font_for)
    )
    return Paragraph(
        "".join(runs), ParagraphStyle("", fontName=font, fontSize=size, leading=1.2 * size)
    )


def _font_for(letter: str) -> str:
    if ord(letter) in pdfmetrics.getFont(REGULAR).face.charToGlyph:
        return ""
    return KOREAN if "\uac00" <= letter <= "\ud7af" else CHINESE


@cache
def _register_fonts() -> None:
    for name in (REGULAR, BOLD, ITALIC):
        pdfmetrics.registerFont(TTFont(name, io.BytesIO(myfont(name))))
    for name in (KOREAN, CHINESE):
        pdfmetrics.registerFont(UnicodeCIDFont(name))
