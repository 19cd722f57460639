"""How wide the page is in the visitor's browser, so that a chart's words can fit it."""

import streamlit as st

USUAL = 1000  # pixels, beside the sidebar on a laptop; a page of about this width is drawn once
COLUMNS_STACK_BELOW = 790
_REPORT = """
export default function ({ data, setStateValue }) {
  const main = document.querySelector('[data-testid="stMainBlockContainer"]');
  const watcher = new ResizeObserver(([{ contentRect: { width } }]) => {
    if (width < data || width > 1.03 * data) setStateValue("width", Math.floor(width));
  });
  watcher.observe(main);
  return () => watcher.disconnect();
}
"""


def width() -> int:
    told = st.session_state.get("screen", {}).get("width")
    return min(max(told, 240), 4000) if isinstance(told, int) else USUAL


def watch() -> None:
    watcher = st.components.v2.component("wpcore_screen", js=_REPORT)
    watcher(key="screen", data=width(), height=0, on_width_change=lambda: None)
