"""Follow a live game: one press reads its situation. Nothing is asked of ESPN without one."""

import time
from html import escape
from typing import TYPE_CHECKING, Any

import streamlit as st

from wpcore.data import schedule
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.sides import other_side
from wpcore.ui import matchup, messages, session

if TYPE_CHECKING:
    from wpcore.data.scoreboard import LiveSnap

TWO_DRIVES = 90  # seconds: in fewer, the ball has hardly changed hands and come back
SIDED = (*session.SPECIALISTS_TODAY, "spread", "receives_second_half")
KEPT = "The situation is as it was."
HELP = "From ESPN's unofficial scoreboard. It is read only when you press this."


def controls() -> None:
    """In the sidebar: the first press, and the choice of a game."""
    st.button("Follow a live game", on_click=_read, help=HELP, icon=":material/sensors:")
    _, games = st.session_state.get("scoreboard", (0, {}))
    if names := {key: game.name for key, game in games.items() if game.in_progress}:
        st.session_state["live_game"] = _followed()[0] if _followed()[0] in names else None
        st.selectbox(
            "Game in progress",
            names,
            format_func=names.__getitem__,
            key="live_game",
            on_change=lambda: _take(st.session_state["live_game"]),
        )


def button() -> None:
    """Beside the line box, once a game is followed."""
    if session.settings()["live"]:
        st.button("Read live", on_click=_read, help=HELP, icon=":material/sensors:")


def age() -> None:
    """How old the reading is. The browser keeps counting."""
    live, read_at, name, fields = st.session_state.get("reading", (None, 0, "", {}))
    if live and live == (now := session.settings())["live"]:
        seconds = time.time() - read_at
        changed = any(now[field] != value for field, value in fields.items())
        st.html(
            f'<div class="adjusted"><b>{escape(name)}</b>, {escape(now["team"])} ball. Read from '
            f'ESPN <span class="age" data-seconds="{seconds:.1f}">{seconds:.0f} s</span> ago'
            f"{', and changed since' * changed}.</div>"
        )


def _followed() -> tuple[str, str]:
    return session.game_and_side("live")


def _scheduled(key: str) -> Any:
    """The schedule's row with this id of ESPN's, if there is one."""
    if (games := schedule.games()) is None:
        return None
    found = games[games["espn"].astype("str").str.removesuffix(".0") == key]
    return found.iloc[0] if len(found) else None


def _is_picked(key: str) -> bool:
    game = _scheduled(key)
    return game is not None and game.name == session.game_and_side("matchup")[0]


def _read() -> None:
    from wpcore.data.scoreboard import read_scoreboard  # few visitors need it

    try:
        games = read_scoreboard()
    except DataError as error:
        session.tell(f"{error} {KEPT}")
        return
    st.session_state["scoreboard"] = time.time(), games
    playing, wanted = [key for key, game in games.items() if game.in_progress], _followed()[0]
    wanted = wanted or next(filter(_is_picked, playing), "")
    if wanted in games or (not wanted and len(playing) == 1):
        _take(wanted or playing[0])
    elif wanted:
        session.tell(f"That game is no longer on the scoreboard. {KEPT}")
    else:
        many = f"{len(playing)} games are in progress. Choose one in the sidebar."
        session.tell(many if playing else f"No game is in progress. {KEPT}")


def _take(key: str | None) -> None:
    read_at, games = st.session_state["scoreboard"]
    if key is None:
        session.change(live=None)
        return
    name, snap = games[key].name, games[key].snap
    if snap is None:
        session.tell(f"{name}: {messages.in_words(games[key].why_not)} {KEPT}")
        if key != _followed()[0]:
            session.change(live=key)
        return
    fields = {field: value for field, value in snap.fields.items() if field != "season"}
    changes = _sides(key, snap) | fields | {"live": f"{key}-{snap.offense}"}
    session.change(**changes, overtime_possession=_possession(key, snap))
    session.show_down(snap.down)
    st.session_state["reading"] = changes["live"], read_at, name, fields | {"down": snap.down}


def _sides(key: str, snap: "LiveSnap") -> dict[str, Any]:
    """The matchup from the offense's side. The user's own changes to it stay, and swap with it."""
    game, ours = _scheduled(key), _followed()[1] if _followed()[0] == key else ""
    if not ours and _is_picked(key):
        ours = session.game_and_side("matchup")[1]
    if ours in (snap.offense, snap.defense):
        return {} if ours == snap.offense else _swapped(snap.offense)
    st.session_state.pop("their_edges", None)
    if snap.fields["quarter"] <= 2:
        session.tell("ESPN does not say who receives the second half. Set it in the sidebar.")
    if game is not None and snap.offense in (game["home_team"], game["away_team"]):
        return matchup.of_game(game, snap.offense)
    session.tell("The teams are taken as even, outdoors. The schedule has the line: download it.")
    return matchup.without_schedule(snap.offense, snap.defense, snap.fields["season"])


def _swapped(offense: str) -> dict[str, Any]:
    now, (picked, _) = session.settings(), session.game_and_side("matchup")
    swapped = other_side({name: now[name] for name in SIDED})
    swapped |= {"team": now["opponent"], "opponent": now["team"]}
    swapped["matchup"] = f"{picked}-{offense}" if picked else None
    edges = st.session_state.get("their_edges", dict.fromkeys(session.EDGES, 0.0))
    st.session_state["their_edges"] = {name: now[name] for name in session.EDGES}
    return swapped | edges


def _possession(key: str, snap: "LiveSnap") -> int | None:
    """The feed does not count overtime's. Where nothing shows it, the page asks."""
    now = session.settings()
    if snap.fields["lead"] < 0:
        return 2
    if now["quarter"] != rules.OVERTIME or _followed()[0] != key or not _followed()[1]:
        return None
    if _followed()[1] != snap.offense or now["overtime_possession"] in (2, 3):
        return 3
    soon = now["clock"] - snap.fields["clock"] < TWO_DRIVES
    return now["overtime_possession"] if soon else None
