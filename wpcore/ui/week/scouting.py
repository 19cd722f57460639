"""The two halves of the Scout page."""

from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import pandas as pd
import streamlit as st

from wpcore.advice.chart import decision_chart
from wpcore.advice.decide import decide
from wpcore.data.sources.seasons import season_stamp
from wpcore.errors import StateError
from wpcore.figures.scouting import choices_chart, lost_chart
from wpcore.football.state import GameState
from wpcore.review import kept, report
from wpcore.review.scout import Scouting, scout
from wpcore.text import wording
from wpcore.ui import jobs
from wpcore.ui.display import charts, show
from wpcore.ui.display.exports import About
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice
from wpcore.ui.week import games

WHEN = {  # a label, the leads of the plays that are drawn, and the lead of the chart behind them
    "all": ("Any score", range(-99, 100), 0),
    "leading": ("Leading", range(1, 100), 7),
    "tied": ("Tied", range(1), 0),
    "trailing": ("Trailing", range(-99, 0), -7),
}
MIDGAME = GameState(yardline=50, yards_to_go=1, quarter=3, clock="15:00", lead=0)


def scouted(who: str, folder: Path, seasons: list[int], least_gain: float) -> Scouting:
    """The visitor's last report is kept, since the sidebar changes only one line of it."""
    model, stamps = session.model(), {season: season_stamp(folder, season) for season in seasons}
    work = partial(scout, who, folder, seasons, model, least_gain)
    return jobs.result("scout", (who, stamps, model, least_gain), work)


def habits(found: Scouting, about: About) -> None:
    show.answer(*report.habits(found))
    with suppress(StateError):  # the other pages say what is wrong with the sidebar
        state = session.state()
        said = report.chance_to_go(found, decide(state, session.model()))
        show.facts("With the ball, in the sidebar's situation", {wording.describe(state): said})
    if found.contested.empty:
        return
    if not session.presenting():
        labels = {name: label for name, (label, _, _) in WHEN.items()}
        choice("when", "Plays drawn", labels, label_visibility="collapsed")
    label, leads, lead = WHEN[session.settings()["when"]]
    behind = MIDGAME.replace(lead=lead, season=int(found.games["season"].max()))
    chart, downs = _chart(behind, session.model()), found.contested
    words = f"{about.caption}, {label.lower()}. Behind: {wording.score(lead)}, Q3 15:00"
    for column, shade in zip(st.columns(2, gap="medium"), ("boot_pct", "coaches"), strict=True):
        with column:
            figure = choices_chart(chart, shade, downs[downs["lead"].isin(leads)], words)
            charts.draw(figure, f"choices-{shade}", 300, about)
    show.table(report.by_spot(found))
    show.table(report.splits(found), marked=[0])
    show.note(report.TENDENCY_KEY)
    show.facts("Kicks, fakes and tries", _kicking_game(found))


def self_scout(found: Scouting, about: About) -> None:
    show.answer(*report.cost(found))
    for title, plays in (("Costliest calls", found.costliest()), ("Best calls", found.best())):
        if len(plays):
            _plays(title, found, plays)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        charts.draw(lost_chart(*report.over_time(found), about.caption), "lost", 240, about)
    if mistakes := report.mistakes(found):
        with right:
            show.table(mistakes)
    show.note(f"Click a situation to open it. {report.counting(found)}")


def _plays(title: str, found: Scouting, plays: pd.DataFrame) -> None:
    def open_clicked(row: int) -> None:
        play = plays.iloc[row]
        games.open_play(report.state_of(play), int(play.moved) if play.kind == kept.TRY else None)

    st.subheader(title)
    table = pd.DataFrame(report.listed(found, plays))
    show.grid(table, {}, 38 + 35 * len(table), Situation=show.opener(open_clicked, title))


_chart = lru_cache(maxsize=8)(decision_chart)
_kicking_game = lru_cache(maxsize=16)(report.kicking_game)
