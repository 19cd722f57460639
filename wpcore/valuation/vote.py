"""What the members make of a set of options: the call, boot %, the gain and the verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from wpcore.football.situation import Array
from wpcore.models.bootstrap import interval

CONFIDENT_ABOVE, TOSS_UP_BELOW = 0.85, 0.70
TIE = 0.0005  # options this close round to the same tenth of a point, and share a member's vote
SAME = 1e-6  # closer than this, two values differ only by rounding
DECIDED = 0.01
NOT_OFFERED = np.float32(-1)


@dataclass(frozen=True)
class Vote:
    results: dict[str, Array]  # the shared result names
    gains: Array  # [..., member]: the call's WP minus that member's best other option


def vote(offers: Mapping[str, tuple[Array, Array]], level: float) -> Vote:
    """From each option's WP [..., member] and whether it is on offer [...].

    Where the estimate's options are the same, a team that is losing takes the first and boldest,
    and any other the last.
    """
    names = list(offers)
    wps = [np.where(offered[..., None], wp, NOT_OFFERED) for wp, offered in offers.values()]
    best = reduce(np.maximum, wps)
    estimates = np.stack(np.broadcast_arrays(*(wp[..., 0] for wp in wps)))  # [option, ...]
    tops = estimates >= best[..., 0] - SAME
    first, last = tops.argmax(axis=0), len(names) - 1 - tops[::-1].argmax(axis=0)
    call = np.where(best[..., 0] < 0.5, first, last)

    backs = [wp >= best - np.float32(TIE) for wp in wps]
    split = np.float32(1) / sum(back.view(np.uint8) for back in backs)
    boots = np.stack([np.einsum("...m,...m", back, split) for back in backs]).astype(float)
    boots /= boots.sum(axis=0)

    called, others = np.empty_like(best), np.full_like(best, NOT_OFFERED)
    for option, wp in enumerate(wps):
        rows, wp = call == option, np.broadcast_to(wp, best.shape)
        called[rows] = wp[rows]
        others[~rows] = np.maximum(others[~rows], wp[~rows])
    gains = called - others
    gains[others[..., 0] == NOT_OFFERED] = np.nan
    gain_low, gain_high = interval(gains, level)

    boot_pct = np.take_along_axis(boots, call[None], axis=0)[0]
    empty = np.where(estimates == NOT_OFFERED, np.nan, 0)
    over = decided(*(estimates + empty))
    results = {
        "call": np.array(names)[call],
        "verdict": verdict(boot_pct, over),
        "decided": over,
        "boot_pct": boot_pct,
        "gain": np.maximum(gains[..., 0], 0),
        "gain_low": gain_low,
        "gain_high": gain_high,
    }
    results |= {
        f"wp_{name}": wp for name, wp in zip(names, estimates.clip(0, 1) + empty, strict=True)
    }
    results |= {f"boot_{name}": boot for name, boot in zip(names, boots + empty, strict=True)}
    return Vote(results, gains)


def verdict(boot_pct: Array, over: Array) -> Array:
    grade = (boot_pct >= TOSS_UP_BELOW).astype(int) + (boot_pct > CONFIDENT_ABOVE)
    return np.array(["toss-up", "lean", "confident", "decided"])[np.where(over, 3, grade)]


def break_even(success: Array, failure: Array, alternative: Array) -> Array:
    """The chance of success at which a gamble is worth the alternative. Empty if none would do."""
    stake = success - failure
    chance = (alternative - failure) / np.where(stake > TIE, stake, np.nan)
    return np.where(chance > 1, np.nan, np.maximum(chance, 0))


def decided(*wps: Array) -> Array:
    """Whether the game is all but over: the best option under 1%, or every option over 99%."""
    return (reduce(np.fmax, wps) < DECIDED) | (reduce(np.fmin, wps) > 1 - DECIDED)
