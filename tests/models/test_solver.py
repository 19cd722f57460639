"""The solver on games small enough to work out by hand, and against the questions that use it.

Its policy is played out, and its values counted, in `tests/validation/test_runs.py`.
"""

from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import play
from wpcore import decide
from wpcore.football.clock import kneel_chart
from wpcore.models.endgame import doubts
from wpcore.models.endgame.periods import END_OF_GAME, END_OF_HALF, OVERTIME, leads_to
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.solver import Solver, solve
from wpcore.models.endgame.table import SolvedTable
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import (
    FIELD_GOAL,
    NEXT_DOWN,
    THEIR_BALL,
    Ending,
    Option,
    Outcome,
)
from wpcore.models.outcomes.landing import KNOTS, Landing
from wpcore.models.regression import sigmoid
from wpcore.valuation.late_series import LateSeries
from wpcore.valuation.snaps import Snaps

SEASON = 2025
LONGEST_GOOD = 28  # yard line


class Tiny(Playbook):
    """Every play falls incomplete. A kick is good 60% of the time, if it is close enough."""

    def _option(self, down, name):
        page = self.pages[down]
        ones = np.ones((1, *page.yardline.shape), int)
        theirs = Outcome(Ending(THEIR_BALL, "fg"), 1.0, Landing.at(80 * ones))
        if name == "fg":
            good = np.where(page.yardline <= LONGEST_GOOD, 0.6, 0)[None, ..., None]
            return Option([Outcome(Ending(FIELD_GOAL, "fg"))], [theirs], good)
        short = Outcome(Ending(NEXT_DOWN, "incomplete"), 1.0, Landing.at(page.to_go[None]))
        return Option([theirs if down == 4 else short])


def solvers(model, period, seconds, most_lead=None, book=Playbook, teams=1):
    period = replace(period, seconds=seconds)
    period = replace(period, scores=leads_to(most_lead)) if most_lead else period
    found = [Solver(period, book.of(model.estimate, period)) for _ in range(teams)]
    list(solve(*found))
    return found


def value(solver, clock, yardline, lead, **more):
    fields = {"clock": clock, "yardline": yardline, "lead": lead} | more
    now = solver.period.moment(SEASON).replace(**{n: np.array([v]) for n, v in fields.items()})
    return solver.first_down(now).item()


def test_the_last_snap_of_a_tiny_game(model):
    (tiny,) = solvers(model, END_OF_GAME, 2, 5, Tiny)
    by_lead = [value(tiny, 1, 20, lead) for lead in (-4, -3, -2, 0, 1)]
    assert by_lead == pytest.approx([0, 0.6 / 2, 0.6, 0.6 + 0.4 / 2, 1], abs=1e-6)
    assert [value(tiny, 1, 40, lead) for lead in (-2, 0)] == pytest.approx([0, 0.5], abs=1e-6)


def test_a_tiny_first_half_is_worth_its_kick_in_points(model):
    (tiny,) = solvers(model, END_OF_HALF, 2, book=Tiny)
    assert END_OF_HALF.to_table(value(tiny, 1, 20, 0)) == pytest.approx(0.6 * 3, abs=1e-3)


def test_tiny_overtime_knows_which_kick_ends_it(model):
    (tiny,) = solvers(model, OVERTIME, 30, book=Tiny)
    by_lead = [value(tiny, 30, 20, lead) for lead in (0, -3, -7)]
    assert by_lead == pytest.approx([0.6 + 0.4 / 2, 0.6 / 2, 0], abs=1e-5)


def test_kneels_end_a_game_as_the_kneel_chart_says_if_there_is_room(model):
    (solver,) = solvers(model, END_OF_GAME, 126, 4)
    for theirs, most in enumerate(kneel_chart(model.outcomes.timing.exactly("kneel"))[1]):
        assert value(solver, most, 50, 1, opponent_timeouts=theirs) == pytest.approx(1)
        assert value(solver, most + 6, 50, 1, opponent_timeouts=theirs) < 0.9999
    assert value(solver, 49, 99, 4, opponent_timeouts=1) < 0.995


def test_every_option_of_every_down_ends_somewhere(model):
    book = Playbook.of(model.estimate, END_OF_GAME)
    for down, names in tree.OPTIONS.items():
        for name in names:
            for chances in filter(None, book.play(down, name)):
                shares = [share for _, share in chances.values()]
                assert sum(s.sum(axis=-1) for s in shares) == pytest.approx(1, abs=1e-4), name
                assert min(share.min() for share in shares) > -1e-6


@pytest.mark.parametrize(
    "words", ["-2 10 60 4 0:40", "-5 10 28 4 0:18", "3 10 72 4 2:30", "0 8 8 4 1:12"]
)
def test_a_questions_series_finds_the_first_down_that_the_solver_found(model, words):
    state = play(words, timeouts=1, opponent_timeouts=2, season=SEASON, over_under=45)
    snap, clock = Snaps.of_states([state], model), np.array([state.clock])
    series = LateSeries(snap, 1, model, state.clock, state.clock)
    solved = model.wp.endgame.stopped.at(snap.now[:, 0, 0], offenses=False).value
    assert series.at_the_snap(clock)[0] == pytest.approx(sigmoid(solved), abs=0.006)


@pytest.mark.parametrize("words", ["-2 5 33 4 0:09", "-5 3 3 4 0:03", "1 8 70 4 0:20"])
def test_a_late_fourth_down_is_the_same_by_the_solvers_step_and_by_the_members(model, words):
    state = play(words, timeouts=1, opponent_timeouts=1, season=SEASON)
    clock = np.array([state.clock])
    series = LateSeries(Snaps.of_states([state], model), 4, model, state.clock, state.clock)
    decision = decide(state)
    best = decision.of_option("wp", decision.call)
    assert series.at_the_snap(clock)[0] == pytest.approx(best, abs=0.02)


def test_a_packed_table_gives_back_its_values(model):
    (solver,) = solvers(model, END_OF_GAME, 12, 3)
    layer = END_OF_GAME.to_table(solver.first_downs[0])
    table = SolvedTable.of(solver.clockwork.clocks, np.array(leads_to(3)), layer[None])
    boards = solver.boards.replace(clock=np.asarray(9), yardline=KNOTS[12])
    assert table.at(boards)[0] == pytest.approx(layer[9, :, 11], abs=0.003)


def test_two_solvers_for_two_teams_alike_agree_with_one(model):
    (alone,), both = (solvers(model, END_OF_GAME, 16, 8, teams=teams) for teams in (1, 2))
    for team in both:
        assert np.abs(team.first_downs - alone.first_downs).max() < 1e-6


def test_a_model_with_one_doubts_change_takes_all_of_that_change_and_no_other(model):
    shares = doubts.member_shares(model.with_each_change)
    assert shares[:, 1:] == pytest.approx(np.eye(len(doubts.DOUBTS)), abs=0.02)


def test_every_doubt_moves_the_members_about_as_far_as_it_was_solved_for(model):
    spreads = model.wp.doubts.std(axis=1)
    assert ((spreads > 0.15) & (spreads < 1.5)).all()
