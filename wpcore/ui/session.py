"""One visitor's settings: the situation and the view. The sidebar and the link both mirror them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from wpcore.errors import BundleError
from wpcore.football import overtime, rules, teams
from wpcore.football.notation import clock_text
from wpcore.football.sides import SPECIALISTS
from wpcore.football.state import GameState
from wpcore.models.bundle import load_model, offered_models, opening_model
from wpcore.models.model import Model
from wpcore.text.wording import Names
from wpcore.ui import link

NAMED = ("kicker", "punter", "opponent_kicker", "opponent_punter")  # each has a `_name` too
EDGES = ("conversion_edge", "short_edge")
SPECIALISTS_TODAY = (
    *(side + name for side in ("", "opponent_") for name in SPECIALISTS),
    *(f"{role}_name" for role in NAMED),
)
TODAY = (*SPECIALISTS_TODAY, *EDGES, "roof", "wind", "temperature", "altitude", "over_under")
TEAM_COOKIE = "wpcore_team"
TIMEOUTS = ("timeouts", "opponent_timeouts")
UNTIL_FOURTH = ("seconds", "timeouts_then", "opponent_timeouts_then")  # the look-ahead's own
ANY_DOWN = ("Clock", "Penalty")
PAGES_OF_DOWN = {True: ("Decision", "Chart", *ANY_DOWN), False: ("Look-ahead", *ANY_DOWN)}  # if 4th
TRIMMED = {
    "yards_to_go": "Yards to go is now {}: it is goal to go.",
    "clock": "The clock is now {}, the length of this overtime.",
    "timeouts": "Your timeouts are now {}, all that overtime allows.",
    "opponent_timeouts": "Theirs are now {}, all that overtime allows.",
}


def settings() -> dict[str, Any]:
    return st.session_state["settings"]


def fields(of: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """With the season filled in, so that no answer rests on one that is not shown."""
    given = {name: (of or settings())[name] for name in GameState.model_fields}
    return given | {"season": given["season"] or rules.current_season()}


def state(of: Mapping[str, Any] | None = None) -> GameState:
    """It raises if the sidebar holds something that only the user can put right."""
    return GameState(**fields(of))


def model(of: Mapping[str, Any] | None = None) -> Model:
    return load_model(offered_models().get((of or settings())["model"], "default"))


def names(of: Mapping[str, Any] | None = None) -> Names:
    return Names(*((of or settings())[name] for name in Names._fields))


def players(role: str) -> dict[str, dict[str, Any]]:
    """The kickers or the punters that the model has rated, by the name that a link gives."""
    rated = model().specialists[role.removeprefix("opponent_")]
    return {known_as(player): player for player in rated}


def known_as(player: Mapping[str, Any]) -> str:
    return f"{player['name']} of {player['team']}"


def ratings(role: str, player: Mapping[str, Any]) -> dict[str, float]:
    """The fields that a player sets. An older model's kickers have no leg."""
    leg = {role.replace("kicker", "leg"): player.get("leg", 0.0)} if "kicker" in role else {}
    return {role: player.get("rating", 0.0)} | leg


def game_and_side(setting: str) -> tuple[str, str]:
    """Of `matchup` or `live`: the game's id, and the team whose side the settings are from."""
    game, _, team = (settings()[setting] or "").partition("-")
    return game, team


def presenting() -> bool:
    return bool(settings()["present"])


def change(**changes: Any) -> None:
    now = settings()
    was_overtime = now["quarter"] == rules.OVERTIME
    is_overtime = changes.get("quarter", now["quarter"]) == rules.OVERTIME
    # Overtime may trim the timeouts, and gives them back when the user leaves it.
    if was_overtime and not is_overtime:
        changes = st.session_state.pop("regulation_timeouts", {}) | changes
    elif is_overtime and not was_overtime:
        st.session_state["regulation_timeouts"] = {name: now[name] for name in TIMEOUTS}
    elif is_overtime:  # under other rules, what was full is still full
        before, after = _limits(now), _limits(now | changes)
        changes = {n: after[n] for n in (*TIMEOUTS, "clock") if now[n] == before[n]} | changes
    for role in NAMED:
        if changes.get(f"{role}_name") == "" and now[f"{role}_name"]:
            changes = ratings(role, {}) | changes
    if changes.keys() & {"down", "quarter", "clock"}:
        changes = dict.fromkeys(UNTIL_FOURTH) | changes
    if changes.get("game_team") in teams.CODES:
        st.session_state["remembered_team"] = changes["game_team"]
    now.update(changes)
    _mend(given=changes)


