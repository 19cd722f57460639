"""Every page fits every screen, with no words on top of others or cut off."""

import pytest
from playwright.sync_api import expect

from tests.browser import PAGES
from tests.ui.actions import ALERT, WIDTHS, cell_at, says, shown, still

FAULTS = """() => {
  const faults = [], box = (e) => e.getBoundingClientRect();
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    const words = [...plot.querySelectorAll(":is([class$=tick], .textpoint, .annotation) text")];
    words.forEach((one, at) => {
      const a = box(one);
      if (a.right > box(plot).right + 2) faults.push(`cut off: ${one.textContent}`);
      for (const other of words.slice(0, at)) {
        const b = box(other);
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        if (across > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
          faults.push(`${one.textContent} on ${other.textContent}`);
      }
    });
  }
  for (const cell of document.querySelectorAll(".figures td, .scrolls, .chart-title"))
    if (cell.scrollWidth > cell.clientWidth + 1) faults.push(`spills: ${cell.textContent}`);
  const main = document.querySelector('[data-testid="stMain"]');
  return main.scrollWidth > main.clientWidth ? [...faults, "scrolls sideways"] : faults;
}"""


@pytest.mark.parametrize("width", WIDTHS)
def test_every_page_fits(visit, address, width):
    screen = {"viewport": {"width": width, "height": 1000}, "color_scheme": "dark"}
    page = visit("/", has_touch=True, **screen)
    for path in PAGES:
        page.goto(f"{address}{path}?season=2019&playoffs=true&by_score=true&down=1&yards_to_go=10")
        expect(shown(page, ".situation")).to_be_visible()
        assert (path, still(page).evaluate(FAULTS)) == (path, [])
        expect(shown(page, ALERT)).to_have_count(0)


@pytest.mark.parametrize("width", [390, 820, 1280])
def test_a_tap_moves_the_play_to_the_cell_under_the_finger(visit, width):
    page = visit("/chart", viewport={"width": width, "height": 900}, has_touch=True)
    for yardline, to_go, words in (
        (70, 9, "& 9 at your own 30"),
        (69, 9, "& 9 at your own 31"),
        (20, 3, "& 3 at the opponent's 20"),
        (50, 6, "& 6 at midfield"),
    ):
        page.touchscreen.tap(*cell_at(page, yardline, to_go))
        says(page, words)
        expect(shown(page, ".chart-title")).to_contain_text(words)


def test_a_swipe_that_starts_on_a_chart_scrolls_the_page(visit):
    page = visit("/chart", viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    (x, y), main = cell_at(page, 50, 8), page.get_by_test_id("stMain")
    before, finger = main.evaluate("e => e.scrollTop"), page.context.new_cdp_session(page)
    for step in range(10):
        touch = {"type": "touchMove" if step else "touchStart"}
        finger.send(
            "Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y + 15 * step}]}
        )
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("([e, top]) => e.scrollTop < top", arg=[main.element_handle(), before])
    says(page, "4th & 2 at the opponent's 42")
