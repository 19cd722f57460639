"""Downloads from the page. One runs on a thread of its own, so that no click interrupts it."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import streamlit as st

from wpcore.data.download import current_season, download
from wpcore.data.folders import plays_folder
from wpcore.data.seasons import parse_seasons
from wpcore.errors import DataError
from wpcore.ui.messages import plain

LOOK_EVERY = 0.4  # seconds
_WORKERS = ThreadPoolExecutor(2, "download")  # a season takes about 0.5 GB while it is trimmed


@dataclass
class Job:
    seasons: list[int]
    done: int = 0
    outcome: Future[list[str]] = field(init=False)

    def __post_init__(self) -> None:
        self.outcome = _WORKERS.submit(download, self.seasons, plays_folder(), self._report)

    def _report(self, step: str, done: int, total: int) -> None:
        self.done = done


def controls() -> None:
    st.text_input("Seasons to get, such as 2022-2026", str(current_season()), key="get", width=260)
    st.button(
        "Download from nflverse",
        help="A season that is here already is refreshed.",
        on_click=_start,
        disabled="download" in st.session_state,
    )


def progress() -> int | None:
    """Show how the visitor's download is going. Once it ends, give the last season saved."""
    if refusal := st.session_state.pop("download_refused", None):
        st.error(plain(refusal))
    if (job := st.session_state.get("download")) is None:
        return None
    if not job.outcome.done():
        _bar(job)
        return None
    del st.session_state["download"]
    try:
        notices = job.outcome.result()
        st.success(plain(" ".join([f"Downloaded {_listed(job.seasons)}.", *notices])))
    except DataError as error:
        st.error(plain(str(error)))
    return job.seasons[job.done - 1] if job.done else None


def _start() -> None:
    try:
        st.session_state["download"] = Job(parse_seasons(st.session_state["get"]))
    except DataError as error:
        st.session_state["download_refused"] = str(error)


@st.fragment(run_every=LOOK_EVERY)
def _bar(job: Job) -> None:
    if job.outcome.done():
        st.rerun()
    total = len(job.seasons)
    st.progress(job.done / total, f"Downloading {_listed(job.seasons)}: {job.done} of {total}")


def _listed(seasons: list[int]) -> str:
    in_a_row = len(seasons) > 2 and seasons[-1] - seasons[0] == len(seasons) - 1
    return f"{seasons[0]}-{seasons[-1]}" if in_a_row else ", ".join(map(str, seasons))
