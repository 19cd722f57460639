"""Where the Game review page gets its plays: the folder of seasons, or a visitor's own file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.read_file import read_file
from wpcore.data.seasons import parse_seasons, read_seasons, season_file, seasons_in
from wpcore.data.user_plays import known_columns
from wpcore.decisions import review
from wpcore.decisions.examples import EXAMPLES
from wpcore.decisions.grade import grade_snaps, summary, with_results
from wpcore.errors import DataError
from wpcore.progress import Progress, quietly
from wpcore.ui import link, session, show

KEPT: dict[str, Any] = {"persist_state": "session"}  # a choice outlives a visit to another page


@dataclass(frozen=True)
class Game:
    name: str
    team: str  # whose side the WP line takes
    plays: pd.DataFrame  # the columns that we read, for every down
    fourth_downs: pd.DataFrame  # results, with `game_id`, `posteam` and `state`
    export: pd.DataFrame  # the fourth downs with all their own columns, as `grade` gives them


def _graded(name: str, team: str, plays: pd.DataFrame, progress: Progress = quietly) -> Game:
    graded = grade_snaps(plays, session.model(), progress)
    labeled = graded.join(review.labels_of(plays))
    return Game(name, team, known_columns(plays), labeled, with_results(plays, graded))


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
    return _graded(f"{season}, {names[game]}", team, plays[plays["game_id"] == game])


def from_upload() -> Game | None:
    """An upload lives in its visitor's session, and nowhere else."""
    file = st.file_uploader(
        "A file of plays: Parquet, CSV or .xlsx, with nflverse's columns or the template's",
        on_change=lambda: st.session_state.pop("upload", None),
    )
    if file is not None and "upload" not in st.session_state:
        with st.spinner("Reading the file"):
            st.session_state["upload"] = {"name": file.name, "plays": read_file(file, file.name)}
    if (upload := st.session_state.get("upload")) is None:
        return None
    if upload.get("model") is not session.model():
        with show.progress_bar() as progress:
            upload["graded"] = _graded(upload["name"], "", upload["plays"], progress)
        upload["model"] = session.model()
    return _one_game(upload["graded"])


def _one_game(file: Game) -> Game:
    """The game that the visitor picks from a file. The export stays the whole file's."""
    st.text(f"{file.name}: {summary(file.export)[0]}")
    labels, row = review.labels_of(file.plays), st.container(horizontal=True)
    games = file.fourth_downs["game_id"].unique().tolist()
    game = _pick(row, "Game", games, 280)
    fourth_downs = file.fourth_downs[file.fourth_downs["game_id"] == game]
    team = _pick(row, "Team", sorted(fourth_downs["posteam"].unique()), 120)
    # Without a game and a team for each play, there is no line to draw.
    plays = file.plays[(labels["game_id"] == game) & bool(game and team)]
    return Game(game, team, plays, fourth_downs, file.export)


def _pick(row: Any, label: str, choices: list[str], width: int) -> str:
    if len(choices) < 2:
        return "".join(choices)
    return str(row.selectbox(label, choices, key=f"upload_{label}", width=width, **KEPT))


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


def download_controls() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        latest = str(session.model().seasons[-1])
        seasons = st.text_input("Seasons to get, such as 2022-2026", latest, width=260)
        asked = st.button(
            "Download from nflverse", help="A season that is here already is refreshed."
        )
        show.csv_button("Template for your own plays", "template", _template)
    if asked:
        from wpcore.data.download import download  # it brings in Polars, which nothing else needs

        try:
            with show.progress_bar() as progress:
                download(parse_seasons(seasons), plays_folder(), progress)
        except DataError as error:
            st.error(show.plain(str(error)))
        else:
            session.tell(f"Downloaded {seasons}.")
            st.rerun()


@st.cache_resource(max_entries=2, show_spinner=False)
def _season(folder: Path, season: int, version: int) -> pd.DataFrame:
    return read_seasons(folder, [season])


def _template() -> list[dict[str, object]]:
    """The paper's fourth downs, with the clock in seconds, which Excel leaves alone."""
    names = [
        *link.ALWAYS_WRITTEN,
        "receives_second_half",
        "season",
        "playoffs",
        "overtime_possession",
    ]
    return [
        {"play": play.game, **{name: getattr(play.state, name) for name in names}, "actual": None}
        for play in EXAMPLES
        if play.down == 4
    ]
