"""One decision on the page, for a fourth down or a try."""

import streamlit as st

from wpcore.decisions import wording
from wpcore.decisions.decide import Decision, decide
from wpcore.decisions.examples import EXAMPLES, Example
from wpcore.decisions.table import comparison, decision_table
from wpcore.figures.gains import gains_chart
from wpcore.state import GameState
from wpcore.ui import session, show

BOOT_NOTE = (
    "**Boot %** is the share of models, each fit to a reshuffled NFL history, that pick the "
    "option. Above 85% is confident; under 70% the data cannot tell. **Gain** is the call's win % "
    "minus the next best option's, in points."
)


def verdict(decision: Decision, brief: bool = False) -> None:
    picked = decision.verdict != "toss-up" and not decision.decided
    support = "" if brief else wording.support(decision)
    show.answer(wording.headline(decision), support, decision.call if picked else None)


def verdict_and_table(decision: Decision) -> None:
    verdict(decision)
    show.table(decision_table(decision), marked=[0])


def gains(decision: Decision, situation: str) -> None:
    if decision.gain is not None:
        show.chart(gains_chart(decision, situation), "gains", 220)


def second_opinion(state: GameState, decision: Decision) -> dict[str, str]:
    """The paper's model, where it would call something else."""
    if session.settings()["model"] != "default" or decision.decided:
        return {}
    paper = decide(state, "paper")
    if paper.call == decision.call:
        return {}
    said = f"{wording.NOUNS[paper.call]} ({paper.verdict}, boot {wording.percent(paper.boot_pct)})"
    return {"Second opinion": f"The paper's own model picks {said}."}


def pinned_beside(state: GameState) -> None:
    if (pinned := st.session_state.get("pinned")) is not None:
        rows, differ = comparison(pinned, state, session.model())
        st.subheader("Beside the pinned situation")
        show.table(rows, differ, words=True)
        show.csv_button("Comparison", "comparison", lambda: rows)


def pin_button(state: GameState) -> None:
    def pin(play: GameState | None) -> None:
        st.session_state["pinned"] = play

    st.button("Pin to compare", on_click=pin, args=(state,), icon=":material/keep:")
    if st.session_state.get("pinned") is not None:
        st.button("Unpin", on_click=pin, args=(None,))


def example_buttons() -> None:
    """One click loads a play and opens the page that the paper shows it on."""
    st.caption("Example plays from the paper behind wpcore, by Brill, Yurko and Wyner")
    with st.container(horizontal=True, gap="xsmall"):
        for example in EXAMPLES:
            st.button(f"{example.number}. {example.game}", on_click=_load, args=(example,))


def _load(example: Example) -> None:
    session.load(example.state, **({} if example.down == 4 else {"down": example.down}))
    if example.note:
        session.tell(example.note)
    session.go_to("decision" if example.down == 4 else "look_ahead")
