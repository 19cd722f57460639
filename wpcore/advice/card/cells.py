"""One cell of the card: the rule for the fourth downs in its band, and how far to trust it."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from wpcore.advice.card.usual import DISTANCES
from wpcore.football.situation import Array
from wpcore.text.sentences import LARGE_FROM
from wpcore.text.wording import SHORT_LABELS
from wpcore.valuation.vote import CONFIDENT_ABOVE, DECIDED, TIE, TOSS_UP_BELOW

ALWAYS = 99
MUST_HOLD_IN = 0.95  # the share of a band's plays in which a must-go is confident
CLOSE_WITHIN = 0.0025  # of win probability; a humble card asks this much of an unusual call
TURNS_BY = 0.01  # what a confident call against the cell must gain, for the cell to be marked
OFTEN_TURNS = 0.1  # on the sideline, it must also do so on this share of the plays
WORTH_IT_ANYWAY = 0.25  # Go clears any least gain if it adds this share to the chance to win
KICKS = ("run_out", "punt", "fg", "safety")  # of two that are worth the same, the first is named
TURNS = "*"


class Printed(NamedTuple):
    """A cell's words in the book, as the page and every file have them."""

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
    go_to: int  # go on this many yards or fewer: 0 for never, and `ALWAYS`
    kick: str  # from further; empty if there is no further
    must_to: int = 0  # to this distance, Go gains much and the models are confident of it
    close: tuple[int, ...] = ()  # the distances on either side of `go_to` that could go either way
    other_kick: str = ""  # one that is about as good
    turns: bool = False  # somewhere in its band, a confident call goes against it
    stake: float = 0.0  # what it gains over what coaches usually do, in a game

    def call(self, yards_to_go: int) -> str:
        return "go" if yards_to_go <= self.go_to else self.kick

    @property
    def printed(self) -> Printed:
        kick = "/".join(SHORT_LABELS[name] for name in (self.kick, self.other_kick) if name)
        close = f"close {'-'.join(map(str, self.close))}" if self.close else ""
        turns = TURNS * self.turns
        if not self.go_to:
            return Printed("", kick + turns, "", close)
        must = "all" if self.must_to == ALWAYS else str(self.must_to or "")
        call = "Go" if self.go_to == ALWAYS else f"Go ≤{self.go_to}"
        return Printed(must, call + turns, kick, close)

    @property
    def brief(self) -> tuple[str, str]:
        """On the sideline: how far to go on, and the kick. Either may be empty."""
        number = "Go" if self.go_to == ALWAYS else f"Go≤{self.go_to}" * bool(self.go_to)
        return number, SHORT_LABELS.get(self.kick, "") + TURNS * self.turns


class Plays(NamedTuple):
    """The fourth downs of one cell. Some have no weight: they only probe the band's corners."""

    wps: dict[str, Array]  # [play, distance, member], of each option that is on offer throughout
    others: dict[str, Array]  # the same for the rest, with 0 where one is not on offer
    weights: Array  # [play, distance]: how often each comes in a game
    trailing: bool

    def mean(self, wp: Array) -> Array:
        """[distance, member], over the plays."""
        share = self.weights / np.maximum(self.weights.sum(axis=0), 1e-12)
        return np.einsum("pd,pdm->dm", share.astype("f4"), wp)


