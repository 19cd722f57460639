"""Pieces of a page. All text is escaped here, so a user's words stay words."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.figures.style import BLUE, COLORS, NEUTRAL
from wpcore.football.state import GameState, rules_text
from wpcore.text import wording
from wpcore.ui import visitor
from wpcore.ui.display.messages import plain
from wpcore.ui.settings import controls, live, session

BORROWED = (
    "This model was trained with an earlier wpcore. What it lacks, such as the seconds that plays "
    "take, comes from the shipped model. Train it again to fit its own."
)
PRESENTED_ROWS = 200
THEIR_CHOICE = "<small>Their choice, and their chances</small>"
_COLOR_OF_LABEL = {label: COLORS.get(option) for option, label in wording.LABELS.items()}
_COLOR_OF_LABEL[wording.END_ZONE] = COLORS["go"]


def keep_for_heading(place: Any) -> None:
    visitor.current().kept["heading"] = place


def heading(title: str, aside: str = "") -> None:
    """The page's first line. The frame keeps a place for it, and a second takes the first's."""
    words = f'<div class="situation">{escape(title)} <small>{escape(aside)}</small></div>'
    keep_for_heading(visitor.current().kept["heading"].html(words))


def notices(place: str) -> None:
    for notice in visitor.notices(place):
        caution(notice)


def caution(text: str) -> None:
    st.info(plain(text))


def situation(state: GameState, words: str, turned: bool = False) -> None:
    """The state said back, with all else that its answer depends on.

    The state is the offense's, unless it has been `turned` to the visitor's own side.
    """
    ours = turned or session.our_ball()
    aside = [wording.timeouts(state, ours), *wording.game(state, ours=ours), *model_note()]
    heading(words, ", ".join(aside))
    with st.container():  # these come and go, and what is under them keeps its place
        live.age()
        adjustments(state, turned)
        borrowed_note()


def borrowed_note() -> None:
    if session.model().borrowed:
        st.caption(BORROWED)


def model_note() -> list[str]:
    return wording.model_note(session.names().model)


def adjustments(state: GameState, turned: bool = False) -> None:
    """Whatever is not an ordinary day under today's rules, with a way back to one."""
    now = session.ours() if turned else session.settings()
    on = wording.adjustments(state, session.names(now), turned or session.our_ball())
    if now["season"] or now["playoffs"]:
        on.append(rules_text(now["season"], now["playoffs"]))
    if on:
        with st.container(horizontal=True, vertical_alignment="center"):
            words = escape(", ".join(on))
            st.html(f'<div class="adjusted"><b>Adjusted for:</b> {words}</div>', width="content")
            if not session.presenting():
                controls.button("Reset", session.reset)


def aside(words: str) -> None:
    st.html(f'<div class="adjusted">{escape(words)}</div>')


def answer(sentence: str, support: str = "", option: str | None = None, ours: bool = True) -> None:
    """The large words. They take an option's color only where the data picks one.

    Where the choice is not `ours`, they say so.
    """
    # A line breaks between sentences before it breaks inside one.
    parts = " ".join(f"<span>{escape(part)}</span>" for part in re.split(r"(?<=\.) ", sentence))
    parts = parts.replace(" win %", "&nbsp;win&nbsp;%")
    st.html(
        f'<div class="answer" style="--hue: {COLORS.get(option, BLUE) if option else NEUTRAL}">'
        f"{'' if ours else THEIR_CHOICE}<h1>{parts}</h1><p>{escape(support)}</p></div>"
    )


def table(
    rows: Sequence[Mapping[str, str]], marked: Collection[int] = (), words: bool = False
) -> None:
    """A small table, with the `marked` rows in bold. `words` aligns it to the left."""

    def cell(name: str, text: str, first: bool) -> str:
        color = _COLOR_OF_LABEL.get(text) if first else None
        dot = f'<span class="dot" style="--hue: {color}"></span>' if color else ""
        return f'<td data-column="{escape(name)}">{dot}{escape(text)}</td>'

    body = "".join(
        f'<tr class="{"marked" if number in marked else ""}">'
        + "".join(cell(*named, column == 0) for column, named in enumerate(row.items()))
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
        columns: dict[str, Any] = {
            name: st.column_config.NumberColumn(format=form) for name, form in formats.items()
        }
        for first in frame.columns[:1]:  # it stays in sight while the rest scroll
            columns[first] = {**columns.get(first, {}), "pinned": True}
        columns |= special
        st.dataframe(frame, hide_index=True, placeholder="", column_config=columns, height=height)


def opener(open_row: Callable[[int], None], key: str, pinned: bool = False) -> Any:
    """A `grid`'s column of cells to click. `open_row` gets the row's number."""
    clicked = visitor.queued(lambda click: open_row(click.row), key)
    return st.column_config.ButtonColumn(
        type="tertiary", alignment="left", pinned=pinned, on_click=clicked, key=key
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
