"""After a touchdown: kick, or go for two."""

import streamlit as st

from wpcore.advice.flips import break_even_line
from wpcore.advice.score_and_time import VARYING, tries_by_score_and_time
from wpcore.advice.two_point import TRIES, two_point
from wpcore.figures.calls import score_time_chart
from wpcore.football import rules
from wpcore.football.tries import FIELD_POSITION, before_touchdown
from wpcore.text import wording
from wpcore.ui.display import answer, charts, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import control, labeled

USUAL_MOVES = (0, 15, 5, -5, -10, -15)

model, ours, moved = session.model(), session.our_ball(), session.settings()["moved"]
fields = {name: value for name, value in session.fields().items() if name not in FIELD_POSITION}
before, decision = before_touchdown(fields), two_point(**fields, moved=moved, model=model)

where = f", {wording.moved_try(moved)}" * bool(moved)
words = wording.after_touchdown(before, ours) + where
about = exports.about(before, words, FIELD_POSITION, lead=fields["lead"], moved=moved)
show.situation(before, words)
if not session.presenting():
    moves = {yards: wording.moved_try(yards).capitalize() for yards in (*USUAL_MOVES, moved)}
    look = {"width": 330, "label_visibility": "collapsed"} | labeled(moves)
    control(st.selectbox, "moved", "A flag on the try", **look)
answer.verdict_and_table(decision, ours)
answer.gains_and_flips(
    decision, about, lambda: {"Conversion chance": break_even_line(decision, ours)}
)
exports.csv_button("Table", "two-point", lambda: [about.columns | decision.to_dict()], about)

grid = tries_by_score_and_time(before, model, moved)
words = f"By the lead after the touchdown, {wording.setting(before, ours)}{where}"
chart = exports.about(before, words, (*FIELD_POSITION, *VARYING), moved=moved)
here = before.lead + rules.TOUCHDOWN, before.quarter, before.clock
charts.draw(score_time_chart(grid, here, TRIES, chart.caption, ours), "two-point-chart", 480, chart)
exports.csv_button("Chart", "two-point-chart", lambda: grid, chart)
