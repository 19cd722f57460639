"""What boot % means, and the checks that it holds up."""

import pandas as pd
import streamlit as st

from wpcore.advice.examples import beside_ours
from wpcore.advice.win_probability import wp_across_field
from wpcore.errors import StateError
from wpcore.figures import evidence
from wpcore.text import wording
from wpcore.text.wording import percent
from wpcore.ui.display import charts, exports, messages, show
from wpcore.ui.settings import session
from wpcore.validation.scores import BEFORE_HALFTIME, LATE, ORDINARY
from wpcore.validation.stored import shipped

COVERAGE = {
    "It covers the luck of history": (
        "A few thousand games is not many. Had other passes been caught, the model would differ. "
        "We refit it on 100 reshuffled histories and count the votes."
    ),
    "It does not cover what every model gets wrong alike": (
        "They all share one design, and learn from the tries that coaches chose to make. The "
        "made-up league's plays follow that design too, which real ones may not. A sure call with "
        "a small gain can still be wrong."
    ),
    "It assumes that both teams go on playing as the league does": (
        "If both made the best call on every later play, some close calls would change."
    ),
    "It does not cover what only you can see": (
        "An injury, a matchup, the play that you have saved. If you expect to convert more often "
        "than it says, set the conversion edge."
    ),
}

checks = shipped("evaluation")
seasons, held_out = ("{}-{}".format(*checks[name]) for name in ("seasons", "held_out_seasons"))
league, second = shipped("simulation")["league"], checks["second_method"]
known = pd.DataFrame(league["calls"]).set_index(["model", "stretch"]).loc["default"]
correct, costly = known["confident_right"], known["confident_costly"]

show.heading("How sure is it?")
show.answer(
    f"Where we know the answer, its confident calls are right {percent(correct[ORDINARY], 1)} "
    "of the time.",
    f"We made up a league in which every best call can be worked out, played {league['games']:,} "
    f"games, and built the models from those alone, {league['histories']} times over. Before the "
    f"last minutes of each half, {percent(costly[ORDINARY], 1)} of confident calls gave up more "
    "than half a point of win %.",
)

left, right = st.columns(2, gap="medium")
with left:
    charts.draw(evidence.right_chart(pd.DataFrame(league["bands"])), "right", 320)
    show.note(
        f"The figure at the top leaves out leads over 20. It is {percent(correct[LATE], 1)} in the "
        f"last 5:00, and {percent(correct[BEFORE_HALFTIME], 1)} in the 3:00 before halftime. Those "
        "two flatter it: there the league and the model work out the clock in the same way."
    )
with right:
    show.facts("What boot % does and does not cover", COVERAGE)

st.header("Does it hold up on real games?")
agrees = {row["plays_on"]: percent(row["confident_right"], 1) for row in second["calls"]}
st.write(
    "A second method takes our chances to convert and to kick, works through the whole game play "
    "by play, and never sees who won. We gave both the same real fourth downs, at the nearest of "
    f"four betting lines. It makes {agrees['as the league']} of our confident calls if both teams "
    f"play on as the league does, and {agrees['perfectly']} if they play perfectly. We also built "
    f"everything twice, on two halves of {checks['games']:,} games."
)
left, right = st.columns(2, gap="medium")
with left:
    chart = evidence.second_method_chart(pd.DataFrame(second["bands"]), held_out)
    charts.draw(chart, "second-method", 320)
with right:
    agreement = pd.DataFrame(checks["split_half"]["agreement"])
    charts.draw(evidence.agreement_chart(agreement, seasons), "agreement", 320)

st.header("Is the chance to win right?")
left, right = st.columns(2, gap="medium")
with left:
    charts.draw(
        evidence.calibration_chart(checks["later_seasons"]["calibration"], held_out),
        "calibration",
        320,
    )
    show.note("On the dotted line, teams won exactly as often as the model said.")
with right:
    try:
        state = session.state()
    except StateError as error:  # the rest of this page needs no situation
        st.warning(messages.of_error(error))
    else:
        ours = session.our_ball()
        about = exports.about(state, wording.describe(state, None, ours))
        field = wp_across_field(state, session.model())
        charts.draw(evidence.field_wp_chart(field, state, about.caption, ours), "field", 320, about)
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
        charts.draw(
            evidence.outcome_chart(pd.DataFrame(outcomes[check]), title, across, held_out),
            check,
            280,
        )

st.header("How often is it sure?")
st.write(
    "The paper found 48% of calls confident, 25% leaning and 27% too close to tell. Our model is "
    "steadier from one history to the next, so it is sure more often. Sure is not the same as big."
)
verdicts = pd.DataFrame(checks["humility"]["verdicts"])
for column, model in zip(st.columns(2, gap="medium"), ("default", "paper"), strict=True):
    with column:
        charts.draw(evidence.verdict_chart(verdicts, model), f"verdicts-{model}", 300)

st.header("Why reshuffle only a third of the games?")
st.write(
    "In a toy game where the true chance to win is known, the usual ways to reshuffle give "
    "intervals that miss the truth too often. Our 0.35 of the games keeps the promised 90%."
)
charts.draw(
    evidence.coverage_chart(pd.DataFrame(shipped("simulation")["bootstraps"])), "coverage", 320
)

st.header("The paper's example plays")
plays = beside_ours()
show.table(plays, words=True)
show.note(
    "From Brill, Yurko and Wyner, *Analytics, have some humility*. Their figures move a good deal "
    "between the paper's own versions. Play 3's score, clock, timeouts and spread are our own."
)
exports.csv_button("Example plays", "examples", lambda: plays)
