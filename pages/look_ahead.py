"""The fourth downs that this series may reach."""

import streamlit as st

from wpcore.decisions import wording
from wpcore.decisions.look_ahead import look_ahead, seconds_left, usual_seconds
from wpcore.decisions.vote import decided
from wpcore.figures.series import series_chart
from wpcore.ui import session, show, sidebar

LONGEST_SECONDS = 180

state, down = session.state(), session.settings()["down"]
show.situation(state, wording.describe(state, down))
top = st.container()

usual, most = usual_seconds(state, down), min(seconds_left(state), LONGEST_SECONDS)
key = f"seconds_{usual}_{most}"  # the user's choice stands until the situation calls for another
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        sidebar.control(
            st.segmented_control,
            "down",
            "It is now",
            options=(1, 2, 3),
            format_func=lambda down: f"{wording.DOWNS[down]} down",
            required=True,
        )
        if most:
            st.slider(
                "Seconds until fourth down",
                0,
                most,
                usual,
                key=key,
                width=320,
                persist_state="session",
            )
seconds = st.session_state.get(key, usual)

ahead = look_ahead(state, down, session.model(), seconds=seconds)
then = wording.moment(ahead["quarter"].iloc[0], ahead["clock"].iloc[0])
over = decided(ahead["wp_go"], ahead["wp_fg"], ahead["wp_punt"]).all()
with top:
    show.answer(
        wording.DECIDED if over else wording.series_line(list(ahead.itertuples())),
        f"For a fourth down at {then}, {seconds} seconds from now, with up to {len(ahead)} to go.",
    )

situation = f"{wording.caption(state, down)}; 4th down at {then}"
show.chart(series_chart(ahead, situation), "look-ahead", 400)
show.note(
    "Each band holds the middle of the models' answers. Bands can overlap while boot % is high, "
    "because a model that rates one option high rates the others high too. Above the dashed line "
    "the call is confident."
)
show.csv_button("Table", "look-ahead", lambda: ahead)
