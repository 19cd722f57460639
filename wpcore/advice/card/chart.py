"""A small table of calls that is printed beside the fourth downs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wpcore.advice.card.bands import count_name

OTHERS = "Any other"  # the label of a last row, for all that have none

# Those of two are by whether it is our ball, or whether the clock is running.
TRIES, KNEELS = "After a touchdown", "Kneel chart"
TIMEOUTS = {True: "Our ball: when to call timeout", False: "Their ball: when to call timeout"}
AT_THE_LINE = {True: "Clock running: play, spike or kick", False: "Clock stopped: play or kick"}
SCORING = {True: "Our ball: score or go down", False: "Their ball: let them score"}
FLAGS = {
    True: "Our ball, their flag: when to decline",
    False: "Their ball, their flag: when to decline",
}
LATE_FLAGS = "Their ball, their flag, late: when to decline"
ONSIDE, TOSS = "Our kickoff: when to kick onside", "The overtime toss"
TITLES = [  # in the order that they are printed
    *(TRIES, KNEELS, TIMEOUTS[True], *AT_THE_LINE.values(), SCORING[True]),
    *(TIMEOUTS[False], SCORING[False], *FLAGS.values(), LATE_FLAGS, ONSIDE, TOSS),
]


@dataclass(frozen=True)
class Chart:
    title: str
    key: str  # how to read it
    headings: tuple[str, ...]  # of the rows' labels
    columns: tuple[str, ...]
    rows: Mapping[Any, list[str]]  # by a tuple of labels; a cell may have several lines
    loses: float | None = None  # win probability, on average, each time that it is followed
    shaded: str = ""  # the cell that stands out

    @property
    def note(self) -> str:
        """The key, and what following the chart gives up against the best call each time."""
        if self.loses is None:
            return self.key
        figure = f"about {100 * self.loses:.2f}" if self.loses >= 0.00005 else "under 0.01"
        return f"{self.key} Following it gives up {figure} win % each time, on average."

    def shades(self, cell: str) -> bool:
        return cell == self.shaded


def row_name(labels: Sequence[str]) -> str:
    return ", ".join(filter(None, labels))


def timeouts_left(counts: Sequence[int], ours: bool = True) -> str:
    """A column's heading, such as "2-3 timeouts" or "They have 1 timeout"."""
    span = count_name(counts)
    return f"{'They have ' * (not ours)}{span} timeout{'s' * (span != '1')}"
