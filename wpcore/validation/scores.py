"""How good a column of win probabilities is: log loss, calibration and drift."""

from typing import Any

import numpy as np
import pandas as pd

from wpcore.football.situation import Array, Situation
from wpcore.models.endgame.periods import GAME_FULL_SECONDS, HALF_FULL_SECONDS

SURE = 1e-6  # no forecast is scored as surer than this
LEAD_EDGES = (-8.5, -3.5, -0.5, 0.5, 3.5, 8.5)
YARDLINE_EDGES = (20.5, 40.5, 60.5, 80.5)
CLOCK_EDGES = (60, 120, 180, 300, 900, 1800, 2700)  # seconds left in the half or the game
LEAST_IN_BIN = 30
JACKKNIFE = 20
BOOT_BANDS = {"under 70": 0, "70-85": 0.70, "85-95": 0.85, "95-99": 0.95, "100": 0.995}
ORDINARY, BEFORE_HALFTIME, LATE = "ordinary time", "end of first half", "last 5:00"


def boot_band(boot_pct: pd.Series) -> Any:
    return pd.cut(boot_pct, [*BOOT_BANDS.values(), np.inf], right=False, labels=[*BOOT_BANDS]).array


def stretch_of(now: Situation) -> Array:
    """Where the solver has taken over, by name, and ordinary time elsewhere."""
    ends = [
        now.overtime,
        now.game_seconds <= GAME_FULL_SECONDS,
        now.half_seconds <= HALF_FULL_SECONDS,
    ]
    return np.select(ends, ["overtime", LATE, BEFORE_HALFTIME], ORDINARY)


def log_losses(won: Array, wp: Array) -> Array:
    wp = np.clip(np.asarray(wp, float), SURE, 1 - SURE)
    return -(won * np.log(wp) + (1 - won) * np.log(1 - wp))


def mean_and_error(values: Array, game: Array) -> tuple[float, float]:
    """A mean over plays, and its standard error with each game as one draw."""
    values = np.asarray(values, float)
    by_game = pd.Series(values - values.mean()).groupby(np.asarray(game)).sum()
    return float(values.mean()), float(np.sqrt((by_game**2).sum()) / len(values))


def calibration(
    forecast: Array, happened: Array, game: Array, band: pd.Series
) -> list[dict[str, Any]]:
    """For each band: what was forecast, what happened, and the standard error of their gap."""
    frame = pd.DataFrame(
        np.column_stack([forecast, happened, game]),
        columns=["forecast", "happened", "game"],
        dtype=float,
    )
    return [
        {
            "band": str(name),
            "plays": len(rows),
            "forecast": rows["forecast"].mean(),
            "happened": rows["happened"].mean(),
            "error": mean_and_error(rows["happened"] - rows["forecast"], rows["game"])[1],
        }
        for name, rows in frame.groupby(band.reset_index(drop=True), observed=True)
    ]


def drift(downs: pd.DataFrame, wp: Array) -> list[dict[str, Any]]:
    """By period, in points: how far WP moves on average from one first down to the next.

    A right model expects no change. This is the root mean square of the mean change within bins
    of lead, field position and time, less what sampling noise alone would give. `downs` are the
    regulation first downs of whole games, in order; the last one moves to the result.
    """
    home, game = downs["home"].to_numpy(), downs["game"].to_numpy()
    home_wp = pd.Series(np.where(home, wp, 1 - wp))
    home_won = pd.Series(np.where(home, downs["won"], 1 - downs["won"]))
    change = (home_wp.groupby(game).shift(-1).fillna(home_won) - home_wp) * np.where(home, 1, -1)

    now = Situation.of(downs)
    period = stretch_of(now)
    seconds = np.where(period == BEFORE_HALFTIME, now.half_seconds, now.game_seconds)
    bins = [
        np.digitize(now.lead, LEAD_EDGES),
        np.digitize(now.yardline, YARDLINE_EDGES),
        np.digitize(seconds, CLOCK_EDGES),
    ]

    def by_period(rows: Array) -> pd.Series:
        keys = [key[rows] for key in (period, *bins)]
        cells = change[rows].groupby(keys).agg(["mean", "sem", "size"])
        cells = cells[cells["size"] >= LEAST_IN_BIN]
        excess = ((cells["mean"] ** 2 - cells["sem"] ** 2) * cells["size"]).groupby(level=0).sum()
        return 100 * np.sqrt(excess.clip(lower=0) / cells["size"].groupby(level=0).sum())

    # The standard error is a jackknife's, leaving out one group of games at a time.
    without = pd.DataFrame([by_period(game % JACKKNIFE != group) for group in range(JACKKNIFE)])
    error = without.std(ddof=0) * np.sqrt(JACKKNIFE - 1)
    overall = by_period(np.ones(len(game), bool))
    return [{"period": name, "drift": rms, "error": error[name]} for name, rms in overall.items()]
