"""One game's fourth downs, from a downloaded season or a visitor's own file."""

import streamlit as st

from wpcore.errors import DataError
from wpcore.figures.games import game_chart
from wpcore.review import games as review
from wpcore.text import wording
from wpcore.ui import visitor
from wpcore.ui.display import answer, charts, exports, messages, show
from wpcore.ui.display.exports import About
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import held
from wpcore.ui.week import downloads, games, upload

SEASONS, UPLOAD = "A season", "Your own file"

show.heading("Game review", ", ".join(["each fourth down, beside the call", *show.model_note()]))
kept = visitor.current().kept
if (fetched := downloads.ended()) is not None:
    kept["source"] = SEASONS
    games.open_season(fetched)
source = kept.setdefault("source", SEASONS)
with (row := st.container(horizontal=True, vertical_alignment="bottom")):
    held(
        st.segmented_control,
        "source",
        "Plays from",
        source,
        lambda chosen: kept.update(source=chosen),
        options=(SEASONS, UPLOAD),
        required=True,
        size="large",
        label_visibility="collapsed",
    )
try:
    game = games.from_folder(row) if source == SEASONS else upload.from_upload()
except DataError as error:
    game = None
    st.error(messages.plain(str(error)))

if game is not None:
    overtime = any(map(wording.may_tie, game.fourth_downs["state"].dropna()))
    about = exports.about_model(game.name, *[wording.TIE_NOTE] * overtime)
    warnings = st.container()
    if game.cautions:
        warnings.warning(
            "  \n".join(messages.plain(messages.in_words(line)) for line in game.cautions)
        )
    if tally := review.tally(game.fourth_downs, game.team):
        show.answer(tally)
    if not game.line.empty:
        marks = review.marks(game.fourth_downs, game.team)
        charts.draw(game_chart(game.line, marks, game.team, about.caption), "wp-line", 240, about)
    games.play_list(game)
    if len(game.tries):
        st.subheader("Tries")
        games.play_list(game, tries=True)
    show.note(
        "Click a situation to open it on the other pages. **Win % lost** is the call's chance to "
        "win minus that of what was done. A play **counts** against a coach only where the call "
        "is confident and the play stood."
    )
    exports.csv_button(
        "Graded plays", "graded", game.export.copy, About(about.words) if game.uploaded else about
    )
elif source == SEASONS:
    st.write("There are no plays here yet. Download a season, upload a file, or try an example.")

if not session.presenting():
    downloads.controls(beside=upload.template_button)
    if game is None:
        answer.example_buttons()
