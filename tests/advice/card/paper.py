"""Read a printed card as a coach would: from the PDF's boxes and their words, and nothing else."""

import io
import re
from itertools import groupby
from typing import NamedTuple

import pypdf

from wpcore.figures.card_pdf import card_pdf

KICKS = {"Punt": "punt", "FG": "fg", "Safety": "safety", "Run out": "run_out"}
LABELS = (
    "Score",
    "With the 6",
    "Ball on",
    "Snap",
    "Down",
    "Flag",
    "Toss",
    "We lead",
    "Our TO",
    "Their TO",
    "",
)


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


class Moment(NamedTuple):
    """A state, which is the offense's, as our sideline sees it."""

    state: object
    down: int = 4
    ours: bool = True


def pages_of(*cards):
    return pypdf.PdfReader(io.BytesIO(card_pdf(cards))).pages


def tables_of(card):
    return [table for page in pages_of(card) for table in _tables_in(page)]


def _tables_in(page):
    """A row of one box is a title. On the sideline's front, a period heads its own zones."""
    boxes, tables = [], []

    def see(operator, operands, *matrices):
        if operator == b"re" and float(operands[2]) > 12:  # a must-go's chip is part of its cell
            boxes.append([*map(float, operands), []])

    def read(text, page_matrix, text_matrix, *font):
        left, bottom, width, height, said = boxes[-1] if boxes else (0, 0, 0, 0, [])
        x, y = (text_matrix[at] + page_matrix[at] for at in (4, 5))
        if left <= x <= left + width and bottom <= y <= bottom + height:
            said.append(text)

    page.extract_text(visitor_operand_before=see, visitor_text=read)
    for _, boxed in groupby(boxes, lambda box: box[1]):
        first, *rest = row = [" ".join(" ".join(box[-1]).split()) for box in boxed]
        if not rest:
            tables.append(Table(first, [], []))
        elif re.match(r"Q\d|Overtime", first) and rest[0].startswith("Own 1-") and len(rest) == 8:
            tables.append(Table(first, ["", *rest], []))
        elif not tables[-1].header:
            tables[-1].header.extend(row)
        else:
            tables[-1].rows.append(row)
    return [table for table in tables if table.rows]


def cell_for(table, moment, **labels):
    """There must be one column that fits and at most one row. With none, it is the last or None.

    `labels` give what a moment does not, by a heading such as Flag.
    """
    count = sum(name in LABELS for name in table.header)
    (column,) = [
        at for at, name in enumerate(table.header) if at >= count and _fits(name, moment)
    ] or [None]

    def row_fits(row):
        return all(
            label == labels[heading] if heading in labels else _fits(label, moment, heading)
            for heading, label in zip(table.header[:count], row, strict=False)
        )

    others = [row for row in table.rows if row[0] == "Any other"]
    (row,) = [r for r in table.rows if r not in others and row_fits(r)] or others or [None]
    return row[column] if row and column else None


def fourth_down(tables, state):
    moment = Moment(state)
    grids = (table for table in tables if re.match(r"Q\d|Overtime", table.title))
    (table,) = [table for table in grids if _fits(table.title, moment)]
    cell = cell_for(table, moment)
    go = re.search(r"Go(?: ?≤(\d+))?", cell)
    if go and state.yards_to_go <= int(go[1] or 99):
        return "go"
    return KICKS[re.search("|".join(KICKS), cell)[0]]


def at_the_clock(cell, clock, otherwise):
    """What a cell such as "2:50-2:11: timeout Last 1:59: timeout" says to do at this time."""
    _, *parts = re.split(r"(Last \d+:\d\d|\d+:\d\d(?:-\d+:\d\d)?): ", cell)
    for when, does in zip(parts[::2], parts[1::2], strict=True):
        times = seconds(when)
        if (0 if "Last" in when else times[-1]) <= clock <= times[0]:
            return does.strip().capitalize()
    return otherwise


def seconds(text):
    return [60 * int(m) + int(s) for m, s in re.findall(r"(\d+):(\d\d)", text)]


def _fits(label, moment, heading=""):
    state, down, ours = moment
    we, they = (state.timeouts, state.opponent_timeouts)[:: 1 if ours else -1]
    if heading in ("Our TO", "Their TO"):
        return label == "any" or (we if heading == "Our TO" else they) in _span(label)
    if label.startswith("Q1, and"):
        return state.quarter == 1 or (state.quarter == 2 and state.clock >= seconds(label)[0])
    if re.match(r"(Own|Opp|Their|Our) \d", label):
        sides, marks = re.findall("Own|Opp|Their|Our", label), map(int, re.findall(r"\d+", label))
        ends = [
            100 - mark if (side in ("Own", "Our")) == ours else mark
            for side, mark in zip([*sides, sides[-1]], marks, strict=False)
        ]
        return min(ends) <= state.yardline <= max(ends)
    if ", " in label:
        return all(_fits(part, moment, heading) for part in label.split(", "))
    if re.match(r"(?i)up|down|tied|within", label):
        return state.lead * (1 if ours else -1) in _leads(label)
    if match := re.fullmatch(r"(They have )?([\d-]+) timeouts?", label):
        return (they if match[1] else we) in _span(match[2])
    if match := re.fullmatch(
        r"(\d)\w\w(?:-(\d)\w\w)?(?: down(?: next)?| & (goal|[\d+-]+))?", label
    ):
        to_go = [state.yardline] if match[3] == "goal" else _span(match[3] or "1+")
        return int(match[1]) <= down <= int(match[2] or match[1]) and state.yards_to_go in to_go
    if match := re.match(r"Q(\d) ?(.*)", label):
        return state.quarter == int(match[1]) and _fits(match[2], moment)
    if times := seconds(label):
        return (
            state.clock > times[0] if "over" in label else [*times, 0][1] <= state.clock <= times[0]
        )
    return {
        **dict.fromkeys(("", "Anywhere", "any score", "Any score"), True),
        "Overtime": state.quarter == 5,
        "First half": state.quarter <= 2,
        "First drive": state.overtime_possession == 1,
        "later": state.overtime_possession != 1,
        "Not goal to go": state.yards_to_go < state.yardline,
    }[label]


def _span(text):
    low, *high = map(int, re.findall(r"\d+", text))
    return range(low, 100 if text.endswith("+") else (high or [low])[0] + 1)


def _leads(label):
    leads = set()
    for part in label.lower().split(" or "):
        word, _, span = part.partition(" ")
        if word == "within":
            leads |= set(range(-int(span), int(span) + 1))
        else:
            leads |= {0} if word == "tied" else {n if word == "up" else -n for n in _span(span)}
    return leads
