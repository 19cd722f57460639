"""Every page fits a phone and a tablet, with no words on top of others or cut off."""

import pytest
from playwright.sync_api import expect

from tests.browser import PAGES
from tests.ui.actions import ALERT, settled, shown

FAULTS = """() => {
  const faults = [], box = (e) => e.getBoundingClientRect();
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    const words = [...plot.querySelectorAll("[class$=tick] text, .gtitle, .annotation-text")];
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
  for (const cell of document.querySelectorAll(".card td"))
    if (cell.scrollWidth > cell.clientWidth + 1) faults.push(`spills: ${cell.textContent}`);
  const main = document.querySelector('[data-testid="stMain"]');
  return main.scrollWidth > main.clientWidth ? [...faults, "scrolls sideways"] : faults;
}"""


@pytest.mark.parametrize("width", [390, 820])
@pytest.mark.parametrize("path", PAGES)
def test_every_page_fits(visit, path, width):
    screen = {"viewport": {"width": width, "height": 1000}, "color_scheme": "dark"}
    page = visit(
        f"{path}?season=2019&playoffs=true&by_score=true&down=1&yards_to_go=10",
        has_touch=True,
        **screen,
    )
    for _ in range(20):  # the first drawing is for a laptop
        page.wait_for_timeout(400)
        if not (faults := settled(page).evaluate(FAULTS)):
            break
    assert faults == []
    expect(shown(page, ALERT)).to_have_count(0)
