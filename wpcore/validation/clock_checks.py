"""Checks of the clock calls: against real results, a second at a time, and between two fits."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from wpcore.advice.clock import around_the_clock
from wpcore.advice.clock_plans import Question
from wpcore.data.training.schema import Tables
from wpcore.football import rules
from wpcore.football.clock import kneel_chart
from wpcore.football.situation import Array, Situation
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.valuation.downs import snap_values
from wpcore.valuation.options import value_options
from wpcore.valuation.results import offers
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote, vote

ONE_SCORE, TWO_SCORES = 8, 16
RESULTS_SEASONS = 16
# Each slice's bands, by their last values.
LAST_MINUTE = {
    "lead": {"down 4-8": -4, "down 1-3": -1, "tied": 0, "up 1-8": ONE_SCORE},
    "timeouts": {"none": 0, "some": rules.TIMEOUTS},
    "clock": {"to 0:10": 10, "0:11-0:20": 20, "0:21-0:30": 30, "0:31-1:00": 60},
}
STEPPED_STATES, STEPS = 1000, np.arange(11)
LAST_SECONDS, LARGE_STEP = 12, 0.10
ASKED_OF_HALVES = 600
STATE = ["yardline", "yards_to_go", "quarter", "clock", "lead", "timeouts", "opponent_timeouts"]


def last_minute(tables: Tables, model: Model) -> list[dict[str, Any]]:
    """Every snap of a one-score game's last 1:00, in slices: what was said, and who won."""
    recent = tables.of_seasons(tables.seasons[-1] - RESULTS_SEASONS + 1, tables.seasons[-1])
    snaps = pd.concat([recent.first_downs.assign(down=1), recent.later_downs])
    snaps = snaps.query("quarter == 4 and 0 < clock <= 60 and abs(lead) <= @ONE_SCORE")
    snaps = snaps.drop(columns=["wind", "temperature", "altitude"]).assign(roof="outdoors")
    snaps["said"] = snap_values(Snaps.of(snaps, model), snaps["down"].to_numpy(), model)[:, 0]
    bands = [
        pd.cut(snaps[column], [-np.inf, *bands.values()], labels=list(bands))
        for column, bands in LAST_MINUTE.items()
    ]
    rows = []
    for names, part in snaps.groupby(bands, observed=True):
        # As the model has it, so that a slice which every team won has an error too.
        spread = np.sqrt(part["said"] * (1 - part["said"])).groupby(part["game"]).sum()
        figures = {"snaps": len(part), "said": part["said"].mean(), "won": part["won"].mean()}
        error = np.sqrt((spread**2).sum()) / len(part)
        rows.append(dict(zip(LAST_MINUTE, names, strict=True)) | figures | {"error": error})
    return rows


def steps(model: Model, seed: int = 0, progress: Progress = quietly) -> list[dict[str, Any]]:
    """By question: the steps that turn one confident call into another, or move the best far."""
    found = stepped(late_states(STEPPED_STATES, seed), model, progress)
    counted = found[~found["by_rule"]].groupby("question")
    totals = counted.agg(steps=("flips", "size"), flips=("flips", "sum"), most=("moves", "max"))
    large = counted["moves"].apply(lambda moves: (moves >= LARGE_STEP).sum())
    return totals.assign(large=large).reset_index().to_dict("records")


def late_states(count: int, seed: int) -> pd.DataFrame:
    """Any down, score within two touchdowns and timeouts. Half are in a half's last minute."""
    random = np.random.default_rng(seed)
    quarter = random.choice([2, 4], count, p=[0.25, 0.75])
    most = np.where(random.random(count) < 0.5, 60, np.where(quarter == 4, 330, 200))
    yardline, down = random.integers(1, rules.FIELD, count), random.integers(1, 5, count)
    to_go = np.where(down == 1, rules.FIRST_DOWN_YARDS, random.integers(1, 16, count))
    own, theirs = random.integers(0, rules.TIMEOUTS + 1, (2, count))
    lead = np.round(random.normal(-1, 6, count)).clip(-TWO_SCORES, TWO_SCORES).astype(int)
    columns = (
        yardline,
        np.minimum(to_go, yardline),
        quarter,
        random.integers(1, most),
        lead,
        own,
        theirs,
    )
    return pd.DataFrame(dict(zip(STATE, columns, strict=True))).assign(down=down)


