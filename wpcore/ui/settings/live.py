"""Follow a live game: one press reads its situation. Nothing is asked of ESPN without one."""

import time
import zlib
from html import escape
from typing import TYPE_CHECKING, Any

import streamlit as st

from wpcore.data.sources import schedule
from wpcore.errors import DataError
from wpcore.football import rules
from wpcore.football.notation import clock_text
from wpcore.football.sides import other_side
from wpcore.ui import visitor
from wpcore.ui.display import messages
from wpcore.ui.settings import controls, link, matchup, session

if TYPE_CHECKING:
    from wpcore.data.sources.scoreboard import LiveSnap

TWO_DRIVES = 90  # seconds: in fewer, the ball has hardly changed hands and come back
THE_SNAP = (*link.OPENING_PLAY, *session.TIMEOUTS, "down")
KEPT = "The situation is as it was."
LOOK = {
    "help": "From ESPN's unofficial scoreboard. It is read only when you press this.",
    "icon": ":material/sensors:",
}


def picker(place: str) -> None:
    """In the sidebar: the first press, and the choice of a game."""
    controls.button("Follow a live game", _read, place, **LOOK)
    _, games = visitor.current().kept.get("scoreboard", (0, {}))
    if names := {key: game.name for key, game in games.items() if game.in_progress}:
        followed = _followed() if _followed() in names else None
        listed = controls.labeled(names)
        controls.held(st.selectbox, "live_game", "Game in progress", followed, _take, **listed)


def button() -> None:
    """Beside the line box, once a game is followed."""
    if session.settings()["live"]:
        controls.button("Read live", _read, **LOOK)


def age() -> None:
    """How old the reading is, which the browser keeps counting, and any time taken off."""
    now = session.settings()
    if not (now["live"] and now["reading"]):
        return
    read_at, feed_clock, snap = now["reading"]
    seconds, changed = max(time.time() - read_at, 0), snap != _checksum()
    taken_off = 0 if changed else feed_clock - now["clock"]
    stale = f" Its clock was the last snap's, so {taken_off} s is taken off." * bool(taken_off)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(
            f'<div class="adjusted"><b>{escape(now["team"])} ball</b>, v '
            f'{escape(now["opponent"])}. Read from ESPN <span class="age" '
            f'data-seconds="{seconds:.1f}">{seconds:.0f} s</span> ago'
            f"{', and changed since' * changed}.{stale}</div>",
            width="content",
        )
        if taken_off:
            put_back = f"Use {clock_text(feed_clock)}"
            controls.button(put_back, lambda: session.change(clock=feed_clock))


def _followed() -> str:
    return session.game_and_team("live")[0]


def _checksum() -> int:
    return zlib.crc32(str([session.settings()[name] for name in THE_SNAP]).encode()) % 10_000


def _is_picked(key: str) -> bool:
    game = schedule.by_espn_id(key)
    return game is not None and game.name == session.game_and_team("matchup")[0]


def _read() -> None:
    from wpcore.data.sources.scoreboard import read_scoreboard  # few visitors need it

    try:
        games = read_scoreboard(session.model().outcomes.timing.average_play)
    except DataError as error:
        visitor.tell(f"{error} {KEPT}")
        return
    visitor.current().kept["scoreboard"] = int(time.time()), games
    playing = [key for key, game in games.items() if game.in_progress]
    wanted = _followed() or next(filter(_is_picked, playing), "")
    if wanted in games or (not wanted and len(playing) == 1):
        _take(wanted or playing[0])
    elif wanted:
        visitor.tell(f"That game is no longer on the scoreboard. {KEPT}")
    else:
        many = f"{len(playing)} games are in progress. Choose one."
        visitor.tell(many if playing else f"No game is in progress. {KEPT}")


def _take(key: str) -> None:
    read_at, games = visitor.current().kept["scoreboard"]
    if (snap := games[key].snap) is None:
        visitor.tell(f"{games[key].name}: {messages.in_words(games[key].why_not)} {KEPT}")
        if key != _followed():
            session.change(live=key, reading=None)
        return
    team = _our_team(key, snap)
    ours = _matchup(key, snap, team) | {"live": f"{key}-{team}"}
    side = "offense" if team == snap.offense else "defense"
    fields = {name: value for name, value in snap.fields.items() if name != "season"}
    fields |= {"side": side, "overtime_possession": _possession(key, snap)}
    session.change(**(ours if side == "offense" else other_side(ours)) | fields)
    session.show_down(snap.down)
    session.change(reading=(read_at, snap.feed_clock, _checksum()))


def _our_team(key: str, snap: "LiveSnap") -> str:
    """The visitor's own team, if it is playing. Else he takes the side of the ball, or stays."""
    playing, now = (snap.offense, snap.defense), session.settings()
    staying = session.game_and_team("live")[1] if key == _followed() else ""
    wanted = now["game_team"], None if session.our_ball() else staying
    return next((team for team in wanted if team in playing), snap.offense)


def _matchup(key: str, snap: "LiveSnap", team: str) -> dict[str, Any]:
    """From our team's side. The visitor's own changes stay with the team that they are for."""
    now = session.ours()
    had = session.game_and_team("live")[1] if key == _followed() else ""
    had = had or (session.game_and_team("matchup")[1] if _is_picked(key) else "")
    if had in (snap.offense, snap.defense):
        same = {name: now[name] for name in (*matchup.FILLED, "receives_second_half")}
        picked = session.game_and_team("matchup")[0]
        same["matchup"] = f"{picked}-{team}" if picked else None
        return same if had == team else other_side(same)
    if snap.fields["quarter"] <= 2:
        visitor.tell("ESPN does not say who receives the second half. Set it in the sidebar.")
    game = schedule.by_espn_id(key)
    if game is not None and team in (game["home_team"], game["away_team"]):
        filling = matchup.of_game(game, team)
    else:
        opponent = snap.defense if team == snap.offense else snap.offense
        filling = matchup.without_schedule(team, opponent, snap.fields["season"])
        filling.gaps.append("ESPN gives no line or roof. The schedule has them: download it.")
    return matchup.over(filling, matchup.last_filling())


def _possession(key: str, snap: "LiveSnap") -> int | None:
    """The feed does not count overtime's. Where nothing shows it, the page asks."""
    now, team = session.settings(), session.game_and_team("live")[1]
    if snap.fields["lead"] < 0:
        return 2
    if now["quarter"] != rules.OVERTIME or _followed() != key or not team:
        return None
    same_ball = (team == snap.offense) == session.our_ball()
    if not same_ball or now["overtime_possession"] in (2, 3):
        return 3
    soon = now["clock"] - snap.fields["clock"] < TWO_DRIVES
    return now["overtime_possession"] if soon else None
