"""The controls that every page shares. The rarer ones fold away, and are not drawn until opened."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import streamlit as st

from wpcore.errors import BundleError
from wpcore.football import rules
from wpcore.football.state import INDOOR_ROOFS, clock_text
from wpcore.models.bundle import offered_models
from wpcore.text import wording
from wpcore.ui import session
from wpcore.ui.controls import control

# A slider holds the usual values, so they are easy to hit, and also whatever the play has.
LEADS = range(-28, 29)
CLOCKS = [*range(15), *range(15, 180, 5), *range(180, rules.QUARTER_SECONDS + 1, 15)]
DISTANCES = range(1, 21)
SPREADS = [half / 2 for half in range(34, -35, -1)]
QUALITIES = [quarter / 4 for quarter in range(-12, 13)]


def draw(after_touchdown: bool) -> None:
    with st.sidebar.container(gap="xsmall"):
        _situation(after_touchdown)
        for title, controls in (
            ("Our team, today", _today),
            ("Season and model", _season),
        ):
            with (fold := st.expander(title, key=title, on_change="rerun")):
                if fold.open:
                    with suppress(BundleError):  # the page says what is wrong with the model
                        controls()


def _slider(
    name: str, label: str, usual: Iterable[Any], words: Callable[[Any], str] = str, **options: Any
) -> None:
    stops, value = list(usual), session.settings()[name]
    if value not in stops:
        numbers = [stop for stop in stops if stop is not None]
        stops = stops[: -len(numbers)] + sorted([*numbers, value], reverse=numbers[0] > numbers[-1])
    control(st.select_slider, name, label, options=stops, format_func=words, **options)


def _situation(after_touchdown: bool) -> None:
    quarter = session.settings()["quarter"]
    score = "Score, with the six points just scored" if after_touchdown else "Score"
    _slider("lead", score, LEADS, lambda lead: wording.score(lead).capitalize())
    choice = {"width": "stretch", "required": True, "wrap": False}
    control(
        st.segmented_control,
        "quarter",
        "Quarter",
        options=range(1, rules.OVERTIME + 1),
        format_func=wording.period,
        label_visibility="collapsed",
        **choice,
    )
    if quarter == rules.OVERTIME:
        control(
            st.segmented_control,
            "overtime_possession",
            "Which possession of overtime?",
            options=(1, 2, 3),
            format_func={1: "First", 2: "Second", 3: "Later"}.get,
            **choice,
        )
    _slider("clock", "Time left in the quarter", reversed(CLOCKS), clock_text)
    with st.container(horizontal=True, gap="medium", wrap=False):
        _slider("timeouts", "Our timeouts", range(rules.TIMEOUTS + 1))
        _slider("opponent_timeouts", "Theirs", range(rules.TIMEOUTS + 1))
    _slider("spread", "Spread", SPREADS, lambda spread: wording.line(spread).capitalize())
    if not after_touchdown:
        field = range(rules.FIELD - 1, 0, -1)
        _slider("yardline", "Ball on", field, lambda at: wording.spot(at, short=True).capitalize())
        _slider("yards_to_go", "Yards to go", DISTANCES)
    control(st.toggle, "receives_second_half", "We receive the second half")


def _today() -> None:
    for role in ("kicker", "punter"):
        _specialist(role)
    control(
        st.selectbox,
        "roof",
        "Roof",
        options=("outdoors", "open", "closed", "dome"),
        format_func=str.capitalize,
    )
    indoors = session.settings()["roof"] in INDOOR_ROOFS
    _optional("wind", "Wind", range(0, 41), "{:g} mph", "Typical", disabled=indoors)
    _optional(
        "temperature", "Temperature", range(-10, 106, 5), "{:g}°F", "Typical", disabled=indoors
    )
    _optional(
        "max_kick_distance", "Longest kick today", range(70, 29, -1), "{:g} yards", "No limit"
    )
    _optional("over_under", "Over/under", [half / 2 for half in range(60, 125)], "{:g}", "Average")
    _slider(
        "conversion_edge",
        "Conversion edge",
        range(-15, 16),
        "{:+g} points".format,
        help="How much better than the model you expect to convert. At +5, an even chance is 55%.",
    )


def _optional(
    name: str, label: str, usual: Iterable[Any], form: str, unset: str, **options: Any
) -> None:
    _slider(
        name, label, [None, *usual], lambda n: unset if n is None else form.format(n), **options
    )


def _specialist(role: str) -> None:
    players = session.players(role)
    control(
        st.selectbox,
        f"{role}_name",
        role.capitalize(),
        options=["", *players],
        format_func=lambda name: f"{name} ({players[name]:+.1f})" if name else "No one by name",
        help="Ratings come from each player's past kicks. +1 SD is better than about five in six.",
    )
    _slider(
        role,
        f"{role.capitalize()} quality",
        QUALITIES,
        "{:+g} SD".format,
        label_visibility="collapsed",
    )


def _season() -> None:
    models = offered_models()
    control(st.selectbox, "model", "Model", options=models, help="See the How sure is it? page.")
    usual = rules.current_season()
    seasons = range(usual, rules.FIRST_SEASON - 1, -1)
    _optional(
        "season", "Season", seasons, "{}", f"Today's ({usual})", help="Sets the rules and the era."
    )
    control(st.toggle, "playoffs", "Playoffs")
