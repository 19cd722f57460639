"""The call at every yard line and distance."""

import streamlit as st

from wpcore.advice.chart import decision_chart, decision_in
from wpcore.figures.calls import field_chart
from wpcore.text import wording
from wpcore.ui.display import answer, charts, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice

VIEWS = {  # a label, and the charts that it shows
    "sure": ("How sure", ["boot_pct"]),
    "gain": ("How much it gains", ["gain"]),
    "both": ("Both", ["boot_pct", "gain"]),
    "coaches": ("What coaches do", ["coaches"]),
}


def move_to(yardline: int, yards_to_go: int) -> None:
    session.change(yardline=yardline, yards_to_go=yards_to_go)


state, model, ours = session.state(), session.model(), session.our_ball()
words = wording.describe(state, ours=ours)
chart, about = decision_chart(state, model), exports.about(state, words)

show.situation(state, words)
answer.verdict(decision_in(chart, state, model), ours, brief=True)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center"):
        labels = {view: label for view, (label, _) in VIEWS.items()}
        choice("shade", "Shade by", labels, label_visibility="collapsed")
        exports.csv_button("Chart", "chart", lambda: chart, about)

_, shades = VIEWS[session.settings()["shade"]]
for column, shade in zip(st.columns(len(shades), gap="medium"), shades, strict=True):
    with column:
        drawn = field_chart(chart, state, shade, about.caption, ours=ours)
        charts.draw(drawn, f"chart-{shade}", 390, about, on_tap=move_to)

show.note(
    "The ring is this play; click a cell to move it there. Blank cells cannot occur. Where boot % "
    "is pale the models disagree, and the call is the coach's. Pale gain means little at stake."
)
