import os
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tests.helpers import random_states, states_of

STRETCHES = {
    "early": {"quarter": range(1, 4), "clock": range(301, 901)},
    "last 2:00": {"quarter": 4, "clock": range(1, 121), "lead": range(-9, 10)},
}


def fresh_states(count: int, stretch: str) -> list[Any]:
    """Unseeded, so that no run sees states that anything was tuned to."""
    return states_of(random_states(count, seed=None, **STRETCHES[stretch]))


def median_seconds(work: Callable[[Any], Any], inputs: Iterable[Any]) -> float:
    times = []
    for given in inputs:
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(what: str, seconds: float, floor: float | None = None, more: str = "") -> None:
    def spelled(seconds: float) -> str:
        return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"

    beside = f"{spelled(floor)} | {seconds / floor:.2f}" if floor else " | "
    print(f"| {what} | {spelled(seconds)}{more} | {beside} |", flush=True)


def real_plays() -> Path | None:
    if folder := os.environ.get("WPCORE_DATA"):
        return Path(folder).resolve()
    print("| Skipped what needs real plays: set WPCORE_DATA | | | |")
    return None
