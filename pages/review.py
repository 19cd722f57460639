"""One game's fourth downs, from a downloaded season or a visitor's own file."""

import streamlit as st

from wpcore.decisions import review
from wpcore.decisions.grade import summary
from wpcore.errors import DataError
from wpcore.figures.games import game_chart
from wpcore.ui import answer, games, session, show

SEASONS, UPLOAD = "A season", "Your own file"

show.heading("Game review", "each fourth down, beside the call")
row = st.container(horizontal=True, vertical_alignment="bottom")
source = row.segmented_control(
    "Plays from",
    (SEASONS, UPLOAD),
    default=SEASONS,
    required=True,
    size="large",
    key="source",
    label_visibility="collapsed",
    persist_state="session",
)
try:
    game = games.from_folder(row) if source == SEASONS else games.from_upload()
except DataError as error:
    game = None
    st.error(show.plain(str(error)))

if game is None:
    st.write("There are no plays here yet. Download a season, upload a file, or try an example.")
    games.download_controls()
    answer.example_buttons()
else:
    for sentence in summary(game.export)[1:]:
        st.warning(show.plain(sentence))
    if tally := review.tally(game.fourth_downs, game.team):
        show.answer(tally)
    line = review.wp_line(game.plays, game.team, session.model())
    if not line.empty:
        marks = review.marks(game.fourth_downs, game.team)
        show.chart(game_chart(line, marks, game.team, game.name), "wp-line", 300)
    games.play_list(game)
    show.note(
        "Click a play to open it on the other pages. **Win % lost** is the call's chance to win "
        "minus that of what was done. Hold it against a coach only where the verdict is confident."
    )
    show.csv_button("Graded plays", "graded", game.export.copy)
    if not session.presenting():
        games.download_controls()