def stepped(states: pd.DataFrame, model: Model, progress: Progress = quietly) -> pd.DataFrame:
    """A row for each state, question and second more on the clock."""
    rows = []
    for done, fields in enumerate(states.to_dict("records")):
        progress("Stepping the clock", done, len(states))
        down, state = fields["down"], model.complete(GameState(**{n: fields[n] for n in STATE}))
        clocks = state.clock + STEPS
        for question, _, tally in _answers(state, down, model, STEPS):
            call, sure = (tally.results[n].ravel() for n in ("call", "verdict"))
            sure = sure == "confident"
            best = reduce(np.fmax, (v for n, v in tally.results.items() if n.startswith("wp_")))
            step = {
                "flips": (call[1:] != call[:-1]) & sure[1:] & sure[:-1],
                "moves": np.abs(np.diff(best.ravel())),
                "by_rule": _by_rule(state, clocks[:-1], model),
                "calls": [f"{a} to {b}" for a, b in pairwise(call)],
            }
            rows.append(pd.DataFrame(fields | {"clock": clocks[:-1], "question": question} | step))
    return pd.concat(rows, ignore_index=True)


def late_snaps(tables: Tables, seed: int) -> pd.DataFrame:
    """Some real ones, from the last 2:00 of each half."""
    snaps = pd.concat([tables.first_downs.assign(down=1), tables.later_downs])
    late = Situation.of(snaps).half_seconds <= rules.TWO_MINUTE_WARNING
    snaps = snaps[late & snaps["quarter"].isin([2, 4]) & (snaps["lead"].abs() <= TWO_SCORES)]
    return snaps.sample(min(ASKED_OF_HALVES, len(snaps)), random_state=seed)


def clock_answers(snaps: pd.DataFrame, model: Model) -> pd.DataFrame:
    """A row for each snap's timeout, spike or kneel on offer: the call, and that one's gain."""
    rows = []
    for fields in snaps[[*STATE, "down", "spread", "season"]].to_dict("records"):
        down = fields.pop("down")
        state = model.complete(GameState(**fields))
        for question, wps, tally in _answers(state, down, model, STEPS[:1]):
            said = {name: tally.results[name].item() for name in ("call", "verdict")}
            for option in wps.keys() & (
                {"timeout"} if "whistle" in question else {"spike", "kneel"}
            ):
                if others := [wp for name, wp in wps.items() if name != option]:
                    (gain,) = wps[option] - reduce(np.maximum, others)
                    rows.append(
                        said | {"option": option, "gain": gain[0], "variance": gain[1:].var(ddof=1)}
                    )
    return pd.DataFrame(rows).sort_values("option", kind="stable")


def between_halves(pairs: pd.DataFrame) -> list[dict[str, Any]]:
    """By option, from one half's `clock_answers` with the other's `gap` and whether it `agrees`.

    A timeout's calls are both answers to that question. A spike's or a kneel's are those to do it.
    """
    rows = []
    for option, part in pairs[pairs["verdict"] != "decided"].groupby("option"):
        sure = part[
            (part["verdict"] == "confident") & ((part["call"] == option) | (option == "timeout"))
        ]
        noise, claimed = 100 * np.sqrt([(part["gap"] ** 2).mean() / 2, part["variance"].mean()])
        agreement = {"confident": len(sure), "agrees": sure["agrees"].mean()}
        rows.append(
            {"option": option, "asked": len(part), **agreement, "noise": noise, "claimed": claimed}
        )
    return rows


def _answers(
    state: GameState, down: int, model: Model, more_seconds: Array
) -> Iterator[tuple[str, dict[str, Array], Vote]]:
    """For each question that this snap has: its options' WP [clock, member], and their vote."""
    asked = Question(state, down, model)
    questions = {
        "whistle, offense": asked._replace(at_whistle=True),
        "whistle, defense": asked._replace(at_whistle=True, side="defense"),
    }
    if down < 4:
        questions |= {"line, running": asked, "line, stopped": asked._replace(running=False)}
    found = around_the_clock(list(questions.values()), more_seconds)
    for question, wps in zip(questions, found, strict=True):
        always = np.ones(len(more_seconds), bool)
        yield question, wps, vote({n: (wp, always) for n, wp in wps.items()}, model.recipe.interval)
    if down == 4:
        plays = Snaps.of_states([state.replace(clock=state.clock + n) for n in more_seconds], model)
        yield "fourth down", {}, vote(offers(value_options(plays, model)), model.recipe.interval)


def _by_rule(state: GameState, clocks: Array, model: Model) -> Array:
    """Whether the rules make the step from each clock to one second more.

    They do in a half's last seconds, at the two-minute warning, and at the kneel chart's edges.
    """
    edges = np.ravel(list(kneel_chart(model.outcomes.timing.exactly("kneel")).values()))
    at_warning = (clocks >= rules.TWO_MINUTE_WARNING - 1) & (clocks <= rules.TWO_MINUTE_WARNING)
    kneels = np.isin(clocks, edges) & (state.quarter == 4) & (state.lead > 0)
    return (clocks <= LAST_SECONDS) | at_warning | kneels
