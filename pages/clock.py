"""The clock, from either sideline, and the two kickoff choices."""

import streamlit as st

from wpcore.advice.card.words import KNEEL_KEY
from wpcore.advice.clock import clock_call, kneel_rows, timeout
from wpcore.advice.decide import decide
from wpcore.advice.kickoffs import AT_THE_TOSS, KICKOFF_SPOT, onside, overtime_toss
from wpcore.football.transitions import BURN_SECONDS, KNEEL_SECONDS
from wpcore.text import wording
from wpcore.ui.display import answer, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice, control, down_choice, side_choice

QUESTIONS = {"timeout": "Timeout?", "snap": "At the line", "onside": "Onside?", "toss": "OT toss"}
NOT_AT_THE_TOSS = (*KICKOFF_SPOT, *AT_THE_TOSS, *session.TIMEOUTS, "overtime_possession")

model, now = session.model(), session.settings()
ask, down, side, running = (now[name] for name in ("ask", "down", "side", "running"))
ours, kickoff, top = session.our_ball(), ask in ("onside", "toss"), st.container()
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice("ask", "The question", QUESTIONS)
        if not kickoff:
            down_choice(down)
        if ask == "timeout":
            side_choice("asking", "We are on", wording.SIDES)
        elif ask == "snap" and down < 4:
            control(st.toggle, "running", "Clock running")

if ask == "timeout":
    decision = timeout(state := session.state(), down, side, model)
    words = f"{wording.describe(state, down, ours)}, clock running"
    asked = {"down": down, "side": side}
elif ask == "snap":
    state, running = session.state(), running and down < 4
    decision = (
        decide(state, model) if down == 4 else clock_call(state, down, model, running=running)
    )
    words = f"{wording.describe(state, down, ours)}, clock {'running' if running else 'stopped'}"
    asked = {"down": down, "running": running}
else:
    left_out = NOT_AT_THE_TOSS if ask == "toss" else tuple(KICKOFF_SPOT)
    fields = {
        name: value
        for name, value in session.fields(session.ours()).items()
        if name not in left_out
    }
    decision = (overtime_toss if ask == "toss" else onside)(model=model, **fields)
    state = decision.state.replace(over_under=now["over_under"])
    kicking = f"We kick off. {wording.describe(state, down=None)}"
    words = f"We won overtime's toss, {wording.line(state.spread)}" if ask == "toss" else kicking
    asked = dict.fromkeys(KICKOFF_SPOT)

with top:
    show.situation(state, words, turned=kickoff)
about = exports.about(state, words, (), kickoff, **asked)
answer.in_full(decision, about, ask, ours or ask != "snap")

st.subheader("Kneel chart")
show.table(kneel_rows())
show.note(
    f"{KNEEL_KEY} A kneel takes {KNEEL_SECONDS} seconds, and {BURN_SECONDS} more run off unless "
    f"they call timeout.\n\n{answer.BOOT_NOTE}"
)
