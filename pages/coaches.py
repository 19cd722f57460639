"""How coaches and teams follow the calls that the data is sure of."""

import pandas as pd
import streamlit as st

from wpcore.decisions.coaches import in_words, standings
from wpcore.decisions.wording import percent
from wpcore.figures.games import trend_chart
from wpcore.ui import session, show

RECENT_SEASONS = 3

totals = pd.DataFrame(session.model().coach_summary)
seasons = sorted(map(int, totals["season"].unique()))
show.heading("Coaches", "judged only where the data is confident")
top = st.container()

recent = seasons[-RECENT_SEASONS:][0], seasons[-1]
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.segmented_control(
            "By",
            ("Coach", "Team"),
            default="Coach",
            required=True,
            key="by",
            persist_state="session",
        )
        if len(seasons) > 1:
            st.select_slider(
                "Seasons", seasons, recent, key="years", width=420, persist_state="session"
            )
by, (first, last) = (
    st.session_state.get("by", "Coach").lower(),
    st.session_state.get("years", recent),
)

chosen = totals[totals["season"].between(first, last)]
league = standings(chosen.assign(league="NFL"), ["league"]).iloc[0]
with top:
    show.answer(
        f"Coaches follow {percent(league.go_rate)} of confident Go calls "
        f"and {percent(league.kick_rate)} of kicks.",
        f"In {first if first == last else f'{first}-{last}'}, that cost the average team "
        f"{100 * league.lost_a_game:.1f} points of win % a game.",
    )

table = standings(chosen, [by]).sort_values("lost_a_game")
show.grid(*in_words(table, by), height=388)
show.note(
    "Toss-ups, leans, decided games, kneels and wiped-out plays count for nothing. A **range** "
    "is a 90% interval: where two overlap much, the order means little. Calls assume an average "
    "kicker and know nothing of injuries or matchups."
)
show.csv_button("Table", f"by-{by}", lambda: table)

trend = standings(totals, ["season"])
show.chart(trend_chart(trend), "league-trend", 340)
show.csv_button("Trend", "league-trend", lambda: trend)
