"""Picking this week's game, and following a live one, against a stand-in for both feeds."""

import json
import re
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser import server
from tests.stand_in import as_parquet, recording, stand_in
from tests.ui.actions import ALERT, choose, enter, link, says, settled, shown, slide
from wpcore.data.sources import schedule

POINTED_AT = """
import sys
from wpcore import cli
from wpcore.data.sources import download, scoreboard
download.NFLVERSE = sys.argv.pop(1)
scoreboard.SCOREBOARD = download.NFLVERSE + "/board"
cli.main()
"""
SAINTS = "401437650"


@pytest.fixture(scope="module")
def feeds(tmp_path_factory, real_folder, model):
    aubrey = next(k["player"] for k in model.specialists["kicker"] if k["name"] == "B.Aubrey")
    players = pd.DataFrame([{"gsis_id": aubrey, "display_name": "Brandon Aubrey", "position": "K"}])
    with stand_in() as (at, replies, asked):
        replies[f"/{schedule.GAMES}"] = (real_folder.parent / "games.parquet").read_bytes()
        replies[f"/{schedule.PLAYERS}"] = as_parquet(players)
        command = [sys.executable, "-c", POINTED_AT, at, "--no-browser", "--port"]
        with server(command, WPCORE_HOME=str(tmp_path_factory.mktemp("user"))) as (address, _):
            yield address, replies, asked, command


def with_schedule(page):
    page.get_by_text("This week's game").click()
    page.get_by_role("button", name="the schedule").click()
    expect(page.get_by_test_id("stSidebar").locator(ALERT).first).to_contain_text("is downloaded")
    return settled(page)


def test_picking_a_game_fills_in_the_matchup_and_each_part_can_still_be_changed(visit, feeds):
    page = with_schedule(visit("/", at=feeds[0]))
    choose(page, "Team", "Dallas")
    expect(shown(page, ".matchup")).to_contain_text("Cowboys")
    choose(page, "Game", "2025 Week 8")
    says(page, "underdog by 3.5")
    expect(shown(page, ".matchup")).to_contain_text(
        re.compile(r"Cowboys\d.*Aubrey.*Broncos\d.*Lutz")
    )
    points = re.findall(r"([\d.]+) pts", shown(page, ".matchup").inner_text())
    assert sum(map(float, points)) == float(link(page)["over_under"])
    day = "kicker B.Aubrey of DAL, their kicker W.Lutz of DEN.*altitude 5,280 ft"
    expect(shown(page, ".adjusted")).to_contain_text(re.compile(day))
    slide(page, "Altitude", "Home")
    expect(page).not_to_have_url(re.compile("altitude"))
    page.reload()
    expect(shown(page, ".adjusted")).to_contain_text("their kicker W.Lutz")
    settled(page).get_by_text("Their team, today").click()
    choose(page, "Their kicker", "Brandon Aub")
    expect(shown(page, ".adjusted")).to_contain_text("their kicker B.Aubrey")
    slide(settled(page), "Their leg", "Home")
    expect(shown(page, ".adjusted")).to_contain_text("their leg -10 yards")


def test_following_a_live_game_asks_only_on_a_press_and_swaps_sides_with_the_ball(
    visit, feeds, samples
):
    address, replies, asked, _ = feeds
    replies["/board"] = json.dumps(recording(samples)).encode()
    page = with_schedule(visit("/", at=address))
    assert "/board" not in asked
    page.get_by_role("button", name="Follow a live game").click()
    expect(shown(page, ALERT)).to_contain_text("8 games are in progress")
    choose(page, "Game in progress", "NO at ATL")
    says(page, "Down 2, 1st & 10 at your own 10, Q4 0:48, favored by 6 timeouts 0 to 3")
    expect(shown(page, ".age")).to_have_text(re.compile(r"^([3-9]|\d\d) s$"))
    enter(page, "leg +4")
    expect(shown(page, ".adjusted").last).to_contain_text("leg +4 yards")
    assert asked.count("/board") == 1

    for reply, why in (
        (403, "answered 403"),
        (json.dumps(recording(samples, SAINTS, down=-1)).encode(), "between plays"),
    ):
        replies["/board"] = reply
        settled(page).get_by_role("button", name="Read live").click()
        expect(shown(page, ALERT)).to_contain_text(re.compile(f"{why}.*as it was"))
        says(page, "Down 2, 1st & 10 at your own 10")

    turnover = {"possession": "1", "down": 4, "distance": 3}
    replies["/board"] = json.dumps(recording(samples, SAINTS, **turnover)).encode()
    page.get_by_role("button", name="Read live").click()
    says(page, "Up 2, 4th & 3 at the opponent's 10, Q4 0:48, underdog by 6 timeouts 3 to 0")
    expect(shown(page, ".adjusted").first).to_contain_text("Falcons ball")
    expect(shown(page, ".adjusted").last).to_contain_text("their leg +4 yards")


def test_following_our_own_game_takes_our_side_and_keeps_what_was_set(visit, feeds, samples):
    feeds[1]["/board"] = json.dumps(recording(samples)).encode()
    page = with_schedule(visit("/?max_kick_distance=52&conversion_edge=4", at=feeds[0]))
    choose(page, "Team", "Atlanta")
    expect(shown(page, ".matchup")).to_contain_text("Falcons")
    choose(page, "Game", "2022 Week 1, v NO")
    says(page, "underdog by")
    for _ in range(2):
        page.get_by_role("button", name="Follow a live game").click()
        says(page, "On defense, up 2, 1st & 10 at their own 10, Q4 0:48, underdog by")
        expect(shown(page, ".adjusted").first).to_contain_text("Saints ball")
        expect(shown(page, ".adjusted").last).to_contain_text("no kick past 52")
        assert link(page)["opponent_conversion_edge"] == "4"
        page = visit("", at=re.sub("&live=[^&]*", "", page.url))
        page.get_by_text("This week's game").click()
    page.get_by_role("button", name="Reset").click()
    says(page, "pick 'em")
    assert not link(page).keys() & {"team", "opponent", "matchup", "max_kick_distance"}


def test_a_followed_game_gets_its_line_from_the_schedule_and_a_reload_keeps_its_age(
    visit, feeds, samples, tmp_path
):
    feeds[1]["/board"] = json.dumps(recording(samples)).encode()
    with server(feeds[3], WPCORE_HOME=str(tmp_path)) as (no_schedule, _):
        page = visit("/?leg=3&wind=12", at=no_schedule)
        page.get_by_text("This week's game").click()
        page.get_by_role("button", name="Follow a live game").click()
        choose(page, "Game in progress", "PIT at CIN")
        says(page, "Q4 0:10, pick 'em")
        expect(shown(page, ".adjusted").first).to_contain_text("last snap's, so 6 s is taken off")
        page.get_by_role("button", name="Download the schedule").click()
        says(page, "Q4 0:10, favored by 7")
        expect(shown(page, ".adjusted").last).to_contain_text(re.compile("leg .3 yards.*wind 12"))
        read_at = int(link(page)["reading"].partition("-")[0])
        page.goto(page.url.replace(str(read_at), str(read_at - 600)))
        expect(shown(page, ".age")).to_have_text("10 min")
        page.get_by_role("button", name="Use 0:16").click()
        says(page, "Q4 0:16")
        expect(shown(page, ".adjusted").first).to_contain_text("changed since")
