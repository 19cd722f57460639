"""The scouting report on two Letter pages: his habits, then what his choices cost."""

import pandas as pd

from wpcore.advice.chart import CHART_DISTANCE
from wpcore.figures.letter_pages import ACROSS, BLACK, BOLD, MARGIN, REGULAR, SHADE, WHITE, Paper
from wpcore.figures.scouting import places
from wpcore.football import rules
from wpcore.review import report
from wpcore.review.scout import Scouting
from wpcore.text import wording

FIELD_HEIGHT, BARS_HEIGHT, AXIS = 215, 130, 16
MOST_MARKS = 500
PLAY_COLUMNS = (4, 7, 2, 2, 3.5, 3)


def scout_pdf(found: Scouting, model_note: str = "") -> bytes:
    paper = Paper(report.title(found))
    _new_page(paper, found, model_note, *report.habits(found))
    if len(found.contested):
        paper.heading("Where he goes")
        _field(paper, found.contested)
        paper.table(report.by_spot(found), [2, 4, 4, 4, 4])
        paper.top -= 6
        paper.table(report.splits(found), [3, 2.5, 2, 2, 2, 3.5, 2, 2], 13)
        paper.paragraph(report.TENDENCY_KEY, 7.5)
    paper.heading("Kicks, fakes and tries")
    for name, words in report.kicking_game(found).items():
        paper.top -= 2
        paper.paragraph(f"{name}: {words}", 9)

    _new_page(paper, found, model_note, *report.cost(found))
    paper.paragraph(report.counting(found), 9)
    for name, plays in (("Costliest calls", found.costliest()), ("Best calls", found.best())):
        if len(plays):
            paper.heading(name, 10)
            paper.table(report.listed(found, plays), PLAY_COLUMNS, 16)
    if mistakes := report.mistakes(found):
        paper.heading("By kind of mistake, tries included", 10)
        paper.table(mistakes, [3, 1, 1], 16)
    name, lost = report.over_time(found)
    paper.heading(name, 10)
    _bars(paper, lost)
    return paper.finish()


def _new_page(paper: Paper, found: Scouting, note: str, headline: str, support: str) -> None:
    paper.new_page()
    paper.paragraph(report.title(found), 16, BOLD)
    paper.paragraph("; ".join(filter(None, [report.subject(found), note])), 9)
    paper.top -= 5
    paper.paragraph(headline, 13, BOLD)
    paper.paragraph(support, 10)


def _field(paper: Paper, downs: pd.DataFrame) -> None:
    canvas, left, width = paper.canvas, MARGIN + AXIS, ACROSS - AXIS
    bottom, yard = paper.top - FIELD_HEIGHT, FIELD_HEIGHT / (CHART_DISTANCE + 0.8)
    canvas.setStrokeColor(SHADE)
    for yardline in range(10, rules.FIELD, 10):
        at = left + width * (1 - yardline / rules.FIELD)
        canvas.line(at, bottom, at, paper.top)
        paper.line(at - 20, 40, FIELD_HEIGHT + 9, (wording.spot(yardline, short=True), REGULAR, 8))
    for to_go in (1, 3, 5, 10, CHART_DISTANCE):
        canvas.line(left, bottom + to_go * yard, left + width, bottom + to_go * yard)
        label = f"{to_go}{'+' * (to_go == CHART_DISTANCE)}", REGULAR, 8
        paper.line(MARGIN, AXIS, FIELD_HEIGHT - to_go * yard + 3, label)
    canvas.setStrokeColor(BLACK)
    shown = downs.tail(MOST_MARKS)
    for did, yardline, to_go in sorted(
        zip(shown["actual"], *places(shown), strict=True), key=lambda p: p[0] == "go"
    ):
        x, y = left + width * (1 - yardline / rules.FIELD), bottom + to_go * yard
        canvas.setFillColor({"go": BLACK, "fg": SHADE, "punt": WHITE}[did])
        if did == "punt":
            canvas.rect(x - 2, y - 2, 4, 4, fill=True)
        else:
            canvas.circle(x, y, 3 if did == "go" else 2.4, fill=True)
    paper.top = bottom - 12
    latest = f" The last {MOST_MARKS} are drawn." * (len(shown) < len(downs))
    paper.paragraph(
        f"Yards to go, by where the ball was. Black: went. Gray: kicked. Square: punted.{latest}",
        7.5,
    )
    paper.top -= 4


def _bars(paper: Paper, lost: pd.Series) -> None:
    width, tallest = min(ACROSS / len(lost), 60), max(lost.max(), 1)
    for number, (label, points) in enumerate(lost.items()):
        left, height = MARGIN + number * width, (BARS_HEIGHT - 14) * points / tallest
        paper.canvas.setFillColor(SHADE)
        paper.canvas.rect(left + 2, paper.top - BARS_HEIGHT, width - 4, height, fill=True)
        paper.line(left, width, BARS_HEIGHT - height - 3, (f"{points:.1f}", REGULAR, 8))
        for line, word in enumerate(label.split(), start=1):
            paper.line(left, width, BARS_HEIGHT + 9 * line, (word, REGULAR, 8))
