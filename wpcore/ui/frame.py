"""What surrounds every page: navigation, the link, the sidebar, and errors put in words."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import streamlit as st

from wpcore.errors import StateError, WpcoreError
from wpcore.ui import visitor

STYLE, SCRIPT, ICON = (
    (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")
    for name in ("page.css", "page.js", "icon.svg")
)
PRESENTING = """
[data-testid="stHtml"] > div { font-size: clamp(1rem, 1.45vw, 2.2rem); }
[data-testid="stSidebar"] { display: none; }
:root { --largest-name: 36px; }
"""


def run(pages: dict[str, list[Any]]) -> None:
    # Imported here, so that the server can answer the browser while `warm_up` loads the models.
    if _LOADING.is_alive():
        _LOADING.join()
    from wpcore.ui.display import exports
    from wpcore.ui.settings import address, session, sidebar, toolbar

    address.read()
    visitor.act()
    page = st.navigation(pages, position="top")
    _arrive(page.url_path.replace("-", "_") or "decision")
    st.set_page_config(f"{page.title} · wpcore", ICON, layout="wide")
    address.write()
    st.html(f"<style>{STYLE}{PRESENTING if session.presenting() else ''}</style>")
    st.html(f"<script>{SCRIPT}{address.team_cookie()}</script>", unsafe_allow_javascript=True)
    weekly = page not in pages[""]
    link = toolbar.draw(with_line=not weekly)
    # An answer goes out first, so the browser paints it while the sidebar follows. A weekly page
    # may take a while, and the sidebar does not wait for it.
    for draw in (sidebar.draw, lambda: _draw(page))[:: 1 if weekly else -1]:
        draw()
    toolbar.fill_link(link)
    exports.start_download()
    address.write()


def _arrive(page: str) -> None:
    """Go on to the page that an action asked for. One that the visitor chose starts afresh."""
    now = visitor.current()
    if now.destination not in ("", page):
        st.switch_page(f"pages/{now.destination}.py")
    if now.page not in ("", page):
        now.implied.clear()
        if not now.destination:
            now.notices.clear()
    now.page, now.destination = page, ""


def _draw(page: Any) -> None:
    from wpcore.ui.display import messages, show
    from wpcore.ui.settings import controls, session

    with st.container():
        notices = st.container(gap="xsmall")
        with notices:
            show.notices(visitor.TOP)
        try:
            page.run()
        except WpcoreError as error:
            show.heading("This needs your attention")
            st.warning(messages.of_error(error))
            if isinstance(error, StateError) and session.settings()["season"]:
                controls.button("Use today's rules", lambda: session.change(season=None))


@asynccontextmanager
async def warm_up(app: Any) -> AsyncIterator[None]:
    _LOADING.start()
    yield


def _load_everything() -> None:
    import wpcore

    import_module("wpcore.ui.display.answer")
    with suppress(WpcoreError):  # the page will say what is wrong
        wpcore.load_model()
    gc.freeze()  # or every full collection walks all that was imported, in the middle of a move


_LOADING = threading.Thread(target=_load_everything, daemon=True)
