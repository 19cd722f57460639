"""What each fourth-down option of the decision tree is worth to each member."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from wpcore.football.situation import Array
from wpcore.football.transitions import on_offer
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import After, Gamble
from wpcore.valuation.curves import Curves
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import SAME


class Valued(NamedTuple):
    """A kick has a value even where it is not on offer, for judging a coach who took it."""

    gamble: Gamble  # [situation, yard line, distance, member]; member 0 is the estimate
    offered: Array  # the same, with no member axis
    for_end_zone: Array  # where Go is a play to score, and not for the marker


CALLS = ("go", "fg", "punt", "safety", "run_out")
ALWAYS_VALUED = CALLS[:3]
Options: TypeAlias = dict[str, Valued]  # the other calls are left out where no play has them


def value_options(plays: Snaps, model: Model) -> Options:
    return _value(plays, model, Curves(plays.moments, model).after)


def value_in_parts(plays: Snaps, parts: Iterable[slice], model: Model) -> Iterator[Options]:
    """For more spots than are best held at once. All the curves are still predicted together."""
    curves = Curves(plays.moments, model)
    return (_value(plays[part], model, partial(curves.after, situations=part)) for part in parts)


def _value(plays: Snaps, model: Model, after: After) -> Options:
    offered = {name: on_offer(name, plays.now, plays.conditions) for name in tree.OPTIONS[4]}
    gambles = {
        name: tree.option(name, model.outcomes, plays.now, plays.to_go, 4, plays.conditions).valued(
            after
        )
        for name in offered
        if name in ALWAYS_VALUED or offered[name].any()
    }
    for_end_zone = offered["shot"]
    if shot := gambles.pop("shot", None):  # Go is the estimate's better play
        for_end_zone = for_end_zone & (shot.wp[..., 0] > gambles["go"].wp[..., 0] + SAME)
        plays_for = zip(shot, gambles["go"], strict=True)
        gambles["go"] = Gamble(*(np.where(for_end_zone[..., None], *pair) for pair in plays_for))
    return {name: Valued(gamble, offered[name], for_end_zone) for name, gamble in gambles.items()}
