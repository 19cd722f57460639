"""Pieces of a page. All text is escaped here, so a user's words stay words."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from wpcore.data.write_file import as_csv
from wpcore.decisions import wording
from wpcore.decisions.card import SCORES, ZONES, Card
from wpcore.decisions.chart import CHART_DISTANCE
from wpcore.figures.style import COLORS, NEUTRAL, PRESENTING_SCALE, enlarged
from wpcore.progress import Progress
from wpcore.state import GameState
from wpcore.ui import link, session, sidebar

PRESENTED_ROWS = 200
_COLOR_OF_LABEL = {label: COLORS[option] for option, label in wording.LABELS.items()}


def plain(text: str) -> str:
    """For places that read Markdown. A word joiner keeps an address from turning into a link."""
    unlinked = re.sub(r"(?<=\w)(?=://|@|\.[a-z]{2})|(?<=:)(?=\w)", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def heading(title: str, aside: str = "") -> None:
    """The page's first line, with the link and the presentation switch beside it."""
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.html(f'<div class="situation">{escape(title)} <small>{escape(aside)}</small></div>')
        if not session.presenting():
            with (fold := st.popover("Link", type="tertiary", key="link_fold", on_change="rerun")):
                if fold.open:
                    query = urlencode(link.write(session.settings()), safe=":")
                    st.caption("Copy this to reopen this page with the sidebar's situation.")
                    st.code(f"{st.context.url}?{query}", language=None, wrap_lines=True)
        sidebar.control(st.toggle, "present", "Present")


def situation(state: GameState, words: str) -> None:
    """The state said back, and every adjustment that is on."""
    aside = [wording.timeouts(state), wording.game(state)]
    if (model := session.settings()["model"]) != "default":
        aside.append(f"model: {model}")
    heading(words, ", ".join(filter(None, aside)))
    adjustments(state)


def adjustments(state: GameState) -> None:
    if on := wording.adjustments(state):
        with st.container(horizontal=True, vertical_alignment="center"):
            words = escape(", ".join(on))
            st.html(
                f'<div class="adjusted"><b>Adjusted for today:</b> {words}</div>', width="content"
            )
            if not session.presenting():
                st.button("Reset", on_click=session.reset_today)


def answer(sentence: str, support: str = "", option: str | None = None) -> None:
    """The large words. They take an option's color only where the data picks one."""
    # A line breaks between sentences before it breaks inside one.
    parts = " ".join(f"<span>{escape(part)}</span>" for part in re.split(r"(?<=\.) ", sentence))
    parts = parts.replace(" win %", "&nbsp;win&nbsp;%")
    st.html(
        f'<div class="answer" style="--hue: {COLORS.get(option or "", NEUTRAL)}">'
        f"<h1>{parts}</h1><p>{escape(support)}</p></div>"
    )


def table(
    rows: Sequence[Mapping[str, str]], marked: Collection[int] = (), words: bool = False
) -> None:
    """A small table, with the `marked` rows in bold. `words` aligns it to the left."""

    def cell(text: str, first: bool) -> str:
        color = _COLOR_OF_LABEL.get(text) if first else None
        dot = f'<span class="dot" style="--hue: {color}"></span>' if color else ""
        return f"<td>{dot}{escape(text)}</td>"

    body = "".join(
        f'<tr class="{"marked" if number in marked else ""}">'
        + "".join(cell(text, column == 0) for column, text in enumerate(row.values()))
        + "</tr>"
        for number, row in enumerate(rows)
    )
    _html_table("words" if words else "", rows[0], body)


def grid(frame: pd.DataFrame, formats: Mapping[str, str], **options: Any) -> None:
    """A long table that sorts. Its type cannot grow, so a shared screen gets a plain table."""
    if session.presenting() and len(frame):
        as_text = {name: frame[name].dropna().map(form.__mod__) for name, form in formats.items()}
        table(
            frame.assign(**as_text)
            .astype("str")
            .fillna("")
            .head(PRESENTED_ROWS)
            .to_dict("records"),
            words=True,
        )
    else:
        columns = {
            name: st.column_config.NumberColumn(format=form) for name, form in formats.items()
        }
        st.dataframe(frame, hide_index=True, placeholder="", column_config=columns, **options)


def card_table(card: Card, period: str) -> None:
    def cell(score: str, zone: str) -> str:
        advice = card.cells[period, score, zone]
        hue = COLORS["go"] if advice.go_to else NEUTRAL
        depth = 8 + 50 * advice.go_to // CHART_DISTANCE  # deeper as Go reaches further
        return '<td style="--hue: {}; --depth: {}%"><b>{}</b><br>{}</td>'.format(
            hue, depth, *advice.lines
        )

    rows = [f"<td>{score}</td>" + "".join(cell(score, zone) for zone in ZONES) for score in SCORES]
    _html_table("card", ["Score", *ZONES], "".join(f"<tr>{row}</tr>" for row in rows))


def _html_table(kind: str, header: Iterable[str], body: str) -> None:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    st.html(
        f'<div class="scrolls"><table class="figures {kind}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def facts(title: str, lines: Mapping[str, str]) -> None:
    body = "".join(f"<p><b>{escape(name)}.</b> {escape(text)}</p>" for name, text in lines.items())
    st.html(f'<div class="facts"><h3>{escape(title)}</h3>{body}</div>')


def note(text: str) -> None:
    """Our own small print, which a shared screen does without."""
    if not session.presenting():
        st.caption(text)


def chart(figure: go.Figure, name: str, height: int, **interaction: Any) -> None:
    if session.presenting():
        figure, height = enlarged(figure), round(PRESENTING_SCALE * height)
    config = {
        "displaylogo": False,
        "displayModeBar": not session.presenting(),
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": f"wpcore-{name}", "scale": 2},
    }
    st.plotly_chart(figure, height=height, config=config, key=name, **interaction)


def csv_button(label: str, name: str, rows: Callable[[], Any]) -> None:
    """The file is made only when someone asks for it."""
    if not session.presenting():
        st.download_button(
            f"{label} (CSV)",
            lambda: as_csv(pd.DataFrame(rows())),
            f"wpcore-{name}.csv",
            "text/csv",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = st.empty()

    def report(step: str, done: int, total: int) -> None:
        bar.progress(done / total, f"{step}: {done:,} of {total:,}")

    try:
        yield report
    finally:
        bar.empty()
