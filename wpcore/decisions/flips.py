"""What would change the call: the nearest distance, yard line and conversion chance."""

import numpy as np

from wpcore import rules
from wpcore.decisions.chart import CHART_DISTANCE, can_occur
from wpcore.decisions.decide import Decision
from wpcore.decisions.fourth_downs import FourthDowns
from wpcore.decisions.options import value_options
from wpcore.decisions.results import offers
from wpcore.decisions.vote import vote
from wpcore.decisions.wording import NOUNS, percent, spot
from wpcore.models.model import Model
from wpcore.situation import Array

FURTHER = 10  # yards past the play's own distance that are searched


def flips(decision: Decision, model: Model) -> dict[str, str]:
    """A sentence for each of distance, field position and conversion chance."""
    state = decision.state
    distances = np.arange(1, min(max(CHART_DISTANCE, state.yards_to_go + FURTHER), 99) + 1)
    yardlines = np.arange(1, rules.FIELD)
    yardline = np.concatenate([np.full_like(distances, state.yardline), yardlines])
    to_go = np.concatenate([distances, np.full_like(yardlines, state.yards_to_go)])
    plays = FourthDowns.of_states([state], model).at(yardline[:, None], to_go[:, None])
    calls = vote(offers(value_options(plays, model)), model.recipe.interval).results["call"].ravel()

    steps = np.abs(yardline - state.yardline) + np.abs(to_go - state.yards_to_go)
    flipped = can_occur(yardline, to_go) & (calls != decision.call)

    def nearest(among: Array) -> int | None:
        (cells,) = np.nonzero(flipped & among)
        return int(cells[steps[cells].argmin()]) if len(cells) else None

    said = {
        "Distance": "No other distance from this spot changes it.",
        "Field position": "No other yard line changes it.",
    }
    if (cell := nearest(yardline == state.yardline)) is not None:
        said["Distance"] = f"On 4th & {to_go[cell]} the call is {NOUNS[calls[cell]]}."
    if (cell := nearest(to_go == state.yards_to_go)) is not None:
        said["Field position"] = f"At {spot(yardline[cell])} the call is {NOUNS[calls[cell]]}."
    return said | {"Conversion chance": break_even_line(decision)}


def break_even_line(decision: Decision) -> str:
    gamble = "Going for two" if "two" in decision.options else "Going for it"
    own = f"The model gives it {percent(decision.p_convert)}."
    if decision.break_even is None:
        return f"No conversion chance changes the call. {own}"
    if decision.break_even == 0:
        return f"{gamble} is best at any conversion chance. {own}"
    return f"{gamble} breaks even at a {percent(decision.break_even)} chance to convert. {own}"
