"""How wide the page is in the visitor's browser, so that a chart and its words can fit it."""

import streamlit as st

USUAL = 1000  # pixels, beside the sidebar on a laptop; a page of about this width is drawn once
LEAST_COLUMN, COLUMN_GAP = 384, 32  # as page.css and Streamlit have them
_REPORT = """
export default function ({ data, setStateValue }) {
  const main = document.querySelector('[data-testid="stMainBlockContainer"]');
  let settling;
  const watcher = new ResizeObserver(([{ contentRect: { width } }]) => {
    clearTimeout(settling);
    if (width < data || width > 1.03 * data)
      settling = setTimeout(setStateValue, 100, "width", Math.floor(width));
  });
  watcher.observe(main);
  return () => (clearTimeout(settling), watcher.disconnect());
}
"""


def width() -> int:
    told = st.session_state.get("screen", {}).get("width")
    return min(max(told, 240), 4000) if isinstance(told, int) else USUAL


def column(share: float) -> float:
    """The width of one of two columns. If either is narrow they stack, as wide as the page."""
    both = width() - COLUMN_GAP
    return share * both if min(share, 1 - share) * both >= LEAST_COLUMN else width()


def watch() -> None:
    watcher = st.components.v2.component("wpcore_screen", js=_REPORT)
    watcher(key="screen", data=width(), height=0, on_width_change=lambda: None)
