"""The game card as a workbook, for the league's laptop."""

import io
from collections.abc import Sequence
from typing import Any

from wpcore.advice.card import words
from wpcore.advice.card.card import Card
from wpcore.advice.card.chart import FLAGS, LATE_FLAGS, TRIES, Chart
from wpcore.data.files.write_file import new_sheet, new_workbook

BOXED = {"border": 1, "align": "center", "valign": "vcenter", "text_wrap": True, "font_size": 11}
LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "note": {"text_wrap": True, "valign": "top"},
    "heading": BOXED | {"bold": True, "font_color": "white", "bg_color": "black"},
    "label": BOXED | {"bold": True},
    "plain": BOXED,
    "shaded": BOXED | {"bold": True, "bg_color": "#d9d9d9"},
}
FIRST_ROW, LINE, NOTE_COLUMNS, NOTE_LETTERS = 5, 15, 7, 130


class Sheet:
    """Written from the top down, under the card's heading."""

    def __init__(self, book: Any, looks: dict[str, Any], card: Card, name: str) -> None:
        self.sheet, self.looks, self.at = new_sheet(book, name), looks, 1
        self.sheet.write(0, 0, card.title, looks["title"])
        self.sheet.set_column(0, 13, 20)
        self.sheet.hide_gridlines(2)
        self.sheet.set_landscape()
        self.sheet.fit_to_pages(1, 0)
        self.note(f"{card.dateline}. {card.settings}")

    def note(self, text: str) -> None:
        self.sheet.merge_range(self.at, 0, self.at, NOTE_COLUMNS, text, self.looks["note"])
        self.sheet.set_row(self.at, 5 + LINE * (1 + len(text) // NOTE_LETTERS))
        self.at += 1

    def row(self, cells: Sequence[tuple[str, str]]) -> None:
        """Each cell is its text and its look."""
        lines = max(text.count("\n") + 1 + (len(text.partition("\n")[0]) > 22) for text, _ in cells)
        self.sheet.set_row(self.at, 5 + LINE * lines)
        for column, (text, look) in enumerate(cells):
            self.sheet.write(self.at, column, text, self.looks[look])
        self.at += 1


def card_workbook(cards: Sequence[Card]) -> bytes:
    """With several cards, each sheet's name ends in its card's number."""
    with new_workbook(buffer := io.BytesIO()) as book:
        looks = {name: book.add_format(look) for name, look in LOOKS.items()}
        for number, card in enumerate(cards, start=1):
            ending = f" {number}" * (len(cards) > 1)
            _fourth_downs(Sheet(book, looks, card, f"Fourth downs{ending}"), card)
            sheets: dict[str, Sheet] = {}
            for chart in card.charts:
                if (name := _sheet_for(chart)) not in sheets:
                    sheets[name] = Sheet(book, looks, card, name + ending)
                _chart(sheets[name], chart)
    return buffer.getvalue()


def _sheet_for(chart: Chart) -> str:
    return (
        "Two-point"
        if chart.title == TRIES
        else "Flags"
        if chart.title in (*FLAGS.values(), LATE_FLAGS)
        else "Clock"
    )


def _fourth_downs(sheet: Sheet, card: Card) -> None:
    sheet.note(words.key(card, words.IN_WORDS))
    sheet.note(f"{words.loses(card)} {words.method(card)}")
    sheet.at = FIRST_ROW
    for period, rows in card.bands.items():
        sheet.row([(text, "heading") for text in (period, *card.zones)])
        for row in rows:
            places = [(period, row, zone) for zone in card.zones]
            said = (words.says(card, card.cells[place]).replace(", ", "\n") for place in places)
            looks = ("shaded" if place in card.shaded else "plain" for place in places)
            sheet.row([(row.replace(", ", ",\n"), "label"), *zip(said, looks, strict=True)])
        sheet.at += 1


def _chart(sheet: Sheet, chart: Chart) -> None:
    sheet.at += 1
    sheet.sheet.write(sheet.at, 0, chart.title, sheet.looks["title"])
    sheet.at += 1
    sheet.note(chart.note)
    sheet.row([(text, "heading") for text in (*chart.headings, *chart.columns)])
    for labels, cells in chart.rows.items():
        looks = [(cell, "shaded" if chart.shades(cell) else "plain") for cell in cells]
        sheet.row([*((label, "label") for label in labels), *looks])
