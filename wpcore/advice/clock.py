"""The clock, at the whistle and at the line: what to do, and when."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from wpcore.advice.clock_plans import Planner, Question
from wpcore.football.clock import kneel_chart
from wpcore.football.notation import clock_text
from wpcore.football.sides import check_side
from wpcore.football.situation import Array
from wpcore.football.state import GameState, down_of
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.endgame.periods import managed_share
from wpcore.models.model import Model
from wpcore.text import wording
from wpcore.valuation.decision import Decision
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.ways import Ways

KNEEL_KEY = "With this much left at the snap, or less, kneels end the game before fourth down."
CHART_SECONDS = np.arange(-30, 16)  # around the question's clock


def clock_call(
    state: GameState, down: int | None = None, model: ModelChoice = None, *, running: bool = False
) -> Decision:
    """`play`, `kneel`, `spike`, `fg` or `timeout`, at the line before fourth down.

    A spike and a timeout are on offer only with the clock `running`. Then a play takes time to
    call, the kicking team more to come on, and any of them may wait.
    """
    return answer(at_the_line(state, down, model, running))


def timeout(
    state: GameState, down: int | None = None, side: str = "offense", model: ModelChoice = None
) -> Decision:
    """`timeout` or `wait`, as a play ends with the clock running. The state is the next snap's.

    The state is the offense's, and the results are those of the `side` that is asking.
    """
    return answer(at_the_whistle(state, down, side, model))


def at_the_line(state: GameState, down: int | None, model: ModelChoice, running: bool) -> Question:
    model = load_model(model)
    return Question(
        model.complete(state), down_of(state, down, last=3), model, running=bool(running)
    )


def at_the_whistle(state: GameState, down: int | None, side: str, model: ModelChoice) -> Question:
    model, side = load_model(model), check_side(side)
    return Question(model.complete(state), down_of(state, down), model, side, at_whistle=True)


def answer(question: Question) -> Decision:
    snap = Snaps.of_states([question.state], question.model)
    clock = np.maximum(snap.moments.clock, not question.at_whistle)  # 0:00 is an untimed down
    planner = Planner(question, Ways(snap, question.down, question.model, clock, question.running))
    choices = planner.choices()
    offers = {name: choice and choice.wp[0] for name, choice in choices.items()}
    decision = Decision.between(question.state, offers, question.model.recipe.interval)
    if play := choices.get("play"):
        kind = planner.kind_of_play(play.plan)
        decision = decision.with_results(next_play=wording.KINDS_OF_PLAY.get(kind, ""))
    plans = {name: planner.describe(choice.plan) for name, choice in choices.items() if choice}
    said = {name: wording.plan_words(name, decision, **plan) for name, plan in plans.items()}
    return replace(decision, words=said).with_results(
        **plans["wait" if question.at_whistle else decision.call], plan=said[decision.call].order
    )


def against_the_clock(question: Question) -> pd.DataFrame:
    """Each option's `wp`, by `option` and `clock`, around the question's.

    It is empty where teams do not yet manage the clock, since no second changes much there.
    """
    state = question.state
    moment = Snaps.of_states([state], question.model).moments
    if not managed_share(moment) or moment.overtime & moment.playoffs:
        return pd.DataFrame()
    clocks = state.clock + CHART_SECONDS
    clocks = clocks[(clocks >= 1) & (clocks <= state.period[0])]
    (wps,) = around_the_clock([question], clocks - state.clock)
    rows = (pd.DataFrame({"option": n, "clock": clocks, "wp": wp[:, 0]}) for n, wp in wps.items())
    return pd.concat(rows, ignore_index=True)


def around_the_clock(questions: Sequence[Question], more_seconds: Array) -> list[dict[str, Array]]:
    """For questions about one snap: the WP [clock, member] of each option on offer.

    The clocks have this many seconds more than the snap's.
    """
    state, down, model, *_ = questions[0]
    snap, running = Snaps.of_states([state], model), any(each.running for each in questions)
    ways = Ways(snap, down, model, snap.moments.clock + more_seconds, running)
    choices = (Planner(question, ways).choices() for question in questions)
    return [{name: choice.wp for name, choice in each.items() if choice} for each in choices]


def kneel_rows(model: Model) -> list[dict[str, str]]:
    """The kneel chart, as a table to show."""
    chart = kneel_chart(model.outcomes.timing.exactly("kneel"))
    return [
        {"With the lead, on": f"{wording.DOWNS[down]} down"}
        | {f"They have {n} timeout{'s' * (n != 1)}": clock_text(at) for n, at in enumerate(clocks)}
        for down, clocks in chart.items()
    ]
