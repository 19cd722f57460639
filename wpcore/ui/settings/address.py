"""The browser's address: it is read on arrival and on Back or Forward, and else only written."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from wpcore.football import teams
from wpcore.models.bundle import opening_model
from wpcore.ui import visitor
from wpcore.ui.settings import link, session

TEAM_COOKIE = "wpcore_team"


def read() -> None:
    """On any other run the address may lag behind quick moves, and must not undo them."""
    now, run = visitor.current(), get_script_run_ctx()
    if now.settings and not (run and run.is_history_navigation):
        return
    parameters = st.query_params.to_dict()
    given, ignored = link.read(parameters)
    # An address that says nothing opens the server's own model. Any other names its model.
    start = link.DEFAULTS | (given if parameters else {"model": opening_model()})
    team = now.kept.get("team") or st.context.cookies.get(TEAM_COOKIE)
    if team in teams.CODES and not given.keys() & {"game", "game_team", "matchup"}:
        start["game_team"] = team
    now.notices, now.implied, now.page, now.destination = {}, {}, "", ""
    session.begin(start, given)
    for notice in ignored:
        visitor.tell(notice)


def write() -> None:
    if (parameters := link.write(session.as_shown())) != st.query_params.to_dict():
        st.query_params.from_dict(parameters)


def team_cookie() -> str:
    """A script that keeps the team that the visitor chose, in his own browser, for a year."""
    team = visitor.current().kept.get("team")
    kept = f"{TEAM_COOKIE}={team}; path=/; max-age={365 * 24 * 3600}; samesite=strict"
    return f'document.cookie = "{kept}";' if team else ""
