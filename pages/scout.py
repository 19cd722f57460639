"""A team or a coach: his habits for an opponent, and what his choices cost for his own staff."""

import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.seasons import seasons_in
from wpcore.errors import DataError
from wpcore.figures.scout_pdf import scout_pdf
from wpcore.figures.scout_workbook import scout_workbook
from wpcore.football import teams
from wpcore.review import kept, report
from wpcore.review.scout import find
from wpcore.ui import downloads, exports, scouting, seasons, session, show
from wpcore.ui.controls import control

show.heading("Scout", ", ".join(["a team's habits, and what they cost", *show.model_note()]))
with st.container():
    downloads.progress()

if here := seasons_in(folder := plays_folder()):
    now, row = session.settings(), st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        first = st.container(width=240)
        years, least_gain = seasons.chosen(here, usual_count=1), seasons.least_gain()
    sides = kept.sides(folder, years)
    names = {code: teams.full_name(code) for code in sorted(set(sides["team"]))}
    names |= {coach: coach for coach in sorted(set(sides["coach"].dropna()))}
    usual = now["game_team"] if now["game_team"] in names else next(iter(names))
    try:
        _, who = find(now["scout"] or usual, sides)
    except DataError as error:
        who = usual
        session.tell(str(error))
    session.change(scout=who)
    if not session.presenting():
        with first:
            control(st.selectbox, "scout", "Team or coach", options=names, format_func=names.get)

    with st.container():  # its progress bar comes and goes, and what is under it keeps its place
        found = scouting.scouted(who, folder, years, least_gain)
    about, note = exports.about_model(report.title(found)), "".join(show.model_note())
    if not session.presenting():
        name = about.file_name("scout")
        with row:
            exports.file_button(
                "PDF", f"{name}.pdf", lambda: scout_pdf(found, note), type="primary"
            )
            exports.file_button("Workbook", f"{name}.xlsx", lambda: scout_workbook(found, note))
    show.heading(report.title(found), ", ".join([report.subject(found), *show.model_note()]))
    scouting.habits(found, about)
    scouting.self_scout(found, about)
else:
    st.write("There are no plays here yet. Download a season to scout its teams.")

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom"):
        downloads.controls()
