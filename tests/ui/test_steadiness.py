"""Only the visitor starts work, on any screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.ui.actions import (
    WIDTHS,
    choose,
    go_to,
    in_sidebar,
    says,
    shown,
    slide,
    still,
)
from tests.ui.watched import watched

HEADINGS = {
    "Decision": "4th &",
    "Chart": "4th &",
    "Look-ahead": "3rd &",
    "Clock": "clock running",
    "Penalty": "3rd &",
    "Two-point": "touchdown",
    "Game card": "Game card",
    "Game review": "Game review",
    "Scout": "2025",
    "Coaches": "Coaches",
    "How sure is it?": "How sure",
}


@pytest.fixture(scope="module")
def counting(real_folder, tmp_path_factory):
    log = tmp_path_factory.mktemp("jobs") / "started"
    with watched(log, "idle", WPCORE_DATA=str(real_folder)) as (address, _):
        yield address, log


def falls_silent(page):
    """Five seconds of the browser's timers, run at once, send nothing."""
    sent = still(page).evaluate("sent")
    page.clock.run_for(5000)
    assert still(page).evaluate("sent") == sent


@pytest.mark.parametrize("width", WIDTHS)
def test_after_each_action_the_browser_falls_silent_and_no_job_starts_twice(
    visit, counting, samples, width
):
    address, log = counting
    log.write_text("")
    page = visit("/?lead=0", at=address, viewport={"width": width, "height": 900}, timers=True)
    for lead, (name, heading) in enumerate(HEADINGS.items(), 1):
        go_to(page, name)
        says(page, heading)
        expect(page).to_have_title(f"{name} · wpcore")
        falls_silent(page)
        in_sidebar(page, opened=True)
        slide(page, "Score", "ArrowRight")
        expect(page).to_have_url(re.compile(f"lead={lead}&"))
        in_sidebar(page, opened=False)
        falls_silent(page)
        if name == "Game card":
            choose(page, "Go to gain", "1 win")
            expect(shown(page, ".answer")).to_contain_text("gain 1 win")
        if name == "Game review":
            page.get_by_role("radio", name="Your own file").click()
            file = samples / "nflverse_2025_weeks_1_2.parquet"
            page.locator("input[type=file]").set_input_files(file)
            expect(page.get_by_role("button", name="Remove this file")).to_be_visible()
            page.get_by_text("Present").click()  # in the middle of the grading
            expect(shown(page, ".chart-title")).to_contain_text("2025_01")
            page.get_by_text("Present").click()
            expect(page.get_by_role("button", name="Remove this file")).to_be_visible()
        falls_silent(page)
    started = log.read_text().splitlines()
    # Two cards, a season's game, the file's reading, grading and first game, Scout and Coaches.
    assert len(started) == len(set(started)) == 8
