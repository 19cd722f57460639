"""Game review: uploads, downloads and real games."""

import io
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser import server
from tests.helpers import random_states
from tests.ui.actions import (
    ALERT,
    MARKUP,
    choose,
    click_first_row,
    downloaded,
    go_to,
    says,
    settled,
    shown,
    still,
)
from wpcore.data.sources.seasons import COLUMNS, seasons_in

POINTED_AT = """
import sys
from wpcore import cli
from wpcore.data.sources import download
download.NFLVERSE, download.SILENCE_SECONDS = sys.argv.pop(1), 4
cli.main()
"""


def upload(page, content):
    page.get_by_role("radio", name="Your own file").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "plays.csv", "mimeType": "text/csv", "buffer": content}
    )


def test_with_no_plays_the_template_can_be_downloaded_uploaded_and_opened(visit):
    page = visit("/review")
    expect(page.get_by_role("button", name="Download from nflverse")).to_be_visible()
    expect(page.get_by_role("button", name="1. KC v CIN")).to_be_visible()
    upload(page, downloaded(page, "Template") + b"Mine,40,2,4,2:08,3\n")
    expect(page.get_by_text("Graded 7 of 7")).to_be_visible()

    other = visit("/review")
    other.get_by_role("radio", name="Your own file").click()
    expect(other.locator("input[type=file]")).to_be_attached()
    expect(settled(other).get_by_text("Graded")).to_have_count(0)

    expect(shown(page, ".answer")).to_have_count(0)
    expect(page.get_by_test_id("stDataFrame").locator("tbody tr").first).to_contain_text(
        "1KC v CIN"
    )
    click_first_row(settled(page), x=450)
    says(page, "Up 3, 4th & 1 at the opponent's 14")
    go_to(page, "Game review")
    page.get_by_role("button", name="Remove this file").click()
    expect(page.locator("input[type=file]")).to_be_attached()
    expect(page.get_by_text("Graded 7 of 7")).to_have_count(0)


def test_an_uploads_text_stays_text_and_a_bad_one_gets_a_message(visit):
    page = visit("/review")
    upload(page, b"not,plays\n")
    expect(shown(page, ALERT)).to_contain_text("has no header")
    plays = random_states(6, seed=0).assign(down=[1, 4] * 3, game_id=MARKUP, posteam=MARKUP)
    upload(page, plays.assign(roof=[None] * 5 + [MARKUP]).to_csv().encode())
    expect(shown(page, ".chart-title")).to_contain_text(MARKUP)
    expect(shown(page, ALERT)).to_contain_text("1 could not be graded")


def test_a_real_game_opens_with_its_line_and_its_plays(visit, with_plays):
    page = visit("/review", at=with_plays)
    expect(shown(page, ".chart-title")).to_contain_text("Super Bowl")
    page.get_by_test_id("stDataFrame").first.locator("canvas").first.focus()
    page.keyboard.press("ArrowDown")
    says(still(page), "Game review")
    click_first_row(page)
    says(page, "4th &")
    expect(page).to_have_url(re.compile("season=20"))


def test_the_link_reopens_the_game_and_overtimes_last_kick_is_on_its_chart(visit, with_plays):
    page = visit("/review", at=with_plays)
    choose(page, "Team", "CAR")
    expect(shown(page, ".chart-title")).to_contain_text("CAR's")
    choose(page, "Game", "Week 11")
    expect(page).to_have_url(re.compile("2025_11_CAR"))
    expect(shown(page, ".chart-title")).to_contain_text("Week 11")
    page = visit("", at=page.url)
    expect(shown(page, ".chart-title")).to_contain_text(re.compile("CAR's.*Week 11"))
    fits = "p => p.data.every(trace => Math.max(...trace.x) < p.layout.xaxis.range[1])"
    assert still(page).locator(".js-plotly-plot").evaluate(fits)


def test_the_rows_that_count_are_the_ones_in_the_tally(visit, with_plays):
    page = visit("/review?game=2024_19_LAC_HOU&game_team=HOU&present=true", at=with_plays)
    counted = re.search(r"of (\d+) confident", page.locator(".answer").text_content())[1]
    expect(page.get_by_role("cell", name="Yes", exact=True)).to_have_count(int(counted))


def test_drop_downs_say_which_column_gives_what_and_the_plays_are_said_back(visit):
    page = visit("/review")
    upload(page, b"Dn,Dist,Ball On,Qtr,Left,Lead\n4,8,OWN 20,1,10:00,tied\n")
    expect(shown(page, ALERT)).to_contain_text("no column for clock")
    settled(page).get_by_role("combobox", name="Left").click()
    page.keyboard.type("10:28 only")
    page.get_by_role("option", name="Clock: 10:28 only").click()
    expect(shown(page, ".facts")).to_contain_text("4th & 8 at your own 20, Q1 10:00, tied")
    expect(page.get_by_text("clock from 'Left'")).to_be_visible()
    assert b"punt" in downloaded(settled(page), "Graded plays")


