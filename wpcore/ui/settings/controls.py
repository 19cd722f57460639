"""Widgets that show a value and report the visitor's change to it. They hold nothing themselves.

The browser sends every widget's value with every message, and those values may be old. So nothing
is ever written to a widget. When its value changes by other means, a new widget takes its place,
under a new key, and whatever the old one goes on sending is not heard.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from wpcore.football.notation import DOWNS
from wpcore.ui import visitor
from wpcore.ui.settings import session


@dataclass
class Shown:
    """A widget as the browser has it."""

    number: int  # of the widgets that have stood for this name
    value: Any
    words: str  # a list reports its choice in words, so new words need a new widget too


def held(
    widget: Callable[..., Any],
    name: str,
    label: str,
    value: Any,
    take: Callable[[Any], None],
    **options: Any,
) -> None:
    """A widget that shows `value`. `take` gets each new value that the visitor gives it."""
    widgets, choices = visitor.current().widgets, options.get("options")

    def words(of: Any) -> str:
        return "" if of is None else str(options.get("format_func", str)(of))

    shown = widgets.get(name) or Shown(0, ..., "")
    if (shown.value, shown.words) != (value, words(value)):
        shown = widgets[name] = Shown(shown.number + 1, value, words(value))

    def hear(new: Any) -> None:
        offered = new is not None if choices is None else new in choices
        if not offered:  # as from a box that was emptied
            shown.value = ...
        elif new != shown.value:
            shown.value, shown.words = new, words(new)
            take(new)

    if widget == st.selectbox:
        options["index"] = list(choices).index(value) if choices and value in choices else None
    else:
        options["default" if widget == st.segmented_control else "value"] = value
    key = f"{name}_{shown.number}"
    widget(label, key=key, on_change=visitor.queued(hear, key), **options)


def control(
    widget: Callable[..., Any], name: str, label: str, shown: Any = None, **options: Any
) -> None:
    """For one setting. `shown` is what the page takes for it, where that may differ."""
    value = session.settings()[name] if shown is None else shown
    held(widget, name, label, value, lambda new: session.change(**{name: new}), **options)


def our_control(widget: Callable[..., Any], name: str, label: str, **options: Any) -> None:
    """For one setting, as the visitor's own team has it."""
    value = session.ours()[name]
    held(widget, name, label, value, lambda new: session.change_ours(**{name: new}), **options)


def labeled(labels: Mapping[Any, str]) -> dict[str, Any]:
    """The options of a list, or of a row of buttons."""
    return {"options": list(labels), "format_func": labels.get}


def choice(name: str, label: str, labels: Mapping[Any, str], **options: Any) -> None:
    """A row of buttons, one of which is always on."""
    look = {"wrap": True} | labeled(labels) | options
    control(st.segmented_control, name, label, required=True, **look)


def down_choice(down: int, last: int = 4) -> None:
    choice("down", "It is now", {n: DOWNS[n] for n in range(1, last + 1)}, shown=down)


def side_choice(name: str, label: str, labels: Mapping[str, str], **options: Any) -> None:
    """Whether the visitor's team is on offense or on defense."""

    def take(side: str) -> None:
        session.change(**session.on_side(side))

    look = labeled(labels) | options
    held(st.segmented_control, name, label, session.settings()["side"], take, required=True, **look)


def choice_of_settings(name: str, label: str, now: str, changes: Mapping[str, Any]) -> None:
    """A row of buttons. `changes` has each one's words, and the settings that it stands for."""

    def take(words: str) -> None:
        session.change(**changes[words])

    held(
        st.segmented_control,
        name,
        label,
        now,
        take,
        options=list(changes),
        required=True,
        wrap=True,
    )


def button(label: str, action: Callable[[], None], place: str = visitor.TOP, **look: Any) -> None:
    """What the action has to tell goes to `place`."""
    st.button(label, on_click=visitor.queued(action, place=place), **look)
