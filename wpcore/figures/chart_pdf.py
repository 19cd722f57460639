"""One of the card's charts, on a Letter page."""

from collections.abc import Sequence
from itertools import accumulate

from wpcore.advice.card.chart import Chart
from wpcore.figures.letter_pages import (
    ACROSS,
    BOLD,
    HEADING,
    MARGIN,
    REGULAR,
    SHADE,
    WHITE,
    Paper,
    text_width,
)

GAP, PADDING, LEADING, NOTE_TYPE = 6, 3, 1.12, 7.5


def chart_height(paper: Paper, chart: Chart, size: float) -> float:
    rows = sum(_height(cells, size) for cells in (_headings(chart), *chart.rows.values()))
    return GAP + HEADING + rows + paper.height_of(chart.note, NOTE_TYPE) + 1


def draw_chart(paper: Paper, chart: Chart, size: float) -> None:
    """A heavier line parts the rows whose first labels differ."""
    labels = zip(chart.headings, *chart.rows, strict=True)
    widths = [max(text_width(text, BOLD, size) for text in some) + 8 for some in labels]
    widths += [(ACROSS - sum(widths)) / len(chart.columns)] * len(chart.columns)
    lefts = list(accumulate(widths, initial=MARGIN))

    def row(labels: Sequence[str], cells: Sequence[str], heading: bool = False) -> None:
        height = _height(cells, size)
        for at, text in enumerate([*labels, *cells]):
            shaded = at >= len(labels) and not heading and chart.shades(text)
            font = BOLD if shaded or heading or at < len(labels) else REGULAR
            paper.box(lefts[at], widths[at], height, fill=SHADE if shaded else WHITE)
            lines = text.split("\n")
            first = (height - (len(lines) - 1) * LEADING * size + 0.7 * size) / 2
            for number, line in enumerate(lines):
                paper.line(
                    lefts[at], widths[at], first + number * LEADING * size, (line, font, size)
                )
        paper.top -= height

    paper.heading(chart.title, GAP)
    row(chart.headings, _headings(chart), heading=True)
    last = None
    for labels_, cells in chart.rows.items():
        top = paper.top
        row(labels_, cells)
        if labels_[0] != last and len(labels_) > 1:
            paper.rule(top)
        last = labels_[0]
    paper.top -= 1
    paper.paragraph(chart.note, NOTE_TYPE)


def _headings(chart: Chart) -> list[str]:
    return [column.replace(", ", ",\n") for column in chart.columns]


def _height(cells: Sequence[str], size: float) -> float:
    return PADDING + LEADING * size * max(cell.count("\n") + 1 for cell in cells)
