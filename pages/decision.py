"""The call for one fourth down."""

import streamlit as st

from wpcore.advice.chart import FURTHEST_MARKER
from wpcore.advice.decide import decide
from wpcore.advice.flips import flips
from wpcore.advice.score_and_time import VARYING, calls_by_score_and_time
from wpcore.figures.calls import score_time_chart
from wpcore.text import wording
from wpcore.ui import answer, exports, session, show
from wpcore.ui.controls import control
from wpcore.ui.why import why
from wpcore.valuation.options import CALLS

state, model = session.state(), session.model()
decision, about = decide(state, model), exports.about(state, wording.describe(state))

show.situation(state, wording.describe(state))
if state.yardline - state.yards_to_go > FURTHEST_MARKER:
    session.tell("No series leaves so few yards to go this deep. Check the distance.")
answer.verdict_and_table(decision)
why(decision, model)
answer.gains_and_flips(
    decision, about, lambda: flips(decision, model) | answer.second_opinion(state, decision)
)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center"):
        control(st.toggle, "by_score", "Chart this spot by score and time")
        answer.pin_button()
        exports.csv_button("Table", "decision", lambda: [about.columns | decision.to_dict()], about)
answer.pinned_beside(about)
by_score = st.container()
if not session.presenting():
    answer.example_buttons()

# Last, so that it never holds up anything above.
if session.settings()["by_score"]:
    with by_score, st.spinner("Valuing every score and time"):
        grid = calls_by_score_and_time(state, model)
        spot = wording.down_and_distance(state.yardline, state.yards_to_go)
        chart = exports.about(state, f"{spot}, {wording.setting(state)}", VARYING)
        here = state.lead, state.quarter, state.clock
        show.chart(score_time_chart(grid, here, CALLS, chart.caption), "score-and-time", 540, chart)
        exports.csv_button("Chart", "score-and-time", lambda: grid, chart)
