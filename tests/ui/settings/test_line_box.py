"""The one-line entry."""

import pytest
from playwright.sync_api import expect

from tests.ui.actions import ALERT, MARKUP, enter, link, says, settled, shown


@pytest.mark.parametrize("path", ["/", "/chart?present=true"])
def test_a_line_sets_the_situation_and_a_short_one_is_a_what_if(visit, path):
    page = visit(path)
    enter(page, "4&2 own 28 Q4 2:08 up 6")
    says(page, "Up 6, 4th & 2 at your own 28, Q4 2:08")
    expect(page.get_by_role("textbox", name="Situation")).to_be_empty()
    expect(shown(page, ".understood")).to_have_text(
        "Understood: 4th down, 2 yards to go, ball on own 28, Q4, 2:08 left, up 6."
    )
    page.keyboard.type("up 3")
    page.get_by_role("button", name="Set", exact=True).click()
    says(page, "Up 3, 4th & 2 at your own 28, Q4 2:08")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("up 9 onw 28", "'onw'"),
        ("up 9 4&50", "50 to go"),
        ("Q4 minus 3", "or 'down 3' or"),
        (f"up 9 {MARKUP}", "Could not read"),
    ],
)
def test_a_word_that_cannot_be_read_is_named_and_changes_nothing(visit, line, named):
    page = visit("/")
    enter(page, line)
    expect(shown(page, ALERT)).to_contain_text(named)
    says(page, "Down 3, 4th & 2")
    expect(page.get_by_role("textbox", name="Situation")).to_have_value(line)


def test_a_line_may_name_the_teams_and_give_the_ball_to_the_other(visit):
    page = visit("/clock?team=Chiefs&opponent=Bills&spread=-3&timeouts=1")
    enter(page, "3-2-KC 35, Bills lead 24-20")
    says(page, "Down 4, 3rd & 2 at your own 35, Q3 8:00, favored by 3")
    enter(page, "Buffalo ball, 1st and 10 at the KC 37")
    says(page, "On defense, down 4, 1st & 10 at our 37, Q3 8:00, favored by 3")
    says(page, "timeouts 1 to 3")
    assert link(page).items() >= {"team": "Bills", "yardline": "37", "lead": "4"}.items()


def test_an_error_is_in_a_coachs_words(visit):
    page = visit("/")
    enter(page, "they have 7")
    expect(shown(page, ALERT)).to_contain_text("The opponent's timeouts cannot be '7'")


def test_the_down_in_a_line_opens_its_page(visit):
    page = visit("/two-point")
    enter(page, "2nd & 7")
    says(page, "2nd & 7 at")
    enter(settled(page), "4th & 1")
    says(page, "4th & 1 at")


def test_the_heading_stays_up_while_the_next_answer_is_worked_out(visit):
    page = visit("/chart")
    page.evaluate(
        """new MutationObserver(() => { window.gone ||= !document.querySelector(".situation") })
        .observe(document.body, { childList: true, subtree: true })"""
    )
    for lead in range(1, 5):
        enter(page, f"up {lead}")
        says(page, f"Up {lead}")
    assert page.evaluate("gone") is False
