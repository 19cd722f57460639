"""A team or a coach: his habits for an opponent, and what his choices cost for his own staff."""

from typing import Any

import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.sources.seasons import seasons_in
from wpcore.errors import DataError
from wpcore.figures.scout_pdf import scout_pdf
from wpcore.figures.scout_workbook import scout_workbook
from wpcore.football import teams
from wpcore.review import kept, report
from wpcore.review.scout import Scouting, find
from wpcore.ui.display import exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import held, labeled
from wpcore.ui.week import downloads, scouting, seasons


def choose(who: str) -> None:
    session.change(scout=who)


def pick(here: list[int]) -> None:
    """The row of controls, and the report if there is someone to scout."""
    with (row := st.container(horizontal=True, vertical_alignment="bottom")):
        first = st.container(width=240)
        years, least_gain = seasons.chosen(here, usual_count=1), seasons.least_gain()
    sides = kept.sides(plays_folder(), years)
    names = {code: teams.full_name(code) for code in sorted(set(sides["team"]))}
    names |= {coach: coach for coach in sorted(set(sides["coach"].dropna()))}
    usual = now["game_team"] if now["game_team"] in names else next(iter(names))
    try:
        _, who = find(now["scout"] or usual, sides)
    except DataError as error:
        who = None
        show.caution(str(error))
    if not session.presenting():
        with first:
            held(st.selectbox, "scout", "Team or coach", who, choose, **labeled(names))
    if who is not None:
        session.imply(scout=who)
        report_on(scouting.scouted(who, plays_folder(), years, least_gain), row)


def report_on(found: Scouting, row: Any) -> None:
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


show.heading("Scout", ", ".join(["a team's habits, and what they cost", *show.model_note()]))
downloads.ended()
now, here = session.settings(), seasons_in(plays_folder())
missing = seasons.missing(here)
with st.container():
    if missing and not session.presenting():
        downloads.offer(missing, f"To scout {now['scout'] or 'these seasons'}")
if here:
    pick(here)
elif not missing:
    st.write("There are no plays here yet. Download a season to scout its teams.")
if not (missing or session.presenting()):
    downloads.controls()
