"""The controls that Scout and Coaches share: the seasons, and the least gain that counts."""

from collections.abc import Sequence

import streamlit as st

from wpcore.data.sources.download import current_season
from wpcore.review.scout import counted_gain
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import control, labeled

ENDS = {"first_season": "From", "last_season": "To"}


def missing(here: Sequence[int]) -> list[int]:
    """The seasons that were asked for, as by a click on Coaches, and are not downloaded."""
    ends = [session.settings()[end] for end in ENDS if session.settings()[end]]
    if all(end in here for end in ends):
        return []
    asked = range(min(ends), min(max(ends), current_season()) + 1)
    return [season for season in asked if season not in here]


def chosen(offered: Sequence[int], usual_count: int) -> list[int]:
    """Those from the first to the last, or else the latest few. It draws the two boxes."""
    now, usual = session.settings(), (offered[-usual_count:][0], offered[-1])
    first, last = sorted(now[end] or year for end, year in zip(ENDS, usual, strict=True))
    seasons = [season for season in offered if first <= season <= last] or list(
        offered[-usual_count:]
    )
    if not session.presenting():
        for (end, label), year in zip(ENDS.items(), (seasons[0], seasons[-1]), strict=True):
            shown = now[end] if now[end] in offered else year
            control(st.selectbox, end, label, shown, options=offered[::-1], width=100)
    return seasons


def least_gain() -> float:
    """The one that was asked for, if the model has totals for it."""
    model, wanted = session.model(), session.settings()["counted_gain"]
    stored = sorted(set(model.coach_summary["least_gain"]))
    least = counted_gain(wanted if wanted in stored else None, model)
    if not session.presenting():
        words = {gain: f"{gain:g} win % or more" if gain else "Any" for gain in stored}
        control(
            st.selectbox, "counted_gain", "Gain that counts", least, width=170, **labeled(words)
        )
    return least
