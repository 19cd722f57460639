"""The solver on games small enough to work out by hand, and against its own policy played out."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.helpers import play
from wpcore.football.transitions import FOUL, SIDELINE, STOPPED
from wpcore.models.endgame.periods import END_OF_GAME, END_OF_HALF, OVERTIME, leads_to
from wpcore.models.endgame.playbook import Playbook
from wpcore.models.endgame.solver import Solver
from wpcore.models.endgame.table import SolvedTable
from wpcore.models.outcomes.landing import SPOTS
from wpcore.valuation import curves
from wpcore.valuation.fourth_downs import FourthDowns
from wpcore.valuation.options import value_options

# A playbook's endings: our ball by clock effect, then these.
THEIR_BALL, FIELD_GOAL, SAFETY = 400, 500, 501
SEASON = 2025


@pytest.fixture(scope="module")
def playbook(model):
    return Playbook.of(model.estimate, model.wp.endgame.run, model.wp.endgame.dropback)


@pytest.fixture(scope="module")
def tiny(playbook):
    """Every play falls incomplete. A kick is good 60% of the time from 30 out or closer."""

    def only(like, chances):
        return replace(
            like, reached=np.array(list(chances)), ends_series=np.stack(list(chances.values()), -1)
        )

    good = np.where(SPOTS <= 30, 0.6, 0).astype("f4")[:, None]
    downs = {}
    for number, down in playbook.downs.items():
        ones = np.ones(down.yardline.shape, "f4")
        if number == 4:
            plays = {"go": only(down.plays["go"], {THEIR_BALL + 80: ones})}
        else:
            plays = {"pass": only(down.plays["shot"], {THEIR_BALL: 0 * ones})}
            same_distance = down.plays["shot"].stays_short[STOPPED] > 0
            plays["pass"] = replace(
                plays["pass"], stays_short={STOPPED: same_distance.astype("f4")}
            )
        kick = only(down.kicks["fg"], {FIELD_GOAL: good, THEIR_BALL + 80: 1 - good})
        downs[number] = replace(down, plays=plays, kicks={"fg": kick})
    return replace(playbook, downs=downs)


def solved(period, playbook, seconds, scores=None):
    period = replace(period, seconds=seconds, scores=scores or period.scores)
    values = dict(Solver(period, playbook, SEASON).solve())

    def value(clock, yardline, lead, timeouts=0, opponent_timeouts=0, answerable=0):
        score = period.scores.index((answerable, lead))
        return values[clock][yardline - 1, 16 * score + 4 * timeouts + opponent_timeouts]

    return value


def test_the_last_snap_of_a_tiny_game(tiny):
    value = solved(END_OF_GAME, tiny, 3, leads_to(5))
    by_lead = [value(3, 25, lead) for lead in (-4, -3, -2, 0, 1)]
    assert by_lead == pytest.approx([0, 0.6 / 2, 0.6, 0.6 + 0.4 / 2, 1], abs=1e-6)
    assert [value(3, 31, lead) for lead in (-2, 0)] == pytest.approx([0, 0.5], abs=1e-6)


def test_a_tiny_first_half_is_worth_its_kick_in_points(tiny):
    value = solved(END_OF_HALF, tiny, 3, leads_to(5))
    assert END_OF_HALF.to_table(value(3, 25, 0)) == pytest.approx(0.6 * 3, abs=1e-3)


def test_tiny_overtime_knows_which_kick_ends_it(tiny):
    value = solved(OVERTIME, tiny, 30)
    assert value(30, 25, 0) == pytest.approx(0.6 + 0.4 / 2, abs=1e-5)
    assert value(30, 25, -3) == pytest.approx(0.6 / 2, abs=1e-5)
    assert value(30, 25, -7) == 0


def test_three_kneels_end_a_game_unless_timeouts_stop_them(playbook):
    value = solved(END_OF_GAME, playbook, 126, leads_to(4))
    assert value(120, 50, 1) == pytest.approx(1)
    assert value(126, 50, 1) < 0.999  # the two-minute warning is a timeout too
    assert value(87, 50, 1, opponent_timeouts=1) == pytest.approx(1)
    assert value(105, 50, 1, opponent_timeouts=1) < 0.999
    assert value(120, 50, 1, opponent_timeouts=3) < value(120, 50, 1, opponent_timeouts=2)


def test_every_play_in_the_playbook_ends_somewhere(playbook):
    for down in playbook.downs.values():
        for option in (down.plays | down.kicks).values():
            short = sum(chances.sum(axis=-1) for chances in option.stays_short.values())
            assert option.ends_series.sum(axis=-1) + short == pytest.approx(1, abs=1e-4)
            assert option.ends_series.min(initial=0) > -1e-6


@pytest.mark.parametrize("clock", [3, 6, 9, 15])
def test_the_solver_and_the_valuation_give_the_same_values_from_the_same_table(
    model, playbook, clock, monkeypatch
):
    """The playbook's chances are for a calm moment, so the valuation is given those too."""
    period = replace(END_OF_GAME, seconds=clock, scores=leads_to(16))
    solver = Solver(period, playbook, SEASON)
    list(solver.solve())

    def worth(now):
        return solver.worth(now.replace(clock=np.where(now.clock == 1, 3, now.clock)))

    same_table = SimpleNamespace(
        outcomes=playbook.outcomes,
        wp=SimpleNamespace(worth=worth, endgame=SimpleNamespace(worth=worth)),
        complete=model.complete,
        situation=model.situation,
    )
    calm = END_OF_GAME.scoreboards(SEASON).replace(lead=np.asarray(0))
    chance = type(playbook.outcomes.go).chance
    monkeypatch.setattr(
        type(playbook.outcomes.go),
        "chance",
        lambda go, now, *rest: chance(go, calm.replace(yardline=now.yardline), *rest),
    )
    monkeypatch.setattr(curves, "KNOTS", SPOTS)
    monkeypatch.setattr(curves, "_BETWEEN_KNOTS", np.eye(len(SPOTS), dtype="f4"))

    solved, compared = solver.options(clock, 4), set()
    solved["go"] = np.maximum(solved["go"], solved.pop("shot"))
    for lead, own, theirs in ((-5, 0, 0), (-2, 1, 0), (0, 2, 1), (1, 0, 0), (4, 0, 2)):
        for yardline, to_go in ((3, 3), (8, 2), (33, 5), (48, 1), (70, 8), (97, 10)):
            words = f"{lead} {to_go} {yardline} 4 {clock}"
            state = play(words, timeouts=own, opponent_timeouts=theirs, season=SEASON)
            options = value_options(FourthDowns.of_states([state], same_table), same_table)
            cell = yardline - to_go, to_go - 1, 16 * (lead + 16) + 4 * own + theirs
            for name, option in options.items():
                if option.offered.all():
                    assert option.worth.wp.item() == pytest.approx(solved[name][cell], abs=1e-4)
                    compared.add(name)
    assert compared == set(solved)


