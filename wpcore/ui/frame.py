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

HERE = Path(__file__).parent
STYLE = (HERE / "page.css").read_text(encoding="utf-8")
SCRIPT = (HERE / "page.js").read_text(encoding="utf-8")
ICON = (HERE / "icon.svg").read_text(encoding="utf-8")
PRESENTING = """
[data-testid="stHtml"] > div { font-size: clamp(1rem, 1.45vw, 2.2rem); }
[data-testid="stSidebar"] { display: none; }
"""


def run(pages: dict[str, list[Any]]) -> None:
    # Imported here, so that the server can answer the browser while `warm_up` loads the models.
    if _LOADING.is_alive():
        _LOADING.join()
    from wpcore.ui import exports, screen, session, sidebar, toolbar

    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · wpcore", ICON, layout="wide")
    arriving = session.read_link(page.title)
    if destination := st.session_state.pop("go_to", None):
        st.switch_page(destination)
    st.html(f"<style>{STYLE}{PRESENTING if session.presenting() else ''}</style>")
    st.session_state["heading"], link = toolbar.draw(with_line=page in pages[""])
    with st.container():
        _draw(page)
    # The answer goes out first, so the browser paints it while these follow.
    toolbar.fill_link(link)
    if not session.presenting():
        sidebar.draw(after_touchdown=page.url_path == "two-point")
    st.html(f"<script>{SCRIPT}{session.remember_team()}</script>", unsafe_allow_javascript=True)
    screen.watch()
    exports.start_download()
    if not arriving:
        session.write_link()


def _draw(page: Any) -> None:
    from wpcore.ui import messages, session, show

    notices = st.container(gap="xsmall")
    try:
        page.run()
    except WpcoreError as error:
        show.heading("This needs your attention")
        st.warning(messages.of_error(error))
        if isinstance(error, StateError) and session.settings()["season"]:
            st.button("Use today's rules", on_click=lambda: session.change(season=None))
    for notice in st.session_state.pop("notices", []):
        notices.info(messages.plain(notice))


@asynccontextmanager
async def warm_up(app: Any) -> AsyncIterator[None]:
    _LOADING.start()
    yield


def _load_everything() -> None:
    import wpcore

    import_module("wpcore.ui.answer")
    with suppress(WpcoreError):  # the page will say what is wrong
        wpcore.load_model()
    gc.freeze()  # or every full collection walks all that was imported, in the middle of a move


_LOADING = threading.Thread(target=_load_everything, daemon=True)
