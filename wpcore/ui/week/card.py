"""The game card as the page shows it, and the page's own controls."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st

from wpcore.advice.card import words
from wpcore.advice.card.bands import SIDELINE, by_timeouts
from wpcore.advice.card.card import LONGEST_NAME, Card, Place, card_for, tidy_name, week_of
from wpcore.advice.card.chart import Chart, row_name
from wpcore.advice.card.ends import toward_each_end
from wpcore.data.sources import schedule
from wpcore.figures.style import COLORS
from wpcore.progress import Progress
from wpcore.ui import jobs
from wpcore.ui.display import show
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import control

GRAY = "#8a919c"  # green would say Go
ENDS = {"1": "the first end", "2": "the other end"}


def end_controls() -> None:
    with st.popover("Each end"):
        show.note("Give our kicker's longest kick toward each end, for a card for each.")
        for number, usual in ENDS.items():
            with st.container(horizontal=True):
                look: dict[str, Any] = {"max_chars": LONGEST_NAME, "placeholder": usual}
                control(st.text_input, f"end_{number}", f"End {number}", width=150, **look)
                limits = {"min_value": link.KICKS[0], "max_value": link.KICKS[-1], "width": 150}
                control(st.number_input, f"longest_{number}", f"Longest toward {number}", **limits)


def cards() -> list[Card]:
    """The visitor's own team's, whoever has the ball: one, or one for each end."""
    now, model = session.ours(), session.model()
    fields = session.fields(now)
    longest = [now[f"longest_{number}"] for number in ENDS]
    ends = {"": dict[str, Any]()}
    if all(longest):
        by_number = dict(zip(ENDS, longest, strict=True))
        ends = toward_each_end(by_number, fields | {"max_kick_distance": None})
    weeks = [week_of(fields | kicking) for kicking in ends.values()]
    made_for = model, now["least_gain"], session.names(now), now["layout"]

    def make(progress: Progress) -> list[Card]:
        return [card_for(week, *made_for, progress) for week in weeks]

    game = schedule.by_id(session.game_and_team("matchup")[0])
    week = now["week"] or (None if game is None else int(game["week"]))
    return [
        replace(
            card.named(now["team"], now["opponent"], week),
            toward=end and (tidy_name(now[f"end_{end}"]) or ENDS[end]),
        )
        for end, card in zip(ends, jobs.result("card", (weeks, *made_for), make), strict=True)
    ]


def grid(card: Card, periods: Sequence[str]) -> None:
    """Several periods share one table, each under its own heading."""
    counts, rows = by_timeouts(b for period in periods for b in card.bands[period].values()), []
    for period in periods:
        if len(periods) > 1:
            zones = "".join(f'<td class="period">{zone}</td>' for zone in card.zones)
            rows.append(f'<td class="period">{period}</td>{zones}')
        for row, band in card.bands[period].items():
            labels = zip(words.COUNTS, band.counts * counts, strict=False)
            rows.append(
                f"<td>{band.label}</td>"
                + "".join(f'<td data-column="{name}">{count}</td>' for name, count in labels)
                + "".join(_cell(card, (period, row, zone)) for zone in card.zones)
            )
    header = ["", *words.COUNTS * counts, *card.zones]
    show.html_table(
        f"card {card.layout}{' counted' * counts}",
        header,
        "".join(f"<tr>{row}</tr>" for row in rows),
    )


def chart(chart: Chart) -> None:
    def cell(column: str, text: str) -> str:
        look = f' style="--hue: {GRAY}; --depth: 30%"' * chart.shades(text)
        return f'<td data-column="{column}"{look}>{escape(text).replace(chr(10), "<br>")}</td>'

    rows = (
        f"<tr><td>{row_name(labels)}</td>{''.join(map(cell, chart.columns, cells))}</tr>"
        for labels, cells in chart.rows.items()
    )
    show.html_table("card chart", ["", *chart.columns], "".join(rows))
    show.aside(chart.note)


def _cell(card: Card, place: Place) -> str:
    cell = card.cells[place]
    if card.layout == SIDELINE:
        number, kick = cell.brief
        text = f"<b>{number}</b>{' ' * kick[:1].isalpha()}{kick}"
        hue, depth = GRAY, 30 * (place in card.shaded)
    else:
        said = cell.printed
        must = f"<mark>{said.must}</mark>" * bool(said.must)
        under = f"<br>{said.otherwise} <i>{said.close}</i>" * bool(said.otherwise or said.close)
        text = must + (f"<b>{said.call}</b>" if cell.go_to else said.call) + under
        hue, depth = COLORS["go" if cell.go_to else cell.kick], 35 if place in card.shaded else 12
    return f'<td data-column="{place[2]}" style="--hue: {hue}; --depth: {depth}%">{text}</td>'
