"""The Clock and Penalty pages, and the look-ahead's own clock."""

import re

from playwright.sync_api import expect

from tests.ui.actions import choose, enter, go_to, link, saved, says, settled, shown, slide


def answers(page, words):
    expect(shown(page, ".answer")).to_contain_text(words)
    return settled(page)


def test_the_clock_page_answers_each_question_from_either_sideline(visit):
    page = visit("/clock")
    enter(page, "3rd & 6 own 40 Q4 1:40 up 3")
    says(page, "3rd & 6 at your own 40")
    page.get_by_role("radio", name="Defense").click()
    says(page, "On defense, down 3, 3rd & 6 at their own 40")
    answers(page, "Call timeout").get_by_role("radio", name="Our ball").click()
    says(page, "Up 3, 3rd & 6 at your own 40")
    page.get_by_role("radio", name="Stopped").click()
    enter(page, "1st & 10 they have 0")
    answers(page, "Kneel it out")
    expect(shown(page, ".figures").last).to_contain_text("1st down2:001:240:450:06")
    enter(page, "down 5 no timeouts")
    says(page, "Down 5")
    page.get_by_role("radio", name="Onside?").click()
    answers(page, "onside").get_by_role("radio", name="OT toss").click()
    answers(page, "receiving")
    expect(page).to_have_url(re.compile("ask=toss"))


def test_the_clock_page_says_when_and_charts_each_option_against_the_clock(visit):
    page = visit("/clock?down=4&yards_to_go=3&yardline=15&quarter=4&clock=0:15&lead=-1&timeouts=1")
    answers(page, "calling timeout at 0:03")
    expect(shown(page, ".figures").first).to_contain_text("Let it run to 0:03, then call timeout")
    expect(shown(page, ".chart-title").first).to_contain_text(
        re.compile("time left.*Timeout.*No timeout yet")
    )
    enter(page, "1st & 10 opp 20 0:01")
    says(page, "1st & 10")
    page.get_by_role("radio", name="At the line").click()
    answers(page, "Call timeout now")
    assert (link(page)["ask"], link(page)["running"]) == ("snap", "true")
    page.reload()
    _, table = saved(answers(page, "Call timeout now"), "Table (CSV)")
    assert table[["call", "tempo"]].iloc[0].tolist() == ["timeout", "hurry"]


def test_the_penalty_page_works_out_both_snaps_from_typed_yards(visit):
    page = visit("/penalty?down=1&yards_to_go=10&yardline=60&lead=0")
    page.get_by_label("Net yards").fill("25")
    name, table = saved(page, "Table (CSV)")
    assert (table["call"][0], table["next_decline"][0]) == ("accept", "1st & 10 at opp 35")
    assert "1st-10" in name
    choose(answers(page, "Accept the penalty"), "The foul", "Defensive offside")
    answers(page, "Decline the penalty")
    expect(page).to_have_url(re.compile("foul=defensive.offside"))
    page.reload()
    answers(page, "Decline the penalty")


def test_the_penalty_page_asks_only_what_the_foul_needs(visit):
    page = visit("/penalty?down=3&yards_to_go=5&yardline=60&lead=-1&timeouts=0")
    page.get_by_label("Net yards").fill("30")
    page.get_by_label("Foul, yards past the line").click()
    says(page, "3rd & 5")
    expect(shown(page, ".adjusted").last).to_contain_text("After a gain of 30")
    page.get_by_label("Foul, yards past the line").fill("20")
    page.keyboard.press("Enter")
    expect(shown(page, ".figures")).to_contain_text("1st & 10 at 50")
    choose(settled(page), "The foul", "Defensive pass interference")
    expect(shown(page, ".figures")).to_contain_text("1st & 10 at own 40")  # its spot starts afresh
    choose(settled(page), "The foul", "False start")
    expect(page.get_by_label("Net yards")).to_have_count(0)
    enter(page, "Q4 0:08 opp 20")
    says(page, "0:08")
    page.get_by_text("The clock was running").click()
    answers(page, "Take the yards and the run-off")
    expect(shown(page, ".figures")).to_contain_text("Time runs out")