def test_a_messages_advice_is_a_button(visit):
    page = visit("/review")
    rows = "Yard Line,To Go,Qtr,Clock,Lead,Choice,Side\n15,8,1,9:00,0,punted,Home\n"
    upload(page, f"{rows}85,6,2,9:00,0,kicked FG,Away\n".encode())
    expect(shown(page, ALERT)).to_contain_text("look mirrored")
    settled(page).get_by_role("button", name="Yards from the own goal line").click()
    expect(shown(page, ".facts")).to_contain_text("4th & 8 at your own 15")
    expect(page.get_by_text("cells such as 'Home' do not fit")).to_be_visible()


def made_up_season(year):
    play = dict.fromkeys(COLUMNS) | {"season": year, "week": 1, "game_id": f"{year}_01_NE_KC"}
    play |= {"home_team": "KC", "away_team": "NE", "posteam": "KC", "spread_line": 3, "qtr": 1}
    play |= {"ydstogo": 10, "yardline_100": 60, "quarter_seconds_remaining": 600}
    plays = pd.DataFrame([play | {"down": down, "score_differential": 0} for down in (1, 4)])
    plays.to_parquet(packed := io.BytesIO())
    return packed.getvalue()


@pytest.fixture(scope="module")
def downloading(tmp_path_factory):
    """A dashboard whose nflverse fails for 2010, hangs for 2011, and holds 2021 until told."""
    go_on, done = threading.Event(), threading.Event()

    class StandIn(BaseHTTPRequestHandler):
        def do_GET(self):
            year = int(self.path[-12:-8])
            if year == 2010:
                return self.send_error(503)
            if year == 2011:
                return done.wait(30)
            go_on.wait(30 * (year == 2021))
            self.send_response(200)
            self.end_headers()
            return self.wfile.write(made_up_season(year))

    folder = tmp_path_factory.mktemp("plays")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as stand_in:
        threading.Thread(target=stand_in.serve_forever, daemon=True).start()
        command = [sys.executable, "-c", POINTED_AT, f"http://127.0.0.1:{stand_in.server_port}"]
        with server([*command, "--no-browser", "--port"], WPCORE_DATA=str(folder)) as (address, _):
            yield address, folder, go_on
        done.set()
        stand_in.shutdown()


def download(page, seasons):
    page.get_by_role("textbox", name="Seasons to get").fill(seasons)
    page.get_by_role("button", name="Download from nflverse").click()


def test_a_download_survives_a_click_elsewhere_and_opens_the_new_season(visit, downloading):
    address, folder, go_on = downloading
    page = visit("/review", at=address)
    download(page, "2020-2022")
    expect(page.get_by_text("Downloading 2020-2022: 1 of 3")).to_be_visible()
    go_to(page, "Chart")
    says(page, "4th &")
    go_on.set()
    go_to(page, "Game review")
    expect(shown(page, ALERT).last).to_contain_text("Downloaded 2020-2022")
    expect(shown(page, ".chart-title")).to_contain_text("2022, Week 1")
    assert seasons_in(folder) == [2020, 2021, 2022]
    download(settled(page), "2015")
    expect(shown(page, ".chart-title")).to_contain_text("2015, Week 1")


@pytest.mark.parametrize(
    ("seasons", "why"),
    [("2010", "answered 503"), ("2011", "did not answer in 4 seconds"), ("soon", "cannot be")],
)
def test_a_download_that_fails_or_hangs_says_why(visit, downloading, seasons, why):
    page = visit("/review", at=downloading[0])
    download(page, seasons)
    expect(shown(page, ALERT).last).to_contain_text(why)
    button = page.get_by_role("button", name="Download from nflverse")
    expect(button).to_be_enabled()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_text("Season and model").click()  # a run that is no action leaves the message
    expect(page.get_by_text("Playoffs", exact=True)).to_be_visible()
    message = shown(still(page), ALERT).last
    expect(message).to_contain_text(why)
    assert 0 < message.bounding_box()["y"] - button.bounding_box()["y"] < 100


def test_a_coach_from_seasons_that_are_not_here_is_offered_their_download(visit, downloading):
    page = visit("/coaches?first_season=2005&last_season=2006", at=downloading[0])
    click_first_row(page, x=110)
    expect(shown(page, ALERT).first).to_contain_text("the plays of 2005, 2006 are needed")
    expect(shown(settled(page), ".answer")).to_have_count(0)
    page.get_by_role("button", name="Download 2005, 2006").click()
    expect(page.get_by_text("Downloaded 2005, 2006")).to_be_visible()
