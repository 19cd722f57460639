"""How coaches and teams follow the calls that the data is sure of."""

from functools import partial

import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.sources.seasons import season_stamp, seasons_in
from wpcore.figures.games import trend_chart
from wpcore.review import coaches
from wpcore.review.kept import league_totals
from wpcore.review.scout import span
from wpcore.text.wording import percent
from wpcore.ui import jobs, visitor
from wpcore.ui.display import charts, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice, control
from wpcore.ui.week import seasons

RECENT_SEASONS = 3

model, now, here = session.model(), session.settings(), seasons_in(plays_folder())
show.heading("Coaches", ", ".join(["judged only where the data is confident", *show.model_note()]))
top, by = st.container(), now["by"]
with (boxes := st.container(horizontal=True, vertical_alignment="bottom")):
    if not session.presenting():
        choice("by", "By", {"coach": "Coach", "team": "Team"})
    years = seasons.chosen(sorted({*model.coach_summary["season"], *here}), RECENT_SEASONS)
    least_gain = seasons.least_gain()
newer = [year for year in here if year in years or year >= model.seasons[-1]]
stamps = [(year, season_stamp(plays_folder(), year)) for year in newer]
totals = jobs.result(
    "totals", (stamps, model), partial(league_totals, plays_folder(), newer, model)
)
totals = totals[totals["least_gain"] == least_gain]
chosen = totals[totals["season"].isin(years)]
least_games = now["least_games"] or coaches.enough_games(chosen)
if not session.presenting():
    with boxes:
        limits = {"min_value": 1, "max_value": 999, "width": 130}
        control(st.number_input, "least_games", "Least games", least_games, **limits)

league = coaches.standings(chosen.assign(league="NFL"), ["league"]).iloc[0]
counted = f"calls that gain {least_gain:g} win % or more" if least_gain else "calls of any gain"
with top:
    show.answer(
        f"Coaches follow {percent(league.go_rate)} of confident Go calls "
        f"and {percent(league.kick_rate)} of kicks.",
        f"In {span(chosen['season'])}, on {counted}, that cost the average team "
        f"{100 * league.lost_a_game:.1f} points of win % a game. "
        f"The list needs {least_games} games.",
    )


def open_scouting(row: int) -> None:
    name = table[by].iloc[row]
    session.change(scout=name, first_season=years[0], last_season=years[-1])
    visitor.go_to("scout")


table = coaches.ranking(chosen, by, least_games)
if table.empty:
    show.aside(f"No {by} has {least_games} games in these seasons.")
else:
    names = {by.capitalize(): show.opener(open_scouting, "coach_clicked", pinned=True)}
    show.grid(*coaches.in_words(table, by), height=388, **names)
show.note(
    "Click a name to scout it. Toss-ups, leans, decided games, kneels and wiped-out plays count "
    "for nothing. A **range** is a 90% interval: where two overlap much, the order means little. "
    "Calls assume average kickers and know nothing of injuries."
)
view = {"first_season": years[0], "last_season": years[-1], "least_games": least_games}
about = exports.about_model(span(chosen["season"]), **view, least_gain_win_pct=least_gain)
exports.csv_button("Table", f"by-{by}", lambda: coaches.for_file(table), about)

trend = coaches.standings(totals, ["season"])
about = exports.about_model(counted, least_gain_win_pct=least_gain)
charts.draw(trend_chart(trend, about.words), "league-trend", 290, about)
exports.csv_button("Trend", "league-trend", lambda: coaches.for_file(trend), about)
