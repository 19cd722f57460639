"""The league's record in spots like this one, with counts."""

from collections.abc import Mapping, Sequence

from wpcore.advice.story import Branch, place
from wpcore.data.league import LONGEST_DISTANCE, league
from wpcore.football import rules
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.text.wording import percent

NEAR = 2  # yards either way
FEWEST_FOR_A_SHARE = 20


def record(
    state: GameState, story: Mapping[str, Sequence[Branch]], ours: bool = True
) -> tuple[str, dict[str, str]]:
    """A title, and a line for each of the try, the kick, and the drives that they may give away."""
    counts, to_go = league(), min(state.yards_to_go, LONGEST_DISTANCE)
    distance = f"{to_go}{' or more' * (to_go == LONGEST_DISTANCE)}"
    lines = {f"Tries on 4th & {distance}": _share(counts.tries[to_go], "converted")}
    if "fg" in story:
        low, high = (yardline + rules.KICK_EXTRA_YARDS for yardline in _around(state.yardline))
        lines[f"Kicks of {low}-{high} yards"] = _share(_near(counts.kicks, state.yardline), "good")
    late = state.quarter not in (1, 3) and state.clock <= rules.TWO_MINUTE_WARNING
    for option in ("go", "punt" if "punt" in story else "fg"):
        if option in story and (start := story[option][-1].their_yardline):
            scored = _share(_near(counts.drives, start), "scored")
            lines[f"Drives from near {place(start, not ours)}{', with time' * late}"] = scored
    return "The league's record, {}-{}".format(*counts.record_seasons), lines


def _around(yardline: int) -> tuple[int, int]:
    return max(yardline - NEAR, 1), min(yardline + NEAR, rules.FIELD - 1)


def _near(counts: Array, yardline: int) -> Array:
    low, high = _around(yardline)
    return counts[low : high + 1].sum(axis=0)


def _share(counts: Array, word: str) -> str:
    tried, worked = counts
    share = f" ({percent(worked / tried)})" if tried >= FEWEST_FOR_A_SHARE else ""
    return f"{worked:,} of {tried:,} {word}{share}." if tried else "None."
