"""The clocks at which snaps are valued, and the chance of going from each to each."""

from functools import cache

import numpy as np

from wpcore.football import rules
from wpcore.football.clock import (
    FOUL,
    STOPPED,
    kneel_chart,
    run_clock,
    untimed_down,
    warning_stops_clock,
)
from wpcore.football.situation import Array, Situation
from wpcore.models.outcomes import huddle
from wpcore.models.outcomes.branches import Ending
from wpcore.models.outcomes.huddle import Arrival, Plan
from wpcore.models.outcomes.landing import between_knots
from wpcore.models.outcomes.timing import PLAY_SECONDS, Timing

# The seconds between clocks, and the clock up to which each step is taken. What is kept is some of
# what is solved. Values between two clocks lie on a straight line.
SOLVED_STEPS = {1: 30, 2: 45, 3: 132, 6: 2 * rules.QUARTER_SECONDS}
KEPT_STEPS = {1: 24, 2: 45, 6: 180, 12: 300, 30: rules.QUARTER_SECONDS}
AROUND_THE_WARNING = rules.TWO_MINUTE_WARNING + np.array([-1, 0, 1, 3, 9])


def clocks_to(last: int, steps: dict[int, int], timing: Timing, kneels: bool = True) -> Array:
    """From 0 to `last`, with both sides of the warning and, for `kneels`, of the kneel chart."""
    kneel = timing.exactly("kneel")
    snaps = np.ravel(list(kneel_chart(kneel).values()))
    edges = np.concatenate([snaps, snaps[snaps < rules.TWO_MINUTE_WARNING] - kneel])
    stepped = (np.arange(0, end + 1, step) for step, end in steps.items())
    starts = (-1, *steps.values())
    even = (clocks[clocks > start] for clocks, start in zip(stepped, starts, strict=False))
    clocks = np.unique(np.concatenate([*even, *[edges, edges + 1] * kneels, AROUND_THE_WARNING]))
    return clocks[clocks <= last]


class Clockwork:
    """Time's chances as matrices, [member, clock from, clock to].

    `moment` gives the quarter. A solver works from 0:00 upward, so it is `strict`: each play must
    end by the clock before its own.
    """

    def __init__(self, clocks: Array, moment: Situation, timing: Timing, strict: bool = False):
        self.clocks, self.timing, self.strict = clocks, timing, strict
        self.moments = moment.replace(clock=clocks[:, None])
        self.between = between_knots(clocks, np.arange(clocks[-1] + 1))  # [second, clock]
        self.after_play, self.after_whistle = cache(self._after_play), cache(self._after_whistle)

    def whistles(self, ending: Ending) -> tuple[Arrival, Array]:
        """When a play ends from each clock, and whether it brings the warning, [clock, second]."""
        whistle = run_clock(self.moments, PLAY_SECONDS)
        warned = warning_stops_clock(self.moments, whistle)
        if self.strict:
            before = np.concatenate([[0], self.clocks[:-1]])[:, None]
            whistle = whistle.replace(clock=np.minimum(whistle.clock, before))
        if ending.clock == FOUL:
            whistle = untimed_down(whistle)
        return Arrival(whistle.clock, self.timing.play(ending.takes)[None]), warned

    def spread(self, arrival: Arrival) -> Array:
        """[member, from, clock]: an arrival's chances, shared out between the nearest clocks."""
        return (arrival.chances.swapaxes(1, 2) @ self.between[arrival.clock]).swapaxes(0, 1)

    def _after_play(self, ending: Ending) -> dict[int, Array]:
        """By what the clock is doing at the whistle."""
        (clock, chances), warned = self.whistles(ending)
        if ending.clock in (STOPPED, FOUL):
            return {STOPPED: self.spread(Arrival(clock, chances))}
        parts = {ending.clock: ~warned, STOPPED: warned}
        return {
            effect: self.spread(Arrival(clock, chances * there[..., None]))
            for effect, there in parts.items()
        }

    def _after_whistle(self, plan: Plan, after_loss: bool) -> Array:
        return self.spread(huddle.after_whistle(self.moments, self.timing, plan, after_loss))
