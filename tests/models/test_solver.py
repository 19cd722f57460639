"""The solver on games small enough to work out by hand, and against its own policy played out."""

from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from wpcore.models.endgame.periods import END_OF_GAME, END_OF_HALF, OVERTIME, leads_to
from wpcore.models.endgame.playbook import Play, Playbook
from wpcore.models.endgame.solver import Solver
from wpcore.models.endgame.table import SolvedTable
from wpcore.models.outcomes.landing import SPOTS

SEASON = 2025


def first_member(fitted):
    if is_dataclass(fitted):
        return replace(
            fitted, **{f.name: first_member(getattr(fitted, f.name)) for f in fields(fitted)}
        )
    return fitted[..., :1] if isinstance(fitted, np.ndarray) else fitted


@pytest.fixture(scope="module")
def playbook(model):
    """The shipped Go model stands in for both the run and the pass."""
    outcomes = first_member(model.outcomes)
    calm = END_OF_GAME.scoreboards(SEASON).replace(lead=np.asarray(0))
    return Playbook.of(outcomes, outcomes.go, outcomes.go, calm)


@pytest.fixture(scope="module")
def tiny(playbook):
    """Every play falls incomplete. A kick is good 60% of the time from 30 out or closer."""

    def incomplete(down):
        short = np.zeros((3, *down.yardline.shape, 20), np.float32)
        short[2] = np.roll(down.after_kneel, -1, axis=-1)
        short[2, :, 19:] = down.after_kneel[:, 19:]
        return Play(np.zeros((*down.yardline.shape, 300), np.float32), short)

    downs = {
        n: replace(down, plays={"pass": incomplete(down)}) for n, down in playbook.downs.items()
    }
    never_run_back = replace(playbook.outcomes.field_goal, returned=np.zeros(1, "f4"))
    outcomes = replace(playbook.outcomes, field_goal=never_run_back)
    return replace(
        playbook,
        downs=downs,
        outcomes=outcomes,
        field_goal=np.where(SPOTS <= 30, 0.6, 0).astype("f4"),
    )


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
        for play in down.plays.values():
            total = play.ends_series.sum(axis=-1) + play.stays_short.sum(axis=(0, -1))
            assert total == pytest.approx(1, abs=1e-4)


def test_a_packed_table_gives_back_its_values(playbook):
    period = replace(END_OF_GAME, seconds=12, scores=leads_to(3))
    values = dict(Solver(period, playbook, SEASON).solve())
    boards = period.scoreboards(SEASON).replace(clock=np.asarray(9), yardline=np.asarray(37))
    stored = SolvedTable.of(period, values.items()).at(boards.select(boards.lead > -99))
    assert stored == pytest.approx(period.to_table(values[9][36]), abs=0.003)


class PlayedOut:
    """Plays games one snap at a time, by the solver's policy but with the rules written out anew.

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
                stacked = np.stack(list(options.values()))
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
        option, spot, marker = names[best[cell]], min(yardline, 99), yardline - to_go
        game = lead, own, theirs
        if option == "field goal":
            if self.random.random() < self.book.field_goal[spot]:
                return self.kickoff(clock - 6, lead + 3, own, theirs)
            run_back = self.random.random() < self.book.outcomes.field_goal.returned[0]
            return self.turnover(clock - 6, *game, 0 if run_back else min(92 - spot, 80))
        if option == "punt":
            punt = self.book.punt
            band = self.draw(punt.theirs.chances[0, spot, 0, :, 0])
            lands = self.draw(punt.theirs.bands[0, 0, 0, band])
            if self.random.random() < punt.muffed[0, spot, 0, 0] and lands:
                return self.snap(clock - 6, *game, 1, min(100 - lands, 10), 100 - lands)
            return self.turnover(clock - 6, *game, lands)
        if option == "kneel":
            clock, effect, to_go = clock - 3, 0, min(to_go + 1, 20)
        else:
            clock -= self.random.choice([3, 6, 6, 9])
            play = self.book.downs[down].plays[option]
            short = play.stays_short[:, cell[0], cell[1]].ravel()
            ending = self.draw(np.concatenate([play.ends_series[cell[:2]], short]))
            if ending in (0, 100):
                return self.touchdown(clock, *game)
            if ending < 200:
                return self.manage(
                    clock, *game, 1, min(ending % 100, 10), ending % 100, ending // 100
                )
            if ending < 300:
                return self.turnover(clock, *game, ending - 200)
            effect, to_go = (ending - 300) // 20, (ending - 300) % 20 + 1
        if down == 4:
            return self.turnover(clock, *game, max(100 - marker - to_go, 1))
        return self.manage(clock, *game, down + 1, to_go, marker + to_go, effect)

    def manage(self, clock, lead, own, theirs, down, to_go, yardline, effect):
        def worth(then):
            return self.value(then[0], lead, *then[1:], down, to_go, yardline)

        tempos = (15, 30, 39, min(max(clock - 3, 15), 39))
        choices = [(clock - tempo, own, theirs) for tempo in tempos]
        choices += [(clock, own - 1, theirs)] * (own > 0) + [(clock, own, theirs)] * (effect == 1)
        then = max(choices, key=worth)
        then = min([then] + [(clock, own, theirs - 1)] * (theirs > 0), key=worth)
        then = (clock, own, theirs) if effect == 2 else then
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
