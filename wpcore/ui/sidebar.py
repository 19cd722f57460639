"""The controls that every page shares. The rarer ones fold away, and are not drawn until opened."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import streamlit as st

from wpcore import rules
from wpcore.decisions import wording
from wpcore.errors import BundleError, StateError
from wpcore.models.bundle import offered_models
from wpcore.state import INDOOR_ROOFS, clock_text
from wpcore.ui import link, session

# A slider holds the usual values, so they are easy to hit, and also whatever the play has.
LEADS = range(-28, 29)
CLOCKS = [*range(15), *range(15, 180, 5), *range(180, rules.QUARTER_SECONDS + 1, 15)]
DISTANCES = range(1, 21)
SPREADS = [half / 2 for half in range(34, -35, -1)]
QUALITIES = [quarter / 4 for quarter in range(-12, 13)]
TYPED = {
    "lead": "Lead (-3 is down 3)",
    "clock": "Clock",
    "yards_to_go": "Yards to go",
    "spread": "Spread (-3 is favored by 3)",
}


def draw(field_position: bool) -> None:
    with st.sidebar.container(gap="xsmall"):
        _situation(field_position)
        for title, controls in (
            ("Our team, today", _today),
            ("Season and model", _season),
            ("Type exact values", _typed),
        ):
            with (fold := st.expander(title, key=title, on_change="rerun")):
                if fold.open:
                    with suppress(BundleError):  # the page says what is wrong with the model
                        controls()


def control(widget: Callable[..., Any], name: str, label: str, **options: Any) -> None:
    """A widget that shows one setting and changes it."""
    key, value = f"control_{name}", session.settings()[name]
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(
        label, key=key, on_change=lambda: session.change(**{name: st.session_state[key]}), **options
    )


def _slider(
    name: str, label: str, usual: Iterable[Any], words: Callable[[Any], str] = str, **options: Any
) -> None:
    stops, value = list(usual), session.settings()[name]
    if value not in stops:
        numbers = [stop for stop in stops if stop is not None]
        stops = stops[: -len(numbers)] + sorted([*numbers, value], reverse=numbers[0] > numbers[-1])
    control(st.select_slider, name, label, options=stops, format_func=words, **options)


def _situation(field_position: bool) -> None:
    quarter = session.settings()["quarter"]
    _slider("lead", "Score", LEADS, lambda lead: wording.score(lead).capitalize())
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
    if field_position:
        field = range(rules.FIELD - 1, 0, -1)
        _slider("yardline", "Ball on", field, lambda at: wording.spot(at, short=True).capitalize())
        _slider("yards_to_go", "Yards to go", DISTANCES)
    if quarter <= 2:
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
    players = {
        f"{player['name']}, {player['team']} ({player['rating']:+.1f})": player["rating"]
        for player in session.model().specialists[role]
    }
    key = f"{role}_name"
    if players.get(st.session_state.get(key, "")) != session.settings()[role]:
        st.session_state[key] = None
    st.selectbox(
        role.capitalize(),
        players,
        index=None,
        key=key,
        placeholder="Pick a recent player",
        on_change=lambda: session.change(**{role: players.get(st.session_state[key], 0.0)}),
        help="Ratings come from each player's past kicks. +1 SD is better than about five in six.",
        persist_state="session",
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
    last = session.model().seasons[-1]
    seasons = range(last + 1, rules.FIRST_SEASON - 1, -1)
    _optional(
        "season", "Season", seasons, "{}", f"Latest ({last})", help="Sets the rules and the era."
    )
    control(st.toggle, "playoffs", "Playoffs")


def _typed() -> None:
    def take(name: str) -> None:
        try:
            session.change(**{name: link.read_one(name, st.session_state[f"typed_{name}"])})
        except StateError as error:
            session.tell(str(error))

    spelled = link.write(session.settings())
    for name, label in TYPED.items():
        st.session_state[f"typed_{name}"] = spelled[name]
        st.text_input(label, key=f"typed_{name}", on_change=take, args=(name,))
