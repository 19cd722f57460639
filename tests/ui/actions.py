"""What a visitor does on a page."""

from urllib.parse import parse_qsl, urlsplit

import pandas as pd
from playwright.sync_api import expect

from tests.browser import IDLE

MARKUP = "=<b>x</b> ![i](/leak.png) <img src=/leak>"[:40]
ALERT = '[data-testid="stAlert"]'
WIDTHS, PHONE = (390, 820, 1280, 1440, 1920), 768
COUNTS_MESSAGES = """
window.sent = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  window.sent++;
  send.call(this, data);
};
"""
# The same for five frames on end, with every chart drawn at the width that it has.
STILL = """async () => {
  const boxes = () => JSON.stringify([...document.querySelectorAll(
    ".nsewdrag, .situation, [data-testid=stSidebar], [data-testid=stExpander]"
  )].map((part) => part.getBoundingClientRect()));
  const drawn = () => [...document.querySelectorAll(".chart-title")].every((title) => Math.abs(
    title.closest(".stVerticalBlock").querySelector(".main-svg")?.clientWidth - title.clientWidth
  ) < 2);
  for (let same = 0, before; same < 5; before = boxes()) {
    await new Promise(requestAnimationFrame);
    same = boxes() === before && drawn() ? same + 1 : 0;
  }
  return true;
}"""
# Streamlit draws the links, and measures which of them fit, some frames after the page is idle.
LINKS_ARE_PLACED = """async (pages) => {
  for (let same = 0, before; same < 5; before = pages.innerHTML) {
    await new Promise(requestAnimationFrame);
    same = pages.innerHTML === before ? same + 1 : 0;
  }
}"""


def shown(page, selector):
    """Leaves out what the last run drew, which stays on the page until this run ends."""
    return page.locator(f'{selector}:not([data-stale="true"] *)')


def settled(page):
    expect(page.locator(IDLE)).to_be_attached()
    return page


def still(page):
    settled(page).wait_for_function(STILL)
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


def choose(page, label, option):
    """A list closes if the page moves under it, as a fold that is still opening makes it."""
    box = page.get_by_role("combobox", name=label, exact=True)
    box.hover()
    still(page)
    box.click()
    box.press("ControlOrMeta+a")
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()


def cell_at(page, yardline, to_go):
    page.locator(".nsewdrag").scroll_into_view_if_needed()
    box = still(page).locator(".nsewdrag").bounding_box()
    across, down = (99.5 - yardline) / 99, (15.5 - to_go) / 15
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def in_sidebar(page, opened):
    """On a phone the sidebar covers the page, and is closed after use. Elsewhere it stays open."""
    sidebar = still(page).get_by_test_id("stSidebar")
    collapsed = str(not opened and page.viewport_size["width"] <= PHONE).lower()
    if sidebar.get_attribute("data-collapsed") != collapsed:
        button = "stSidebarCollapseButton" if collapsed == "true" else "stExpandSidebarButton"
        page.get_by_test_id(button).click()
        expect(sidebar).to_have_attribute("data-collapsed", collapsed)
        still(page)


def go_to(page, name):
    """By the page's link, or else from the menu at the end of the links."""
    if page.viewport_size["width"] <= PHONE:
        in_sidebar(page, opened=True)
    pages = page.get_by_role("navigation", name="App pages")
    expect(pages.get_by_role("link").first).to_be_visible()
    pages.evaluate(LINKS_ARE_PLACED)
    if (shortcut := pages.get_by_role("link", name=name)).count():
        shortcut.click()
    else:
        pages.get_by_role("button").last.click()
        page.get_by_role("menuitem", name=name).click()


def click_first_row(page, x=200):
    grid = settled(page).get_by_test_id("stDataFrame").first
    expect(grid.locator("canvas").first).to_be_visible()
    grid.hover(position={"x": x, "y": 52})
    grid.click(position={"x": x, "y": 52}, delay=100)
