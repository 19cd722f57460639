"""The top of every page: the one-line entry, the link and the presentation switch."""

from html import escape
from typing import Any

import streamlit as st

from wpcore.errors import StateError
from wpcore.football.line import EXAMPLE, read_line
from wpcore.football.state import check_down
from wpcore.ui import link, live, messages, session
from wpcore.ui.controls import control


def draw(with_line: bool) -> tuple[Any, Any]:
    """Gives the place for the page's heading, and the link's pop-up, to be filled later."""
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="toolbar"):
        heading = None if with_line else st.container()
        if with_line:
            _line_box()
            live.button()
        fold = None
        if not session.presenting():
            fold = st.popover("Link", type="tertiary", key="link_fold", on_change="rerun")
        control(st.toggle, "present", "Present")
    return heading or st.container(), fold


def fill_link(fold: Any) -> None:
    if fold is not None and fold.open:
        address = escape(f"{st.context.url}?{link.query(session.settings())}")
        fold.html(
            f'<div class="link"><textarea readonly aria-label="Link" rows="4">{address}</textarea>'
            "<button>Copy</button> It reopens this page as it is now.</div>"
        )


def _line_box() -> None:
    """A form, so that only Enter or its button changes the situation, and no stray click does."""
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
        st.form_submit_button("Set", on_click=_take_line)


def _take_line() -> None:
    now = session.settings()
    try:
        said = read_line(st.session_state["line"], now)
        down = said.pop("down", None)
        down = None if down is None else check_down(down)
        changes = {name: link.read_one(name, value) for name, value in said.items()}
        if "yards_to_go" in said and said["yards_to_go"] > (now | changes)["yardline"]:
            raise StateError(
                f"{said['yards_to_go']} to go is more than the {(now | changes)['yardline']} yards "
                "to the end zone. Give the spot too."
            )
    except StateError as error:
        st.session_state["line"] = st.session_state["line"]  # it goes back in the box, to be mended
        session.tell(f"Nothing changed. {messages.in_words(str(error))}")
        return
    session.change(**changes)
    if down is not None:
        session.show_down(down)
