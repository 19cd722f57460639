"""One game's fourth downs, from a downloaded season or a visitor's own file."""

import streamlit as st

from wpcore.decisions import review
from wpcore.errors import DataError
from wpcore.figures.games import game_chart
from wpcore.ui import answer, downloads, games, session, show, upload

SEASONS, UPLOAD = "A season", "Your own file"

show.heading("Game review", "each fourth down, beside the call")
if (fetched := downloads.progress()) is not None:
    st.session_state.update(source=SEASONS, season=fetched)
st.session_state.setdefault("source", SEASONS)
row = st.container(horizontal=True, vertical_alignment="bottom")
source = row.segmented_control(
    "Plays from",
    (SEASONS, UPLOAD),
    required=True,
    size="large",
    key="source",
    label_visibility="collapsed",
    persist_state="session",
)
try:
    game = games.from_folder(row) if source == SEASONS else upload.from_upload()
except DataError as error:
    game = None
    st.error(show.plain(str(error)))

if game is not None:
    if game.cautions:
        st.warning("  \n".join(map(show.plain, game.cautions)))
    if tally := review.tally(game.fourth_downs, game.team):
        show.answer(tally)
    if not game.line.empty:
        marks = review.marks(game.fourth_downs, game.team)
        show.chart(game_chart(game.line, marks, game.team, game.name), "wp-line", 300)
    games.play_list(game)
    show.note(
        "Click a play to open it on the other pages. **Win % lost** is the call's chance to win "
        "minus that of what was done. Hold it against a coach only where the verdict is confident."
    )
    show.csv_button("Graded plays", "graded", game.export.copy)
elif source == SEASONS:
    st.write("There are no plays here yet. Download a season, upload a file, or try an example.")

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom"):
        downloads.controls()
        upload.template_button()
    if game is None:
        answer.example_buttons()
