"""The dashboard, driven in Chromium."""

import io
import re
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser import PAGES, server
from tests.helpers import call
from tests.ui.actions import MARKUP, downloaded, link, says, settled, slide
from wpcore import load_model
from wpcore.decisions import wording


def test_a_shared_link_to_a_sub_page_is_a_new_servers_first_request(visit):
    with server() as (fresh, _):
        page = visit("/chart?quarter=4&clock=2:09&lead=-8&yardline=8&yards_to_go=8", at=fresh)
        says(page, "Down 8, 4th & goal at the opponent's 8, Q4 2:09")
        expect(page.get_by_role("slider", name="Score")).to_be_attached()
        expect(page.locator(".js-plotly-plot")).to_contain_text("Q4 2:09")


def test_each_slider_changes_the_answer_and_the_link(visit):
    page = visit("/?quarter=4&clock=4:00&lead=-3&yardline=42&yards_to_go=4")
    table = page.locator(".figures")
    for label, key in (
        ("Score", "ArrowRight"),
        ("Time left in the quarter", "ArrowRight"),
        ("Our timeouts", "ArrowLeft"),
        ("Theirs", "ArrowLeft"),
        ("Spread", "ArrowRight"),
        ("Ball on", "ArrowRight"),
        ("Yards to go", "ArrowRight"),
    ):
        before = table.text_content()
        slide(page, label, key)
        expect(table).not_to_have_text(before)
        settled(page)
    decision = call("-2 5 41 4 3:45", timeouts=2, opponent_timeouts=2, spread=-0.5)
    expect(page.locator(".answer h1")).to_have_text(wording.headline(decision))
    expect(table).to_contain_text(wording.percent(decision.wp_go, 1))
    expect(page).to_have_url(re.compile("yards_to_go=5"))
    assert (link(page)["clock"], link(page)["spread"]) == ("3:45", "-0.5")


def test_quick_moves_are_all_kept(visit):
    page = visit("/chart?lead=0&yardline=50")
    for _ in range(6):
        slide(page, "Score", "ArrowRight")
        page.wait_for_timeout(40)  # the next move then leaves before this one's address is back
        slide(page, "Ball on", "ArrowRight")
        page.wait_for_timeout(230)
    says(page, "Up 6, 4th & 2 at the opponent's 44")


def test_the_state_survives_every_page_a_reload_and_back(visit):
    page = visit("/?lead=59&yardline=75&yards_to_go=48&spread=27&clock=10:28&kicker=1.3")
    words = "Up 59, 4th & 48 at your own 25, Q3 10:28, underdog by 27"
    says(page, words)
    page.get_by_role("link", name="Coaches").click()
    says(page, "Coaches")
    page.get_by_role("link", name="Chart").click()
    says(page, words)
    expect(page).to_have_url(re.compile(r"/chart\?.*lead=59"))
    page.reload()
    says(page, words)
    expect(page.locator(".adjusted")).to_contain_text("kicker +1.3 SD")
    slide(page, "Ball on", "ArrowRight")
    expect(page).to_have_url(re.compile("yardline=74"))
    settled(page).go_back()
    says(page, "Coaches")
    expect(page.get_by_role("group", name="Ball on")).to_contain_text("Own 25")
    page.go_back()
    says(page, words)
    assert urlsplit(page.url).path == "/"


def test_a_click_on_a_cell_moves_the_play_there(visit):
    page = visit("/chart")
    for yardline, to_go, words in (
        (70, 9, "4th & 9 at your own 30"),
        (20, 3, "4th & 3 at the opponent's 20"),
    ):
        expect(page.locator(".js-plotly-plot")).to_contain_text("4th &")
        box = page.locator(".nsewdrag").bounding_box()
        page.mouse.move(
            box["x"] + box["width"] * (99.5 - yardline) / 99,
            box["y"] + box["height"] * (15.5 - to_go) / 15,
            steps=3,
        )
        expect(page.locator(".hoverlayer")).to_contain_text(words)
        page.mouse.down()
        page.mouse.up()
        says(page, words)
        expect(page.locator(".gtitle")).to_contain_text(words)
    page.get_by_role("radio", name="Both").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    page.get_by_role("radio", name="What coaches do").click()
    expect(page.locator(".gtitle")).to_contain_text(["What coaches do"])


def test_bad_parameters_are_named_and_the_rest_are_kept(visit):
    page = visit(
        f"/?lead=7&clock=99:99&timeouts=4&spread=nan&model=/etc&down=9&{MARKUP[1:]}=1&roof={MARKUP}"
    )
    says(page, "Up 7")
    notices = page.get_by_test_id("stAlert")
    expect(notices).to_contain_text(
        ["clock", "timeouts", "spread", "model", "down", "not a setting", "roof"]
    )
    expect(notices.locator("b, img, a")).to_have_count(0)