def test_a_packed_table_gives_back_its_values(playbook):
    period = replace(END_OF_GAME, seconds=12, scores=leads_to(3))
    values = dict(Solver(period, playbook, SEASON).solve())
    boards = period.scoreboards(SEASON).replace(clock=np.asarray(9), yardline=np.asarray(37))
    table = SolvedTable.of(period.stored_scores, [{c: period.stored(v) for c, v in values.items()}])
    (stored,) = table.at(boards.select(boards.lead > -99))
    assert stored == pytest.approx(period.to_table(values[9][36]), abs=0.003)


def test_two_solvers_for_two_teams_alike_agree_with_one(playbook):
    period = replace(END_OF_GAME, seconds=24, scores=leads_to(8))
    ours, theirs = (Solver(period, playbook, SEASON) for _ in range(2))
    alone = dict(Solver(period, playbook, SEASON).solve())
    for clock, both in ours.against(theirs):
        assert np.abs(both - alone[clock]).max() < 1e-6


class PlayedOut:
    """Plays games one snap at a time, by the solver's policy but with clock and score written anew.

    Only the last minute, so there is no two-minute warning and the sideline always stops the clock.
    Each method returns the result for the team that has the ball when it is called.
    """

    def __init__(self, playbook, seconds, most_lead):
        self.period = replace(END_OF_GAME, seconds=seconds, scores=leads_to(most_lead))
        self.book, self.most, self.random = playbook, most_lead, np.random.default_rng(0)
        solver, self.values, self.best = Solver(self.period, playbook, SEASON), {}, {}
        for clock, _ in solver.solve():
            for down in playbook.downs:
                options = solver.options(clock, down)
                stacked = np.stack(np.broadcast_arrays(*options.values()))
                self.values[clock, down] = stacked.max(axis=0)
                self.best[clock, down] = list(options), stacked.argmax(axis=0).astype(np.int8)

    def cell(self, lead, own, theirs, down, to_go, yardline):
        board = 16 * (min(max(lead, -self.most), self.most) + self.most) + 4 * own + theirs
        return (yardline - 1, 0, board) if down == 1 else (yardline - to_go, to_go - 1, board)

    def value(self, clock, lead, own, theirs, down, to_go, yardline):
        if clock <= 0:
            return (np.sign(lead) + 1) / 2
        return self.values[clock, down][self.cell(lead, own, theirs, down, to_go, yardline)]

    def draw(self, chances):
        return int(np.searchsorted(np.cumsum(chances), self.random.random() * chances.sum()))

    def snap(self, clock, lead, own, theirs, down, to_go, yardline):
        if clock <= 0:
            return (np.sign(lead) + 1) / 2
        cell = self.cell(lead, own, theirs, down, to_go, yardline)
        names, best = self.best[clock, down]
        page, name, game = self.book.downs[down], names[best[cell]], (lead, own, theirs)
        option = (page.plays | page.kicks)[name]
        row = (min(yardline, 99), 0) if name in page.kicks else cell[:2]
        lengths = list(option.seconds)
        clock -= lengths[self.draw(np.array(list(option.seconds.values())))]
        short = [chances[row] for chances in option.stays_short.values()]
        drawn = self.draw(np.concatenate([option.ends_series[row], *short]).clip(0))
        if drawn >= len(option.reached):
            kind, distance = divmod(drawn - len(option.reached), 20)
            effect, to_go, marker = list(option.stays_short)[kind], distance + 1, yardline - to_go
            return self.manage(clock, *game, down + 1, to_go, marker + to_go, effect)
        ending = int(option.reached[drawn])
        effect, spot = divmod(ending, 100)
        if ending == FIELD_GOAL:
            return self.kickoff(clock, lead + 3, own, theirs)
        if ending == SAFETY:
            kicks = self.book.outcomes.free_kicks
            start = round(kicks.start[0]) * (self.random.random() > kicks.returned[0])
            return self.turnover(clock - 3 * (start > 0), lead - 2, own, theirs, start)
        if ending >= THEIR_BALL:
            return self.turnover(clock, *game, spot)
        if spot == 0:
            return self.touchdown(clock, *game)
        clock = max(clock, 3) if effect == FOUL else clock
        return self.manage(clock, *game, 1, min(spot, 10), spot, effect)

    def manage(self, clock, lead, own, theirs, down, to_go, yardline, effect):
        def worth(then):
            return self.value(then[0], lead, *then[1:], down, to_go, yardline)

        tempos = (15, 30, 39, min(max(clock - 3, 15), 39))
        choices = [(clock - tempo, own, theirs) for tempo in tempos]
        choices += [(clock, own - 1, theirs)] * (own > 0) + [(clock, own, theirs)] * (
            effect == SIDELINE
        )
        then = max(choices, key=worth)
        then = min([then] + [(clock, own, theirs - 1)] * (theirs > 0), key=worth)
        then = (clock, own, theirs) if effect in (STOPPED, FOUL) else then
        return self.snap(then[0], lead, *then[1:], down, to_go, yardline)

    def turnover(self, clock, lead, own, theirs, spot):
        if spot == 0:
            return 1 - self.touchdown(clock, -lead, theirs, own)
        return 1 - self.snap(clock, -lead, theirs, own, 1, min(spot, 10), spot)

    def touchdown(self, clock, lead, own, theirs):
        tries = self.book.outcomes.tries
        chances = {7: tries.extra_points.at(np.asarray(SEASON))[0], 8: tries.two_point[0]}
        after = {n: max(self.kicks(clock, lead + n, own, theirs)) for n in (6, 7, 8)}
        points = max(chances, key=lambda n: chances[n] * (after[n] - after[6]))
        good = self.random.random() < chances[points]
        return self.kickoff(clock, lead + (points if good else 6), own, theirs)

    def kicks(self, clock, lead, own, theirs):
        """What a deep kick and an onside kick are worth."""
        start = self.book.outcomes.kickoff.start_yardline(np.asarray(SEASON))
        chance = self.book.outcomes.kickoff.onside_recovery[0]
        deep, lost = (1 - self.value(clock - 3, -lead, theirs, own, 1, 10, y) for y in (start, 45))
        kept = self.value(clock - 3, lead, own, theirs, 1, 10, 55)
        return deep, (chance * kept + (1 - chance) * lost) * (lead < 0)

    def kickoff(self, clock, lead, own, theirs):
        kickoff = self.book.outcomes.kickoff
        deep, onside = self.kicks(clock, lead, own, theirs)
        if onside <= deep:
            start = int(kickoff.start_yardline(np.asarray(SEASON)))
            return self.turnover(clock - 3, lead, own, theirs, start)
        if self.random.random() < kickoff.onside_recovery[0]:
            return self.snap(clock - 3, lead, own, theirs, 1, 10, 55)
        return self.turnover(clock - 3, lead, own, theirs, 45)


@pytest.fixture(scope="module")
def played_out(playbook):
    return PlayedOut(playbook, seconds=60, most_lead=9)


@pytest.mark.parametrize(
    "start", [(60, -2, 1, 0, 1, 10, 70), (45, -7, 2, 3, 1, 10, 25), (60, 0, 0, 2, 1, 10, 55)]
)
def test_games_played_with_its_policy_are_won_as_often_as_it_says(played_out, start):
    results = np.array([played_out.snap(*start) for _ in range(5000)])
    error = results.std() / np.sqrt(len(results))
    assert results.mean() == pytest.approx(played_out.value(*start), abs=3 * error)
