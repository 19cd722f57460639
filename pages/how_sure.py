"""What boot % means, and the checks that it holds up."""

import pandas as pd
import streamlit as st

from wpcore.advice.examples import beside_ours
from wpcore.advice.win_probability import wp_across_field
from wpcore.errors import StateError
from wpcore.figures import evidence
from wpcore.text import wording
from wpcore.text.wording import percent
from wpcore.ui import exports, messages, session, show
from wpcore.validation.stored import shipped

HALF = 0.48
COVERAGE = {
    "It covers the luck of history": (
        "A few thousand games is not many. Had other passes been caught, the model would differ. "
        "We refit it on 100 reshuffled histories and count the votes."
    ),
    "It does not cover what every model gets wrong alike": (
        "They all share one design and one solved endgame, and learn from the tries that coaches "
        "chose to make. A 100% call with a gain of half a point can still be wrong."
    ),
    "It does not cover what only you can see": (
        "An injury, a matchup, the play that you have saved. If you expect to convert more often "
        "than it says, set the conversion edge."
    ),
}

checks = shipped("evaluation")
seasons, held_out = ("{}-{}".format(*checks[name]) for name in ("seasons", "held_out_seasons"))
agreement = pd.DataFrame(checks["split_half"]["agreement"])
sure = agreement.query(
    "model == 'default' and stretch == 'all' and band in ('85-95', '95-99', '100')"
)
held_up = (sure["agrees"] * sure["calls"]).sum() / sure["calls"].sum()

show.heading("How sure is it?")
show.answer(
    f"Rebuilt on other games, it repeats {percent(held_up, 1)} of its confident calls.",
    f"We split {checks['games']:,} games in two, built everything on each half alone, "
    "and asked both the same fourth downs.",
)

left, right = st.columns(2, gap="medium")
with left:
    show.chart(evidence.agreement_chart(agreement, seasons), "agreement", 380, share=HALF)
with right:
    show.facts("What boot % does and does not cover", COVERAGE)

st.header("Is the chance to win right?")
left, right = st.columns(2, gap="medium")
with left:
    show.chart(
        evidence.calibration_chart(checks["later_seasons"]["calibration"], held_out),
        "calibration",
        380,
        share=HALF,
    )
    show.note("On the dotted line, teams won exactly as often as the model said.")
with right:
    try:
        state = session.state()
    except StateError as error:  # the rest of this page needs no situation
        st.warning(messages.of_error(error))
    else:
        about = exports.about(state, wording.describe(state, down=None))
        field = wp_across_field(state, session.model())
        show.chart(evidence.field_wp_chart(field, state, about.caption), "field", 380, about, HALF)
        show.note(
            "For the sidebar's score and clock. The band holds the middle of the models' answers."
        )
scores = evidence.score_table(checks["later_seasons"])
show.table(scores)
show.note(
    "**Log loss** scores forecasts against results, and **drift** is how far, in points, a model's "
    "number tends to move by the next first down. Lower is better for both. Gaps smaller than "
    "twice the ± could be luck."
)
exports.csv_button("Scores", "scores", lambda: scores)

st.header("Are conversions and kicks right?")
outcomes = checks["folds"]["outcomes"]
for column, (check, title, across) in zip(
    st.columns(2, gap="medium"), evidence.OUTCOME_CHARTS, strict=True
):
    with column:
        show.chart(
            evidence.outcome_chart(pd.DataFrame(outcomes[check]), title, across, held_out),
            check,
            340,
            share=HALF,
        )

st.header("How often is it sure?")
st.write(
    "The paper found 48% of calls confident, 25% leaning and 27% too close to tell. Our model is "
    "steadier from one history to the next, so it is sure more often. Sure is not the same as big."
)
verdicts = pd.DataFrame(checks["humility"]["verdicts"])
for column, model in zip(st.columns(2, gap="medium"), ("default", "paper"), strict=True):
    with column:
        show.chart(evidence.verdict_chart(verdicts, model), f"verdicts-{model}", 360, share=HALF)

st.header("Why reshuffle only half the games?")
st.write(
    "In a toy game where the true chance to win is known, the usual ways to reshuffle give "
    "intervals that miss the truth too often. Half the games comes close to the promised 90%."
)
show.chart(
    evidence.coverage_chart(pd.DataFrame(shipped("simulation")["bootstraps"])), "coverage", 380
)

st.header("The paper's example plays")
plays = beside_ours()
show.table(plays, words=True)
show.note(
    "From Brill, Yurko and Wyner, *Analytics, have some humility*. Their figures move a good deal "
    "between the paper's own versions. Play 3's score, clock, timeouts and spread are our own."
)
exports.csv_button("Example plays", "examples", lambda: plays)
