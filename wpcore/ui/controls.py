"""A widget that shows one setting and changes it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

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
