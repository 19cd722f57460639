"""One question's answer, as callers get it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.valuation.vote import Vote, vote


@dataclass(frozen=True)
class Decision:
    """The result names are its attributes. An option that is not on offer has None for each."""

    state: GameState
    results: Mapping[str, Any]
    options: tuple[str, ...]  # those on offer: the call, then the rest from best to worst
    interval: float  # the share of members between gain_low and gain_high
    gains: Array = field(repr=False, compare=False)  # [member]
    # By option, where this answer has its own: the label, the order and the noun.
    words: Mapping[str, tuple[str, str, str]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, state: GameState, tally: Vote, options: tuple[str, ...], interval: float) -> Self:
        plain = {name: values.item() for name, values in tally.results.items()}
        results = {
            k: None if isinstance(v, float) and math.isnan(v) else v for k, v in plain.items()
        }
        ranked = sorted(
            (option for option in options if results[f"wp_{option}"] is not None),
            key=lambda option: (option != results["call"], -plain[f"wp_{option}"]),
        )
        return cls(state, results, tuple(ranked), interval, tally.gains.ravel())

    @classmethod
    def between(
        cls, state: GameState, wps: Mapping[str, Array | None], interval: float, **more: Any
    ) -> Self:
        """From each option's WP [member], None if it is not on offer. The boldest comes first."""
        some = next(wp for wp in wps.values() if wp is not None)
        offers = {
            name: ((some if wp is None else wp).reshape(1, -1), np.array([wp is not None]))
            for name, wp in wps.items()
        }
        tally = vote(offers, interval)
        results = tally.results | {name: np.array([value]) for name, value in more.items()}
        return cls.of(state, Vote(results, tally.gains), tuple(wps), interval)

    def with_results(self, **more: Any) -> Self:
        return replace(self, results={**self.results, **more})

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["results"][name]
        except KeyError:
            raise AttributeError(name) from None

    def to_dict(self) -> dict[str, Any]:
        return dict(self.results)

    def of_option(self, prefix: str, option: str) -> Any:
        """Such as the `boot` of `go`, or None where that has no meaning."""
        return self.results.get(f"{prefix}_{option}")
