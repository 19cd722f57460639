"""What a visitor does on a page."""

from urllib.parse import parse_qsl, urlsplit

import pandas as pd
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

from tests.browser import IDLE

MARKUP = "=<b>x</b> ![i](/leak.png) <img src=/leak>"[:40]
ALERT = '[data-testid="stAlert"]'


def shown(page, selector):
    """Leaves out what the last run drew, which stays on the page until this run ends."""
    return page.locator(f'{selector}:not([data-stale="true"] *)')


def settled(page):
    expect(page.locator(IDLE)).to_be_attached()
    return page


def says(page, words):
    expect(shown(page, ".situation")).to_contain_text(words)
    settled(page)


def link(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def slide(page, label, key):
    page.get_by_role("slider", name=label).press(key)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path().read_bytes()


def enter(page, line):
    settled(page).get_by_role("textbox", name="Situation").fill(line)
    page.keyboard.press("Enter")


def saved(page, button):
    """The file's name, and the table in it."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button).last.click()
    return download.value.suggested_filename, pd.read_csv(download.value.path())


def choose(page, label, option, tries=12):
    """The list closes if the page moves under it, as a fold that is still opening makes it."""
    box = settled(page).get_by_role("combobox", name=label, exact=True)
    box.click()
    box.press("ControlOrMeta+a")
    page.keyboard.type(option)
    try:
        page.get_by_role("option", name=option).first.click(timeout=2500)
    except Timeout:
        if tries == 1:
            raise
        page.keyboard.press("Escape")
        choose(page, label, option, tries - 1)


def cell_at(page, yardline, to_go):
    before = None  # the box is None while it is redrawn, and moves as the answer above it changes
    while not (box := settled(page).locator(".nsewdrag").bounding_box()) or box != before:
        before = box
        page.wait_for_timeout(400)
    across, down = (99.5 - yardline) / 99, (15.5 - to_go) / 15
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def go_to(page, name):
    in_menu = name in ("Game card", "Game review", "Scout", "Coaches", "How sure is it?")
    if in_menu:
        page.get_by_text("The week", exact=True).click()
    page.get_by_role("menuitem" if in_menu else "link", name=name).click()


def click_first_row(page, x=200):
    grid = settled(page).get_by_test_id("stDataFrame").first
    expect(grid.locator("canvas").first).to_be_visible()
    grid.hover(position={"x": x, "y": 52})
    grid.click(position={"x": x, "y": 52}, delay=100)
