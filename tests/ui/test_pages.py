"""The dashboard, driven in Chromium."""

import io
import re
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import server
from tests.helpers import call, play
from tests.ui.actions import (
    ALERT,
    MARKUP,
    cell_at,
    choose,
    downloaded,
    enter,
    go_to,
    link,
    saved,
    says,
    settled,
    shown,
    slide,
    still,
)
from wpcore import decision_chart
from wpcore.text import wording
from wpcore.text.sentences import headline


def test_a_shared_link_to_a_sub_page_is_a_new_servers_first_request(visit):
    with server() as (fresh, _):
        page = visit("/chart?quarter=4&clock=2:09&lead=-8&yardline=8&yards_to_go=8", at=fresh)
        says(page, "Down 8, 4th & goal at the opponent's 8, Q4 2:09")
        expect(page.get_by_role("slider", name="Score")).to_be_attached()
        expect(shown(page, ".chart-title")).to_contain_text("Q4 2:09")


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
    expect(shown(page, ".answer h1")).to_have_text(headline(decision))
    expect(table).to_contain_text(wording.percent(decision.wp_go, 1))
    expect(page).to_have_url(re.compile("yards_to_go=5"))
    assert (link(page)["clock"], link(page)["spread"]) == ("3:45", "-0.5")


def test_the_state_survives_every_page_a_reload_and_back(visit):
    page = visit("/?lead=59&yardline=75&yards_to_go=48&spread=27&clock=10:28&kicker=1.3")
    words = "Up 59, 4th & 48 at your own 25, Q3 10:28, underdog by 27"
    says(page, words)
    go_to(page, "Coaches")
    says(page, "Coaches")
    go_to(page, "Chart")
    says(page, words)
    expect(page).to_have_url(re.compile(r"/chart\?.*lead=59"))
    page.reload()
    says(page, words)
    expect(shown(page, ".adjusted")).to_contain_text("kicker +1.3 SD")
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
        expect(shown(page, ".chart-title")).to_contain_text("4th &")
        page.mouse.move(*cell_at(page, yardline, to_go), steps=3)
        expect(shown(page, ".hoverlayer")).to_contain_text(words)
        page.mouse.down()
        page.mouse.up()
        says(page, words)
        expect(shown(page, ".chart-title")).to_contain_text(words)
    page.get_by_role("radio", name="Both").click()
    expect(shown(page, ".js-plotly-plot")).to_have_count(2)
    page.get_by_role("radio", name="What coaches do").click()
    expect(shown(page, ".chart-title")).to_contain_text(["What coaches do"])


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
    expect(shown(page, ALERT)).to_contain_text("Yards to go is now 1")


def test_overtime_asks_for_the_possession_and_explains_a_wrong_score(visit):
    page = visit("/?clock=14:00")
    page.get_by_role("radio", name="OT").click()
    expect(page.get_by_text("Choose First, Second or Later")).to_be_visible()
    page.get_by_role("radio", name="First").click()
    expect(page.get_by_text("cannot occur with the game still on")).to_be_visible()
    page.get_by_role("radio", name="Second").click()
    says(page, "OT 10:00 (second possession)")
    for name in ("Chart", "Look-ahead"):
        go_to(page, name)
        expect(shown(page, ".chart-title").first).to_contain_text("OT 10:00")
    page.get_by_role("radio", name="Q4").click()
    says(page, "timeouts 3 to 3")


def test_example_plays_load_with_one_click(visit):
    page = visit("/")
    page.get_by_role("button", name="1. KC v CIN").click()
    says(page, "Up 3, 4th & 1 at the opponent's 14, Q2 4:00, favored by 2")
    page.get_by_role("button", name="3. SF").click()
    says(page, "1st & goal at the opponent's 8")
    expect(shown(page, ALERT)).to_contain_text("are our own")
    expect(shown(page, ".answer h1")).to_contain_text("Go on 4th &")
    slide(page, "Seconds until fourth down", "Home")
    expect(shown(page, ".answer p")).to_contain_text("Q2 10:00, 0 seconds from now")


def test_todays_adjustments_show_and_reset_in_one_click(visit):
    page = visit("/?wind=18")
    page.get_by_text("Our team, today").click()
    name = "C.Boswell"
    choose(page, "Kicker", name)
    words = f"kicker {name} of PIT, wind 18 mph"
    expect(shown(page, ".adjusted")).to_contain_text(words)
    expect(page).to_have_url(re.compile("kicker_name"))
    page.reload()
    expect(shown(page, ".chart-title")).to_contain_text(name)
    settled(page).get_by_text("Our team, today").click()
    slide(page, "Longest kick today", "End")
    expect(shown(page, ".adjusted")).to_contain_text("no kick past 30")
    page.get_by_role("button", name="Reset").click()
    expect(shown(page, ".adjusted")).to_have_count(0)
    expect(page).not_to_have_url(re.compile("kicker"))


def test_a_trained_model_is_offered_and_the_papers_gives_a_second_opinion(visit):
    ours, papers = (decision_chart(play("3 1 30 4 240"), name) for name in ("default", "paper"))
    differs, start = papers[papers["call"] != ours["call"]], "/?lead=3&quarter=4&clock=240"
    for verdict, count in (("lean", 0), ("confident", 1)):
        spot = differs[differs["verdict"] == verdict].iloc[0]
        page = visit(f"{start}&yardline={spot.yardline}&yards_to_go={spot.yards_to_go}")
        expect(shown(page, ".facts")).to_be_visible()
        expect(page.get_by_text("Second opinion")).to_have_count(count)
    page.get_by_text("Season and model").click()
    expect(page.get_by_text("Playoffs", exact=True)).to_be_visible()
    choose(page, "Model", "mine")
    expect(shown(page, ".answer")).to_contain_text("of 26 models")


