"""Real fourth downs, put to the whole-game solver, which never sees who won."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from wpcore.football import rules
from wpcore.football.situation import Situation
from wpcore.models.endgame.clockwork import SOLVED_STEPS
from wpcore.models.endgame.solver import Solver
from wpcore.models.model import Model
from wpcore.parallel import side_by_side
from wpcore.progress import Progress
from wpcore.validation.league import judging
from wpcore.validation.league.staffs import AsTheLeague
from wpcore.validation.league.whole_game import MATCHUPS, SEASON, Matchup, Staff, WholeGame
from wpcore.validation.scores import ORDINARY, stretch_of

STEP = max(SOLVED_STEPS)


def second_method(fourth_downs: pd.DataFrame, model: Model, progress: Progress) -> dict[str, Any]:
    """In ordinary time only: at the end of a half, the model is that solver."""
    staffs: dict[str, Staff] = {"as the league": partial(AsTheLeague, model.coach)}
    staffs["perfectly"] = Solver
    downs = _in_solved_matchups(judging.on_the_grid(fourth_downs))
    downs = downs[stretch_of(Situation.of(downs)) == ORDINARY]

    def ask(job: tuple[str, Matchup]) -> pd.DataFrame:
        plays, matchup = job
        own = downs[downs["spread"].abs() == -matchup.spread]
        solved = WholeGame.solve(matchup, model, staffs[plays]).with_truth(own)
        return judging.judged(solved, model).assign(plays_on=plays)

    jobs, found = list(product(staffs, MATCHUPS)), []
    for rows in side_by_side(ask, jobs):
        found.append(rows)
        progress("Solving whole games", len(found), len(jobs))
    return judging.report(pd.concat(found), ["plays_on"])


def _in_solved_matchups(downs: pd.DataFrame) -> pd.DataFrame:
    """Each takes the matchup with the nearest spread and total, today's rules and a typical day."""
    matchups, side = pd.DataFrame(MATCHUPS), np.where(downs["spread"] <= 0, 1, -1)
    lines = np.column_stack([-downs["spread"].abs(), downs["over_under"]])[:, None]
    apart = np.linalg.norm(lines - matchups[["spread", "over_under"]].to_numpy(), axis=-1)
    nearest = matchups.iloc[apart.argmin(axis=1)].set_axis(downs.index)
    return downs.assign(
        spread=side * nearest["spread"],
        over_under=nearest["over_under"],
        receives_second_half=nearest["receives_second_half"] == (side == 1),
        clock=np.maximum(downs["clock"] // STEP, 1) * STEP,
        **dict.fromkeys(("timeouts", "opponent_timeouts"), rules.TIMEOUTS),
        **dict.fromkeys(("wind", "temperature", "altitude"), np.nan),
        roof="outdoors",
        season=SEASON,
        playoffs=False,
    )
