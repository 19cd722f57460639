"""A sentence on a page is a claim."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.helpers import call, play, random_states, states_of
from wpcore import decide, look_ahead, two_point
from wpcore.advice.chart import can_occur
from wpcore.advice.flips import break_even_line, flips
from wpcore.advice.score_and_time import tries_by_score_and_time
from wpcore.football.line import read_line
from wpcore.text import sentences, wording
from wpcore.text.table import decision_table
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps

CLOSE = {"lead": range(-11, 12)}
OVERTIME = {"quarter": 5, "clock": range(601), "timeouts": range(3), "opponent_timeouts": range(3)}
SWEPT = [
    *states_of(random_states(150, seed=11, **CLOSE)),
    *states_of(random_states(100, seed=12, quarter=2, clock=range(120), **CLOSE)),
    *states_of(random_states(170, seed=13, quarter=4, clock=range(300), **CLOSE)),
    *states_of(random_states(40, seed=14, lead=0, overtime_possession=range(1, 4), **OVERTIME)),
    *states_of(random_states(40, seed=15, lead=-3, overtime_possession=2, **OVERTIME)),
]
CLAUSE = re.compile(r"(?:[Oo]n|[Aa]t) (4th & \w+|midfield|.*? \d+) (.*?)(?:, and |\. |\.$)")


def advice_along(state, field, model):
    """What the page would say at each other value of one field, from the whole results."""
    values = np.arange(1, 100)
    spots = {"yardline": state.yardline, "yards_to_go": state.yards_to_go} | {field: values}
    yardline, to_go = np.broadcast_arrays(spots["yardline"], spots["yards_to_go"])
    occur = can_occur(yardline, to_go)
    plays = Snaps.of_states([state], model).at(yardline[occur, None], to_go[occur, None])
    results = {name: column.ravel() for name, column in results_of(plays, model).items()}
    return {
        value: verdict if verdict in ("toss-up", "decided") else option
        for value, verdict, option in zip(
            values[occur], results["verdict"], results["call"], strict=True
        )
    }


def check_changes(decision, sentence, field, model):
    state, here = decision.state, getattr(decision.state, field)
    now = "toss-up" if decision.verdict == "toss-up" else decision.call
    along, named = advice_along(state, field, model), []
    for place, claim in CLAUSE.findall(sentence):
        named.append(read_line(place, state.model_dump())[field])
        there = decide(state.replace(**{field: named[-1]}))
        if claim.endswith("takes over"):
            assert wording.NOUNS[there.call] in claim
            assert there.call != now
            assert (there.verdict == "toss-up") == (" or " in claim)
            assert not there.decided
        else:
            assert there.verdict == ("decided" if "decided" in claim else "toss-up")
    assert bool(named) != sentence.startswith("No other")
    for way in (-1, 1):  # nothing changes any sooner than it says
        nearest = min((way * (at - here) for at in named if way * (at - here) > 0), default=99)
        assert {said for at, said in along.items() if 0 < way * (at - here) < nearest} <= {now}


def check_break_even(decision, sentence):
    kicks = [decision.of_option("wp", o) for o in decision.options if o != "go"]
    fails, works = decision.wp_go_fail, decision.wp_go_success
    edges = [fails - max(kicks, default=-1), works - max(kicks, default=-1)]
    if sentence.startswith("No conversion"):
        assert min(edges) > -0.001 or max(edges) < 0.001
    elif "best at any" in sentence:
        assert min(edges) >= -1e-6
    else:
        needed = float(re.search(r"at an? ([\d.]+)%", sentence)[1]) / 100
        assert np.interp(needed, [0, 1], edges) == pytest.approx(0, abs=0.005 * (works - fails))


def test_every_sentence_on_what_would_change_the_call_is_true(model):
    live = [decision for decision in map(decide, SWEPT) if not decision.decided]
    assert (len(SWEPT), len(live) > 400) == (500, True)
    for decision in live:
        said = flips(decision, model)
        check_changes(decision, said["Distance"], "yards_to_go", model)
        check_changes(decision, said["Field position"], "yardline", model)
        check_break_even(decision, said["Conversion chance"])


def test_a_flip_past_the_charts_edge_is_found(model):
    said = flips(call("-2 2 57 4 4:45"), model)["Distance"]
    assert re.fullmatch(
        r"On 4th & \d+ it is the coach's call, and on .* the punt takes over\.", said
    )


def test_the_conversion_chance_beside_the_break_even_is_the_tables():
    late = {"quarter": 4, "clock": range(1, 40), "lead": range(-8, 1)}
    for state in states_of(random_states(150, seed=4, conversion_edge=range(-15, 16, 15), **late)):
        decision = decide(state)
        (go,) = (row for row in decision_table(decision) if row["Option"].startswith("Go"))
        whose = "With your edge it has" if state.conversion_edge else "The model gives it"
        assert f"{whose} {go['Success %']}" in break_even_line(decision)


def test_a_tie_is_said_to_count_half_where_one_is_likely():
    tying = {"overtime_possession": 2}
    assert "a tie counts half" in sentences.support(call("-3 5 20 5 0:03", **tying))
    assert "a tie counts half" in wording.caption(play("-3 5 20 5 0:03", **tying))
    assert "tie" not in sentences.support(call("-3 5 20 5 0:03", playoffs=True, **tying))


def with_results(**results):
    decision = call("0 1 40 1 10:00")
    return replace(decision, results=decision.results | results)


@pytest.mark.parametrize(
    ("gain", "verdict", "words"),
    [
        (0.003, "confident", "Little is at stake: the data favors going for it, by 0.3 win %."),
        (0.0094, "lean", "Little is at stake: the data leans toward going for it, by 0.9 win %."),
        (0.0003, "toss-up", "Little is at stake: it is the coach's call between going for it and"),
        (0.0096, "confident", "Go for it: confident, and the edge is clear (+1.0 win %)."),
        (0.0296, "confident", "Go for it: confident, and the edge is large (+3.0 win %)."),
        (0.02, "toss-up", "The data cannot tell: it is the coach's call between going for it and"),
    ],
)
def test_the_headline_tells_sure_from_big_and_agrees_with_its_figure(gain, verdict, words):
    assert sentences.headline(with_results(gain=gain, verdict=verdict)).startswith(words)


@pytest.mark.parametrize(
    ("share", "shown"),
    [(86 / 101, "85.1%"), (0.85, "85%"), (0.8467, "84.7%"), (0.698, "69.8%"), (0.9967, "99.7%")],
)
def test_a_boot_pct_never_rounds_across_a_verdict(share, shown):
    assert wording.boot(share) == shown


def test_a_relative_gain_is_given_only_where_there_is_one():
    assert "times" not in sentences.support(with_results(wp_go=0.051, wp_fg=0.05, wp_punt=0.05))
    assert "2.0 times" in sentences.support(with_results(wp_go=0.06, wp_fg=0.03, wp_punt=0.03))


def test_the_look_ahead_gives_no_orders_where_the_game_is_decided():
    ahead = look_ahead(play("10 6 36 4 1:40"), 3)
    assert 0 < ahead["decided"].sum() < len(ahead)
    assert "the game is all but decided" in sentences.series_line(list(ahead.itertuples()))
    over = look_ahead(play("30 6 36 4 1:40"), 3)
    assert sentences.series_line(list(over.itertuples())) == sentences.DECIDED


@pytest.mark.parametrize(
    "fields",
    [{"quarter": 4, "clock": 4, "lead": -1}, {"quarter": 5, "clock": 77, "lead": -1}],
)
def test_the_tries_chart_has_the_real_clock_and_overtimes_own_scores(model, fields):
    decision = two_point(**fields, overtime_possession=2)
    grid = tries_by_score_and_time(decision.state, model)
    assert (grid["quarter"] == 5).all() == (fields["quarter"] == 5)
    cell = grid.set_index(list(fields)).loc[tuple(fields.values())]
    assert cell["wp_two"] == pytest.approx(decision.wp_two, abs=1e-5)


@pytest.mark.parametrize(
    ("calls", "line"),
    [
        ("GGG???FF", "Go on 4th & 3 or less. 4 to 6 is your call. Kick from 7."),
        (
            "GFFkPP",
            "Go on 4th & 1. Field goal on 2 to 3. 4 is your call, field goal or punt. Punt from 5.",
        ),
        ("GGFGP", "Go on 4th & 2 or less. Field goal on 3. Go on 4. Punt from 5."),
        ("??P", "4th & 2 or less is your call. Punt from 3."),
        ("PPP", "Punt on 4th & 3 or less."),
    ],
)
def test_the_series_line_stays_true_however_the_calls_run(calls, line):
    boots = {
        "G": (1, 0, 0),
        "F": (0, 1, 0),
        "P": (0, 0, 1),
        "?": (0.6, 0.4, np.nan),
        "k": (0, 0.6, 0.4),
    }
    rows = []
    for to_go, letter in enumerate(calls, start=1):
        boot = dict(zip(("boot_go", "boot_fg", "boot_punt"), boots[letter], strict=True))
        boot |= {"boot_safety": np.nan, "boot_run_out": np.nan}
        best = max(boot, key=boot.get).removeprefix("boot_")
        verdict = "confident" if letter.isupper() else "toss-up"
        rows.append(SimpleNamespace(yards_to_go=to_go, call=best, verdict=verdict, **boot))
    assert sentences.series_line(rows) == line
