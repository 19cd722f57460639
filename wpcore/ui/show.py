"""Pieces of a page. All text is escaped here, so a user's words stay words."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from wpcore.figures.style import BLUE, COLORS, NEUTRAL, PRESENTING_SCALE, enlarged, fit_title
from wpcore.football.state import GameState, rules_text
from wpcore.progress import Progress
from wpcore.text import wording
from wpcore.ui import live, screen, session
from wpcore.ui.exports import About

BORROWED = (
    "This model was trained with an earlier wpcore. Its safeties, goal-line fouls, last-second "
    "throws and later kicks come from the shipped model, and it knows nothing of altitude. "
    "Train it again to fit its own."
)
PRESENTED_ROWS = 200
USUAL_TITLE = 75  # pixels; a chart grows by what its title needs beyond this
_COLOR_OF_LABEL = {label: COLORS.get(option) for option, label in wording.LABELS.items()}
_COLOR_OF_LABEL[wording.END_ZONE] = COLORS["go"]


def heading(title: str, aside: str = "") -> None:
    """The page's first line. The frame keeps a place for it, and a second takes the first's."""
    st.session_state["heading"] = st.session_state["heading"].html(
        f'<div class="situation">{escape(title)} <small>{escape(aside)}</small></div>'
    )


def situation(state: GameState, words: str) -> None:
    """The state said back, with all else that its answer depends on."""
    aside = [wording.timeouts(state), *wording.game(state), *model_note()]
    heading(words, ", ".join(aside))
    with st.container():  # these come and go, and what is under them keeps its place
        live.age()
        adjustments(state)
        borrowed_note()


def borrowed_note() -> None:
    if session.model().borrowed:
        st.caption(BORROWED)


def model_note() -> list[str]:
    return wording.model_note(session.names().model)


def adjustments(state: GameState) -> None:
    """Whatever is not an ordinary day under today's rules, with a way back to one."""
    on, now = wording.adjustments(state, session.names()), session.settings()
    if now["season"] or now["playoffs"]:
        on.append(rules_text(now["season"], now["playoffs"]))
    if on:
        with st.container(horizontal=True, vertical_alignment="center"):
            words = escape(", ".join(on))
            st.html(f'<div class="adjusted"><b>Adjusted for:</b> {words}</div>', width="content")
            if not session.presenting():
                st.button("Reset", on_click=session.reset_today)


def aside(words: str) -> None:
    st.html(f'<div class="adjusted">{escape(words)}</div>')


def answer(sentence: str, support: str = "", option: str | None = None) -> None:
    """The large words. They take an option's color only where the data picks one."""
    # A line breaks between sentences before it breaks inside one.
    parts = " ".join(f"<span>{escape(part)}</span>" for part in re.split(r"(?<=\.) ", sentence))
    parts = parts.replace(" win %", "&nbsp;win&nbsp;%")
    st.html(
        f'<div class="answer" style="--hue: {COLORS.get(option, BLUE) if option else NEUTRAL}">'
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
    html_table("words" if words else "", rows[0], body)


def grid(frame: pd.DataFrame, formats: Mapping[str, str], height: int, **special: Any) -> None:
    """A long table that sorts. Its type cannot grow, so a shared screen gets a plain table."""
    if session.presenting() and len(frame):
        as_text = {
            name: frame[name].dropna().map(form.__mod__)
            for name, form in formats.items()
            if name in frame
        }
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
        st.dataframe(
            frame, hide_index=True, placeholder="", column_config=columns | special, height=height
        )


def opener(on_click: Callable[[], None], key: str) -> Any:
    """A `grid`'s column of cells to click."""
    return st.column_config.ButtonColumn(
        type="tertiary", alignment="left", on_click=on_click, key=key
    )


def html_table(kind: str, header: Iterable[str], body: str) -> None:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    st.html(
        f'<div class="scrolls"><table class="figures {kind}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def facts(title: str, lines: Mapping[str, str]) -> None:
    st.html(f'<div class="facts">{facts_html(title, lines)}</div>')


def facts_html(title: str, lines: Mapping[str, str]) -> str:
    body = "".join(f"<p><b>{escape(name)}.</b> {escape(text)}</p>" for name, text in lines.items())
    return f"<h3>{escape(title)}</h3>{body}"


def note(text: str) -> None:
    """Our own small print, which a shared screen does without."""
    if not session.presenting():
        st.caption(text)


def chart(
    figure: go.Figure,
    name: str,
    height: int,
    about: About | None = None,
    share: float = 1,
    **interaction: Any,
) -> None:
    """`share` is how much of the page's width it has, unless the columns stack."""
    scale = PRESENTING_SCALE if session.presenting() else 1
    width = screen.column(share)
    height += max(fit_title(figure, width / scale) - USUAL_TITLE, 0)
    if session.presenting():
        figure = enlarged(figure)
    config = {
        "displaylogo": False,
        "displayModeBar": not session.presenting(),
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": (about or About()).file_name(name), "scale": 2},
    }
    size: dict[str, Any] = {"width": int(width), "height": round(scale * height)}
    figure.layout.width, figure.layout.height = size.values()
    st.plotly_chart(figure, **size, theme=None, config=config, key=name, **interaction)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = st.empty()

    def report(step: str, done: int, total: int) -> None:
        bar.progress(done / total, f"{step}: {done:,} of {total:,}")

    try:
        yield report
    finally:
        bar.empty()
