"""Two ways to spend a timeout with no thought of the game clock: on a delay, and on a challenge."""

from dataclasses import replace
from typing import Any

import numpy as np

from wpcore.advice.compare import Snap, our_chance
from wpcore.advice.penalty import next_snaps, offenses_chances
from wpcore.errors import StateError
from wpcore.football import challenges
from wpcore.football.enforcement import offense_at, options_after
from wpcore.football.flag import read_flag
from wpcore.football.state import GameState, down_of
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.valuation.decision import Decision
from wpcore.valuation.vote import break_even


def timeout_or_delay(
    state: GameState, down: int | None = None, model: ModelChoice = None, *, running: bool = False
) -> Decision:
    """`timeout` or `delay`, as the play clock runs out. `running` is whether the game clock is.

    The defense takes the delay's yards, and its run-off, only if that suits it.
    """
    model, down = load_model(model), down_of(state, down)
    state = model.complete(state)
    flagged = options_after(state, down, read_flag(foul="delay of game", running=running))
    called = replace(offense_at(state, state.yardline, down), timeout=True, untimed=True)
    options = flagged | ({"timeout": (called,)} if state.timeouts else {})
    wps, follows = offenses_chances(state, options, model)
    worst = min(flagged, key=lambda name: wps[name][0])
    delay = np.min([wps[name] for name in flagged], axis=0)
    offers = {"timeout": wps.get("timeout"), "delay": delay}
    snaps = next_snaps(state, list(offers), follows | {"delay": follows[worst]}, ours=True)
    return Decision.between(state, offers, model.recipe.interval).with_results(**snaps)


def challenge(
    stands: Snap,
    overturned: Snap,
    model: ModelChoice = None,
    *,
    chance: float = 0.5,
    ruling: str = "play",
    used: int = 0,
    won: int = 0,
) -> Decision:
    """`challenge` or `let_stand`, from the next snap if the ruling stands and if it is overturned.

    `chance` is that of winning it. `ruling` is what was ruled on the field, and we have `used`
    this many challenges and `won` this many of them.
    """
    model = load_model(model)
    _check_chance(chance)
    let_stand, reversed_ = our_chance(stands, model), our_chance(overturned, model)
    state, ours = model.complete(stands.state), "timeouts" if stands.ours else "opponent_timeouts"
    why_not = challenges.why_not(state, getattr(state, ours), ruling, used, won)
    thrown = lost = needed = None
    if not why_not:
        poorer = replace(stands, state=state.replace(**{ours: getattr(state, ours) - 1}))
        lost = our_chance(poorer, model)
        thrown = lost + chance * (reversed_ - lost)
        needed = break_even(reversed_[0], lost[0], let_stand[0]).item()
    offers = {"challenge": thrown, "let_stand": let_stand}
    return Decision.between(state, offers, model.recipe.interval).with_results(
        break_even=None if needed != needed else needed,  # NaN, where no chance would do
        p_overturn=None if why_not else float(chance),
        wp_challenge_won=None if why_not else float(reversed_[0]),
        wp_challenge_lost=None if lost is None else float(lost[0]),
        why_not=why_not,
    )


def _check_chance(chance: Any) -> None:
    if not isinstance(chance, int | float) or not 0 <= chance <= 1:
        message = f"chance cannot be '{str(chance)[:40]}'. Give 0 to 1, such as 0.6 for 60%."
        raise StateError(message, "chance")
