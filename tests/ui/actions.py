"""What a visitor does on a page."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.browser import IDLE

MARKUP = "=<b>x</b> ![i](/leak.png) <img src=/leak>"[:40]


def settled(page):
    expect(page.locator(IDLE)).to_be_attached()
    return page


def says(page, words):
    expect(page.locator(".situation")).to_contain_text(words)
    settled(page)


def link(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def slide(page, label, key):
    page.get_by_role("slider", name=label).press(key)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path().read_bytes()
