"""One decision on the page, for a fourth down or a try."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from wpcore.advice.decide import decide
from wpcore.advice.examples import EXAMPLES, Example
from wpcore.advice.pinned import Asked, comparison
from wpcore.figures.gains import gains_chart
from wpcore.football.state import GameState
from wpcore.text import sentences, wording
from wpcore.text.table import decision_table
from wpcore.ui import visitor
from wpcore.ui.display import charts, exports, show
from wpcore.ui.display.exports import About
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import button
from wpcore.valuation.decision import Decision

BOOT_NOTE = (
    "**Boot %** is the share of models, each fit to a reshuffled NFL history, that pick the "
    "option. Above 85% is confident; under 70% the data cannot tell. **Gain** is the call's win % "
    "minus the next best option's, in points."
)


def verdict(decision: Decision, ours: bool, brief: bool = False) -> None:
    """Here and below, `ours` is whether the choice is the visitor's own team's."""
    picked = decision.verdict in ("confident", "lean")
    support = "" if brief else sentences.support(decision)
    show.answer(sentences.headline(decision), support, decision.call if picked else None, ours)


def verdict_and_table(decision: Decision, ours: bool) -> None:
    verdict(decision, ours)
    show.table(decision_table(decision), marked=[] if decision.decided else [0])


def gains_and_flips(decision: Decision, about: About, flips: Callable[[], dict[str, str]]) -> None:
    """Where the game is all but decided, there is no call to weigh or to change."""
    if decision.decided:
        return
    left, right = st.columns([6, 5], gap="medium")
    if decision.gain is not None:
        with left:
            charts.draw(gains_chart(decision, about.caption), "gains", 160, about)
    with right:
        show.facts("What would change the call?", flips())
    show.note(BOOT_NOTE)


def in_full(decision: Decision, about: About, kind: str, ours: bool = True) -> None:
    """The sentence, the table and the members' gains, for a question with nothing to flip."""
    verdict_and_table(decision, ours)
    gains_and_table_file(decision, about, kind)


def gains_and_table_file(decision: Decision, about: About, kind: str) -> None:
    if decision.gain is not None and not decision.decided:
        charts.draw(gains_chart(decision, about.caption), "gains", 140, about)
    if not session.presenting():
        name, row = f"{about.file_name(kind)}.csv", about.columns | decision.to_dict()
        exports.button_beside_typing(
            "Table (CSV)", name, lambda: exports.with_record([row], about), type="tertiary"
        )


def second_opinion(state: GameState, decision: Decision) -> dict[str, str]:
    """The paper's model, where it is itself confident of something else."""
    if session.settings()["model"] != "default":
        return {}
    paper = decide(state, "paper")
    if paper.call == decision.call or paper.verdict != "confident":
        return {}
    said = f"{wording.NOUNS[paper.call]} (boot {wording.boot(paper.boot_pct)})"
    return {"Second opinion": f"The paper's own model is confident of {said}."}


def pinned_beside(about: About) -> None:
    if (pin := session.settings()["pin"]) is not None:
        asked = (
            Asked(session.state(of), session.model(of), session.names(of)) for of in (pin, None)
        )
        rows, differ = comparison(next(asked), next(asked), session.our_ball())
        st.subheader("Beside the pinned situation")
        show.table(rows, differ, words=True)
        exports.csv_button("Comparison", "comparison", lambda: rows, About(about.words))


def pin_button() -> None:
    def pin() -> None:
        session.change(pin={name: session.settings()[name] for name in link.QUESTION})

    button("Pin to compare", pin, icon=":material/keep:")
    if session.settings()["pin"] is not None:
        button("Unpin", lambda: session.change(pin=None))


def example_buttons() -> None:
    """One click loads a play and opens the page that the paper shows it on."""
    st.caption("Example plays from the paper behind wpcore, by Brill, Yurko and Wyner")
    with st.container(horizontal=True, gap="xsmall"):
        for example in EXAMPLES:
            button(f"{example.number}. {example.game}", partial(_load, example))


def _load(example: Example) -> None:
    session.load(example.state, **({} if example.down == 4 else {"down": example.down}))
    if example.note:
        visitor.tell(example.note)
    visitor.go_to("decision" if example.down == 4 else "look_ahead")
