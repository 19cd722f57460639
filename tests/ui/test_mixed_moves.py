"""Only the visitor changes a setting, however slow things are."""

import random
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.ui.actions import (
    WIDTHS,
    enter,
    go_to,
    in_sidebar,
    says,
    settled,
    shown,
    still,
)
from tests.ui.watched import watched
from wpcore import GameState, decide
from wpcore.football.notation import clock_text, score_text, spot_text
from wpcore.text import sentences, wording

PATHS = {"Decision": "/", "Chart": "/chart", "Look-ahead": "/look-ahead", "Penalty": "/penalty"}


class Moves:
    """Makes moves on a page, and keeps what they should come to."""

    def __init__(self, page, seed):
        self.page, self.random, self.history = page, random.Random(seed), []
        self.name, self.down = "Decision", 3
        self.fields = {"yardline": 42, "yards_to_go": 2, "quarter": 3, "clock": 480, "lead": -3}
        self.fields |= {"timeouts": 3, "opponent_timeouts": 3}

    def line(self):
        draw, down = self.random.randint, self.random.choice([2, 4, 4])
        said = {"yardline": draw(25, 85), "yards_to_go": draw(1, 10), "quarter": draw(1, 4)}
        said |= {"clock": draw(5, 900), "lead": draw(-10, 10)}
        enter(
            self.page,
            f"{down}&{said['yards_to_go']} at {spot_text(said['yardline'])} Q{said['quarter']} "
            f"{clock_text(said['clock'])} {score_text(said['lead'])}",
        )
        if self.name != "Penalty" and (down == 4) == (self.name == "Look-ahead"):
            self.history.append(None)  # the address that it leaves may or may not have the line
            self.name = "Decision" if down == 4 else "Look-ahead"
        self.fields, self.down = self.fields | said, down

    def sliders(self):
        """Up to three, with no wait between them."""
        in_sidebar(self.page, opened=True)
        for label, name, middle, right in self.random.sample(
            [
                ("Score", "lead", 0, 1),
                ("Ball on", "yardline", 55, -1),
                ("Yards to go", "yards_to_go", 6, 1),
                ("Theirs", "opponent_timeouts", 2, 1),
            ],
            self.random.randint(1, 3),
        ):
            step = 1 if self.fields[name] < middle else -1
            slider = self.page.get_by_role("group", name=label, exact=True).get_by_role("slider")
            slider.press("ArrowRight" if step == right else "ArrowLeft")
            self.fields = self.fields | {name: self.fields[name] + step}
        in_sidebar(self.page, opened=False)

    def another_page(self):
        self.history.append((self.name, self.down, self.fields))
        self.name = self.random.choice([name for name in PATHS if name != self.name])
        go_to(self.page, self.name)
        self.page.wait_for_url(lambda url: urlsplit(url).path == PATHS[self.name])
        in_sidebar(self.page, opened=False)

    def back(self):
        if self.history and self.history[-1]:
            self.name, self.down, self.fields = self.history.pop()
            self.page.go_back()

    def resize(self):
        self.page.set_viewport_size({"width": self.random.choice(WIDTHS), "height": 900})
        in_sidebar(still(self.page), opened=False)

    def check(self):
        page, state = self.page, GameState(**self.fields)
        down = {"Look-ahead": min(self.down, 3), "Penalty": self.down}.get(self.name, 4)
        wanted = {name: str(value) for name, value in self.fields.items()}
        wanted["clock"] = clock_text(state.clock)

        def is_right(url):
            given = dict(parse_qsl(urlsplit(url).query))
            return urlsplit(url).path == PATHS[self.name] and given.items() >= wanted.items()

        page.wait_for_url(is_right)
        says(page, f"{wording.describe(state, down)} {wording.timeouts(state)}")
        for label, words in (
            ("Score", score_text(state.lead).capitalize()),
            ("Time left in the quarter", clock_text(state.clock)),
            ("Ball on", spot_text(state.yardline).capitalize()),
            ("Yards to go", str(state.yards_to_go)),
            ("Theirs", str(state.opponent_timeouts)),
        ):
            slider = page.locator(f'[role=group][aria-label="{label}"]')  # even while it is hidden
            expect(slider.get_by_test_id("stSliderThumbValue")).to_have_text(words)
        if self.name in ("Decision", "Chart"):
            expect(shown(page, ".answer h1")).to_have_text(sentences.headline(decide(state)))
        if self.name == "Penalty":
            expect(page.get_by_label("Net yards")).to_have_value("0")
        assert is_right(settled(page).url)


def test_two_hundred_mixed_moves_on_a_slow_machine_and_a_busy_server_are_all_kept(visit, tmp_path):
    with watched(tmp_path / "started", "busy") as (address, _):
        page = visit("/?lead=-3", at=address)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        moves = Moves(page, seed=0)
        kinds = [moves.line, moves.sliders, moves.another_page, moves.back, moves.resize]
        for move in moves.random.choices(kinds, weights=[6, 6, 3, 2, 3], k=200):
            move()
            moves.check()