def test_a_link_that_gives_a_flag_by_its_yards_goes_through_the_same_rules(visit):
    page = visit("/penalty?down=1&yards_to_go=10&yardline=70&against=defense&yards=15&gain=22")
    answers(page, "the yards are added. 1st & 10 at opp 33")
    expect(page.get_by_label("For yards")).to_have_value("15")
    expect(page.get_by_role("checkbox", name="Automatic first down")).to_be_checked()


def test_a_challenge_says_what_chance_it_needs_and_when_there_is_none(visit):
    page = visit("/penalty?down=4&yards_to_go=1&yardline=41")
    page.get_by_role("radio", name="Challenge?").click()
    page.get_by_role("textbox", name="If it is overturned").fill("1st & 10 opp 39")
    page.keyboard.press("Enter")
    choose(
        answers(page, "if the chance of winning it is over"),
        "What was ruled",
        "A fourth down ruled short",
    )
    answers(page, "Only the booth reviews a fourth down ruled short")


def test_the_clock_page_asks_about_scoring_and_the_delay_of_game(visit):
    page = visit(
        "/clock?down=1&yards_to_go=6&yardline=6&quarter=4&clock=1:30&lead=-1&opponent_timeouts=0"
    )
    page.get_by_role("radio", name="Score?").click()
    answers(page, "Go down at the 1").get_by_role("radio", name="Defense").click()
    answers(page, "Let them score").get_by_role("radio", name="Take the delay?").click()
    answers(page, "Their choice")
    expect(shown(page, ".figures").first).to_contain_text("Take the delay")
    expect(page).to_have_url(re.compile("ask=delay"))


def test_a_flag_moves_the_try_and_its_chart(visit):
    page = visit("/two-point?lead=6&quarter=2")
    choose(page, "A flag on the try", "A flag moves the try 15 yards closer")
    says(page, "a flag moves the try 15 yards closer")
    answers(page, "going for two")
    expect(shown(page, ".chart-title").last).to_contain_text("15 yards closer")
    assert link(page)["moved"] == "15"


def test_a_defense_reads_and_sets_everything_from_its_own_side(visit):
    page = visit("/penalty?side=defense&down=4&yardline=33&yards_to_go=8&lead=-3&timeouts=1&leg=4")
    says(page, "On defense, up 3, 4th & 8 at our 33")
    expect(shown(page, ".figures")).to_contain_text("We take over at our 33")
    expect(shown(page, ".adjusted").first).to_contain_text("their leg +4")
    expect(shown(page, ".answer")).not_to_contain_text("Their choice")
    expect(page.get_by_role("group", name="Ball on")).to_contain_text("Own 33")
    slide(page, "Our timeouts", "ArrowLeft")
    says(page, "timeouts 2 to 1")
    assert (link(page)["timeouts"], link(page)["opponent_timeouts"]) == ("1", "2")
    go_to(page, "Decision")
    answers(page, "Their choice")
    expect(shown(page, ".why")).to_contain_text(re.compile("we start near our 3.*they win"))


def test_any_two_snaps_can_be_compared(visit):
    page = visit("/penalty?compare=true")
    page.get_by_role("textbox", name="The second snap").fill("1st & 10 own 40, 2 timeouts")
    page.get_by_text("Their ball").last.click()
    answers(page, "Take the first")
    expect(shown(page, ".figures")).to_contain_text("Their ball, 1st & 10 at their own 40")
    expect(shown(page, ".figures")).to_contain_text(re.compile("timeouts 3 to 3.*timeouts 3 to 2"))
    _, table = saved(page, "Table (CSV)")
    assert table[["first_timeouts", "second_timeouts"]].iloc[0].tolist() == [3, 2]


def test_the_look_ahead_shows_the_clock_that_it_expects_and_lets_it_be_changed(visit):
    page = visit("/look-ahead?down=1&lead=2&yardline=60&yards_to_go=10&quarter=4&clock=1:50")
    answers(page, "at Q4 1:32, 18 seconds from now, timeouts 3 to 0")
    slide(page, "Theirs then", "ArrowRight")
    answers(page, "timeouts 3 to 1").get_by_role("button", name="As expected").click()
    answers(page, "timeouts 3 to 0")
    enter(page, "they have 0")
    answers(page, "Kneel it out")
    expect(shown(page, ".js-plotly-plot")).to_have_count(0)
