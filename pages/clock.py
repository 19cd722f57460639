"""The clock, from either sideline, and the two kickoff choices."""

import streamlit as st

from wpcore.advice.clock import clock_call, kneel_chart, timeout
from wpcore.advice.decide import decide
from wpcore.advice.kickoffs import AT_THE_TOSS, KICKOFF_SPOT, onside, overtime_toss
from wpcore.football.state import clock_text
from wpcore.text import wording
from wpcore.ui import answer, exports, session, show
from wpcore.ui.controls import choice, control, down_choice

QUESTIONS = {"timeout": "Timeout?", "snap": "At the line", "onside": "Onside?", "toss": "OT toss"}
SIDES = {"offense": "Offense", "defense": "Defense"}
NOT_AT_THE_TOSS = (*KICKOFF_SPOT, *AT_THE_TOSS, *session.TIMEOUTS, "overtime_possession")

model, now = session.model(), session.settings()
ask, down, side, running = (now[name] for name in ("ask", "down", "side", "running"))
top = st.container()
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice("ask", "The question", QUESTIONS)
        if ask in ("timeout", "snap"):
            down_choice()
        if ask == "timeout":
            choice("side", "Asking for the", SIDES)
        elif ask == "snap" and down < 4:
            control(st.toggle, "running", "Clock running")

if ask == "timeout":
    decision = timeout(state := session.state(), down, side, model)
    words = f"For the {side}, clock running. {wording.describe(state, down, 'The offense is ')}"
    asked = {"down": down, "side": side}
elif ask == "snap":
    state, running = session.state(), running and down < 4
    decision = (
        decide(state, model) if down == 4 else clock_call(state, down, model, running=running)
    )
    words = f"{wording.describe(state, down)}, clock {'running' if running else 'stopped'}"
    asked = {"down": down, "running": running}
else:
    left_out = NOT_AT_THE_TOSS if ask == "toss" else tuple(KICKOFF_SPOT)
    fields = {name: value for name, value in session.fields().items() if name not in left_out}
    decision = (overtime_toss if ask == "toss" else onside)(model=model, **fields)
    state = decision.state.replace(over_under=now["over_under"])
    kicking = f"We kick off. {wording.describe(state, down=None)}"
    words = f"We won overtime's toss, {wording.line(state.spread)}" if ask == "toss" else kicking
    asked = dict.fromkeys(KICKOFF_SPOT)

with top:
    show.situation(state, words)
answer.in_full(decision, exports.about(state, words, **asked), ask)

st.subheader("Kneel chart")
show.table(
    [
        {"With the lead, on": f"{wording.DOWNS[kneeling]} down"}
        | {f"They have {n} timeout{'s' * (n != 1)}": clock_text(at) for n, at in enumerate(clocks)}
        for kneeling, clocks in kneel_chart().items()
    ]
)
show.note(
    "With this much left at the snap, or less, kneels end the game before fourth down. A kneel "
    f"takes 3 seconds, and 39 more run off unless they call timeout.\n\n{answer.BOOT_NOTE}"
)
