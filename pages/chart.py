"""The call at every yard line and distance."""

from functools import partial

import streamlit as st

from wpcore.decisions import wording
from wpcore.decisions.chart import decision_chart, decision_in
from wpcore.figures.calls import field_chart
from wpcore.ui import answer, session, show

VIEWS = {
    "How sure": ["boot_pct"],
    "How much it gains": ["gain"],
    "Both": ["boot_pct", "gain"],
    "What coaches do": ["coaches"],
}


def move_to_click(name: str) -> None:
    for point in st.session_state[name].selection.points[:1]:
        session.change(yardline=point["x"], yards_to_go=point["y"])


state, model = session.state(), session.model()
chart = decision_chart(state, model)

show.situation(state, wording.describe(state))
answer.verdict(decision_in(chart, state, model), brief=True)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Shade by",
            VIEWS,
            default="How sure",
            required=True,
            key="view",
            label_visibility="collapsed",
            persist_state="session",
        )
        show.csv_button("Chart", "chart", lambda: chart)

shades = VIEWS[st.session_state.get("view", "How sure")]
for column, shade in zip(st.columns(len(shades)), shades, strict=True):
    with column:
        name = f"chart-{shade}"
        clicked = partial(move_to_click, name)
        show.chart(
            field_chart(chart, state, shade), name, 480, on_select=clicked, selection_mode="points"
        )

show.note(
    "The ring is this play; click a cell to move it there. Blank cells cannot occur. Where boot % "
    "is pale the models disagree, and the call is the coach's. Pale gain means little at stake."
)
