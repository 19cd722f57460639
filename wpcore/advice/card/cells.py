"""One cell of the card: the rule that loses least over the fourth downs in its band."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from wpcore.advice.card.usual import DISTANCES
from wpcore.football.situation import Array
from wpcore.text.sentences import LARGE_FROM
from wpcore.text.wording import SHORT_LABELS
from wpcore.valuation.vote import CONFIDENT_ABOVE, DECIDED, TIE

ALWAYS = 99
MUST_HOLD_IN = 0.95  # the share of a band's plays in which a must-go is confident
CLOSE_WITHIN = 0.0025  # of win probability
WORTH_IT_ANYWAY = 0.25  # Go clears any least gain if it adds this share to the chance to win
KICKS = ("run_out", "punt", "fg", "safety")  # of two that are worth the same, the first is named


class Printed(NamedTuple):
    """A cell's words, as the page and every file have them."""

    must: str
    call: str
    otherwise: str
    close: str

    def __str__(self) -> str:
        must = f"Must go {'always' if self.must == 'all' else f'≤{self.must}'}" * bool(self.must)
        parts = must, self.call, f"else {self.otherwise}" * bool(self.otherwise), self.close
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Cell:
    must_to: int  # to this distance, Go gains much and the models are confident of it
    go_to: int  # go on this many yards or fewer: 0 for never, and `ALWAYS`
    kick: str  # from further; empty if there is no further
    close: tuple[int, ...] = ()  # the distances on either side of `go_to` that could go either way

    def call(self, yards_to_go: int) -> str:
        return "go" if yards_to_go <= self.go_to else self.kick

    @property
    def printed(self) -> Printed:
        kick = SHORT_LABELS.get(self.kick, "")
        close = f"close {'-'.join(map(str, self.close))}" if self.close else ""
        if not self.go_to:
            return Printed("", kick, "", close)
        must = "all" if self.must_to == ALWAYS else str(self.must_to or "")
        return Printed(must, "Go" if self.go_to == ALWAYS else f"Go ≤{self.go_to}", kick, close)


def choose(wps: dict[str, Array], weights: Array, least_gain: float, trailing: bool) -> Cell:
    """From the WP [play, distance, member] of each option that is on offer throughout.

    `weights` is [play, distance]. Go is chosen only for what it gains beyond `least_gain`.
    """
    occurs = weights.sum(axis=0) > 0
    share = weights / np.maximum(weights.sum(axis=0), 1e-12)
    kick, goes, worth = least_loss(wps, weights, least_gain, trailing)
    if not kick:
        return Cell(0, ALWAYS, "")
    kicked = reduce(np.maximum, (wps[name] for name in KICKS if name in wps))
    bar = _bar(least_gain, kicked[..., :1])
    gains = wps["go"] - kicked - bar
    mean = np.einsum("pd,pdm->dm", share, gains)
    confident = (share * ((gains > 0).mean(axis=-1) > CONFIDENT_ABOVE)).sum(axis=0)
    large = 100 * (mean[:, 0] + (share * bar[..., 0]).sum(axis=0)) >= LARGE_FROM
    must = large & (confident >= MUST_HOLD_IN)
    musts = min(int(np.append(must | ~occurs, False).argmin()), goes) if must.any() else 0

    def reach(count: int) -> int:
        return ALWAYS if not occurs[count:].any() else int([0, *DISTANCES][count])

    agree = np.maximum((mean > 0).mean(axis=-1), (mean < 0).mean(axis=-1))
    is_close = occurs & ((np.abs(mean[:, 0]) < CLOSE_WITHIN) | (agree <= CONFIDENT_ABOVE))
    go_to, alive = reach(goes), DECIDED < worth < 1 - DECIDED
    close = [d for d in DISTANCES[is_close].tolist() if alive and go_to <= d <= go_to + 1]
    return Cell(reach(musts), go_to, "" if go_to == ALWAYS else kick, tuple(close))


def least_loss(
    wps: dict[str, Array], weights: Array, least_gain: float, trailing: bool
) -> tuple[str, int, float]:
    """The kick, how many of the distances to go on, and what that is worth to the estimate."""
    if not (kicks := [name for name in KICKS if name in wps]):
        return "", len(DISTANCES), 0
    # Where nothing is at stake, a team that trails goes, and any other runs it out or kicks.
    go, weights = wps["go"][..., 0] + (1 if trailing else -1) * TIE / 10, weights / weights.sum()
    worth = np.empty((len(kicks), len(DISTANCES) + 1))
    for row, kick in enumerate(kicks):
        wp = wps[kick][..., 0].astype(float) + CLOSE_WITHIN * (kick == "run_out")
        gained = (weights * (go - _bar(least_gain, wp) - wp)).sum(axis=0)
        worth[row] = (weights * wp).sum() + np.cumsum([0, *gained])
    best, goes = np.unravel_index((worth >= worth.max() - 1e-9).argmax(), worth.shape)
    return kicks[best], int(goes), worth.max()


def _bar(least_gain: float, kicked: Array) -> Array:
    """What Go must gain. A team whose kick all but concedes the game asks for less."""
    return np.minimum(least_gain, kicked * WORTH_IT_ANYWAY)


def expected_loss(
    wps: dict[str, Array],
    best: Array,
    weights: Array,
    half: Array,
    least_gain: float,
    trailing: bool,
) -> float:
    """Against the `best` WP [play, distance]. `half` marks half of the plays.

    A rule loses too little on the plays that chose it, and too much if half of them chose it for
    the other half. This is midway between the two.
    """
    every, lost = np.ones(len(weights), bool), 0.0
    for choosing, scoring in ((every, every), (half, ~half), (~half, half)):
        kick, goes, _ = least_loss(wps, weights * choosing[:, None], least_gain, trailing)
        taken = np.where(
            np.arange(len(DISTANCES)) < goes, *(wps[o or "go"][..., 0] for o in ("go", kick))
        )
        lost += (weights * (best - taken))[scoring].sum() / 2
    return lost
