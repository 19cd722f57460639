"""Accept or decline a flag, or compare any two snaps."""

import streamlit as st

from wpcore.advice.compare import Snap, compare
from wpcore.advice.penalty import penalty
from wpcore.football.line import LONGEST_LINE
from wpcore.text import wording
from wpcore.ui import answer, exports, session, show
from wpcore.ui.controls import choice, control, down_choice

RESULTS = {
    "gain": "Run or pass",
    "turnover": "Turnover or punt",
    "fg_made": "Field goal good",
    "fg_missed": "Field goal missed",
}
FLAG = ("against", "yards", "result", "gain", "automatic_first_down", "loss_of_down", "spot_foul")


def flag_controls() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(
            st.selectbox, "result", "The play", options=RESULTS, format_func=RESULTS.get, width=170
        )
        if now["result"] in ("gain", "turnover"):
            control(st.number_input, "gain", "Net yards", min_value=-99, max_value=99, width=125)
        choice("against", "The flag is on the", wording.SIDES)
        control(st.number_input, "yards", "For yards", min_value=0, max_value=99, width=125)
        if now["against"] == "offense":
            control(st.checkbox, "loss_of_down", "Loss of down")
        else:
            control(st.checkbox, "automatic_first_down", "Automatic first down")
            control(st.checkbox, "spot_foul", "Spot foul")


def snap_controls() -> None:
    for snap in ("first", "second"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = f"The {snap} snap: what differs from the situation, from the offense's side"
            control(
                st.text_input, snap, label, placeholder="1st & 10 opp 38", max_chars=LONGEST_LINE
            )
            control(st.checkbox, f"{snap}_theirs", "Their ball")


state, model, now = session.state(), session.model(), session.settings()
down, words = now["down"], wording.describe(state, now["down"])
show.situation(state, words)
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice("compare", "The question", {False: "Accept or decline", True: "Compare two snaps"})
        down_choice()
    snap_controls() if now["compare"] else flag_controls()

if now["compare"]:
    first, second = (
        Snap.parse(now[n], not now[f"{n}_theirs"], session.fields(), down)
        for n in ("first", "second")
    )
    decision = compare(first, second, model)
    about = exports.about(state, f"{decision.next_first}. Or: {decision.next_second}")
else:
    flag = {name: now[name] for name in FLAG}
    decision = penalty(state, down, model=model, **flag)
    foul = wording.flag(
        now["against"], now["yards"], now["automatic_first_down"], now["loss_of_down"]
    )
    chooser = "offense" if now["against"] == "defense" else "defense"
    play = f"After {wording.play_result(now['result'], now['gain'])}, {foul}. The {chooser} chooses"
    about = exports.about(
        state,
        f"{words}. {play}",
        down=down,
        **{f"play_{n}" if n == "gain" else n: v for n, v in flag.items()},
    )
    show.aside(f"{play}, and the chances are its own.")

answer.in_full(decision, about, "penalty")
show.note(
    "The situation is the flagged snap's, at the clock now. Yards are cut to half the distance, "
    "but for a spot foul such as interference. To value a challenge, compare the snap if it wins "
    f"with the snap if it loses, a timeout fewer.\n\n{answer.BOOT_NOTE}"
)
