"""The clock, from either sideline, and the two kickoff choices."""

import streamlit as st

from wpcore.advice import clock
from wpcore.advice.card.words import KNEEL_KEY
from wpcore.advice.decide import decide
from wpcore.advice.kickoffs import AT_THE_TOSS, KICKOFF_SPOT, onside, overtime_toss
from wpcore.figures.clock import clock_chart
from wpcore.football.clock import LONGEST_WAIT
from wpcore.text import wording
from wpcore.ui.display import answer, charts, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice_of_settings, down_choice, side_choice

WHISTLE, LINE, STOPPED = "At the whistle", "At the line", "Stopped"
CLOCKS = {
    WHISTLE: {"ask": "timeout"},
    LINE: {"ask": "snap", "running": True},
    STOPPED: {"ask": "snap", "running": False},
}
QUESTIONS = {"What now?": CLOCKS[WHISTLE], "Onside?": {"ask": "onside"}, "OT toss": {"ask": "toss"}}
NOT_AT_THE_TOSS = (*KICKOFF_SPOT, *AT_THE_TOSS, *session.TIMEOUTS, "overtime_possession")

model, now = session.model(), session.settings()
ask, down, side, running = (now[name] for name in ("ask", "down", "side", "running"))
ours, kickoff, running = session.our_ball(), ask in ("onside", "toss"), running and down < 4
the_clock = WHISTLE if ask == "timeout" else LINE if running else STOPPED
top, question = st.container(), None
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        asked_now = {"onside": "Onside?", "toss": "OT toss"}.get(ask, "What now?")
        choice_of_settings("ask", "The question", asked_now, QUESTIONS)
        if not kickoff:
            side_choice("asking", "We are on", wording.SIDES)
            down_choice(down)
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
    asked = dict.fromkeys(KICKOFF_SPOT)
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
answer.verdict_and_table(decision, ours or ask != "snap")
if question and not decision.decided and len(options := clock.against_the_clock(question)):
    charts.draw(clock_chart(options, state.clock, about.caption), "clock", 260, about)
answer.gains_and_table_file(decision, about, ask)

st.subheader("Kneel chart")
show.table(clock.kneel_rows(model))
show.note(
    f"{KNEEL_KEY} A kneel takes {model.outcomes.timing.exactly('kneel')} seconds, and "
    f"{LONGEST_WAIT} more run off unless they call timeout.\n\n{answer.BOOT_NOTE}"
)
