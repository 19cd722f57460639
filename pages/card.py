"""The game card, to print or to take as a workbook."""

import streamlit as st

from wpcore.advice.card import words
from wpcore.advice.card.bands import PERIODS
from wpcore.advice.card.card import LONGEST_NAME, card_for, versus, week_of
from wpcore.figures.card_pdf import card_pdf
from wpcore.figures.card_workbook import card_workbook
from wpcore.text import wording
from wpcore.ui import jobs
from wpcore.ui.display import exports, show
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import control, our_control
from wpcore.ui.week.card import period_table

MOMENT = (*link.OPENING_PLAY, *session.TIMEOUTS, "overtime_possession", "receives_second_half")

now = session.ours()  # the card is for the visitor's own team, whoever has the ball
week = week_of(session.fields(now))
made_for = week, session.model(), now["least_gain"], session.names(now)
show.heading("Game card", "for the booth, where no browser is allowed")
with st.container():
    show.adjustments(week, turned=True)
    show.borrowed_note()

controls = st.container(horizontal=True, vertical_alignment="bottom")
if not session.presenting():
    with controls:
        for side in ("team", "opponent"):
            our_control(st.text_input, side, side.capitalize(), max_chars=LONGEST_NAME, width=130)
        control(
            st.selectbox,
            "least_gain",
            "Go to gain",
            options=link.HALF_POINTS,
            format_func=lambda least: f"{least:g} win %" if least else "Anything",
            width=120,
        )
        control(st.selectbox, "period", "Period shown", options=list(PERIODS), width=180)

card = jobs.result("card", made_for, lambda progress: card_for(*made_for, progress))
card = card.named(now["team"], now["opponent"])

if not session.presenting():
    view = {name: now[name] for name in ("team", "opponent", "least_gain")}
    least = [f"least gain {now['least_gain']:g}"] * bool(now["least_gain"])
    matchup = ", ".join([versus(now["team"], now["opponent"]), wording.line(week.spread), *least])
    about = exports.about(week, matchup, MOMENT, turned=True, **view)
    name = about.file_name("card")
    with controls:
        exports.button_beside_typing("PDF", f"{name}.pdf", lambda: card_pdf(card), type="primary")
        exports.button_beside_typing("Workbook", f"{name}.xlsx", lambda: card_workbook(card))
        exports.button_beside_typing(
            "CSV", f"{name}.csv", lambda: exports.with_record(words.card_table(card), about)
        )

show.answer(f"{card.title}: {now['period']}", f"{card.settings} {words.loses(card)}")
period_table(card, now["period"])
show.aside(words.KEY)
show.note(
    f"{words.method()} The files hold every period, the two-point chart, the kneel chart and a "
    "guide to late timeouts."
)
