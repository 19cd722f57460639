"""The top of every page: the one-line entry, the link and the presentation switch."""

from html import escape
from typing import Any

import streamlit as st

from wpcore.errors import StateError
from wpcore.football.line import EXAMPLE, read_line
from wpcore.football.notation import written
from wpcore.football.sides import other_side
from wpcore.football.state import check_down
from wpcore.ui import visitor
from wpcore.ui.display import messages, show
from wpcore.ui.settings import link, live, session
from wpcore.ui.settings.controls import control

UNDERSTOOD = "line"  # the place, under the box, for what was read in it


def draw(with_line: bool) -> Any:
    """It keeps a place for the page's heading, and gives the link's pop-up, to be filled later."""
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="toolbar"):
        heading = None if with_line else st.container()
        if with_line:
            _line_box()
            live.button()
        fold = None
        if not session.presenting():
            fold = st.popover("Link", type="tertiary", key="link_fold", on_change="rerun")
        control(st.toggle, "present", "Present")
    if with_line:
        st.html(f'<div class="understood">{escape(" ".join(visitor.notices(UNDERSTOOD)))}</div>')
    show.keep_for_heading(heading or st.container())
    return fold


def fill_link(fold: Any) -> None:
    if fold is not None and fold.open:
        address = escape(f"{st.context.url}?{link.query(session.as_shown())}")
        fold.html(
            f'<div class="link"><textarea readonly aria-label="Link" rows="4">{address}</textarea>'
            "<button>Copy</button> It reopens this page as it is now.</div>"
        )


def _line_box() -> None:
    """A form, so that only Enter or its button changes the situation, and no stray click does."""
    kept = visitor.current().kept
    if "refused_line" in kept:  # it goes back in the box, to be mended
        st.session_state["line"] = kept["refused_line"]
    with (
        st.form("line_form", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False),
    ):
        st.text_input(
            "Situation",
            key="line",
            placeholder=f"{EXAMPLE}, or just what changes",
            label_visibility="collapsed",
            autocomplete="off",
        )
        st.form_submit_button("Set", on_click=visitor.queued(_take_line, "line"))
    kept.pop("refused_line", None)


def _take_line(line: str) -> None:
    """All of it is taken, or none."""
    try:
        said = read_line(line, session.settings())
        down = check_down(said["down"]) if "down" in said else None
        changes = session.on_side(said.get("side", session.settings()["side"]))
        changes |= {name: link.read_one(name, said[name]) for name in said if name != "down"}
        yardline = changes.get("yardline", session.settings()["yardline"])
        if said.get("yards_to_go", 0) > yardline:
            raise StateError(
                f"{said['yards_to_go']} to go is more than the {yardline} yards to the end zone. "
                "Give the spot too."
            )
    except StateError as error:
        visitor.current().kept["refused_line"] = line
        visitor.tell(f"Nothing changed. {messages.in_words(str(error))}")
        return
    session.change(**changes)
    if down is not None:
        session.show_down(down)
    if said:
        visitor.tell(_understood(said if session.our_ball() else other_side(said)), UNDERSTOOD)


def _understood(said: dict[str, Any]) -> str:
    """The snap's own fields are said back. Any others show under the heading."""
    others = [messages.FIELDS.get(name, name) for name in said if not written({name: said[name]})]
    return f"Understood: {', '.join(written(said) + others).replace('_', ' ')}."
