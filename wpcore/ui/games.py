"""A game for the Game review page, from the folder of seasons, and its list of plays."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.seasons import read_seasons, season_file, seasons_in
from wpcore.decisions import review
from wpcore.decisions.grade import grade_snaps
from wpcore.ui import session, show

KEPT: dict[str, Any] = {"persist_state": "session"}  # a choice outlives a visit to another page


@dataclass(frozen=True)
class Game:
    name: str
    team: str  # whose side the WP line takes
    fourth_downs: pd.DataFrame  # as `Graded.plays` has them
    line: pd.DataFrame  # the team's WP
    cautions: list[str]
    export: pd.DataFrame  # the fourth downs with all their own columns, as `grade` gives them


def from_folder(row: Any) -> Game | None:
    """The game that the visitor picks, and the team whose side to take."""
    if not (seasons := seasons_in(plays_folder())):
        return None
    season = row.selectbox("Season", seasons[::-1], key="season", width=120, **KEPT)
    version = season_file(plays_folder(), season).stat().st_mtime_ns
    plays = _season(plays_folder(), season, version)
    games = plays.drop_duplicates("game_id").set_index("game_id").sort_values("week")
    teams = sorted({*games["home_team"], *games["away_team"]})
    team = row.selectbox("Team", teams, key="team", width=120, **KEPT)
    names = {
        game.Index: f"Week {game.week}: {game.away_team} at {game.home_team}"
        for game in games.itertuples()
        if team in (game.home_team, game.away_team)
    }
    game = row.selectbox(
        "Game", names, format_func=names.__getitem__, key="game", width=280, **KEPT
    )
    plays = plays[plays["game_id"] == game]
    graded = grade_snaps(plays, session.model())
    line = review.wp_line(plays, team, session.model(), {})
    export, _ = graded.beside(plays)
    return Game(f"{season}, {names[game]}", team, graded.plays, line, graded.summary()[1:], export)


def play_list(game: Game) -> None:
    def open_play() -> None:
        for row, _ in st.session_state["plays"].selection.cells:
            if (state := game.fourth_downs["state"].iloc[row]) is not None:
                session.load(state)
                session.go_to("decision")

    show.grid(
        review.listing(game.fourth_downs),
        {"Boot %": "%.0f", "Win % lost": "%.1f"},
        key="plays",
        on_select=open_play,
        selection_mode="single-cell",
        height=min(38 + 35 * len(game.fourth_downs), 700),
    )


@st.cache_resource(max_entries=2, show_spinner=False)
def _season(folder: Path, season: int, version: int) -> pd.DataFrame:
    return read_seasons(folder, [season])
