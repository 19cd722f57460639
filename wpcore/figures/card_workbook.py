"""The game card as a workbook, for the league's laptop."""

import io
from typing import Any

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
from wpcore.data.write_file import new_sheet, new_workbook
from wpcore.figures.style import TINTS

BOXED = {"border": 1, "align": "center", "valign": "vcenter", "text_wrap": True, "font_size": 12}


def card_workbook(card: Card) -> bytes:
    with new_workbook(buffer := io.BytesIO()) as book:
        _fourth_downs(book, card)
        _tries(book, card)
        about = _sheet(book, card, "Method", "How a cell was chosen")
        about.set_column(0, 0, 110)
        about.set_row(3, 110)
        about.write(3, 0, METHOD, book.add_format({"text_wrap": True, "valign": "top"}))
    return buffer.getvalue()


def _fourth_downs(book: Any, card: Card) -> None:
    sheet = _sheet(book, card, "Fourth downs", HOW_TO_READ)
    sheet.set_column(0, 0, 21)
    sheet.set_column(1, len(ZONES), 18)
    heading = book.add_format(BOXED | {"bold": True, "font_color": "white", "bg_color": "black"})
    label, plain = book.add_format(BOXED | {"bold": True}), book.add_format(BOXED)
    go = book.add_format(BOXED | {"bg_color": TINTS["go"]})
    starts = range(4, 4 + len(PERIODS) * (len(SCORES) + 2), len(SCORES) + 2)
    for start, period in zip(starts, PERIODS, strict=True):
        sheet.write_row(start, 0, [period, *ZONES], heading)
        for row, score in enumerate(SCORES, start=start + 1):
            sheet.set_row(row, 34)
            sheet.write(row, 0, score, label)
            for column, zone in enumerate(ZONES, start=1):
                cell = card.cells[period, score, zone]
                sheet.write(row, column, "\n".join(cell.lines).strip(), go if cell.go_to else plain)
    sheet.set_h_pagebreaks(list(starts[2::2]))


def _tries(book: Any, card: Card) -> None:
    sheet = _sheet(book, card, "Two-point", TRY_KEY)
    sheet.set_column(0, 0, 21)
    sheet.set_column(1, len(LEADS), 4.5)
    label = book.add_format(BOXED | {"bold": True})
    fills = {"2": TINTS["two"], "K": TINTS["kick"], "?": "white"}
    marks = {mark: book.add_format(BOXED | {"bg_color": fill}) for mark, fill in fills.items()}
    sheet.write_row(4, 0, ["Lead", *LEADS], label)
    for row, period in enumerate(TRY_PERIODS, start=5):
        sheet.write(row, 0, period, label)
        for column, lead in enumerate(LEADS, start=1):
            sheet.write(row, column, card.tries[period, lead], marks[card.tries[period, lead]])


def _sheet(book: Any, card: Card, name: str, key: str) -> Any:
    sheet = new_sheet(book, name)
    sheet.write(0, 0, card.title, book.add_format({"bold": True, "font_size": 16}))
    sheet.write_column(1, 0, [card.settings, key])
    sheet.set_default_row(22)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    return sheet
