"""What each option of the decision tree is worth to each member."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from wpcore.football.situation import Array
from wpcore.football.transitions import on_offer
from wpcore.models.model import Model
from wpcore.models.outcomes import tree
from wpcore.models.outcomes.branches import Option, Worth
from wpcore.valuation.curves import After, curves_after
from wpcore.valuation.fourth_downs import FourthDowns


class Valued(NamedTuple):
    """A kick has a value even where it is not on offer, for judging a coach who took it."""

    worth: Worth  # [situation, yard line, distance, member]; member 0 is the estimate
    offered: Array  # the same, with no member axis
    for_end_zone: Array  # where Go is a play to score, and not for the marker


CALLS = ("go", "fg", "punt", "safety", "run_out")
Options: TypeAlias = dict[str, Valued]  # the last two calls are left out where no play has them


def value_options(plays: FourthDowns, model: Model) -> Options:
    return _value(plays, model, curves_after(plays.moments, model))


def value_in_parts(plays: FourthDowns, parts: Iterable[slice], model: Model) -> Iterator[Options]:
    """For more spots than are best held at once. All the curves are still predicted together."""
    after = curves_after(plays.moments, model)

    def of(part: slice) -> Options:
        return _value(plays[part], model, lambda lengths: after(lengths)[part])

    return map(of, parts)


def _value(plays: FourthDowns, model: Model, after: After) -> Options:
    now, to_go, today, outcomes = plays.now, plays.to_go, plays.conditions, model.outcomes

    def worth(option: Option) -> Worth:
        return option.worth(after(option.seconds))

    worths = {
        "go": worth(tree.play(outcomes.go, now, to_go, 4, today.edge(to_go))),
        "fg": worth(tree.field_goal(outcomes.field_goal, now, today)),
        "punt": worth(tree.punt(outcomes.punt, now, today)),
    }
    if (for_end_zone := on_offer("shot", now, today)).any():  # Go is the estimate's better play
        edge = today.edge(now.yardline)
        shot = worth(tree.shot(outcomes.go, outcomes.deep_throws, now, 4, edge))
        for_end_zone = for_end_zone & (shot.wp[..., 0] > worths["go"].wp[..., 0])
        plays_for = zip(shot, worths["go"], strict=True)
        worths["go"] = Worth(*(np.where(for_end_zone[..., None], *pair) for pair in plays_for))
    for name, option in (("safety", tree.safety), ("run_out", tree.run_out)):
        if on_offer(name, now, today).any():
            worths[name] = worth(option(outcomes.go, now))
    offered = {name: on_offer(name, now, today) for name in worths}
    return {name: Valued(worths[name], offered[name], for_end_zone) for name in worths}
