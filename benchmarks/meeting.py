"""Twenty users on loopback, each moving a slider every two seconds: 19 websockets and a browser."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.pages import BARE, move, open_page, query
from benchmarks.timing import STRETCHES, fresh_states, real_plays, report
from tests.browser import WPCORE, chromium, server
from wpcore.football import teams
from wpcore.text import wording

CLIENTS, EVERY_SECONDS, SECONDS = 19, 2, 60
PAGES = (
    "",
    "chart",
    "look-ahead",
    "clock",
    "penalty",
    "two-point",
    *["scout"] * bool(real_plays()),
)
SAYS = {"two-point": 1, "scout": 0}  # how much of the score and the spot a heading has, if not both


def run() -> None:
    with chromium() as browser:
        floor, _ = _meeting(browser, BARE, SECONDS)
        times, memory = _meeting(browser, WPCORE, SECONDS)
        within = f"; {np.mean(times < 0.5):.0%} of {len(times)} within 0.5 s; {memory / 1e9:.2f} GB"
        report("Median answer", np.median(times), np.median(floor))
        report("95th percentile", np.quantile(times, 0.95), np.quantile(floor, 0.95), within)
        times, memory = _meeting(browser, WPCORE, SECONDS // 2, cards=True)
        within = f"; {np.mean(times < 0.5):.0%} within 0.5 s; {memory / 1e9:.2f} GB"
        report(
            "95th percentile, while one more user builds cards",
            np.quantile(times, 0.95),
            more=within,
        )


class Visitor:
    """Speaks Streamlit's protocol, as a browser does."""

    def __init__(self, socket: Any, page: str, link: str) -> None:
        self.socket, self.request = socket, BackMsg()
        self.request.rerun_script.page_name = page
        self.request.rerun_script.query_string = link
        self.slider: Any = None

    def rerun(self, score: int | None = None) -> str:
        """The page's first line. Any error on the page raises."""
        if score is not None:
            widgets = self.request.rerun_script.widget_states.widgets
            del widgets[:]
            widgets.add(id=self.slider.id).string_array_value.data.append(
                self.slider.options[score + 28]
            )
        self.socket.send(self.request.SerializeToString())
        heading = ""
        while True:
            message = ForwardMsg.FromString(self.socket.recv(timeout=60))
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.type)
            if element.slider.label.startswith("Score"):
                self.slider = element.slider
            if 'class="situation"' in element.html.body:
                heading = element.html.body.replace("&#x27;", "'")
            if message.HasField("page_info_changed"):
                self.request.rerun_script.query_string = message.page_info_changed.query_string
            if message.HasField("script_finished"):
                return heading


def _meeting(
    browser: Any, command: list[str], seconds: int, cards: bool = False
) -> tuple[Any, int]:
    """Every answer's time, and the server's peak memory."""
    with server(command) as (address, process), ThreadPoolExecutor(CLIENTS + 1) as users:
        page, end = open_page(browser, address), time.monotonic() + seconds
        stream = address.replace("http", "ws") + "/_stcore/stream"
        ours = command is WPCORE
        jobs = [users.submit(_user, stream, number, end, ours) for number in range(CLIENTS)]
        if cards:
            jobs.append(users.submit(_card_builder, stream, end))
        times, memory = [], 0
        for key in cycle(("ArrowRight", "ArrowLeft")):
            if time.monotonic() > end:
                break
            times.append(move(page, key))
            memory = max(memory, psutil.Process(process.pid).memory_info().rss)
            time.sleep(max(EVERY_SECONDS - times[-1], 0))
        page.close()
        return np.array(times + [each for job in jobs for each in job.result()]), memory


def _user(stream: str, number: int, end: float, ours: bool) -> list[float]:
    (state,) = fresh_states(1, random.choice(list(STRETCHES)))
    state = state.replace(yardline=20 + number, yards_to_go=3)  # a spot that no one else has
    time.sleep(random.uniform(0, EVERY_SECONDS))
    with connect(stream, max_size=None, proxy=None) as socket:
        page, times = PAGES[number % len(PAGES)], []
        visitor = Visitor(socket, page * ours, f"{query(state)}&scout={teams.CODES[number]}")
        visitor.rerun()
        while time.monotonic() < end:
            time.sleep(max(EVERY_SECONDS - sum(times[-1:]), 0))
            lead, start = random.randint(-20, 20), time.perf_counter()
            heading = visitor.rerun(lead)
            times.append(time.perf_counter() - start)
            own = [wording.score(lead), wording.spot(state.yardline)][: SAYS.get(page, 2)]
            if ours and not all(re.search(f"(?i){words}\\b", heading) for words in own):
                raise RuntimeError(f"User {number} asked for {own} and saw {heading}")
        return times


def _card_builder(stream: str, end: float) -> list[float]:
    with connect(stream, max_size=None, proxy=None) as socket:
        for week in count():
            if time.monotonic() > end:
                break
            Visitor(socket, "card", f"spread={week % 14}").rerun()
    return []
