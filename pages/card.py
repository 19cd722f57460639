"""The game card, to print or to take as a workbook."""

import streamlit as st

from wpcore.decisions.card import HOW_TO_READ, LONGEST_NAME, METHOD, PERIODS, game_card, week_of
from wpcore.figures.card_pdf import card_pdf
from wpcore.figures.card_workbook import card_workbook
from wpcore.ui import session, show

week, model = week_of(session.fields()), session.model()
show.heading("Game card", "for the booth, where no browser is allowed")
show.adjustments(week)

controls = st.container(horizontal=True, vertical_alignment="bottom")
if not session.presenting():
    for side in ("team", "opponent"):
        controls.text_input(
            side.capitalize(),
            max_chars=LONGEST_NAME,
            key=f"card_{side}",
            width=190,
            persist_state="session",
        )
    controls.selectbox("Period shown", PERIODS, key="period", width=210, persist_state="session")

if st.session_state.get("card_for") != (week, model):
    with show.progress_bar() as progress:
        st.session_state["card"] = game_card(week, model, progress)
    st.session_state["card_for"] = week, model
card = st.session_state["card"].named(
    *(st.session_state.get(f"card_{side}", "") for side in ("team", "opponent"))
)

if not session.presenting():
    controls.download_button(
        "PDF",
        lambda: card_pdf(card),
        "wpcore-card.pdf",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
    controls.download_button(
        "Workbook",
        lambda: card_workbook(card),
        "wpcore-card.xlsx",
        on_click="ignore",
        icon=":material/download:",
    )

period = st.session_state.get("period", next(iter(PERIODS)))
show.answer(f"{card.title}: {period}", card.settings)
show.card_table(card, period)
show.note(f"{HOW_TO_READ}\n\n{METHOD} The files hold every period, and the two-point chart.")
show.csv_button("Every period", "card", card.records)