def best_cell(plays: Plays, least_gain: float) -> Cell:
    """The rule that loses least, with the book's marks."""
    kick, goes, worth = least_loss(plays.wps, plays.weights, plays.trailing)
    if not kick:
        return _with_turns(Cell(ALWAYS, ""), plays)
    occurs = plays.weights.sum(axis=0) > 0
    gains = plays.wps["go"] - reduce(np.maximum, (plays.wps[n] for n in KICKS if n in plays.wps))
    mean = plays.mean(gains)
    goes = _careful(plays, kick, goes, least_gain)
    cell = _cell(plays, kick, goes)

    large = int(np.append((100 * mean[:, 0] >= LARGE_FROM) | ~occurs, False).argmin())
    confident = (gains[:, :large] > 0).mean(axis=-1, keepdims=True) > CONFIDENT_ABOVE
    held = plays._replace(weights=plays.weights[:, :large]).mean(confident)[:, 0] >= MUST_HOLD_IN
    musts = min(int(np.append(held | ~occurs[:large], False).argmin()), goes) * bool(held.any())

    agree = np.maximum((mean > 0).mean(axis=-1), (mean < 0).mean(axis=-1))
    is_close = occurs & ((np.abs(mean[:, 0]) < CLOSE_WITHIN) | (agree <= CONFIDENT_ABOVE))
    alive = DECIDED < worth < 1 - DECIDED
    close = [d for d in DISTANCES[is_close].tolist() if alive and cell.go_to <= d <= cell.go_to + 1]
    other = _as_good_a_kick(plays, kick, goes) if alive and cell.kick else ""
    cell = replace(cell, must_to=_reach(plays, musts), close=tuple(close), other_kick=other)
    return _with_turns(cell, plays)


def humble_cell(plays: Plays, coaches: dict[str, Array], least_gain: float) -> Cell:
    """What coaches usually do, but for where the models lean the other way and it gains enough.

    `coaches` has the share [play, distance, 1] that takes each option.
    """
    shares = {name: coaches[name] for name in plays.wps}
    usual_kick, usual_goes, _ = least_loss(shares, plays.weights, plays.trailing)
    if not usual_kick:
        return _with_turns(Cell(ALWAYS, ""), plays, OFTEN_TURNS)
    kick, goes, _ = least_loss(plays.wps, plays.weights, plays.trailing)
    kicked = np.arange(len(DISTANCES)) >= min(goes, len(DISTANCES) - 1)
    if not _is_better(_over(plays, kicked, plays.wps[kick] - plays.wps[usual_kick])):
        kick = usual_kick
    gains, goes = plays.mean(plays.wps["go"] - plays.wps[kick]), usual_goes
    never = plays.weights.sum(axis=0) == 0
    while goes < len(DISTANCES) and (never[goes] or _is_better(gains[goes])):
        goes += 1
    while 0 < goes <= usual_goes and (never[goes - 1] or _is_better(-gains[goes - 1])):
        goes -= 1
    goes = _careful(plays, kick, goes, least_gain)
    stake = _taken(plays.wps, kick, goes) - _taken(plays.wps, usual_kick, usual_goes)
    cell = replace(_cell(plays, kick, goes), stake=float((plays.weights * stake).sum()))
    return _with_turns(cell, plays, OFTEN_TURNS)


def least_loss(wps: dict[str, Array], weights: Array, trailing: bool) -> tuple[str, int, float]:
    """The kick, how many of the distances to go on, and what that is worth to the estimate."""
    if not (kicks := [name for name in KICKS if name in wps]):
        return "", len(DISTANCES), 0
    # Where nothing is at stake, a team that trails goes, and any other runs it out or kicks.
    go, weights = wps["go"][..., 0] + (1 if trailing else -1) * TIE / 10, weights / weights.sum()
    worth = np.empty((len(kicks), len(DISTANCES) + 1))
    for row, kick in enumerate(kicks):
        wp = wps[kick][..., 0].astype(float) + CLOSE_WITHIN * (kick == "run_out")
        worth[row] = (weights * wp).sum() + np.cumsum([0, *(weights * (go - wp)).sum(axis=0)])
    best, goes = np.unravel_index((worth >= worth.max() - 1e-9).argmax(), worth.shape)
    return kicks[best], int(goes), worth.max()


