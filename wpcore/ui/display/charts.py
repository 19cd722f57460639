"""A chart on the page. The browser sizes it, so the server need not know the screen."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

from wpcore.figures.style import PRESENTING_SCALE, Chart, enlarged
from wpcore.ui import visitor
from wpcore.ui.display.exports import About
from wpcore.ui.settings import session

SAVE = "Download this chart as an image"


def draw(
    chart: Chart,
    name: str,
    height: int,
    about: About | None = None,
    on_tap: Callable[[int, int], None] | None = None,
) -> None:
    """`on_tap` gets the x and the y of a cell that is clicked or tapped. page.js finds the cell."""
    figure, file_name = chart.figure, (about or About()).file_name(name)
    camera = (
        f'<button class="camera" title="{SAVE}" aria-label="{SAVE}" value="{file_name}"></button>'
    )
    if session.presenting():
        figure, height, camera = enlarged(figure), round(PRESENTING_SCALE * height), ""
    figure.layout.height = height
    if on_tap:  # or Streamlit sets these in the browser, and draws the figure again
        figure.layout.clickmode, figure.layout.dragmode = "event+select", "pan"
    taps = {} if on_tap is None else _taps(name, on_tap)
    with st.container(gap=None, key=f"{'tapped' if on_tap else 'drawn'}_{name}"):
        st.html(
            f'<div class="chart-title">{camera}<b>{escape(chart.title)}</b> '
            f"<span>{chart.key}</span><small>{escape(chart.situation)}</small></div>"
        )
        config = {"displayModeBar": False}
        st.plotly_chart(figure, height=height, theme=None, config=config, key=name, **taps)


def _taps(name: str, on_tap: Callable[[int, int], None]) -> dict[str, Any]:
    kept = visitor.current().kept

    def hear(chart: Any) -> None:
        """Each tap comes with its time, so that one that the browser sends again is not heard."""
        for tap in chart["selection"]["points"][:1] if chart else ():
            if tap.get("at") != kept.get(f"tap_{name}"):
                kept[f"tap_{name}"] = tap["at"]
                on_tap(int(tap["x"]), int(tap["y"]))

    return {"on_select": visitor.queued(hear, name), "selection_mode": "points"}
