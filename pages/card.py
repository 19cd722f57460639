"""The game card, to print or to take as a workbook."""

import streamlit as st

from wpcore.advice.card import HOW_TO_READ, LONGEST_NAME, METHOD, PERIODS, game_card, week_of
from wpcore.figures.card_pdf import card_pdf
from wpcore.figures.card_workbook import card_workbook
from wpcore.text import wording
from wpcore.ui import exports, session, show
from wpcore.ui.controls import control

MOMENT = ("yardline", "yards_to_go", "quarter", "clock", "lead", "overtime_possession")

week, model, names, now = (
    week_of(session.fields()),
    session.model(),
    session.names(),
    session.settings(),
)
show.heading("Game card", "for the booth, where no browser is allowed")
show.adjustments(week)
show.borrowed_note()

controls = st.container(horizontal=True, vertical_alignment="bottom")
if not session.presenting():
    with controls:
        for side in ("team", "opponent"):
            control(st.text_input, side, side.capitalize(), max_chars=LONGEST_NAME, width=170)
        control(st.selectbox, "period", "Period shown", options=PERIODS, width=190)

with show.progress_bar() as progress:
    if st.session_state.get("card_for") != (week, model, names):
        st.session_state["card"] = game_card(week, model, progress, names)
        st.session_state["card_for"] = week, model, names
card = st.session_state["card"].named(now["team"], now["opponent"])

if not session.presenting():
    teams = {side: now[side] for side in ("team", "opponent")}
    words = " v ".join(filter(None, teams.values()))
    about = exports.about(
        week, f"{words}, {wording.line(week.spread)}", (*MOMENT, *session.TIMEOUTS), **teams
    )
    name = about.file_name("card")
    with controls:
        exports.button_beside_typing("PDF", f"{name}.pdf", lambda: card_pdf(card), type="primary")
        exports.button_beside_typing("Workbook", f"{name}.xlsx", lambda: card_workbook(card))
        exports.button_beside_typing(
            "CSV", f"{name}.csv", lambda: exports.with_record(card.records(), about)
        )

show.answer(f"{card.title}: {now['period']}", card.settings)
show.card_table(card, now["period"])
show.note(f"{HOW_TO_READ}\n\n{METHOD} The files hold every period, and the PDF a two-point chart.")
