"""The clock after a conversion: the tempo and the timeouts that the solver would choose."""

import numpy as np

from wpcore.football.situation import Situation
from wpcore.football.transitions import (
    CLOCK_EFFECTS,
    FOUL,
    IN_BOUNDS,
    SIDELINE,
    STOPPED,
    USUAL_SECONDS,
    ClockChoice,
    clock_choices,
    let_clock_run,
    manage_clock,
    sideline_stops_clock,
    untimed_down,
    warning_stops_clock,
)
from wpcore.models.endgame.solved import Endgame, solver_share
from wpcore.models.outcomes.outlook import ask


def next_snaps(snap: Situation, whistle: Situation, endgame: Endgame) -> dict[int, Situation]:
    """[situation, spot]: our first down, by what the play did to the clock.

    Where the solver has no say, half a minute either way is not worth a second prediction.
    """
    warning = warning_stops_clock(snap, whistle)
    usual = whistle.where(warning, let_clock_run(whistle, USUAL_SECONDS))
    share = solver_share(whistle) * ~warning
    if not share.any():
        return dict.fromkeys(CLOCK_EFFECTS, usual)

    # While the solver fades in, so does its tempo. Timeouts wait until it has the whole say.
    choices = [
        ClockChoice(then, allowed & ((share == 1) | (then.clock < whistle.clock)), by_defense)
        for then, allowed, by_defense in clock_choices(whistle)
    ]
    late = (share > 0) & (whistle.yardline > 0)
    questions = [(whistle, late), *((choice.next_snap, late) for choice in choices)]
    if_stopped, *values = (answer[..., 0] for answer in ask(endgame.worth, *questions))
    running = manage_clock(choices, values)

    chosen = usual
    for choice, value in zip(choices[::-1], values[::-1], strict=True):  # the first one wins a tie
        chosen = choice.next_snap.where(choice.allowed & (value == running) & late, chosen)
    clock = np.round(share * chosen.clock + (1 - share) * usual.clock).astype(np.int32)
    in_bounds = chosen.replace(clock=clock)
    steps_out = sideline_stops_clock(whistle) & (if_stopped > running)
    return {
        IN_BOUNDS: in_bounds,
        SIDELINE: whistle.where(steps_out, in_bounds),
        STOPPED: whistle.where(share == 1, in_bounds),
        FOUL: untimed_down(whistle).where(share == 1, in_bounds),
    }
