"""After a touchdown: kick, or go for two."""

import streamlit as st

from wpcore.decisions import wording
from wpcore.decisions.flips import break_even_line
from wpcore.decisions.score_and_time import tries_by_score_and_time
from wpcore.decisions.two_point import FIELD_POSITION, TRIES, before_touchdown, two_point
from wpcore.figures.calls import score_time_chart
from wpcore.ui import answer, session, show

model = session.model()
fields = {name: value for name, value in session.fields().items() if name not in FIELD_POSITION}
before, decision = before_touchdown(fields), two_point(**fields, model=model)

words = wording.after_touchdown(before)
show.situation(before, words)
answer.verdict_and_table(decision)

left, right = st.columns([6, 5], gap="medium")
with left:
    answer.gains(decision, wording.after_touchdown(before, wording.caption))
with right:
    show.facts(
        "What would change the call?",
        {
            "Conversion chance": break_even_line(decision),
            "Score": "On this page the sidebar's score includes the six points just scored.",
        },
    )
show.note(answer.BOOT_NOTE)
show.csv_button("Table", "two-point", lambda: [fields | decision.to_dict()])

grid = tries_by_score_and_time(before, model)
here = fields["lead"], before.quarter, before.clock
caption = f"By the lead after the touchdown, {wording.setting(before)}"
show.chart(score_time_chart(grid, here, TRIES, caption), "two-point", 520)
show.csv_button("Chart", "two-point-chart", lambda: grid)