def test_pinning_the_chart_on_request_and_the_downloads(visit):
    page = visit("/")
    page.get_by_role("button", name="Pin to compare").click()
    expect(shown(page, ".figures")).to_have_count(2)
    slide(page, "Score", "ArrowRight")
    expect(shown(page, ".words .marked").first).to_have_text(re.compile("Score.*down 3.*down 2"))
    table = pd.read_csv(io.BytesIO(downloaded(settled(page), "Table (CSV)")))
    assert table["wp_go"][0] == pytest.approx(call("-2 2 42 3 8:00").wp_go)
    assert downloaded(page, "as an image").startswith(b"\x89PNG")
    page.get_by_text("Chart this spot by score and time").click()
    expect(shown(page, ".js-plotly-plot")).to_have_count(2)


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
    page = visit("/card")
    page.get_by_role("textbox", name="Team").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(shown(page, ".answer h1")).to_contain_text(MARKUP)
    assert downloaded(settled(page), "PDF").startswith(b"%PDF")
    assert downloaded(page, "Workbook").startswith(b"PK")


def test_a_name_typed_without_enter_is_on_the_card_that_the_next_click_downloads(visit):
    page = visit("/card?team=Eagles")
    for name in ("Chiefs", "Bills", "Rams", "Jets"):
        page.get_by_role("textbox", name="Opponent").click(click_count=3)
        page.keyboard.type(name)
        pdf = PdfReader(io.BytesIO(downloaded(page, "PDF")))
        assert f"Eagles v {name}" in pdf.pages[0].extract_text()


def test_overtime_on_the_evidence_page_asks_its_question_and_keeps_the_rest(visit):
    page = visit("/how-sure")
    page.get_by_role("radio", name="OT").click()
    expect(page.get_by_text("Choose First, Second or Later")).to_be_visible()
    expect(page.get_by_text("How often is it sure?")).to_be_attached()
    page.get_by_role("radio", name="Second").click()
    expect(shown(page, ".chart-title").filter(has_text="OT 8:00")).to_have_count(1)


def test_the_present_switch_stays_on_from_page_to_page(visit):
    page = visit("/look-ahead?down=1")
    page.get_by_text("Present").click()
    for name, words in (("Coaches", "Coaches"), ("Chart", "4th &"), ("Look-ahead", "1st &")):
        go_to(settled(page), name)
        says(page, words)
        expect(page.get_by_label("Present")).to_be_checked()
    page.get_by_text("Present").click()
    expect(page.get_by_role("group", name="Ball on")).to_contain_text("Opp 42")
    expect(page.get_by_role("radio", name="1st")).to_be_checked()


def test_the_coaches_seasons_can_meet_and_part_again(visit):
    page = visit("/coaches")
    for label, season, words in (("From", "2025", "In 2025,"), ("From", "2010", "In 2010-2025,")):
        choose(page, label, season)
        expect(shown(page, ".answer")).to_contain_text(words)
    name, table = saved(settled(page), "Table (CSV)")
    assert ("2010-2025" in name, table["first_season"][0]) == (True, 2010)


def test_the_two_point_page_takes_the_lowest_score(visit):
    expect(shown(visit("/two-point?lead=-99"), ".answer")).to_contain_text("decided")


def test_the_two_point_score_says_that_it_includes_the_six(visit):
    expect(visit("/two-point").get_by_role("slider", name="with the six points")).to_be_attached()


def test_a_decided_game_has_no_bold_call_and_nothing_to_flip(visit):
    page = visit("/?lead=-17&quarter=4&clock=2:00&yardline=60&yards_to_go=5")
    expect(shown(page, ".answer")).to_contain_text("all but decided")
    expect(shown(page, ".marked, .facts")).to_have_count(0)


def test_the_ring_sits_on_the_real_clock_and_follows_any_score(visit):
    page = visit("/?yardline=42&yards_to_go=2&quarter=2&clock=0:05&lead=0&by_score=true")
    ring = """plot => {
      const {x, y} = plot.data.at(-1), at = (axis, v) => axis.ticktext[axis.tickvals.indexOf(v)];
      return [at(plot.layout.xaxis, x[0]), at(plot.layout.yaxis, y[0])];
    }"""
    expect(shown(page, ".chart-title")).to_have_count(2)
    assert still(page).locator(".js-plotly-plot").last.evaluate(ring) == ["0:05", "tied"]
    page = visit("/two-point?lead=19&quarter=1&clock=9:09")
    expect(shown(page, ".chart-title")).to_have_count(2)
    assert still(page).locator(".js-plotly-plot").last.evaluate(ring) == ["9:09", "up 19"]


def test_an_example_says_what_it_turns_on_and_off(visit):
    page = visit("/?wind=25")
    page.get_by_role("button", name="4. WAS at IND").click()
    expect(shown(page, ALERT)).to_contain_text("weather")
    expect(shown(page, ".adjusted")).to_contain_text("the 2022 regular-season rules")
    enter(page, "OT second possession down 7")
    expect(page.get_by_text("Under the 2022 regular-season rules")).to_be_visible()
    page.get_by_role("button", name="Use today's rules").click()
    says(page, "Down 7")


def test_playoffs_in_overtime_bring_their_own_clock_and_timeouts(visit):
    page = visit("/?quarter=5&overtime_possession=1&lead=0&clock=10:00")
    page.get_by_text("Season and model").click()
    page.get_by_text("Playoffs", exact=True).click()
    says(page, "OT 15:00")
    says(page, "timeouts 3 to 3")
