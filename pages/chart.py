"""The call at every yard line and distance."""

from functools import partial

import streamlit as st

from wpcore.advice.chart import decision_chart, decision_in
from wpcore.figures.calls import field_chart
from wpcore.text import wording
from wpcore.ui import answer, exports, session, show
from wpcore.ui.controls import choice

VIEWS = {  # a label, and the charts that it shows
    "sure": ("How sure", ["boot_pct"]),
    "gain": ("How much it gains", ["gain"]),
    "both": ("Both", ["boot_pct", "gain"]),
    "coaches": ("What coaches do", ["coaches"]),
}


def move_to_click(name: str) -> None:
    for point in st.session_state[name].selection.points[:1]:
        session.change(yardline=point["x"], yards_to_go=point["y"])


state, model = session.state(), session.model()
chart, about = decision_chart(state, model), exports.about(state, wording.describe(state))

show.situation(state, wording.describe(state))
answer.verdict(decision_in(chart, state, model), brief=True)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center"):
        labels = {view: label for view, (label, _) in VIEWS.items()}
        choice("shade", "Shade by", labels, label_visibility="collapsed")
        exports.csv_button("Chart", "chart", lambda: chart, about)

_, shades = VIEWS[session.settings()["shade"]]
for column, shade in zip(st.columns(len(shades), gap="medium"), shades, strict=True):
    with column:
        name, figure = f"chart-{shade}", field_chart(chart, state, shade, about.caption)
        clicks = {"on_select": partial(move_to_click, name), "selection_mode": "points"}
        show.chart(figure, name, 450, about, 1 / len(shades), **clicks)

show.note(
    "The ring is this play; click a cell to move it there. Blank cells cannot occur. Where boot % "
    "is pale the models disagree, and the call is the coach's. Pale gain means little at stake."
)
