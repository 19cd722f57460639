"""The call for one fourth down."""

import streamlit as st

from wpcore.decisions import wording
from wpcore.decisions.chart import FURTHEST_MARKER
from wpcore.decisions.decide import decide
from wpcore.decisions.flips import flips
from wpcore.decisions.score_and_time import calls_by_score_and_time
from wpcore.figures.calls import score_time_chart
from wpcore.models.coach import OPTIONS
from wpcore.ui import answer, session, show

state, model = session.state(), session.model()
decision = decide(state, model)

show.situation(state, wording.describe(state))
if state.yardline - state.yards_to_go > FURTHEST_MARKER:
    st.info("No series leaves so few yards to go this deep. Check the distance.")
answer.verdict_and_table(decision)

left, right = st.columns([6, 5], gap="medium")
with left:
    answer.gains(decision, wording.caption(state))
with right:
    show.facts(
        "What would change the call?",
        flips(decision, model) | answer.second_opinion(state, decision),
    )
show.note(answer.BOOT_NOTE)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Chart this spot by score and time", key="by_score", persist_state="session")
        answer.pin_button(state)
        show.csv_button(
            "Table", "decision", lambda: [decision.state.model_dump() | decision.to_dict()]
        )
answer.pinned_beside(state)
by_score = st.container()
if not session.presenting():
    answer.example_buttons()

# Last, so that it never holds up anything above.
if st.session_state.get("by_score"):
    with by_score, st.spinner("Valuing 700 situations"):
        grid = calls_by_score_and_time(state, model)
        here = state.lead, state.quarter, state.clock
        figure = score_time_chart(grid, here, OPTIONS, wording.spot_caption(state))
        show.chart(figure, "score-and-time", 520)
        show.csv_button("Chart", "score-and-time", lambda: grid)
