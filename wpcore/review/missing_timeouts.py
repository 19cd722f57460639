"""A guess never makes a call: late plays whose file left out the timeouts."""

from itertools import product

import pandas as pd

from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.progress import Progress
from wpcore.text.wording import NOUNS
from wpcore.valuation.results import results_of
from wpcore.valuation.snaps import Snaps

LATE_SECONDS = 300
MATTERS = 0.01  # of win probability
COUNTS = ("timeouts", "opponent_timeouts")


def timeouts_matter(
    states: pd.Series, results: pd.DataFrame, model: Model, progress: Progress
) -> pd.Series:
    """A problem for each row whose call would lose over a point with some other count."""
    tried = [(row, other) for row, state in states.dropna().items() for other in _others(state)]
    problems: dict[int, str] = {}
    if tried:
        plays = Snaps.of_states([state for _, state in tried], model)
        then = results_of(plays, model, progress=progress)
        for at, (row, state) in enumerate(tried):
            call, better = results.at[row, "call"], then["call"][at].item()
            lost = (then[f"wp_{better}"][at] - then[f"wp_{call}"][at]).item()
            if lost > MATTERS and row not in problems:
                problems[row] = (
                    f"timeouts are needed here: with all left the call is {NOUNS[call]}, and with "
                    f"{state.timeouts} to {state.opponent_timeouts} it is {NOUNS[better]}. "
                    "Give timeouts and opponent_timeouts."
                )
    return pd.Series(problems, dtype=object)


def _others(state: GameState) -> list[GameState]:
    """The same play with each count that the file may have meant, the nearest first."""
    if state.quarter in (1, 3) or state.clock > LATE_SECONDS:
        return []
    missing = [name for name in COUNTS if name not in state.model_fields_set]
    _, most = state.period
    _, *others = product(range(most, -1, -1), repeat=len(missing))
    return [state.replace(**dict(zip(missing, counts, strict=True))) for counts in others]
