"""The fourth downs that this series may reach."""

import streamlit as st

from wpcore.advice.look_ahead import look_ahead, seconds_left, usual_seconds
from wpcore.figures.series import series_chart
from wpcore.text import wording
from wpcore.text.sentences import series_line
from wpcore.ui import exports, screen, session, show
from wpcore.ui.controls import control

LONGEST_SECONDS = 180

state, down, chosen = session.state(), session.settings()["down"], session.settings()["seconds"]
if chosen is not None and chosen > seconds_left(state):
    session.tell(f"The half ends in under {chosen} seconds, so the usual tempo is used.")
    session.change(seconds=(chosen := None))
seconds = usual_seconds(state, down) if chosen is None else chosen
ahead = look_ahead(state, down, session.model(), seconds=seconds)
then = wording.moment(ahead["quarter"].iloc[0], ahead["clock"].iloc[0])

show.situation(state, wording.describe(state, down))
show.answer(
    series_line(list(ahead.itertuples())),
    f"For a fourth down at {then}, {seconds} seconds from now, with up to {len(ahead)} to go.",
)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        control(
            st.segmented_control,
            "down",
            "It is now",
            options=(1, 2, 3),
            format_func=lambda down: f"{wording.DOWNS[down]} down",
            required=True,
        )
        if most := max(min(seconds_left(state), LONGEST_SECONDS), seconds):
            label = "Seconds until fourth down"
            control(st.slider, "seconds", label, seconds, min_value=0, max_value=most, width=320)

now = {
    f"{name}_now": getattr(state, name) for name in ("yardline", "yards_to_go", "quarter", "clock")
}
words = f"{wording.describe(state, down)}, 4th down at {then}"
about = exports.about(state, words, down_now=down, **now, seconds=seconds)
stacked = screen.width() < screen.COLUMNS_STACK_BELOW
show.chart(
    series_chart(ahead, about.caption, stacked), "look-ahead", 640 if stacked else 380, about
)
show.note(
    "Each band holds the middle of the models' answers. Bands can overlap while boot % is high, "
    "because a model that rates one option high rates the others high too. Above the dashed line "
    "the call is confident."
)
exports.csv_button("Table", "look-ahead", lambda: ahead, about)
