"""All that the server holds for one visitor, and the one way in which it changes.

Streamlit runs the script again for every message from the browser, and may cut a run short at any
of its own calls, `st.session_state` among them. So a widget's callback only queues what the visitor
did. `act` carries the queue out at the top of the next run, where nothing can cut it short.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from wpcore.errors import WpcoreError

TOP = "top"  # of the page, where a notice goes unless its action has a place of its own
_THREAD = threading.local()  # a script's thread serves one visitor


@dataclass
class Visitor:
    settings: dict[str, Any] = field(default_factory=dict)  # as `link.DEFAULTS` has them
    implied: dict[str, Any] = field(default_factory=dict)  # what the page took for unset settings
    page: str = ""  # its file's name, as "look_ahead"
    destination: str = ""  # a page that an action asked for, until it opens
    actions: list[tuple[str, Callable[[], None]]] = field(default_factory=list)  # with each's place
    notices: dict[str, str] = field(default_factory=dict)  # each text, and its place
    place: str = TOP  # of the action that is being carried out
    widgets: dict[str, Any] = field(default_factory=dict)  # `controls.Shown`, by name
    jobs: dict[str, Any] = field(default_factory=dict)  # `jobs.Job`, by name
    kept: dict[str, Any] = field(default_factory=dict)  # what no link holds, such as an upload


def current() -> Visitor:
    if not hasattr(_THREAD, "visitor"):
        _THREAD.visitor = st.session_state.setdefault("visitor", Visitor())
    return _THREAD.visitor


def queued(action: Callable[..., None], key: str = "", place: str = TOP) -> Callable[[], None]:
    """A widget's callback. The action gets the value of the widget with that `key`, if any."""
    actions = current().actions

    def queue() -> None:
        values = [st.session_state.to_dict().get(key)] if key else []  # which is never cut short
        actions.append((place, lambda: action(*values)))

    return queue


def act() -> None:
    """Carry out what the visitor did. The notices about what he did before have then been seen."""
    visitor = current()
    if visitor.actions:
        visitor.notices.clear()
        visitor.implied.clear()
    while visitor.actions:
        visitor.place, action = visitor.actions.pop(0)
        try:
            action()
        except WpcoreError as error:
            tell(str(error))
    visitor.place = TOP


def tell(notice: str, place: str = "") -> None:
    """Say something, until the visitor next acts or leaves the page."""
    current().notices[notice] = place or current().place


def notices(place: str) -> list[str]:
    return [notice for notice, at in current().notices.items() if at == place]


def go_to(page: str) -> None:
    current().destination = page
