"""One visitor's settings: the situation and the view. The sidebar and the link both mirror them."""

from collections.abc import Collection
from typing import Any

import streamlit as st

from wpcore import rules
from wpcore.models.bundle import load_model, offered_models, opening_model
from wpcore.models.model import Model
from wpcore.state import GameState, clock_text
from wpcore.ui import link

TODAY = (
    *("kicker", "punter", "roof", "wind", "temperature"),
    *("max_kick_distance", "over_under", "conversion_edge"),
)


def settings() -> dict[str, Any]:
    return st.session_state["settings"]


def fields() -> dict[str, Any]:
    return {name: settings()[name] for name in GameState.model_fields}


def state() -> GameState:
    """It raises if the sidebar holds something that only the user can put right."""
    return GameState(**fields())


def model() -> Model:
    return load_model(offered_models().get(settings()["model"], "default"))


def presenting() -> bool:
    return bool(settings()["present"])


def change(**changes: Any) -> None:
    # Overtime may trim the timeouts, and gives them back when the user leaves it.
    if "quarter" in changes and settings()["quarter"] == rules.OVERTIME:
        changes = st.session_state.pop("regulation_timeouts", {}) | changes
    elif changes == {"quarter": rules.OVERTIME}:
        kept = {name: settings()[name] for name in ("timeouts", "opponent_timeouts")}
        st.session_state["regulation_timeouts"] = kept
    settings().update(changes)
    _mend()


def load(play: GameState, **view: Any) -> None:
    """Open another play. It brings its own day, and a visitor who had set one up is told."""
    own = ("kicker", "punter", "max_kick_distance", "conversion_edge")
    if any(settings()[name] != link.DEFAULTS[name] for name in own):
        tell("This play has its own conditions, so your team's adjustments are off.")
    change(**play.model_dump(), **view)


def reset_today() -> None:
    change(**{name: link.DEFAULTS[name] for name in TODAY})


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
    _mend(quietly=settings().keys() - given.keys())
    for notice in ignored:
        tell(notice)
    return True


def write_link() -> None:
    if (parameters := link.write(settings())) != st.query_params.to_dict():
        st.query_params.from_dict(parameters)


def _mend(quietly: Collection[str] = ()) -> None:
    """Bring each field within what the others allow, and say so. A score is never changed."""
    now = settings()
    timeouts = rules.timeouts_allowed(now["quarter"], now["playoffs"])
    length = rules.quarter_seconds(now["quarter"], now["season"], now["playoffs"])
    limits = {
        "yards_to_go": (
            now["yardline"],
            f"Yards to go is now {now['yardline']}: it is goal to go.",
        ),
        "clock": (length, f"The clock is now {clock_text(length)}, the length of this overtime."),
        "timeouts": (timeouts, f"Your timeouts are now {timeouts}, all that overtime allows."),
        "opponent_timeouts": (timeouts, f"Theirs are now {timeouts}, all that overtime allows."),
    }
    for name, (most, notice) in limits.items():
        if now[name] > most:
            now[name] = most
            if name not in quietly:
                tell(notice)
    if now["quarter"] != rules.OVERTIME:
        now["overtime_possession"] = None  # the next overtime asks again
