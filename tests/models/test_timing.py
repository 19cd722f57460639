"""The fitted seconds, against the real clock and against made-up plays."""

import numpy as np
import pandas as pd
import pytest

from wpcore.models.outcomes.timing import (
    HURRIES,
    HURRY_SECONDS,
    PLAY_SECONDS,
    PLAYS,
    Timing,
    between_teams,
)

# After a catch in bounds with no timeouts, 2010-2025: by the clock at its snap, how often the
# offense got another.
ANOTHER_SNAP = {(5, 8): 0.08, (9, 12): 0.24, (13, 14): 0.72, (15, 16): 0.83}
ANOTHER_SNAP |= {(17, 20): 0.95, (21, 30): 1.0}


@pytest.mark.parametrize(
    ("kind", "seconds"),
    {"incomplete": 5, "quick": 4, "sideline": 6.3, "gain": 6.7, "fg": 4, "punt": 9.2}.items(),
)
def test_a_play_takes_as_long_as_real_ones_do(model, kind, seconds):
    assert PLAY_SECONDS @ model.outcomes.timing.play(kind)[:, 0] == pytest.approx(seconds, abs=0.5)


@pytest.mark.parametrize(("band", "real"), ANOTHER_SNAP.items())
def test_another_snap_comes_as_often_as_it_really_does(model, band, real):
    timing, chances = model.estimate.timing, []
    for clock in range(band[0], band[1] + 1):
        whistle = clock - PLAY_SECONDS
        hurry = timing.hurry("to_spike", np.maximum(whistle, 0))[..., 0]
        in_time = (hurry * (whistle[:, None] > HURRY_SECONDS)).sum(axis=1)
        chances.append(timing.play("gain")[:, 0] @ in_time)
    assert np.mean(chances) == pytest.approx(real, abs=0.12)


def test_the_members_hurries_differ_by_as_much_as_teams_do(model):
    to_spike = model.outcomes.timing.hurry_mean("to_spike", np.asarray(30))
    assert 0.9 < to_spike[1:].std() < 1.6


def made_up(random, teams_differ=0.0):
    """Plays of 6 seconds and hurries of 10 more. The clock cuts some of each short."""
    kind, team = random.choice([*PLAYS, *HURRIES], 40_000), random.integers(100, size=40_000)
    is_hurry = np.isin(kind, HURRIES)
    seconds = 6 * random.lognormal(-0.02, 0.2, len(kind))
    seconds += is_hurry * (
        random.normal(10, 2, len(kind)) + random.normal(0, teams_differ, 100)[team]
    )
    clock = random.integers(4, 60, len(kind)) + 8 * is_hurry
    timed = {"seconds": np.minimum(seconds.round(), clock), "cut_short": seconds.round() >= clock}
    rest = {"weight": 1.0, "after_loss": False, "long_gain": False, "season": 2025}
    return pd.DataFrame({"kind": kind, "team": team, "clock": clock, **timed, **rest})


def test_plays_that_the_clock_cut_short_do_not_make_the_rest_look_quick():
    timing = Timing.fit(made_up(np.random.default_rng(0)))
    assert timing.means["gain"][0] == pytest.approx(6, abs=0.15)
    assert timing.hurry_mean("to_spike", np.array([9, 40]))[:, 0] == pytest.approx(10, abs=0.4)


@pytest.mark.parametrize("teams_differ", [0, 1.5])
def test_luck_is_not_taken_for_a_difference_between_teams(teams_differ):
    found = between_teams(made_up(np.random.default_rng(1), teams_differ))
    assert found == pytest.approx(teams_differ, abs=0.3)
