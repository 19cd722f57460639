"""Two fourth downs and their answers, side by side."""

from typing import NamedTuple

from wpcore.advice.decide import decide
from wpcore.football.state import GameState
from wpcore.models.model import Model
from wpcore.text import wording
from wpcore.text.wording import LABELS, Names, boot, percent, points
from wpcore.valuation.options import CALLS


class Asked(NamedTuple):
    state: GameState
    model: Model
    names: Names


def comparison(
    pinned: Asked, current: Asked, ours: bool = True
) -> tuple[list[dict[str, str]], list[int]]:
    """Two situations and their answers side by side, and the numbers of the rows that differ."""
    before, after = _facts(*pinned, ours), _facts(*current, ours)
    rows = [
        {
            "": name,
            "Pinned": was,
            "Now": after[name],
            "Differs": "" if was == after[name] else "yes",
        }
        for name, was in before.items()
        if was or after[name]
    ]
    return rows, [number for number, row in enumerate(rows) if row["Differs"]]


def _facts(state: GameState, model: Model, names: Names, ours: bool) -> dict[str, str]:
    decision = decide(state, model)
    return {
        "Score": wording.score(state.lead if ours else -state.lead),
        "Down": wording.down_and_distance(state.yardline, state.yards_to_go, ours=ours),
        "Clock": wording.when(state),
        "Timeouts": wording.timeouts(state, ours).removeprefix("timeouts "),
        "Spread": wording.our_line(state, ours),
        "Game": ", ".join(wording.game(decision.state, ours=ours)),
        "Today": ", ".join(wording.adjustments(state, names, ours)) or "no adjustments",
        "Model": names.model,
        "Call": "All but decided"
        if decision.decided
        else f"{LABELS[decision.call]} ({decision.verdict})",
        "Boot %": boot(decision.boot_pct),
        "Gain": "" if decision.gain is None else points(decision.gain),
        **{f"Win %: {LABELS[name]}": percent(decision.of_option("wp", name), 1) for name in CALLS},
    }
