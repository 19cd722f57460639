"""Long work, on a thread of its own, so that no click starts it again."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any, Generic, TypeVar

import streamlit as st

from wpcore.progress import Progress
from wpcore.ui import visitor

Result = TypeVar("Result")
LOOK_EVERY = 0.1  # seconds


class Job(Generic[Result]):
    """It starts at once. `work` must not touch the page or the visitor."""

    def __init__(self, inputs: Any, work: Callable[[Progress], Result]) -> None:
        self.inputs, self.wanted = inputs, True
        self.step, self.done, self.total = "", 0, 1
        self.outcome: Future[Result] = Future()
        self.ended = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self.outcome.set_result(work(self._report))
        except Exception as error:  # it is raised on the page
            self.outcome.set_exception(error)
        self.ended.set()

    def _report(self, step: str, done: int, total: int) -> None:
        if not self.wanted:
            raise CancelledError
        self.step, self.done, self.total = step, done, total


def result(name: str, inputs: Any, work: Callable[[Progress], Result]) -> Result:
    """What `work` gives or raises, after a progress bar if it takes a while.

    A visitor has one job of each `name`. It runs once for the same `inputs`, whatever he does in
    the meantime, and stops at its next report once they change.
    """
    jobs = visitor.current().jobs
    if name not in jobs or jobs[name].inputs != inputs:
        drop(name)
        jobs[name] = Job(inputs, work)
    job, bar = jobs[name], st.empty()
    while not job.ended.wait(LOOK_EVERY):  # each update lets Streamlit take the visitor's next move
        words = f"{job.step}: {job.done:,} of {job.total:,}" if job.step else "Working"
        bar.progress(job.done / job.total, words)
    bar.empty()
    return job.outcome.result()


def drop(name: str) -> None:
    if job := visitor.current().jobs.pop(name, None):
        job.wanted = False
