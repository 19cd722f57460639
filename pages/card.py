"""The game card, to print or to take as a workbook."""

import streamlit as st

from wpcore.advice.card import words
from wpcore.advice.card.bands import BOOK, SIDELINE
from wpcore.advice.card.card import LAST_WEEK, LONGEST_NAME, versus, week_of
from wpcore.figures.card_pdf import card_pdf
from wpcore.figures.card_workbook import card_workbook
from wpcore.text import wording
from wpcore.ui.display import exports, show
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import choice, control, our_control
from wpcore.ui.week import card as shown

MOMENT = (*link.OPENING_PLAY, *session.TIMEOUTS, "overtime_possession", "receives_second_half")
VIEW = ("team", "opponent", "least_gain", "layout", "longest_1", "longest_2")

now = session.ours()  # the card is for the visitor's own team, whoever has the ball
week, is_book = week_of(session.fields(now)), now["layout"] == BOOK
show.heading("Game card", "for Sunday, when no browser is allowed")
with st.container():
    show.adjustments(week, turned=True)
    show.borrowed_note()

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choice("layout", "Layout", {SIDELINE: "Sideline card", BOOK: "Book"})
        for side in ("team", "opponent"):
            our_control(st.text_input, side, side.capitalize(), max_chars=LONGEST_NAME, width=130)
        control(st.number_input, "week", "Week", min_value=1, max_value=LAST_WEEK, width=80)
        control(
            st.selectbox,
            "least_gain",
            "Go to gain",
            options=link.HALF_POINTS,
            format_func=lambda least: f"{least:g} win %" if least else "Anything",
            width=120,
        )
        shown.end_controls()
    with (files := st.container(horizontal=True, vertical_alignment="bottom")):
        if is_book:
            control(st.selectbox, "period", "Period shown", options=link.IN_THE_BOOK, width=320)

cards = shown.cards()
if not session.presenting():
    least = [f"least gain {now['least_gain']:g}"] * bool(now["least_gain"])
    said = [versus(now["team"], now["opponent"]), cards[0].week, wording.line(week.spread), *least]
    view = {name: now[name] for name in VIEW}
    about = exports.about(week, ", ".join(filter(None, said)), MOMENT, turned=True, **view)
    name = about.file_name("card" if is_book else "sideline card")
    with files:
        exports.button_beside_typing("PDF", f"{name}.pdf", lambda: card_pdf(cards), type="primary")
        exports.button_beside_typing("Workbook", f"{name}.xlsx", lambda: card_workbook(cards))
        exports.button_beside_typing(
            "CSV", f"{name}.csv", lambda: exports.with_record(words.card_table(cards), about)
        )
if bool(now["longest_1"]) != bool(now["longest_2"]):
    show.caution("Give the longest kick toward the other end too, for a card for each.")

for card in cards:
    charts = [chart for chart in card.charts if chart.title == now["period"] or not is_book]
    heading, about_it = f"{card.title}: {now['period']}", f"{card.dateline}. {card.settings}"
    if is_book and charts:
        show.answer(now["period"], f"{card.title}. {about_it}")
    else:
        show.answer(heading if is_book else card.title, f"{about_it} {words.loses(card)}")
        shown.grid(card, [now["period"]] if is_book else list(card.bands))
        show.aside(words.key(card))
    for chart in charts:
        if not is_book:
            st.subheader(chart.title)
        shown.chart(chart)
show.note(f"{words.method(cards[0])} The files hold every period and every chart.")
