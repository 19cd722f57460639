"""The controls that Scout and Coaches share: the seasons, and the least gain that counts."""

from collections.abc import Sequence

import streamlit as st

from wpcore.review.scout import counted_gain
from wpcore.ui import session
from wpcore.ui.controls import control

ENDS = {"first_season": "From", "last_season": "To"}


def chosen(offered: Sequence[int], usual_count: int) -> list[int]:
    """Those from the first to the last, or else the latest few. It draws the two boxes."""
    now, usual = session.settings(), (offered[-usual_count:][0], offered[-1])
    first, last = sorted(now[end] or year for end, year in zip(ENDS, usual, strict=True))
    seasons = [season for season in offered if first <= season <= last] or offered[-usual_count:]
    if any(now[end] not in (None, *offered) for end in ENDS):
        session.tell(
            f"Only the seasons from {offered[0]} to {offered[-1]} are here, or some of them."
        )
        session.change(first_season=seasons[0], last_season=seasons[-1])
    if not session.presenting():
        for (end, label), year in zip(ENDS.items(), usual, strict=True):
            control(st.selectbox, end, label, year, options=offered[::-1], width=100)
    return list(seasons)


def least_gain() -> float:
    model, now = session.model(), session.settings()
    stored = sorted(set(model.coach_summary["least_gain"]))
    if now["counted_gain"] not in (None, *stored):
        session.tell(f"This model has no totals for a least gain of {now['counted_gain']:g}.")
        session.change(counted_gain=None)
    least = counted_gain(now["counted_gain"], model)
    if not session.presenting():
        words = {gain: f"{gain:g} win % or more" if gain else "Any" for gain in stored}
        look = {"options": words, "format_func": words.get, "width": 170}
        control(st.selectbox, "counted_gain", "Gain that counts", least, **look)
    return least
