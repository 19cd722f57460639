"""The dashboard in Chromium, beside a bare Streamlit page on the same server settings."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from benchmarks.timing import STRETCHES, fresh_states, median_seconds, real_plays, report
from tests.browser import IDLE, WPCORE, chromium, server

BARE = [
    *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py"))),
    *("--server.headless=true", "--server.address=localhost", "--server.fileWatcherType=none"),
    *("--browser.gatherUsageStats=false", "--runner.postScriptGC=false", "--server.port"),
]
VIEWPORT = {"width": 1440, "height": 900}
# From the slider's message leaving the browser until every chart has been drawn anew and painted.
STOPWATCH = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  window.sentAt ??= performance.now();
  send.call(this, data);
};
window.watch = () => {
  const plots = () => [...document.querySelectorAll(".js-plotly-plot")];
  const old = plots().map((plot) => plot.data);
  const said = document.querySelector(".situation")?.textContent;
  window.sentAt = undefined;
  window.repainted = new Promise((done, fail) => {
    setTimeout(fail, 20000, new Error("A chart was not repainted"));
    const look = () => {
      const fresh = plots().filter((p) => p.querySelector(".nsewdrag") && !old.includes(p.data));
      const says = document.querySelector(".situation")?.textContent ?? said;
      const answered = !said || says !== said;
      const stop = () => done(performance.now() - window.sentAt);
      if (window.sentAt && answered && fresh.length >= plots().length) setTimeout(stop);
      else requestAnimationFrame(look);
    };
    look();
  });
};
"""


def run() -> None:
    with chromium() as browser:
        floor, ours = (
            median_seconds(lambda c: _start(browser, *c), [case] * 5)
            for case in ((BARE, ".gtitle"), (WPCORE, ".answer"))
        )
        report("Server start to first answer", ours, floor)

        folder = real_plays()
        with (
            tempfile.TemporaryDirectory() as home,
            server(BARE) as (bare, _),
            server(WPCORE_DATA=str(folder or ""), WPCORE_HOME=home) as (address, _),
        ):
            for path in ("/", "/chart", "/look-ahead", "/clock", "/penalty", "/two-point"):
                for stretch in STRETCHES:
                    links = [
                        f"{address}{path}?{query(state)}" for state in fresh_states(3, stretch)
                    ]
                    pairs = [(_moves(browser, link), _moves(browser, bare)) for link in links]
                    ours, floor = (
                        statistics.median(t for run in runs for t in run)
                        for runs in zip(*pairs, strict=True)
                    )
                    report(f"Slider move on `{path}`, {stretch}", ours, floor)

            page = open_page(browser, address)
            report(
                "Score-by-time chart, on request",
                _until(
                    page.get_by_text("Chart this spot"),
                    page.get_by_role("button", name="Chart (CSV)"),
                ),
            )
            for name, shown in (
                ("Game card", ".card"),
                ("Coaches", "canvas"),
                ("How sure is it?", ".words"),
            ):
                page.get_by_text("The week", exact=True).click()
                report(
                    f"Open {name}",
                    _until(page.get_by_role("menuitem", name=name), page.locator(shown)),
                )
            if folder:
                title = page.locator(".chart-title")
                page.get_by_text("The week", exact=True).click()
                review = page.get_by_role("menuitem", name="Game review")
                report(
                    "Open Game review, with the latest game",
                    _until(review, title.get_by_text("chance to win")),
                )
                page.get_by_role("combobox", name="Game").click()
                report(
                    "Open another game",
                    _until(
                        page.get_by_role("option", name="Week 3:"), title.get_by_text("Week 3:")
                    ),
                )
                _scouting(browser, page, address)


def _scouting(browser: Any, page: Any, address: str) -> None:
    """One team, another, the first again, and a slider's move while someone else scouts."""
    title = page.locator(".chart-title")
    page.get_by_text("The week", exact=True).click()
    done = title.filter(has_text="by week")
    report("Open Scout", _until(page.get_by_role("menuitem", name="Scout"), done))
    for what, team in (
        ("another team", "Detroit"),
        ("a third", "Denver"),
        ("one again", "Detroit"),
    ):
        page.wait_for_selector(IDLE)
        page.get_by_role("combobox", name="Team or coach").fill(team)
        report(
            f"Scout {what}",
            _until(page.get_by_role("option", name=team), done.filter(has_text=team)),
        )
    other = open_page(browser, address)
    page.goto(f"{address}/scout?scout=Andy+Reid&first_season=2003")
    page.get_by_text("Grading seasons").wait_for()
    times = [move(other, key) for key in ["ArrowRight", "ArrowLeft"] * 3]
    report("Slider move while another visitor scouts 23 seasons", statistics.median(times))


def query(state: Any) -> str:
    return urlencode(
        state.model_dump(include={"yardline", "yards_to_go", "quarter", "clock", "lead"})
    )


def open_page(browser: Any, link: str) -> Any:
    page = browser.new_page(viewport=VIEWPORT)
    page.add_init_script(STOPWATCH)
    page.goto(link)
    page.wait_for_selector(".gtitle, .answer")
    page.wait_for_selector(IDLE)
    page.wait_for_timeout(1000)  # a decided game has no chart to wait for
    return page


def move(page: Any, key: str) -> float:
    page.evaluate("watch()")
    page.get_by_role("slider", name="Score").press(key)
    return page.evaluate("repainted") / 1000


def _moves(browser: Any, link: str) -> list[float]:
    page, times = open_page(browser, link), []
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"] * 4:
        page.wait_for_timeout(250)
        times.append(move(page, key))
    page.close()
    return times


def _start(browser: Any, command: list[str], answer: str) -> None:
    with server(command) as (address, process):
        page = browser.new_page(viewport=VIEWPORT)
        page.goto(address)
        page.wait_for_function("selector => document.querySelector(selector)", arg=answer)
        process.kill()  # so that shutting down is not timed
        page.close()


def _until(control: Any, result: Any) -> float:
    control.page.wait_for_selector(IDLE)
    start = time.perf_counter()
    control.click()
    while not result.count():
        time.sleep(0.02)
    return time.perf_counter() - start
