"""The Penalty page's flag: what the settings say of it, and controls for just what it needs."""

from typing import Any

import streamlit as st

from wpcore.advice.penalty import flag_on
from wpcore.football import fouls, rules
from wpcore.football.flag import Flag, bears_on
from wpcore.football.fouls import FOULS
from wpcore.football.state import GameState
from wpcore.text import flags, wording
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import choice, control, held, labeled

USUAL_FOUL, UNNAMED, USUAL_YARDS = "offensive holding", "another foul", 10
BY_HAND = ("yards", "automatic_first_down", "loss_of_down", "spot_foul")  # a name sets these
OF_THE_FOUL = (*BY_HAND, "against", "foul_at", "after_play", "on_run", "on_return", "kick_yards")
KEYWORDS = ("foul", *OF_THE_FOUL, "result", "gain", "running")
SWITCHES = {
    "automatic_first_down": "Automatic first down",
    "loss_of_down": "Loss of down",
    "spot_foul": "Spot foul",
    "on_run": "On a run, or after the catch",
    "on_return": "On the return",
    "after_play": "After the whistle",
    "running": "The clock was running",
}


def keywords(state: GameState, down: int) -> dict[str, Any]:
    """`penalty`'s, from the settings that bear on this foul. No others are shown, or count."""
    now = session.settings()
    given = {name: now[name] for name in KEYWORDS if now[name] != link.DEFAULTS[name]}
    if "foul" not in given and (given.keys() & BY_HAND or now["against"] == fouls.DEFENSE):
        given = {"yards": USUAL_YARDS, "against": fouls.OFFENSE} | given
    else:
        foul = FOULS[given.setdefault("foul", USUAL_FOUL)]
        if now["result"] not in (*foul.plays, "turnover"):
            given["result"] = foul.plays[0]
        result = given.get("result", "gain").replace("turnover", "punt")
        if not fouls.either_may_commit(foul, result):
            given.pop("against", None)
        elif "against" not in given:  # the team that more often does
            on_offense = foul.by == fouls.OFFENSE and result != "punt"
            given["against"] = fouls.OFFENSE if on_offense else fouls.DEFENSE
    flag = flag_on(state, down, **given)
    counted = ("foul", "against", "result", *BY_HAND, *bears_on(flag))
    given["result"] = flag.result  # a turnover is now a punt or a takeaway
    return {name: value for name, value in given.items() if name in counted}


def controls(given: dict[str, Any], flag: Flag) -> None:
    name = given.get("foul")
    asked = {*bears_on(flag), *(given.keys() & BY_HAND)}
    if not name:
        own = "loss_of_down" if flag.against == fouls.OFFENSE else "automatic_first_down"
        asked |= {"against", "result", "yards", "spot_foul", "after_play", own}
    whole_field = {"min_value": 1 - rules.FIELD, "max_value": rules.FIELD - 1}
    no_loss = whole_field | {"min_value": 0}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {known: known.capitalize() for known in (*FOULS, UNNAMED)}
        held(st.selectbox, "foul", "The foul", name or UNNAMED, _pick, width=300, **labeled(names))
        if "against" in asked:
            teams = flags.ON_A_PUNT if flag.result == "punt" else wording.SIDES
            choice("against", "The flag is on the", teams, shown=flag.against)
        if "yards" in asked:
            control(st.number_input, "yards", "For yards", given["yards"], width=125, **no_loss)
        if "result" in asked:
            plays = {result: flags.PLAYS[result] for result in flag.foul.plays}
            control(st.selectbox, "result", "The play", flag.result, width=215, **labeled(plays))
        if "gain" in asked:
            control(st.number_input, "gain", "Net yards", width=125, **whole_field)
        if "foul_at" in asked:
            label, depth = "Foul, yards past the line", {"min_value": -110, "max_value": 110}
            control(st.number_input, "foul_at", label, flag.foul_at, width=175, **depth)
        if "kick_yards" in asked:
            label = "If during the kick, its yards"
            control(st.number_input, "kick_yards", label, width=185, **no_loss)
        shown = flag.foul._asdict() | {"automatic_first_down": flag.foul.first_down}
        for switch, label in SWITCHES.items():
            if switch in asked:
                control(st.checkbox, switch, label, bool(given.get(switch, shown.get(switch))))


def _pick(name: str) -> None:
    """What was said of the last foul is not true of this one. The play stays."""
    fresh = {setting: link.DEFAULTS[setting] for setting in ("foul", *OF_THE_FOUL)}
    session.change(**fresh | ({"yards": 5} if name == UNNAMED else {"foul": name}))
