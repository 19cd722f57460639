"""The fourth downs that this series may reach."""

import streamlit as st

from wpcore.advice.look_ahead import plan_series, seconds_left, worth_of_gains
from wpcore.figures.series import gains_on_third, series_chart
from wpcore.text import sentences, wording
from wpcore.ui.display import charts, exports, show
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import button, control, down_choice

LONGEST_SECONDS = 180

state, model, now = session.state(), session.model(), session.settings()
down, ours = min(now["down"], 3), session.our_ball()
given = now["seconds"] if (now["seconds"] or 0) <= seconds_left(state) else None
counts = {name: now[f"{name}_then"] for name in session.TIMEOUTS}
counts = {name: count and min(count, state.period[1]) for name, count in counts.items()}
if given is not None:  # a new clock leaves the timeouts as they were expected
    expected = plan_series(state, down, model, None, counts).usual
    counts = {name: getattr(expected, name) for name in session.TIMEOUTS}
plan = plan_series(state, down, model, given, counts)
ahead, seconds = plan.fourth_downs, seconds_left(state) - seconds_left(plan.usual)

words = wording.describe(state, down, ours)
show.situation(state, words)
with st.container():
    if given != now["seconds"]:
        show.caution(
            f"The half ends in under {now['seconds']} seconds, so the expected clock is used."
        )
lines = sentences.plan_lines(ahead, plan.usual, plan.ending, seconds, down, ours)
show.answer(*lines, ours=ours)

if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        down_choice(down, last=3)
        if most := max(min(seconds_left(state), LONGEST_SECONDS), seconds):
            label = "Seconds until fourth down"
            control(st.slider, "seconds", label, seconds, min_value=0, max_value=most, width=250)
        ours_first = session.TIMEOUTS if ours else session.TIMEOUTS[::-1]
        for name, label in zip(ours_first, ("Our timeouts then", "Theirs then"), strict=True):
            usual, stops = getattr(plan.usual, name), range(4)
            control(st.select_slider, f"{name}_then", label, usual, options=stops, width=120)
        if any(now[name] is not None for name in session.UNTIL_FOURTH):
            button("As expected", lambda: session.change(down=down))

if len(ahead):
    then = wording.moment(plan.usual.quarter, plan.usual.clock), wording.timeouts(plan.usual, ours)
    present = {f"{name}_now": value for name, value in state if name in ahead}
    about = exports.about(state, words, down_now=down, **present)
    about = exports.About([*about.words, "4th down at {} with {}".format(*then)], about.columns)
    charts.draw(series_chart(ahead, about.caption, ours), "look-ahead", 380, about)
    show.note(
        "Each band holds the middle of the models' answers. Bands can overlap at a high boot %, "
        "because a model that rates one option high rates the others high too. Above the dashed "
        "line the call is confident."
    )
    if down == 3:
        gains = worth_of_gains(plan.usual, ahead, model)
        charts.draw(gains_on_third(gains, about.caption), "third-down", 240, about)
    exports.csv_button("Table", "look-ahead", lambda: ahead, about)
