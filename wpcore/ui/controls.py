"""A widget that shows one setting and changes it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from wpcore.text.wording import DOWNS
from wpcore.ui import session


def control(
    widget: Callable[..., Any], name: str, label: str, unset: Any = None, **options: Any
) -> None:
    """`unset` is what it shows while the setting is None."""
    key, value = f"control_{name}", session.settings()[name]
    value = unset if value is None else value
    # A widget that has just come back on screen has forgotten its value. One that stayed is left
    # alone, or a slider would jump back under a quick hand.
    view = st.session_state["page"], session.presenting()
    if st.session_state.get(key, ...) != value or st.session_state.get(f"{key}_view") != view:
        st.session_state[key], st.session_state[f"{key}_view"] = value, view
    widget(
        label, key=key, on_change=lambda: session.change(**{name: st.session_state[key]}), **options
    )


def choice(name: str, label: str, labels: Mapping[Any, str], **options: Any) -> None:
    """A row of buttons, one of which is always on."""
    control(
        st.segmented_control,
        name,
        label,
        options=labels,
        format_func=labels.get,
        required=True,
        **options,
    )


def down_choice(last: int = 4) -> None:
    choice("down", "It is now", {down: DOWNS[down] for down in range(1, last + 1)})
