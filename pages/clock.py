"""The clock, from either sideline, and the other choices at the end of a game."""

from typing import Any

import streamlit as st

from wpcore.advice import clock
from wpcore.advice.decide import decide
from wpcore.advice.go_down import score_or_go_down
from wpcore.advice.kickoffs import AT_THE_TOSS, KICKOFF_SPOT, onside, overtime_toss
from wpcore.advice.spend_timeout import timeout_or_delay
from wpcore.figures.clock import clock_chart
from wpcore.football.clock import LONGEST_WAIT
from wpcore.text import wording
from wpcore.ui.display import answer, charts, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice, choice_of_settings, down_choice, side_choice

WHISTLE, LINE, STOPPED = "At the whistle", "At the line", "Stopped"
CLOCKS = {
    WHISTLE: {"ask": "timeout"},
    LINE: {"ask": "snap", "running": True},
    STOPPED: {"ask": "snap", "running": False},
}
OTHERS = {"score": "Score?", "delay": "Take the delay?", "onside": "Onside?", "toss": "OT toss"}
QUESTIONS = {"What now?": CLOCKS[WHISTLE]} | {words: {"ask": ask} for ask, words in OTHERS.items()}
NOT_AT_THE_TOSS = (*KICKOFF_SPOT, *AT_THE_TOSS, *session.TIMEOUTS, "overtime_possession")

model, now = session.model(), session.settings()
ask, down, side, running = (now[name] for name in ("ask", "down", "side", "running"))
ours, kickoff = session.our_ball(), ask in ("onside", "toss")
running = running and (down < 4 or ask == "delay")
the_clock = WHISTLE if ask == "timeout" else LINE if running else STOPPED
top, question = st.container(), None
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice_of_settings("ask", "The question", OTHERS.get(ask, "What now?"), QUESTIONS)
        if not kickoff:
            side_choice("asking", "We are on", wording.SIDES)
            down_choice(down)
        if ask == "delay":
            choice("running", "Game clock", {True: "Running", False: STOPPED})
        elif ask not in OTHERS:
            offered = {name: to for name, to in CLOCKS.items() if down < 4 or name != LINE}
            choice_of_settings("the_clock", "Clock running?", the_clock, offered)

if kickoff:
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
    asked: dict[str, Any] = dict.fromkeys(KICKOFF_SPOT)
elif ask == "score":
    state, asked = session.state(), {"down": down, "side": side}
    decision = score_or_go_down(state, down, side, model)
    free = "a runner is free" if ours else "before the snap"
    words = f"{wording.describe(state, down, ours)}, {free}"
elif ask == "delay":
    state, asked = session.state(), {"down": down, "running": running}
    decision = timeout_or_delay(state, down, model, running=running)
    how = f"play clock running out, game clock {'running' if running else 'stopped'}"
    words = f"{wording.describe(state, down, ours)}, {how}"
else:
    state = session.state()
    if the_clock == WHISTLE:
        question = clock.at_the_whistle(state, down, side, model)
    elif down < 4:
        question = clock.at_the_line(state, down, model, running)
    decision = clock.answer(question) if question else decide(state, model)
    how = "stopped" if the_clock == STOPPED else f"running {the_clock.lower()}"
    words = f"{wording.describe(state, down, ours)}, clock {how}"
    asked = {"down": down} | ({"side": side} if the_clock == WHISTLE else {"running": running})

with top:
    show.situation(state, words, turned=kickoff)
about = exports.about(state, words, (), kickoff, **asked)
answer.verdict_and_table(decision, ours or ask not in ("snap", "delay"))
if question and not decision.decided and len(options := clock.against_the_clock(question)):
    charts.draw(clock_chart(options, state.clock, about.caption), "clock", 260, about)
answer.gains_and_table_file(decision, about, ask)

st.subheader("Kneel chart")
show.table(clock.kneel_rows(model))
show.note(
    f"{clock.KNEEL_KEY} A kneel takes {model.outcomes.timing.exactly('kneel')} seconds, and "
    f"{LONGEST_WAIT} more run off unless they call timeout.\n\n{answer.BOOT_NOTE}"
)
