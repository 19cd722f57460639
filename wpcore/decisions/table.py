"""Decisions as tables of text: the paper's, a row for each option, and two side by side."""

from typing import NamedTuple

from wpcore.decisions import wording
from wpcore.decisions.decide import Decision, decide
from wpcore.decisions.wording import LABELS, Names, boot, percent, points
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.state import GameState

# An option's chance of success, then its WP if it fails and if it succeeds.
GAMBLES = {
    "go": ("p_convert", "wp_go_fail", "wp_go_success"),
    "fg": ("p_fg", "wp_fg_miss", "wp_fg_make"),
    "two": ("p_convert", "wp_two_fail", "wp_two_success"),
    "kick": ("p_kick", "wp_kick_miss", "wp_kick_make"),
}


def decision_table(decision: Decision) -> list[dict[str, str]]:
    rows = []
    for option in decision.options:
        success, fails, succeeds = map(decision.results.get, GAMBLES.get(option, ("", "", "")))
        gain = ""
        if option == decision.call and decision.gain is not None and not decision.decided:
            low, high = points(decision.gain_low), points(decision.gain_high)
            gain = f"{points(decision.gain)} ({low} to {high})"
        row = {
            "Option": LABELS[option],
            "Win %": percent(decision.of_option("wp", option), 1),
            f"Gain ({percent(decision.interval)} interval)": gain,
            "Boot %": boot(decision.of_option("boot", option)),
            "Success %": percent(success),
            "Win % if it fails": percent(fails, 1),
            "Win % if it works": percent(succeeds, 1),
        }
        if (usual := decision.of_option("coach", option)) is not None:
            row["Coaches pick it"] = percent(usual)
        rows.append(row)
    return rows


class Asked(NamedTuple):
    state: GameState
    model: Model
    names: Names


def comparison(pinned: Asked, current: Asked) -> tuple[list[dict[str, str]], list[int]]:
    """Two situations and their answers side by side, and the numbers of the rows that differ."""
    before, after = _facts(*pinned), _facts(*current)
    rows = [
        {
            "": name,
            "Pinned": was,
            "Now": after[name],
            "Differs": "" if was == after[name] else "yes",
        }
        for name, was in before.items()
    ]
    return rows, [number for number, row in enumerate(rows) if row["Differs"]]


def _facts(state: GameState, model: Model, names: Names) -> dict[str, str]:
    decision = decide(state, model)
    return {
        "Score": wording.score(state.lead),
        "Down": wording.down_and_distance(state.yardline, state.yards_to_go),
        "Clock": wording.when(state),
        "Timeouts": f"{state.timeouts} to {state.opponent_timeouts}",
        "Spread": wording.line(state.spread),
        "Game": ", ".join(wording.game(decision.state)),
        "Today": ", ".join(wording.adjustments(state, names)) or "no adjustments",
        "Model": names.model,
        "Call": "All but decided"
        if decision.decided
        else f"{LABELS[decision.call]} ({decision.verdict})",
        "Boot %": boot(decision.boot_pct),
        "Gain": "" if decision.gain is None else points(decision.gain),
        **{
            f"Win %: {LABELS[name]}": percent(decision.of_option("wp", name), 1) for name in OPTIONS
        },
    }