def load(play: GameState, **view: Any) -> None:
    """Open another play. It brings its own day and its own rules, and the visitor is told."""
    now = settings()
    changes = play.model_dump() | {f"{role}_name": "" for role in NAMED} | view
    changes |= {"matchup": None, "live": None}
    if any(now[name] not in (link.DEFAULTS[name], changes[name]) for name in TODAY):
        tell("This play has its own weather and specialists, so your adjustments are off.")
    change(**changes)


def reset_today() -> None:
    change(**{name: link.DEFAULTS[name] for name in (*TODAY, "season", "playoffs", "matchup")})


def tell(notice: str) -> None:
    """Say something once, at the top of the page."""
    st.session_state.setdefault("notices", []).append(notice)


def go_to(page: str) -> None:
    """From a callback: open another page once the click has been handled."""
    st.session_state["go_to"] = f"pages/{page}.py"


def show_down(down: int) -> None:
    """From a callback: set the down, and leave a page that is not for it."""
    change(down=down)
    if st.session_state["page"] not in PAGES_OF_DOWN[down == 4]:
        go_to("decision" if down == 4 else "look_ahead")


def read_link(page: str) -> bool:
    """Take the settings from the address on arrival, and when Back or Forward changes the page.

    It says whether it did: such an address already means the settings, and is left as it is.
    """
    parameters = st.query_params.to_dict()
    before, st.session_state["page"] = st.session_state.get("page"), page
    # On the same page the address may lag behind quick moves. A click on another page clears it.
    if before is not None and (before == page or not parameters):
        return False
    given, ignored = link.read(parameters)
    # An address that says nothing opens the server's own model. Any other names its model.
    st.session_state["settings"] = link.DEFAULTS | (
        given if parameters else {"model": opening_model()}
    )
    team = st.session_state.get("remembered_team") or st.context.cookies.get(TEAM_COOKIE)
    if team in teams.CODES and not given.keys() & {"game", "game_team", "matchup"}:
        settings()["game_team"] = team
    _mend(given, quietly=settings().keys() - given.keys())
    for notice in ignored:
        tell(notice)
    return True


def remember_team() -> str:
    """A script that keeps the team that the visitor chose, in his own browser, for a year."""
    team = st.session_state.get("remembered_team")
    kept = f"{TEAM_COOKIE}={team}; path=/; max-age={365 * 24 * 3600}; samesite=strict"
    return f'document.cookie = "{kept}";' if team else ""


def write_link() -> None:
    if (parameters := link.write(settings())) != st.query_params.to_dict():
        st.query_params.from_dict(parameters)


def _limits(now: Mapping[str, Any]) -> dict[str, int]:
    seconds, timeouts = overtime.period(now["quarter"], now["season"], now["playoffs"])
    return {"yards_to_go": now["yardline"], "clock": seconds, **dict.fromkeys(TIMEOUTS, timeouts)}


def _mend(given: Collection[str], quietly: Collection[str] = ()) -> None:
    """Bring each field within what the others allow, and say so. A score is never changed."""
    now = settings()
    for name, most in _limits(now).items():
        if now[name] > most:
            now[name] = most
            if name not in quietly:
                tell(TRIMMED[name].format(clock_text(most) if name == "clock" else most))
    if now["quarter"] != rules.OVERTIME:
        now["overtime_possession"] = None  # the next overtime asks again
    for role in NAMED:
        if name := now[f"{role}_name"]:
            with suppress(BundleError):  # the page says what is wrong with the model
                player = players(role).get(name)
                rated = ratings(role, player) if player else {}
                now.update({field: value for field, value in rated.items() if field not in given})
                # A name stands only beside its own ratings.
                if not player or any(now[field] != value for field, value in rated.items()):
                    now[f"{role}_name"] = ""
