"""The controls that every page shares, from the visitor's own side.

The rarer ones fold away, and are not drawn until opened.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from wpcore.data.sources import schedule
from wpcore.errors import BundleError
from wpcore.football import rules, teams
from wpcore.football.notation import clock_text
from wpcore.football.state import INDOOR_ROOFS
from wpcore.models.bundle import offered_models
from wpcore.text import wording
from wpcore.ui import visitor
from wpcore.ui.display import show
from wpcore.ui.settings import live, matchup, session
from wpcore.ui.settings.controls import button, choice, control, labeled, our_control, side_choice

# A slider holds the usual values, so they are easy to hit, and also whatever the play has.
LEADS = range(-28, 29)
CLOCKS = [*range(15), *range(15, 180, 5), *range(180, rules.QUARTER_SECONDS + 1, 15)]
DISTANCES = range(1, 21)
SPREADS = [half / 2 for half in range(34, -35, -1)]
QUALITIES = [quarter / 4 for quarter in range(-12, 13)]


def draw() -> None:
    if session.presenting():
        return
    with st.sidebar.container(gap="xsmall"):
        matchup.side_by_side()
        _situation(after_touchdown=visitor.current().page == "two_point")
        for title, controls in (
            ("This week's game", _game),
            ("Our team, today", _ours),
            ("Their team, today", partial(_specialists, "opponent_")),
            ("Season and model", _season),
        ):
            _fold(title, controls)


def _fold(title: str, controls: Callable[[], None]) -> None:
    kept = visitor.current().kept
    st.session_state.setdefault(title, kept.get(title, False))  # another page would close it
    with (fold := st.expander(title, key=title, on_change="rerun")):
        kept[title] = fold.open
        if fold.open:
            with suppress(BundleError):  # the page says what is wrong with the model
                controls()


def _slider(
    name: str, label: str, usual: Iterable[Any], words: Callable[[Any], str] = str, **options: Any
) -> None:
    stops, value = list(usual), session.ours()[name]
    if value not in stops:
        numbers = [stop for stop in stops if stop is not None]
        stops = stops[: -len(numbers)] + sorted([*numbers, value], reverse=numbers[0] > numbers[-1])
    our_control(st.select_slider, name, label, options=stops, format_func=words, **options)


def _situation(after_touchdown: bool) -> None:
    quarter = session.settings()["quarter"]
    look: dict[str, Any] = {"width": "stretch", "wrap": False}
    balls = {"offense": "Our ball", "defense": "Their ball"}
    side_choice("ball", "Who has the ball", balls, label_visibility="collapsed", **look)
    score = "Score, with the six points just scored" if after_touchdown else "Score"
    _slider("lead", score, LEADS, lambda lead: wording.score(lead).capitalize())
    quarters = {n: wording.period(n) for n in range(1, rules.OVERTIME + 1)}
    choice("quarter", "Quarter", quarters, label_visibility="collapsed", **look)
    if quarter == rules.OVERTIME:
        possessions = {1: "First", 2: "Second", 3: "Later"}
        choice("overtime_possession", "Which possession of overtime?", possessions, **look)
    _slider("clock", "Time left in the quarter", reversed(CLOCKS), clock_text)
    with st.container(horizontal=True, gap="medium", wrap=False):
        _slider("timeouts", "Our timeouts", range(rules.TIMEOUTS + 1))
        _slider("opponent_timeouts", "Theirs", range(rules.TIMEOUTS + 1))
    _slider("spread", "Spread", SPREADS, lambda spread: wording.line(spread).capitalize())
    if not after_touchdown:
        field = range(rules.FIELD - 1, 0, -1)
        _slider("yardline", "Ball on", field, lambda at: wording.spot(at, short=True).capitalize())
        _slider("yards_to_go", "Yards to go", DISTANCES)
    our_control(st.toggle, "receives_second_half", "We receive the second half")


def _game() -> None:
    matchup.picker()
    label = f"{'Download' if schedule.games() is None else 'Refresh'} the schedule"
    button(label, matchup.download, "schedule", help="From nflverse, with its lines. It is kept.")
    show.notices("schedule")
    live.picker("live")
    show.notices("live")
    _optional("over_under", "Over/under", [half / 2 for half in range(60, 125)], "{:g}", "Average")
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
    _slider("altitude", "Altitude", [*range(0, 5001, 1000), 5280, 6000, 7280], "{:,.0f} ft".format)


def _ours() -> None:
    _specialists("")
    for name, label, meaning in (
        ("conversion_edge", "Conversion edge", "How much better than the model you convert."),
        ("short_edge", "Short-yardage edge", "More with 1 yard to go: inches, or a good sneak."),
    ):
        meaning += " At +5, an even chance is 55%."
        _slider(name, label, range(-15, 16), "{:+g} points".format, help=meaning)


def _specialists(side: str) -> None:
    whose = "Their " * bool(side)

    def label(words: str) -> str:
        return f"{whose}{words}".capitalize()

    in_sd = "+1 SD is better than about five in six."
    _player(f"{side}kicker", label("kicker"))
    _slider(f"{side}kicker", label("accuracy"), QUALITIES, "{:+g} SD".format, help=in_sd)
    range_ = "Range beyond an average kicker's. A name's comes from how far he has been let try."
    _slider(f"{side}leg", label("leg"), range(-10, 11), "{:+g} yards".format, help=range_)
    longest = range(70, 29, -1)
    _optional(
        f"{side}max_kick_distance", label("longest kick today"), longest, "{:g} yards", "No limit"
    )
    _player(f"{side}punter", label("punter"))
    _slider(f"{side}punter", label("punter quality"), QUALITIES, "{:+g} SD".format, help=in_sd)


def _optional(
    name: str, label: str, usual: Iterable[Any], form: str, unset: str, **options: Any
) -> None:
    _slider(
        name, label, [None, *usual], lambda n: unset if n is None else form.format(n), **options
    )


def _player(role: str, label: str) -> None:
    """The list can be searched by team, and by full name once the schedule is downloaded."""
    spelled = schedule.full_names()
    names = {
        key: f"{spelled.get(p.get('player', ''), p['name'])}, {teams.full_name(p['team'])}"
        for key, p in sorted(
            session.players(role).items(), key=lambda kicker: kicker[0].partition(".")[2]
        )
    }
    names = {"": "No one by name"} | names
    our_control(st.selectbox, f"{role}_name", label, **labeled(names))


def _season() -> None:
    models = offered_models()
    control(
        st.selectbox, "model", "Model", options=list(models), help="See the How sure is it? page."
    )
    usual = rules.current_season()
    seasons = range(usual, rules.FIRST_SEASON - 1, -1)
    _optional(
        "season", "Season", seasons, "{}", f"Today's ({usual})", help="Sets the rules and the era."
    )
    control(st.toggle, "playoffs", "Playoffs")
