import io
import re

import pypdf
import pytest
from playwright.sync_api import expect

from tests.helpers import recounted
from tests.ui.actions import (
    ALERT,
    choose,
    click_first_row,
    downloaded,
    go_to,
    saved,
    says,
    settled,
    shown,
)


def test_with_no_plays_it_says_so_and_offers_the_download(visit):
    page = visit("/scout")
    expect(page.get_by_text("There are no plays here yet")).to_be_visible()
    expect(page.get_by_role("button", name="Download from nflverse")).to_be_visible()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_page_matches_a_recount_and_a_costly_call_is_a_click_away(
    visit, with_plays, season_2025
):
    page = visit("/scout?lead=0&yardline=50", at=with_plays)
    choose(page, "Team or coach", "Pittsburgh")
    says(page, "Pittsburgh Steelers, 2025")
    page.reload()
    downs, sentences = recounted(season_2025, "PIT")
    for sentence in sentences:
        expect(shown(page, ".answer").filter(has_text=sentence)).to_be_visible()
    expect(shown(page, ".facts").first).to_contain_text(
        re.compile("4th & 2 at midfield.*Goes about")
    )
    report = pypdf.PdfReader(io.BytesIO(downloaded(settled(page), "PDF")))
    assert sentences[0] in report.pages[0].extract_text()
    worst = downs[downs["counts"]].nlargest(1, "wp_lost").iloc[0]
    click_first_row(page, x=260)
    says(page, f"4th & {worst['ydstogo']:.0f} at")
    expect(page).to_have_url(re.compile(rf"/\?yardline={worst['yardline_100']:.0f}&"))


def test_a_name_on_coaches_opens_its_scouting_and_the_csv_names_its_units(visit, with_plays):
    page = visit("/coaches?first_season=2025", at=with_plays)
    name, table = saved(page, "Table (CSV)")
    assert "2025" in name
    assert table["win_pct_lost_a_game"].is_monotonic_increasing
    assert table[["first_season", "least_games", "least_gain_win_pct"]].iloc[0].tolist() == [
        2025,
        8,
        1,
    ]
    click_first_row(page, x=110)
    says(page, f"{table['coach'][0]}, 2025")
    go_to(page, "Coaches")
    says(page, "judged only")
    click_first_row(page, x=110)
    says(page, f"{table['coach'][0]}, 2025")


def test_a_name_that_is_no_ones_is_said(visit, with_plays):
    page = visit("/scout?scout=<b>Nobody</b>", at=with_plays)
    expect(shown(page, ALERT)).to_contain_text("No team or coach named '<b>Nobody</b>'")


def test_review_opens_on_the_latest_game_and_remembers_the_users_team(visit, with_plays):
    page = visit("/review", at=with_plays)
    expect(shown(page, ".chart-title")).to_contain_text("2025, Super Bowl")
    expect(page.get_by_role("heading", name="Tries")).to_be_attached()
    choose(page, "Team", "PIT")
    expect(shown(page, ".chart-title")).to_contain_text("Wild card: HOU at PIT")
    settled(page).goto(f"{with_plays}/review")
    expect(shown(page, ".chart-title")).to_contain_text("PIT's chance")
    go_to(settled(page), "Scout")
    says(page, "Pittsburgh Steelers")
