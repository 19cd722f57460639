"""A game for the Game review page, from the folder of seasons, and its list of plays."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.sheet import Sheet
from wpcore.data.seasons import read_seasons, season_stamp, seasons_in
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.review import games as review
from wpcore.review.grade import grade_snaps
from wpcore.review.grade_tries import graded_tries
from wpcore.text import wording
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
    tries: pd.DataFrame
    uploaded: bool = False


def from_folder(row: Any) -> Game | None:
    """The game that the visitor picks, and the team whose side to take."""
    if not (seasons := seasons_in(plays_folder())):
        return None
    now = session.settings()
    season = next((s for s in seasons if str(now["game"]).startswith(str(s))), seasons[-1])
    plays = _season(plays_folder(), season, season_stamp(plays_folder(), season))
    games = plays.drop_duplicates("game_id").set_index("game_id").sort_values(["week", "game_date"])
    teams = sorted({*games["home_team"], *games["away_team"]})
    game, team = _settled(games, teams)
    names = {
        game.Index: f"{wording.week(season, game.week)}: {game.away_team} at {game.home_team}"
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
    downs, cautions = review.with_endings(graded, plays), graded.summary()[1:]
    return Game(
        f"{season}, {names[game]}", team, downs, line, cautions, export, tries_in(plays, {})
    )


def tries_in(plays: pd.DataFrame, columns: Chosen) -> pd.DataFrame:
    """Where the plays are whole games. A sheet of fourth downs has none."""
    with suppress(DataError):
        if Sheet(plays, columns).read("down").isin([1]).any():
            return review.with_endings(graded_tries(plays, session.model(), columns), plays)
    return pd.DataFrame()


def open_season(season: int) -> None:
    """A game's id begins with its season, and the season alone stands for the team's latest."""
    session.change(game=str(season))


def _open_chosen() -> None:
    open_season(st.session_state["season"])


def _settled(games: pd.DataFrame, teams: list[str]) -> tuple[str, str]:
    """The game and the team, made to agree and recorded, so that the link reopens them."""
    game, team = (session.settings()[name] for name in ("game", "game_team"))
    if game not in games.index and "_" in (game or ""):
        session.tell(f"The game {game} is not among the plays here. Download its season.")
    if team not in teams:
        team = games.at[game if game in games.index else games.index[-1], "home_team"]
    own = games.index[(games["home_team"] == team) | (games["away_team"] == team)]
    game = game if game in own else own[-1]
    session.settings().update(game=game, game_team=team)  # not a choice, and so not remembered
    return game, team


def play_list(game: Game, tries: bool = False) -> None:
    plays, key = (game.tries, "opened_try") if tries else (game.fourth_downs, "opened")

    def open_clicked() -> None:
        if (state := plays["state"].iloc[st.session_state[key].row]) is not None:
            open_play(state, tries)

    table, ungraded = review.listing(plays, game.team, game.uploaded), plays["state"].isna()
    table.loc[ungraded, "Situation"] = table.loc[ungraded, "Situation"].map(messages.in_words)
    height, formats = min(38 + 35 * len(table), 700), {"Boot %": "%.1f", "Win % lost": "%.1f"}
    show.grid(table, formats, height, Situation=show.opener(open_clicked, key))


def open_play(state: GameState, is_try: bool) -> None:
    """From a callback. The Two-point page's score has the six points."""
    session.load(state, lead=state.lead + rules.TOUCHDOWN * is_try)
    session.go_to("two_point" if is_try else "decision")


@st.cache_resource(max_entries=2, show_spinner=False)
def _season(folder: Path, season: int, stamp: tuple[int, int]) -> pd.DataFrame:
    return read_seasons(folder, [season])