def expected_loss(plays: Plays, cell: Cell, half: Array) -> float:
    """In a game, against the best call on each play. `half` marks half of the plays.

    A rule loses too little on the plays that chose it, and too much if half of them chose it for
    the other half. This adds half of that difference.
    """
    best = reduce(np.maximum, (wp[..., 0] for wp in (plays.wps | plays.others).values()))

    def lost(choosing: Array, scoring: Array) -> float:
        kick, goes, _ = least_loss(plays.wps, plays.weights * choosing[:, None], plays.trailing)
        return float((plays.weights * (best - _taken(plays.wps, kick, goes)))[scoring].sum())

    every = np.ones(len(half), bool)
    by_luck = lost(half, ~half) + lost(~half, half) - lost(every, every)
    taken = _taken(plays.wps, cell.kick, int((cell.go_to >= DISTANCES).sum()))
    return float((plays.weights * (best - taken)).sum()) + by_luck / 2


def _careful(plays: Plays, kick: str, goes: int, least_gain: float) -> int:
    """Without the longest Go calls, as far as they gain too little over the cell's own kick.

    A team whose kick all but concedes the game asks for less.
    """
    kicked = plays.wps[kick][..., :1]
    bar = np.minimum(least_gain, kicked * WORTH_IT_ANYWAY)
    spare = plays.mean(plays.wps["go"][..., :1] - kicked - bar)[:, 0]
    never = plays.weights.sum(axis=0) == 0
    while least_gain and goes and (never[goes - 1] or spare[goes - 1] < 0):
        goes -= 1
    return goes


def _as_good_a_kick(plays: Plays, kick: str, goes: int) -> str:
    kicked = np.arange(len(DISTANCES)) >= goes
    for other in {"punt", "fg"} & plays.wps.keys() - {kick}:
        gains = _over(plays, kicked, plays.wps[kick] - plays.wps[other])
        if kick in ("punt", "fg") and not _is_better(gains, CONFIDENT_ABOVE):
            return other
    return ""


def _with_turns(cell: Cell, plays: Plays, least_share: float = 0) -> Cell:
    """Marked if a confident call goes against it on at least this share of its plays, and on one.

    A distance that is marked as close needs no other mark, nor does the other kick.
    """
    goes = cell.go_to >= DISTANCES
    count = int(goes.sum())
    taken = np.concatenate([plays.wps["go"][:, :count], plays.wps[cell.kick or "go"][:, count:]], 1)
    open_to_doubt = (plays.weights.sum(axis=0) > 0) & [d not in cell.close for d in DISTANCES]
    against = np.zeros(plays.weights.shape, bool)
    for name, wp in (plays.wps | plays.others).items():
        better = (wp[..., 0] - taken[..., 0] > TURNS_BY) & open_to_doubt
        better &= goes | (name != cell.other_kick)
        against[better] |= (wp[better] > taken[better]).mean(axis=-1) > CONFIDENT_ABOVE
    often = plays.weights[against].sum() >= least_share * plays.weights.sum()
    return replace(cell, turns=bool(often and against.any()))


def _is_better(gains: Array, agreeing: float = TOSS_UP_BELOW) -> bool:
    """From each member's gain."""
    return bool(gains[0] >= CLOSE_WITHIN and (gains > 0).mean() >= agreeing)


def _over(plays: Plays, distances: Array, wp: Array) -> Array:
    """[member]: the mean over all the plays at these distances."""
    weights = plays.weights.sum(axis=0) * distances
    return weights @ plays.mean(wp) / max(weights.sum(), 1e-12)


def _taken(wps: dict[str, Array], kick: str, goes: int) -> Array:
    """[play, distance]: what the rule's call is worth to the estimate."""
    return np.where(np.arange(len(DISTANCES)) < goes, wps["go"][..., 0], wps[kick or "go"][..., 0])


def _cell(plays: Plays, kick: str, goes: int) -> Cell:
    go_to = _reach(plays, goes)
    return Cell(go_to, "" if go_to == ALWAYS else kick)


def _reach(plays: Plays, count: int) -> int:
    """The longest of the first `count` distances, or `ALWAYS` if no longer one can occur."""
    return int([0, *DISTANCES][count]) if plays.weights[:, count:].any() else ALWAYS