def test_an_impossible_pair_of_controls_is_mended(visit):
    page = visit("/?yardline=5&yards_to_go=5")
    slide(page, "Ball on", "End")
    says(page, "4th & goal at the opponent's 1")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Yards to go is now 1")


def test_overtime_asks_for_the_possession_and_explains_a_wrong_score(visit):
    page = visit("/?clock=14:00")
    page.get_by_role("radio", name="OT").click()
    expect(page.get_by_text("Choose First, Second or Later")).to_be_visible()
    page.get_by_role("radio", name="First").click()
    expect(page.get_by_text("cannot occur with the game still on")).to_be_visible()
    page.get_by_role("radio", name="Second").click()
    says(page, "OT 10:00 (second possession)")
    for name in ("Chart", "Look-ahead"):
        page.get_by_role("link", name=name).click()
        expect(page.locator(".gtitle").first).to_contain_text("OT 10:00")
    page.get_by_role("radio", name="Q4").click()
    says(page, "timeouts 3 to 3")


def test_example_plays_load_with_one_click(visit):
    page = visit("/")
    page.get_by_role("button", name="1. KC v CIN").click()
    says(page, "Up 3, 4th & 1 at the opponent's 14, Q2 4:00, favored by 2")
    page.get_by_role("button", name="3. SF").click()
    says(page, "1st & goal at the opponent's 8")
    expect(page.get_by_test_id("stAlert")).to_contain_text("are our own")
    expect(page.locator(".answer h1")).to_contain_text("Go on 4th &")
    slide(page, "Seconds until fourth down", "Home")
    expect(page.locator(".answer p")).to_contain_text("Q2 10:00, 0 seconds from now")


def test_todays_adjustments_show_and_reset_in_one_click(visit):
    page = visit("/?wind=18")
    page.get_by_text("Our team, today").click()
    page.get_by_role("combobox", name="Kicker").click()
    page.get_by_role("option").first.click()
    rating = load_model().specialists["kicker"][0]["rating"]
    expect(page.locator(".adjusted")).to_contain_text(f"kicker {rating:+g} SD, wind 18 mph")
    slide(page, "Longest kick today", "End")
    expect(page.locator(".adjusted")).to_contain_text("no kick past 30")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".adjusted")).to_have_count(0)
    expect(page).not_to_have_url(re.compile("kicker"))


def test_a_trained_model_is_offered_and_the_papers_gives_a_second_opinion(visit):
    to_go = next(
        n
        for n in range(1, 12)
        if call(f"0 {n} 30 1 600").call != call(f"0 {n} 30 1 600", "paper").call
    )
    page = visit(f"/?lead=0&quarter=1&clock=600&yardline=30&yards_to_go={to_go}")
    expect(page.locator(".facts")).to_contain_text("Second opinion")
    page.get_by_text("Season and model").click()
    expect(page.get_by_text("Playoffs", exact=True)).to_be_visible()
    settled(page).get_by_role("combobox", name="Model").press_sequentially("min")
    page.get_by_role("option", name="mine").click()
    expect(page.locator(".answer")).to_contain_text("of 26 models")


def test_pinning_the_chart_on_request_and_the_downloads(visit):
    page = visit("/")
    page.get_by_role("button", name="Pin to compare").click()
    expect(page.locator(".figures")).to_have_count(2)
    slide(page, "Score", "ArrowRight")
    expect(page.locator(".words .marked").first).to_have_text(re.compile("Score.*down 3.*down 2"))
    table = pd.read_csv(io.BytesIO(downloaded(settled(page), "Table (CSV)")))
    assert table["wp_go"][0] == pytest.approx(call("-2 2 42 3 8:00").wp_go)
    assert downloaded(page, "Download plot").startswith(b"\x89PNG")
    page.get_by_text("Chart this spot by score and time").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    page.get_by_role("button", name="Link").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("clock=8:00&lead=-2")


def test_presenting_hides_the_controls_and_enlarges_the_answer(visit):
    page = visit("/chart", viewport={"width": 1920, "height": 1080})
    size = "e => parseFloat(getComputedStyle(e).fontSize)"
    before = page.locator(".answer h1").evaluate(size)
    page.get_by_text("Present").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert settled(page).locator(".answer h1").evaluate(size) > 1.5 * before
    expect(page).to_have_url(re.compile("present=true"))


def test_a_long_table_is_presented_in_large_type(visit):
    expect(visit("/coaches?present=true").locator(".figures")).to_contain_text("Andy Reid")


def test_names_on_the_card_stay_text(visit):
    page = visit("/card?model=paper")
    page.get_by_role("textbox", name="Team").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".answer h1")).to_contain_text(MARKUP)
    assert downloaded(settled(page), "PDF").startswith(b"%PDF")
    assert downloaded(page, "Workbook").startswith(b"PK")


@pytest.mark.parametrize("path", PAGES)
def test_every_page_fits_a_tablet_in_the_dark(visit, path):
    page = visit(path, viewport={"width": 820, "height": 1180}, color_scheme="dark", has_touch=True)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)
