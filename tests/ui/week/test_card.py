"""The Game card page: either layout, a chart, and a card for each end."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.ui.actions import MARKUP, choose, downloaded, settled, shown


def test_the_sideline_card_for_each_end_is_one_download_and_its_link_reopens_it(visit):
    page = visit("/card?layout=sideline&team=Bears&week=9")
    expect(shown(page, ".card .period:first-child")).to_have_count(9)
    page.get_by_role("button", name="Each end").click()
    page.get_by_role("textbox", name="End 1").fill(MARKUP)
    page.get_by_role("spinbutton", name="Longest toward 1").fill("58")
    page.keyboard.press("Enter")
    expect(page.get_by_text("toward the other end too")).to_be_visible()
    page.get_by_role("spinbutton", name="Longest toward 2").fill("48")
    page.keyboard.press("Enter")
    expect(shown(page, ".answer h1")).to_have_count(2)
    expect(page).to_have_url(re.compile("longest_1=58.*longest_2=48"))
    page.reload()
    expect(shown(page, ".answer h1").first).to_contain_text(f"Bears, toward {MARKUP[:20]}")
    pages = PdfReader(io.BytesIO(downloaded(settled(page), "PDF"))).pages
    texts = [" ".join(sheet.extract_text().split()) for sheet in pages]
    assert [("Week 9" in text, "past 48" in text) for text in texts] == [
        *[(True, False)] * 2,
        *[(True, True)] * 2,
    ]


def test_the_book_shows_a_period_or_a_chart_and_gives_way_to_the_sideline_card(visit):
    page = visit("/card?period=Q4 4:00 to 2:01")
    expect(page.get_by_role("columnheader", name="Their TO")).to_be_visible()
    choose(page, "Period shown", "Their ball: when to call timeout")
    expect(shown(page, ".card.chart")).to_contain_text(re.compile(r"down 1-3.*\d: timeout"))
    settled(page).get_by_role("radio", name="Sideline card").click()
    expect(page.get_by_text("Go≤3 Punt: go on 4th & 3 or less")).to_be_visible()
    expect(page).to_have_url(re.compile("layout=sideline"))
