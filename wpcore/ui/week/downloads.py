"""Downloads of seasons. One goes on whatever the visitor does, and reports beside its button."""

import threading
from collections.abc import Callable

import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.sources.download import current_season, download
from wpcore.data.sources.seasons import parse_seasons
from wpcore.errors import DataError
from wpcore.progress import Progress
from wpcore.ui import visitor
from wpcore.ui.display.messages import plain
from wpcore.ui.jobs import Job
from wpcore.ui.settings.controls import button, held

LOOK_EVERY = 0.4  # seconds
_ROOM = threading.Semaphore(2)  # a season takes about 0.5 GB while it is trimmed


def controls(beside: Callable[[], None] = lambda: None) -> None:
    """The seasons to get, the button, and how the last download went."""
    kept = visitor.current().kept
    seasons = kept.setdefault("seasons_to_get", str(current_season()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Seasons to get, such as 2022-2026"
        held(
            st.text_input, "get", label, seasons, lambda s: kept.update(seasons_to_get=s), width=260
        )
        refreshes = "A season that is here already is refreshed."
        _start_button("Download from nflverse", lambda: kept["seasons_to_get"], help=refreshes)
        beside()
    _report()


def offer(seasons: list[int], purpose: str) -> None:
    """One button, for the seasons that a page lacks."""
    st.info(plain(f"{purpose}, the plays of {_listed(seasons)} are needed. They are not here yet."))
    _start_button(f"Download {_listed(seasons)} from nflverse", lambda: ",".join(map(str, seasons)))
    _report()


def _start_button(label: str, seasons: Callable[[], str], help: str | None = None) -> None:
    busy = "download" in visitor.current().jobs
    button(label, lambda: _start(seasons()), disabled=busy, help=help)


def _report() -> None:
    now = visitor.current()
    with st.container():  # what is under it keeps its place
        if "download" in now.jobs:
            _bar(now.jobs["download"])
        elif "download_ended" in now.kept:
            say, words = now.kept["download_ended"]
            say(plain(words))


def ended() -> int | None:
    """Once the visitor's download has ended, this gives the last season that it saved, once."""
    now = visitor.current()
    if (job := now.jobs.get("download")) is None or not job.ended.is_set():
        return None
    del now.jobs["download"]
    try:
        words = " ".join([f"Downloaded {_listed(job.inputs)}.", *job.outcome.result()])
        now.kept["download_ended"] = st.success, words
    except DataError as error:
        now.kept["download_ended"] = st.error, str(error)
    return job.inputs[job.done - 1] if job.done else None


def _start(wanted: str) -> None:
    now = visitor.current()
    try:
        seasons = parse_seasons(wanted)
    except DataError as error:
        now.kept["download_ended"] = st.error, str(error)
        return

    def work(progress: Progress) -> list[str]:
        with _ROOM:
            return download(seasons, plays_folder(), progress)

    if "download" not in now.jobs:
        now.jobs["download"] = Job(seasons, work)


@st.fragment(run_every=LOOK_EVERY)
def _bar(job: Job[list[str]]) -> None:
    if job.ended.is_set():
        st.rerun()
    total = len(job.inputs)
    st.progress(job.done / total, f"Downloading {_listed(job.inputs)}: {job.done} of {total}")


def _listed(seasons: list[int]) -> str:
    in_a_row = len(seasons) > 2 and seasons[-1] - seasons[0] == len(seasons) - 1
    return f"{seasons[0]}-{seasons[-1]}" if in_a_row else ", ".join(map(str, seasons))
