"""The fourth downs that this series may reach."""

import streamlit as st

from wpcore.advice.look_ahead import plan_series, seconds_left, worth_of_gains
from wpcore.figures.series import gains_on_third, series_chart
from wpcore.text import sentences, wording
from wpcore.ui import exports, screen, session, show
from wpcore.ui.controls import control, down_choice

LONGEST_SECONDS, WIDE_SCREEN = 180, 1600
TIMEOUTS = {"timeouts": "Our timeouts then", "opponent_timeouts": "Theirs then"}

state, model, now = session.state(), session.model(), session.settings()
now["down"] = down = min(now["down"], 3)
if (now["seconds"] or 0) > seconds_left(state):
    session.tell(f"The half ends in under {now['seconds']} seconds, so the expected clock is used.")
    session.change(seconds=None)
counts = {name: now[f"{name}_then"] for name in TIMEOUTS}
counts = {name: count and min(count, state.period[1]) for name, count in counts.items()}
if now["seconds"] is not None:  # a new clock leaves the timeouts as they were expected
    expected = plan_series(state, down, model, None, counts).usual
    counts = {name: getattr(expected, name) for name in TIMEOUTS}
plan = plan_series(state, down, model, now["seconds"], counts)
ahead, seconds = plan.fourth_downs, seconds_left(state) - seconds_left(plan.usual)

show.situation(state, wording.describe(state, down))
show.answer(*sentences.plan_lines(ahead, plan.usual, plan.ending, seconds, down))

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        down_choice(last=3)
        if most := max(min(seconds_left(state), LONGEST_SECONDS), seconds):
            label = "Seconds until fourth down"
            control(st.slider, "seconds", label, seconds, min_value=0, max_value=most, width=250)
        for name, label in TIMEOUTS.items():
            usual, stops = getattr(plan.usual, name), range(4)
            control(st.select_slider, f"{name}_then", label, usual, options=stops, width=120)
        if any(now[name] is not None for name in session.UNTIL_FOURTH):
            st.button("As expected", on_click=lambda: session.change(down=down))

if len(ahead):
    then = wording.moment(plan.usual.quarter, plan.usual.clock), wording.timeouts(plan.usual)
    present = {f"{name}_now": value for name, value in state if name in ahead}
    about = exports.about(state, wording.describe(state, down), down_now=down, **present)
    about = exports.About([*about.words, "4th down at {} with {}".format(*then)], about.columns)
    stacked = screen.column(0.5) == screen.width()
    short = session.presenting() and screen.width() < WIDE_SCREEN  # or its axis is out of sight
    height = 640 if stacked else 280 if short else 380
    show.chart(series_chart(ahead, about.caption, stacked), "look-ahead", height, about)
    show.note(
        "Each band holds the middle of the models' answers. Bands can overlap at a high boot %, "
        "because a model that rates one option high rates the others high too. Above the dashed "
        "line the call is confident."
    )
    if down == 3:
        gains = worth_of_gains(state, ahead, model)
        show.chart(gains_on_third(gains, about.caption), "third-down", 300, about)
    exports.csv_button("Table", "look-ahead", lambda: ahead, about)
