"""How coaches and teams follow the calls that the data is sure of."""

import pandas as pd
import streamlit as st

from wpcore.figures.games import trend_chart
from wpcore.review.coaches import in_words, standings
from wpcore.text.wording import percent
from wpcore.ui import exports, session, show
from wpcore.ui.controls import control

RECENT_SEASONS = 3
ENDS = {"first_season": "From", "last_season": "To"}

totals = pd.DataFrame(session.model().coach_summary)
seasons = sorted(map(int, totals["season"].unique()))
show.heading("Coaches", ", ".join(["judged only where the data is confident", *show.model_note()]))
top = st.container()

now, recent = session.settings(), (seasons[-RECENT_SEASONS:][0], seasons[-1])
if any(now[end] not in (None, *seasons) for end in ENDS):
    session.tell(f"This model has only the seasons {seasons[0]}-{seasons[-1]}.")
    session.change(**dict.fromkeys(ENDS))
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice = {"options": ("coach", "team"), "format_func": str.capitalize, "required": True}
        control(st.segmented_control, "by", "By", **choice)
        for (end, label), usual in zip(ENDS.items(), recent, strict=True):
            control(st.selectbox, end, label, usual, options=seasons[::-1], width=110)
by, (first, last) = (
    now["by"],
    sorted(now[e] or usual for e, usual in zip(ENDS, recent, strict=True)),
)
years = f"{first}" if first == last else f"{first}-{last}"

chosen = totals[totals["season"].between(first, last)]
league = standings(chosen.assign(league="NFL"), ["league"]).iloc[0]
with top:
    show.answer(
        f"Coaches follow {percent(league.go_rate)} of confident Go calls "
        f"and {percent(league.kick_rate)} of kicks.",
        f"In {years}, that cost the average team "
        f"{100 * league.lost_a_game:.1f} points of win % a game.",
    )

table = standings(chosen, [by]).sort_values("lost_a_game")
show.grid(*in_words(table, by), height=388)
show.note(
    "Toss-ups, leans, decided games, kneels and wiped-out plays count for nothing. A **range** "
    "is a 90% interval: where two overlap much, the order means little. Calls assume an average "
    "kicker and know nothing of injuries or matchups."
)
about = exports.about_model(years, first_season=first, last_season=last)
exports.csv_button("Table", f"by-{by}", lambda: table, about)

trend, about = standings(totals, ["season"]), exports.about_model()
show.chart(trend_chart(trend, about.words), "league-trend", 340, about)
exports.csv_button("Trend", "league-trend", lambda: trend, about)
