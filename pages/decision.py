"""The call for one fourth down."""

import streamlit as st

from wpcore.advice.chart import FURTHEST_MARKER
from wpcore.advice.decide import decide
from wpcore.advice.flips import flips
from wpcore.advice.score_and_time import VARYING, calls_by_score_and_time
from wpcore.figures.calls import score_time_chart
from wpcore.text import wording
from wpcore.ui.display import answer, charts, exports, show
from wpcore.ui.display.why import why
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import control
from wpcore.valuation.options import CALLS

state, model, ours = session.state(), session.model(), session.our_ball()
words = wording.describe(state, ours=ours)
decision, about = decide(state, model), exports.about(state, words)

show.situation(state, words)
with st.container():
    if state.yardline - state.yards_to_go > FURTHEST_MARKER:
        show.caution("No series leaves so few yards to go this deep. Check the distance.")
answer.verdict_and_table(decision, ours)
why(decision, model, ours)
answer.gains_and_flips(
    decision, about, lambda: flips(decision, model, ours) | answer.second_opinion(state, decision)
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
        spot = wording.down_and_distance(state.yardline, state.yards_to_go, ours=ours)
        chart = exports.about(state, f"{spot}, {wording.setting(state, ours)}", VARYING)
        here = state.lead, state.quarter, state.clock
        charts.draw(
            score_time_chart(grid, here, CALLS, chart.caption, ours), "score-and-time", 480, chart
        )
        exports.csv_button("Chart", "score-and-time", lambda: grid, chart)
