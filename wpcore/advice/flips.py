"""What would change the call: another distance, yard line or conversion chance."""

from collections.abc import Callable
from itertools import compress

import numpy as np

from wpcore.advice.chart import can_occur
from wpcore.football import rules
from wpcore.football.situation import Array, Conditions, columns_of
from wpcore.models.model import Model
from wpcore.text.wording import NOUNS, percent, spot
from wpcore.valuation.decision import Decision
from wpcore.valuation.options import CALLS, value_options
from wpcore.valuation.results import offers
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import CONFIDENT_ABOVE, vote

NO_CALL = {"toss-up": "it is the coach's call", "decided": "the game is all but decided"}


def flips(decision: Decision, model: Model, ours: bool = True) -> dict[str, str]:
    """A sentence or two for each of distance, field position and conversion chance.

    Spots are named from our side, whether or not the ball is `ours`.
    """
    state = decision.state
    every = np.arange(1, rules.FIELD)
    distances = every[can_occur(np.asarray(state.yardline), every)]
    yardlines = every[can_occur(every, np.asarray(state.yards_to_go))]
    yardline = np.concatenate([np.full_like(distances, state.yardline), yardlines])
    to_go = np.concatenate([distances, np.full_like(yardlines, state.yards_to_go)])
    plays = Snaps.of_states([state], model).at(yardline[:, None], to_go[:, None])
    results = vote(offers(value_options(plays, model)), model.recipe.interval).results
    now = decision.verdict if decision.verdict in NO_CALL else decision.call
    by_distance, by_spot = np.split(_advice(results, now), [len(distances)])

    def fourth_and(yards: int) -> str:
        return f"on 4th & {'goal' if yards == state.yardline else yards}"

    def at(yardline: int) -> str:
        return f"at {spot(yardline, ours=ours)}"

    return {
        "Distance": _changes(now, by_distance, distances, state.yards_to_go, fourth_and)
        or "No other distance from this spot changes it.",
        "Field position": _changes(now, by_spot, yardlines, state.yardline, at)
        or "No other yard line changes it.",
        "Conversion chance": break_even_line(decision, ours),
    }


def _advice(results: dict[str, Array], now: str) -> Array:
    """An option or a verdict for each cell. A toss-up that today's call has left is the others'."""
    verdict = results["verdict"].ravel()
    said = np.where(np.isin(verdict, list(NO_CALL)), verdict, results["call"].ravel())
    if f"boot_{now}" not in results:
        return said
    out_of_it = (verdict == "toss-up") & ~(results[f"boot_{now}"].ravel() >= 1 - CONFIDENT_ABOVE)
    others = [call for call in CALLS if call != now and f"boot_{call}" in results]
    boots = np.nan_to_num(np.stack([results[f"boot_{call}"].ravel() for call in others], axis=-1))
    said = said.astype(object)
    for cell in np.flatnonzero(out_of_it):
        in_play = (boots[cell] >= np.sort(boots[cell])[-2]) | (
            results["call"].flat[cell] == np.array(others)
        )
        said[cell] = " ".join(compress(others, in_play))
    return said


def _clause(said: str) -> str:
    return (
        NO_CALL.get(said) or f"{' or '.join(NOUNS[option] for option in said.split())} takes over"
    )


def _changes(now: str, said: Array, places: Array, here: int, words: Callable[[int], str]) -> str:
    """A sentence for each way from here: where the advice first changes, and where to an option."""
    sentences = []
    for way in (np.flatnonzero(places < here)[::-1], np.flatnonzero(places > here)):
        changed = [cell for cell in way if said[cell] != now]
        to_option = [cell for cell in changed if said[cell] not in NO_CALL]
        clauses = [
            f"{words(places[cell])} {_clause(said[cell])}"
            for cell in dict.fromkeys(changed[:1] + to_option[:1])
        ]
        if sentence := ", and ".join(clauses):
            sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
    return " ".join(sentences)


def break_even_line(decision: Decision, ours: bool = True) -> str:
    gamble = "Going for two" if "two" in decision.options else "Going for it"
    aim = "convert"
    if decision.results.get("for_end_zone"):
        gamble, aim = "A play for the end zone", "score"
    needed, chance, state = decision.break_even, decision.p_convert, decision.state
    to_go = state.yardline if aim == "score" else state.yards_to_go
    edge = Conditions.of(columns_of([state])).edge(np.asarray(to_go)).item()
    # The chance is the table's. A decimal tells it from a break-even that rounds the same.
    digits = int(bool(needed) and percent(needed) == percent(chance))
    with_edge = f"With {'your' if ours else 'their'} edge it has"
    own = f"{with_edge if edge else 'The model gives it'} {percent(chance)}"
    own += f" ({percent(chance, 1)})." if digits else "."
    if needed is None:
        return f"No conversion chance changes the call. {own}"
    if needed == 0:
        return f"{gamble} is best at any conversion chance. {own}"
    return f"{gamble} breaks even at a {percent(needed, digits)} chance to {aim}. {own}"
