"""Accept or decline a flag, or compare any two snaps."""

from dataclasses import replace

import streamlit as st

from wpcore.advice.compare import MOMENT, Snap, compare
from wpcore.advice.penalty import penalty
from wpcore.football.line import LONGEST_LINE
from wpcore.text import wording
from wpcore.ui.display import answer, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice, control, down_choice, labeled

RESULTS = {
    "gain": "Run or pass",
    "turnover": "Turnover or punt",
    "fg_made": "Field goal good",
    "fg_missed": "Field goal missed",
}
FLAG = ("against", "yards", "result", "gain", "automatic_first_down", "loss_of_down", "spot_foul")


def flag_controls() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(st.selectbox, "result", "The play", width=170, **labeled(RESULTS))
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
            label = f"The {snap} snap: what differs from the situation, from the side with the ball"
            control(
                st.text_input, snap, label, placeholder="1st & 10 opp 38", max_chars=LONGEST_LINE
            )
            control(st.checkbox, f"{snap}_theirs", "Their ball" if ours else "Our ball")


state, model, now = session.state(), session.model(), session.settings()
down, ours = now["down"], session.our_ball()
words = wording.describe(state, down, ours)
show.situation(state, words)
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice("compare", "The question", {False: "Accept or decline", True: "Compare two snaps"})
        down_choice(down)
    snap_controls() if now["compare"] else flag_controls()

if now["compare"]:
    base = session.fields() | {name: now[name] for name in ("team", "opponent")}
    snaps = [Snap.parse(now[n], not now[f"{n}_theirs"], base, down) for n in ("first", "second")]
    first, second = (replace(snap, ours=snap.ours == ours) for snap in snaps)
    decision, our_choice = compare(first, second, model), True
    both = first.columns("first") | second.columns("second")
    about = exports.about(state, f"{first.words()}. Or: {second.words()}", MOMENT, **both)
else:
    flag = {name: now[name] for name in FLAG}
    decision = penalty(state, down, side=now["side"], model=model, **flag)
    foul = wording.flag(
        now["against"], now["yards"], now["automatic_first_down"], now["loss_of_down"]
    )
    our_choice = now["against"] != now["side"]
    chooser = "We choose" if our_choice else "They choose"
    play = f"After {wording.play_result(now['result'], now['gain'])}, {foul}. {chooser}"
    about = exports.about(
        state,
        f"{words}. {play}",
        down=down,
        side=now["side"],
        **{f"play_{n}" if n == "gain" else n: v for n, v in flag.items()},
    )
    show.aside(f"{play}.")

answer.in_full(decision, about, "penalty", our_choice)
show.note(
    "The situation is the flagged snap's, at the clock now. Yards are cut to half the distance, "
    "but for a spot foul such as interference. To value a challenge, compare the snap if it wins "
    f"with the snap if it loses, a timeout fewer.\n\n{answer.BOOT_NOTE}"
)
