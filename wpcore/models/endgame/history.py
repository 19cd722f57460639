"""Values that have been worked out, by the clock."""

import numpy as np

from wpcore.football.situation import Array


class History:
    """Values [group, marker, distance, clock, scoreboard], for the last `length` clocks written.

    Clocks are numbered by their place in a `Clockwork`. The earliest to be held is `first`.
    """

    def __init__(self, length: int, first: int = 0) -> None:
        self.length, self.first = length, first
        self.values = np.empty(0)

    def __setitem__(self, clocks: slice, values: Array) -> None:
        if not self.values.size:
            self.values = np.zeros((*values.shape[:-2], self.length, values.shape[-1]), "f4")
        self.values[..., self._slots(clocks.start, clocks.stop), :] = values

    def __getitem__(self, clocks: slice) -> Array:
        return self.values[..., self._slots(clocks.start, clocks.stop), :]

    def average(self, chances: Array) -> Array:
        """Over the clocks that may come next, from their chances [group, clock from, clock to]."""
        (used,) = np.nonzero(chances.any(axis=(0, 1)))
        start, stop = used[0], used[-1] + 1
        wraps = min(start + self.length - (start - self.first) % self.length, stop)
        total = chances[:, None, None, :, start:wraps] @ self[start:wraps]
        if wraps < stop:
            total += chances[:, None, None, :, wraps:stop] @ self[wraps:stop]
        return total

    def _slots(self, start: int, stop: int) -> slice:
        slot = (start - self.first) % self.length
        return slice(slot, slot + stop - start)
