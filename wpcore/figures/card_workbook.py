"""The game card as a workbook, for the league's laptop."""

import io
from typing import Any

from wpcore.advice.card import tries, words
from wpcore.advice.card.card import Card, try_score
from wpcore.data.files.write_file import new_sheet, new_workbook
from wpcore.figures.style import TINTS

BOXED = {"border": 1, "align": "center", "valign": "vcenter", "text_wrap": True, "font_size": 11}
FIRST_ROW = 5


def card_workbook(card: Card) -> bytes:
    with new_workbook(buffer := io.BytesIO()) as book:
        _fourth_downs(book, card)
        _tries(book, card)
        _clock(book, card)
    return buffer.getvalue()


def _fourth_downs(book: Any, card: Card) -> None:
    sheet = _sheet(book, card, "Fourth downs", words.KEY, f"{words.loses(card)} {words.method()}")
    sheet.set_column(0, 0, 30)
    sheet.set_column(1, len(card.zones), 16)
    heading = book.add_format(BOXED | {"bold": True, "font_color": "white", "bg_color": "black"})
    label, plain = book.add_format(BOXED | {"bold": True}), book.add_format(BOXED)
    go, must = (book.add_format(BOXED | {"bg_color": TINTS["go"], "bold": b}) for b in (0, 1))
    at, breaks = FIRST_ROW, []
    for period, rows in card.bands.items():
        breaks.append(at)
        sheet.write_row(at, 0, [period, *card.zones], heading)
        for row in rows:
            at += 1
            sheet.set_row(at, 60)
            sheet.write(at, 0, row, label)
            for column, zone in enumerate(card.zones, start=1):
                cell = card.cells[period, row, zone]
                look = must if cell.must_to else go if cell.go_to else plain
                sheet.write(at, column, str(cell.printed).replace(", ", "\n"), look)
        at += 2
    sheet.set_h_pagebreaks(breaks[1:])


def _tries(book: Any, card: Card) -> None:
    sheet = _sheet(book, card, "Two-point", words.TRY_KEY, words.overtime_tries(card))
    sheet.set_column(0, 0, 21)
    sheet.set_column(1, len(tries.LEADS), 6.5)
    sheet.set_row(FIRST_ROW, 34)
    label = book.add_format(BOXED | {"bold": True})
    plain, two = book.add_format(BOXED), book.add_format(BOXED | {"bg_color": TINTS["two"]})
    sheet.write_row(FIRST_ROW, 0, ["Score", *map(try_score, tries.LEADS)], label)
    for row, period in enumerate(tries.PERIODS, start=FIRST_ROW + 1):
        sheet.write(row, 0, period, label)
        for column, lead in enumerate(tries.LEADS, start=1):
            mark = card.tries[period, lead]
            sheet.write(row, column, mark, two if mark == tries.TWO else plain)


def _clock(book: Any, card: Card) -> None:
    sheet, kneels = _sheet(book, card, "Clock", words.KNEEL_KEY), card.kneels
    sheet.set_column(0, 0, 48)
    sheet.set_column(1, len(kneels[0]), 24)
    label, plain = book.add_format(BOXED | {"bold": True}), book.add_format(BOXED)
    sheet.write_row(FIRST_ROW, 0, kneels[0], label)
    for row, clocks in enumerate(kneels, start=FIRST_ROW + 1):
        sheet.write_row(row, 0, clocks.values(), plain)
    sheet.write(row + 2, 0, words.TIMEOUTS, label)
    for at, said in enumerate(words.TIMEOUT_GUIDE.items(), start=row + 3):
        sheet.write_row(at, 0, said)


def _sheet(book: Any, card: Card, name: str, *key: str) -> Any:
    sheet = new_sheet(book, name)
    sheet.write(0, 0, card.title, book.add_format({"bold": True, "font_size": 16}))
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    for row, text in enumerate([card.settings, *key], start=1):
        sheet.merge_range(row, 0, row, 10, text, wrapped)
        sheet.set_row(row, 20 + 15 * (len(text) // 100))
    sheet.set_default_row(22)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    return sheet
