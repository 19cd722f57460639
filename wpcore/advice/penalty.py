"""A flag on the play: which of the options that the rules give is best."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wpcore.football import rules
from wpcore.football.enforcement import OPTIONS, Next, Options, options_after
from wpcore.football.flag import Flag, read_flag
from wpcore.football.fouls import OFFENSE
from wpcore.football.sides import check_side
from wpcore.football.situation import Array
from wpcore.football.state import GameState, down_of
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.models.model import Model
from wpcore.text import flags
from wpcore.valuation.aftermath import Aftermath
from wpcore.valuation.decision import Decision
from wpcore.valuation.vote import SAME


def penalty(
    state: GameState,
    down: int | None = None,
    *,
    side: str = "offense",
    model: ModelChoice = None,
    **flag: Any,
) -> Decision:
    """`accept`, `decline`, or a third option where there is one, for the team that was fouled.

    The state is the flagged snap's, with the clock as the play ended. `flag` has the keywords of
    `football.flag.read_flag`, such as `foul="offensive holding", gain=30, foul_at=20`. `side`
    changes no number: the next snaps are named in that team's words.
    """
    down = down_of(state, down)
    return weigh(state, down, flag_on(state, down, **flag), check_side(side), load_model(model))


def flag_on(state: GameState, down: int, **flag: Any) -> Flag:
    return read_flag(**flag, may_punt=down == 4 and state.yardline >= rules.CLOSEST_PUNT)


def weigh(state: GameState, down: int, flag: Flag, side: str, model: Model) -> Decision:
    state = model.complete(state)
    options = options_after(state, down, flag)
    wps, picked = offenses_chances(state, options, model)
    offers = {name: 1 - wp if flag.against == OFFENSE else wp for name, wp in wps.items()}
    accepted = picked["accept"]
    goes_on = accepted.is_snapped(state) or bool(accepted.score)
    given_away = accepted.added and goes_on and len(options) == 2
    if given_away:  # yards that cost nothing are taken, even where they are worth nothing
        offers["accept"] = offers["accept"] + np.float32(2 * SAME)
    decision = Decision.between(state, dict.fromkeys(OPTIONS) | offers, model.recipe.interval)
    decision = decision.with_results(
        **next_snaps(state, OPTIONS, picked, side == OFFENSE),
        no_choice=given_away and decision.call == "accept",
    )
    return replace(decision, words=flags.option_words(flag, options))


def offenses_chances(
    state: GameState, options: Options, model: Model
) -> tuple[dict[str, Array], dict[str, Next]]:
    """By option: the offense's WP [member], and what follows if it picks as the estimate would."""
    after = Aftermath(state, model, (then for some in options.values() for then in some))
    values = {name: np.array(list(map(after.value, some))) for name, some in options.items()}
    picked = {name: options[name][wps[:, 0].argmax()] for name, wps in values.items()}
    return {name: wps.max(axis=0) for name, wps in values.items()}, picked


def next_snaps(
    state: GameState, names: Sequence[str], follows: Mapping[str, Next], ours: bool
) -> dict[str, Any]:
    """The results that say where each option leads. The numbers are of the offense's next snap."""
    results: dict[str, Any] = {}
    for name in names:
        then = follows.get(name)
        about = dict.fromkeys(("next", "down", "yards_to_go", "yardline", "clock", "restart"))
        if then:
            about |= {"next": flags.what_follows(state, then, ours)}
        if then and then.team == OFFENSE and then.is_snapped(state):
            about |= {"down": then.down, "yards_to_go": then.yards_to_go, "yardline": then.yardline}
            restart = "ready" if then.play_clock else "snap"
            about |= {"clock": state.clock - then.run_off, "restart": restart}
        results |= {f"{prefix}_{name}": value for prefix, value in about.items()}
    return results
