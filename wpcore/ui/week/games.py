"""A game for the Game review page, from the folder of seasons, and its list of plays."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.reader.columns import Chosen
from wpcore.data.reader.sheet import Sheet
from wpcore.data.sources.seasons import read_seasons, season_stamp, seasons_in
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.progress import Progress
from wpcore.review import games as review
from wpcore.review.grade import grade_snaps
from wpcore.review.grade_tries import graded_tries
from wpcore.text import wording
from wpcore.ui import jobs, visitor
from wpcore.ui.display import messages, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import held, labeled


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
    plays = _season(plays_folder(), season, stamp := season_stamp(plays_folder(), season))
    games = plays.drop_duplicates("game_id").set_index("game_id").sort_values(["week", "game_date"])
    teams = sorted({*games["home_team"], *games["away_team"]})
    game, team = _settled(games, teams)
    names = {
        game.Index: f"{wording.week(season, game.week)}: {game.away_team} at {game.home_team}"
        for game in games.itertuples()
        if team in (game.home_team, game.away_team)
    }
    session.imply(game=game, game_team=team)
    if not session.presenting():
        with row:
            held(
                st.selectbox,
                "year",
                "Season",
                season,
                open_season,
                options=seasons[::-1],
                width=120,
            )
            held(
                st.selectbox,
                "reviewed",
                "Team",
                team,
                session.choose_team,
                options=teams,
                width=120,
            )
            held(
                st.selectbox,
                "game",
                "Game",
                game,
                lambda chosen: session.change(game=chosen, game_team=team),
                width=280,
                **labeled(names),
            )
    name, model = f"{season}, {names[game]}", session.model()

    def grade(progress: Progress) -> Game:
        own = plays[plays["game_id"] == game]
        graded = grade_snaps(own, model, None, progress)
        line = review.wp_line(own, team, model, {})
        downs, cautions = review.with_endings(graded, own), graded.summary()[1:]
        return Game(name, team, downs, line, cautions, graded.beside(own)[0], tries_in(own, model))

    return jobs.result("review", (game, team, stamp, model), grade)


def tries_in(plays: pd.DataFrame, model: Model, columns: Chosen | None = None) -> pd.DataFrame:
    """Where the plays are whole games. A sheet of fourth downs has none."""
    columns = columns or {}
    with suppress(DataError):
        if Sheet(plays, columns).read("down").isin([1]).any():
            return review.with_endings(graded_tries(plays, model, columns), plays)
    return pd.DataFrame()


def open_season(season: int) -> None:
    """A game's id begins with its season, and the season alone stands for the team's latest."""
    session.change(game=str(season))


def _settled(games: pd.DataFrame, teams: list[str]) -> tuple[str, str]:
    """The game and the team, made to agree."""
    game, team = (session.settings()[name] for name in ("game", "game_team"))
    if game not in games.index and "_" in (game or ""):
        show.caution(f"The game {game} is not among the plays here. Download its season.")
    if team not in teams:
        team = games.at[game if game in games.index else games.index[-1], "home_team"]
    own = games.index[(games["home_team"] == team) | (games["away_team"] == team)]
    return game if game in own else own[-1], team


def play_list(game: Game, tries: bool = False) -> None:
    plays, key = (game.tries, "opened_try") if tries else (game.fourth_downs, "opened")

    def open_clicked(row: int) -> None:
        if (state := plays["state"].iloc[row]) is not None:
            open_play(state, int(plays["moved"].iloc[row]) if tries else None)

    table, ungraded = review.listing(plays, game.team, game.uploaded), plays["state"].isna()
    table.loc[ungraded, "Situation"] = table.loc[ungraded, "Situation"].map(messages.in_words)
    height, formats = min(38 + 35 * len(table), 700), {"Boot %": "%.1f", "Win % lost": "%.1f"}
    show.grid(table, formats, height, Situation=show.opener(open_clicked, key))


def open_play(state: GameState, moved: int | None = None) -> None:
    """A try has the yards that it was `moved`. The Two-point page's score has its six points."""
    if moved is None:
        session.load(state)
    else:
        session.load(state, lead=state.lead + rules.TOUCHDOWN, moved=moved)
    visitor.go_to("decision" if moved is None else "two_point")


@st.cache_resource(max_entries=2, show_spinner=False)
def _season(folder: Path, season: int, stamp: Hashable) -> pd.DataFrame:
    return read_seasons(folder, [season])
