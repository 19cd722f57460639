"""One visitor's settings: the situation and the view. The sidebar and the link both mirror them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from wpcore.errors import BundleError
from wpcore.football import overtime, rules
from wpcore.football.state import GameState, clock_text
from wpcore.models.bundle import load_model, offered_models, opening_model
from wpcore.models.model import Model
from wpcore.text.wording import Names
from wpcore.ui import link

TODAY = (
    *("kicker", "punter", "roof", "wind", "temperature"),
    *("max_kick_distance", "over_under", "conversion_edge", "kicker_name", "punter_name"),
)
TIMEOUTS = ("timeouts", "opponent_timeouts")
UNTIL_FOURTH = ("seconds", "timeouts_then", "opponent_timeouts_then")  # the look-ahead's own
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
    return Names(*((of or settings())[name] for name in ("model", "kicker_name", "punter_name")))


def players(role: str) -> dict[str, float]:
    """The kickers or the punters that the model has rated."""
    return {f"{p['name']} of {p['team']}": p["rating"] for p in model().specialists[role]}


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
    for role in ("kicker", "punter"):
        if changes.get(f"{role}_name") == "" and now[f"{role}_name"]:
            changes = {role: 0.0} | changes
    if changes.keys() & {"down", "quarter", "clock"}:
        changes = dict.fromkeys(UNTIL_FOURTH) | changes
    now.update(changes)
    _mend(given=changes)


def load(play: GameState, **view: Any) -> None:
    """Open another play. It brings its own day and its own rules, and the visitor is told."""
    now = settings()
    changes = play.model_dump() | {"kicker_name": "", "punter_name": ""} | view
    if any(now[name] not in (link.DEFAULTS[name], changes[name]) for name in TODAY):
        tell("This play has its own weather and specialists, so your adjustments are off.")
    change(**changes)


def reset_today() -> None:
    change(**{name: link.DEFAULTS[name] for name in (*TODAY, "season", "playoffs")})


def tell(notice: str) -> None:
    """Say something once, at the top of the page."""
    st.session_state.setdefault("notices", []).append(notice)


def go_to(page: str) -> None:
    """From a callback: open another page once the click has been handled."""
    st.session_state["go_to"] = f"pages/{page}.py"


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
    _mend(given, quietly=settings().keys() - given.keys())
    for notice in ignored:
        tell(notice)
    return True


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
    for role in ("kicker", "punter"):
        if name := now[f"{role}_name"]:
            with suppress(BundleError):  # the page says what is wrong with the model
                rating = players(role).get(name)
                if rating is not None and role not in given:
                    now[role] = rating
                if now[role] != rating:  # a name stands only beside its own rating
                    now[f"{role}_name"] = ""
