"""This week's game: picked from the schedule, and shown as two teams side by side."""

import datetime as dt
from contextlib import suppress
from html import escape
from typing import Any

import streamlit as st

from wpcore.data import schedule
from wpcore.data.folders import plays_folder
from wpcore.errors import DataError, StateError, WpcoreError
from wpcore.football import rules, teams
from wpcore.review.kickers import kicker_of
from wpcore.text import wording
from wpcore.ui import link, session
from wpcore.ui.controls import control


def side_by_side() -> None:
    now, total = session.settings(), session.settings()["over_under"]
    with suppress(WpcoreError):  # the page says what is wrong with the model
        total = total or session.model().average_over_under
        columns = []
        for name, side, sign in (
            (now["team"] or "We", "", -1),
            (now["opponent"] or "They", "opponent_", 1),
        ):
            points, kicker = (total + sign * now["spread"]) / 2, now[f"{side}kicker_name"]
            kicker = f"<br>{escape(kicker.rpartition(' of ')[0])} kicks" if kicker else ""
            columns.append(f"<div><b>{escape(name)}</b><br>{points:.1f} pts expected{kicker}</div>")
        st.html(f'<div class="matchup">{"".join(columns)}</div>')


def picker() -> None:
    games, now = schedule.games(), session.settings()
    picked, _ = session.game_and_side("matchup")
    if games is not None:
        names = {code: teams.full_name(code) for code in teams.CODES}
        team = now["game_team"] if now["game_team"] in names else None
        st.session_state["own_team"] = team
        st.selectbox(
            "Team", names, format_func=names.__getitem__, key="own_team", on_change=_take_team
        )
        own = games[(games["home_team"] == team) | (games["away_team"] == team)][::-1]
        weeks = {game.Index: _game_name(game, team) for game in own.itertuples()}
        st.session_state["own_game"] = picked if picked in weeks else None
        st.selectbox(
            "Game", weeks, format_func=weeks.__getitem__, key="own_game", on_change=_take_game
        )
    label = "Download the schedule" if games is None else "Refresh the schedule"
    st.button(label, on_click=_download, help="From nflverse, with its lines. It is kept.")
    for side in ("team", "opponent"):
        if st.session_state["page"] != "Game card":  # which has these two boxes itself
            control(st.text_input, side, f"{side.capitalize()}'s name", max_chars=link.LONGEST_NAME)


def of_game(game: Any, team: str) -> dict[str, Any]:
    """The settings for a row of the schedule, from one team's side. Its gaps are told."""
    fields, opponent, gaps = schedule.filled(game, team)
    settings = without_schedule(team, opponent, fields["season"], int(game["week"]))
    for name, value in fields.items():
        with suppress(StateError):  # a slip in the schedule leaves the default
            settings[name] = link.read_one(name, value)
    if gaps:
        session.tell(" ".join(gaps))
    return settings | _season(fields["season"]) | {"matchup": f"{game.name}-{team}"}


def without_schedule(team: str, opponent: str, season: int, week: int = 99) -> dict[str, Any]:
    """The names and the kickers, on an ordinary day."""
    settings = {name: link.DEFAULTS[name] for name in (*session.TODAY, "spread", "matchup")}
    for side, name, code in (("", "team", team), ("opponent_", "opponent", opponent)):
        settings[name] = teams.nickname(code)
        kicker = kicker_of(code, season, week, plays_folder(), session.model())
        settings[f"{side}kicker_name"] = session.known_as(kicker) if kicker else ""
        settings |= session.ratings(f"{side}kicker", kicker or {})
        if not kicker:
            session.tell(f"The {settings[name]}' kicker is not rated, and is taken as average.")
    return settings | _season(season)


def _season(season: int) -> dict[str, int | None]:
    return {"season": None if season == rules.current_season() else season}


def _game_name(game: Any, team: str | None) -> str:
    rival = f"v {game.away_team}" if game.home_team == team else f"at {game.home_team}"
    return f"{game.season} {wording.week(game.season, game.week)}, {rival}"


def _take_team() -> None:
    """And its next game, or its last."""
    team, games = st.session_state["own_team"], schedule.games()
    session.change(game_team=team, game=None)
    if team and games is not None:
        own = games[(games["home_team"] == team) | (games["away_team"] == team)]
        coming = own[own["gameday"].astype("str") >= dt.date.today().isoformat()]
        if len(own):
            session.change(
                live=None, **of_game(coming.iloc[0] if len(coming) else own.iloc[-1], team)
            )


def _take_game() -> None:
    game, games = st.session_state["own_game"], schedule.games()
    if games is not None and game in games.index:
        session.change(live=None, **of_game(games.loc[game], session.settings()["game_team"]))


def _download() -> None:
    try:
        session.tell(" ".join(["The schedule is downloaded.", *schedule.download_schedule()]))
    except DataError as error:
        session.tell(str(error))
