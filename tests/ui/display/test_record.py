"""Whatever changes an answer is on the page, in its link and in what it exports."""

import re

from playwright.sync_api import expect

from tests.helpers import call
from tests.ui.actions import choose, saved, says, settled, shown, slide
from wpcore.text.wording import percent

VIEW = "lead=-8&quarter=2&clock=2:09&season=2019&playoffs=true&model=paper&wind=20"


def test_a_charts_image_csv_and_file_names_carry_the_whole_situation(visit):
    page = visit(f"/chart?{VIEW}&receives_second_half=true")
    title = page.locator(".chart-title")
    for words in ("Q2 2:09", "2019 playoffs", "we receive", "wind 20", "model: paper"):
        expect(title).to_contain_text(re.compile(words.replace(" ", " ?")))
    name, table = saved(page, "Chart (CSV)")
    assert name.startswith("wpcore-chart-down-8-4th-2-opp-42-q2-2-09")
    assert table[
        ["lead", "clock", "season", "wind", "model"]
    ].drop_duplicates().to_numpy().tolist() == [[-8, 129, 2019, 20, "paper"]]
    with page.expect_download() as image:
        page.get_by_role("button", name="as an image").click()
    assert "down-8" in image.value.suggested_filename


def test_the_link_is_copied_with_a_button_and_reopens_the_look_ahead(visit):
    page = visit("/look-ahead?down=2", permissions=["clipboard-read"])
    slide(page, "Seconds until fourth down", "ArrowLeft")
    expect(shown(page, ".answer")).to_contain_text("71 seconds")
    settled(page).get_by_role("button", name="Link").click()
    page.get_by_role("button", name="Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    expect(visit("", at=copied).locator(".answer")).to_contain_text("71 seconds")


def test_a_pin_keeps_its_model_and_survives_a_reload(visit):
    page = visit("/")
    page.get_by_role("button", name="Pin to compare").click()
    page.get_by_text("Season and model").click()
    choose(page, "Model", "paper")
    says(page, "model: paper")
    expect(page).to_have_url(re.compile("pin=.*|model=paper"))
    page.reload()
    wps = (percent(call("-3 2 42 3 8:00", model).wp_go, 1) for model in ("default", "paper"))
    expect(shown(page, ".words")).to_contain_text("Modeldefaultpaperyes")
    expect(shown(page, ".words")).to_contain_text("Win %: Go" + "".join(wps))


def test_the_card_keeps_its_names_and_its_least_gain(visit):
    page = visit("/card?quarter=4&least_gain=1")
    page.get_by_role("textbox", name="Team").fill("Eagles")
    choose(page, "Period shown", "Overtime")
    expect(shown(page, ".answer")).to_contain_text(re.compile("Eagles: Overtime.*gain 1 win"))
    expect(page).to_have_url(re.compile("team=Eagles.*least_gain=1"))
    page.reload()
    expect(shown(page, ".answer")).to_contain_text(re.compile("Eagles: Overtime.*gain 1 win"))
    name, table = saved(settled(page), "CSV")
    assert ("eagles" in name, table["team"][0], table["model"][0]) == (True, "Eagles", "default")
