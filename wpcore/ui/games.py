"""A game for the Game review page, from the folder of seasons, and its list of plays."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.seasons import read_seasons, season_file, seasons_in
from wpcore.review import games as review
from wpcore.review.grade import grade_snaps
from wpcore.ui import messages, session, show
from wpcore.ui.controls import control


@dataclass(frozen=True)
class Game:
    name: str
    team: str  # whose side the WP line takes
    fourth_downs: pd.DataFrame  # as `Graded.plays` has them
    line: pd.DataFrame  # the team's WP
    cautions: list[str]
    export: pd.DataFrame  # the fourth downs with all their own columns, as `grade` gives them
    uploaded: bool = False


def from_folder(row: Any) -> Game | None:
    """The game that the visitor picks, and the team whose side to take."""
    if not (seasons := seasons_in(plays_folder())):
        return None
    now = session.settings()
    season = next((s for s in seasons if str(now["game"]).startswith(str(s))), seasons[-1])
    plays = _season(plays_folder(), season, season_file(plays_folder(), season).stat().st_mtime_ns)
    games = plays.drop_duplicates("game_id").set_index("game_id").sort_values("week")
    teams = sorted({*games["home_team"], *games["away_team"]})
    game, team = _settled(games, teams)
    names = {
        game.Index: f"Week {game.week}: {game.away_team} at {game.home_team}"
        for game in games.itertuples()
        if team in (game.home_team, game.away_team)
    }
    if not session.presenting():
        with row:
            st.session_state["season"] = season
            st.selectbox("Season", seasons[::-1], key="season", width=120, on_change=_open_chosen)
            control(st.selectbox, "game_team", "Team", options=teams, width=120)
            control(st.selectbox, "game", "Game", options=names, format_func=names.get, width=280)
    plays = plays[plays["game_id"] == game]
    graded = grade_snaps(plays, session.model())
    line = review.wp_line(plays, team, session.model(), {})
    export, _ = graded.beside(plays)
    return Game(f"{season}, {names[game]}", team, graded.plays, line, graded.summary()[1:], export)


def open_season(season: int) -> None:
    """A game's id begins with its season, and the season alone stands for the team's first."""
    session.change(game=str(season))


def _open_chosen() -> None:
    open_season(st.session_state["season"])


def _settled(games: pd.DataFrame, teams: list[str]) -> tuple[str, str]:
    """The game and the team, made to agree and recorded, so that the link reopens them."""
    game, team = (session.settings()[name] for name in ("game", "game_team"))
    if game not in games.index and "_" in (game or ""):
        session.tell(f"The game {game} is not among the plays here. Download its season.")
    if team not in teams:
        team = games.at[game, "home_team"] if game in games.index else teams[0]
    own = games.index[(games["home_team"] == team) | (games["away_team"] == team)]
    game = game if game in own else own[0]
    session.change(game=game, game_team=team)
    return game, team


def play_list(game: Game) -> None:
    def open_play() -> None:
        if (state := game.fourth_downs["state"].iloc[st.session_state["opened"].row]) is not None:
            session.load(state)
            session.go_to("decision")

    table = review.listing(game.fourth_downs, game.team, game.uploaded)
    ungraded = game.fourth_downs["state"].isna()
    table.loc[ungraded, "Situation"] = table.loc[ungraded, "Situation"].map(messages.in_words)
    opener = st.column_config.ButtonColumn(
        type="tertiary", alignment="left", on_click=open_play, key="opened"
    )
    height = min(38 + 35 * len(table), 700)
    show.grid(table, {"Boot %": "%.1f", "Win % lost": "%.1f"}, height, Situation=opener)


@st.cache_resource(max_entries=2, show_spinner=False)
def _season(folder: Path, season: int, version: int) -> pd.DataFrame:
    return read_seasons(folder, [season])
