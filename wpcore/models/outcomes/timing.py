"""How many seconds each thing takes: a distribution for each member, fitted from plays."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np

from wpcore.football.clock import LONGEST_WAIT
from wpcore.football.situation import Array, Columns
from wpcore.models.bootstrap import Resample
from wpcore.models.regression import FREE, HELPS, Coefficients, Terms, crossed, curve, fit_linear

PLAYS = (  # from the snap to the whistle
    *("gain", "long_gain", "sideline", "incomplete", "quick", "deep"),
    *("turnover", "failed", "stall", "fg", "punt"),
)
# These are taken as one whole number of seconds. "usual" is from a snap to the next, unhurried.
EXACT = ("kickoff", "kneel", "spike", "usual")
HURRIES = ("to_spike", "to_play", "to_kick")  # from the whistle to that snap
LONGEST_PLAY = 16
PLAY_SECONDS, HURRY_SECONDS = np.arange(LONGEST_PLAY + 1), np.arange(LONGEST_WAIT + 1)
URGENCY_KNOTS = (6, 12, 24, 75)  # seconds left at the whistle: teams are quickest when they must be
CLOCKS = np.arange(URGENCY_KNOTS[-1] + 1)  # with more time left, a hurry is no slower
NEGLIGIBLE = 1e-4  # a second with a smaller chance has none
LEAST_MEAN, LEAST_SPREAD = 0.5, 0.05
RIDGE = 1.0
POOLED_ROWS = 3  # each kind's scatter is drawn to all kinds' by this many rows
IMPUTING_ROUNDS = 15
ALIKE_SECONDS = 15  # of the clock


@dataclass(frozen=True)
class Timing:
    """Every distribution is lognormal, with a mean and a `spread`: its SD over its mean."""

    means: Coefficients  # seconds, by the names in `PLAYS` and `EXACT`
    hurry_means: Coefficients  # of `_hurry_terms`
    spreads: Coefficients  # by the names in `PLAYS` and `HURRIES`

    @classmethod
    def fit(cls, timings: Columns) -> Self:
        means, spreads = _fit_plays(timings[timings["kind"].isin(PLAYS)])
        for kind in EXACT:
            rows = timings[timings["kind"] == kind]
            means[kind] = (rows["seconds"] @ rows["weight"] + 1) / (rows["weight"].sum() + 1)
        hurries = timings[timings["kind"].isin(HURRIES)]
        hurry_means, hurry_spreads = _fit_hurries(hurries, means, spreads)
        return cls(_named(means), hurry_means, _named(spreads | hurry_spreads))

    def of_some_team(self, timings: Columns, resample: Resample) -> Self:
        """Every member but the estimate hurries as one team might, drawn from how teams differ."""
        if resample.original:
            return self
        usual, to_play = (
            between_teams(timings),
            between_teams(timings[timings["kind"] == "to_play"]),
        )
        # Teams differ more in calling a play than in getting to the line.
        every, calling = resample.random.normal(0, [usual, np.sqrt(max(to_play**2 - usual**2, 0))])
        return self.slower(every).slower(calling, "to a play")

    def slower(self, seconds: float, term: str = "seconds") -> Self:
        """With every hurry this much longer, or those of one term."""
        return replace(self, hurry_means=self.hurry_means.plus(term, seconds))

    def exactly(self, kind: str) -> int:
        """The estimate's mean, in whole seconds."""
        return round(float(self.means[kind][0]))

    @property
    def usual_wait(self) -> int:
        """From a whistle to the next snap, in no hurry."""
        return self.exactly("usual") - self.average_play

    @property
    def average_play(self) -> int:
        """From the snap to the whistle, where nothing is known of how it ended."""
        return round(np.mean([self.means[kind][0] for kind in ("gain", "sideline", "incomplete")]))

    def play(self, kind: str) -> Array:
        """[second, member]: the chance that it takes each of `PLAY_SECONDS`."""
        return self._plays[kind]

    def hurry_mean(self, to: str, clock: Array, after_loss: bool = False) -> Array:
        """[..., member], from the clock at the whistle. `to` is one of `HURRIES`."""
        terms = _hurry_terms(np.asarray(to), clock, np.asarray(after_loss))
        return np.maximum(terms.times(self.hurry_means), LEAST_MEAN)

    def hurry(self, to: str, clock: Array, after_loss: bool = False) -> Array:
        """[..., second, member]: the chance that it takes each of `HURRY_SECONDS`."""
        return self._hurries[to, after_loss][np.minimum(clock, CLOCKS[-1])]

    def calling_a_play(self, clock: Array) -> Array:
        """The same, for a team at the line: what a hurry to a play takes beyond one to a spike."""
        return self._calling[np.minimum(clock, CLOCKS[-1])]

    @cached_property
    def _hurries(self) -> dict[tuple[str, bool], Array]:
        """[clock, second, member], by what it is to and whether it is after a loss."""
        return {
            (to, lost): lognormal(
                HURRY_SECONDS, self.hurry_mean(to, CLOCKS, lost), self.spreads[to]
            )
            for to, lost in product(HURRIES, (False, True))
        }

    @cached_property
    def _calling(self) -> Array:
        longer = self.hurry_mean("to_play", CLOCKS) - self.hurry_mean("to_spike", CLOCKS)
        return lognormal(HURRY_SECONDS, np.maximum(longer, 1), self.spreads["to_play"])

    @cached_property
    def _plays(self) -> dict[str, Array]:
        varied = {
            kind: lognormal(PLAY_SECONDS, self.means[kind], self.spreads[kind]) for kind in PLAYS
        }
        return varied | {
            kind: np.equal(PLAY_SECONDS[:, None], self.exactly(kind)).astype("f4")
            for kind in ("kneel", "spike")
        }


def lognormal(seconds: Array, mean: Array, spread: Array) -> Array:
    """[..., second, member]: each whole second's chance, from [..., member]. 0 has none."""
    variance = np.log1p(spread**2)
    logs = np.log(np.maximum(seconds, 1e-9), dtype="f4")[:, None]
    log_density = -((logs - np.log(mean)[..., None, :] + variance / 2) ** 2) / (2 * variance) - logs
    density = np.exp(log_density - log_density.max(axis=-2, keepdims=True))
    density *= density > NEGLIGIBLE * density.sum(axis=-2, keepdims=True)
    return density / density.sum(axis=-2, keepdims=True)


def between_teams(timings: Columns) -> float:
    """The SD of teams' own mean seconds in a hurry, a season at a time, less what luck explains."""
    hurries = timings[timings["kind"].isin(HURRIES) & ~timings["cut_short"]]
    alike = [hurries["kind"], hurries["clock"] // ALIKE_SECONDS]
    off = hurries["seconds"] - hurries["seconds"].groupby(alike).transform("mean")
    teams = [hurries["team"], hurries["season"]]
    # Two hurries of one team share its tempo and little else, so their product averages its square.
    products = (off.groupby(teams).sum() ** 2).sum() - (off**2).sum()
    pairs = (off.groupby(teams).size() ** 2).sum() - len(off)
    return float(np.sqrt(max(products, 0) / max(pairs, 1)))


def _fit_plays(plays: Columns) -> tuple[dict[str, float], dict[str, float]]:
    """Each kind's mean and spread, from a regression of log seconds."""

    def terms(kind: Array) -> Terms:
        by_kind = Terms()
        by_kind.add(FREE, {"intercept": 10.0}, {name: kind == name for name in PLAYS})
        return by_kind

    plays = plays.groupby(["kind", "seconds", "cut_short"], as_index=False)["weight"].sum()
    logs = np.log(plays["seconds"] - 0.5 * plays["cut_short"])
    fitted, variances = _fit_censored(terms(plays["kind"].to_numpy()), logs, plays, PLAYS)
    means = np.exp(terms(np.array(PLAYS)).times(fitted)[:, 0] + variances / 2)
    spreads = np.sqrt(np.expm1(variances))
    return dict(zip(PLAYS, means, strict=True)), dict(zip(PLAYS, spreads, strict=True))


def _fit_hurries(
    hurries: Columns, means: dict[str, float], spreads: dict[str, float]
) -> tuple[Coefficients, dict[str, float]]:
    """They are timed from snap to snap, so the play's own mean and variance are taken out."""
    length = np.where(hurries["long_gain"], means["long_gain"], means["gain"])
    kind, clock, after_loss = (hurries[n].to_numpy() for n in ("kind", "clock", "after_loss"))
    seconds = hurries["seconds"] - 0.5 * hurries["cut_short"] - length
    terms = _hurry_terms(kind, clock - length, after_loss)
    fitted, variances = _fit_censored(terms, seconds, hurries, HURRIES)
    own = np.maximum(variances - (means["gain"] * spreads["gain"]) ** 2, 0)
    expected = terms.times(fitted)[:, 0]
    typical = [(expected[kind == to].sum() + 1) / ((kind == to).sum() + 0.1) for to in HURRIES]
    return fitted, dict(zip(HURRIES, np.maximum(np.sqrt(own) / typical, LEAST_SPREAD), strict=True))


def _fit_censored(
    terms: Terms, target: Array, rows: Columns, kinds: tuple[str, ...]
) -> tuple[Coefficients, Array]:
    """A regression with normal errors, and their variance [kind].

    A row that was `cut_short` is known only to be above its target. Each round fills it in with
    what the last round's fit expects.
    """
    from scipy.stats import norm  # slow to import, and only training needs it

    target, weight, cut = (np.asarray(a) for a in (target, rows["weight"], rows["cut_short"]))
    of_kind = (rows["kind"].to_numpy() == np.array(kinds)[:, None]).astype(float)  # [kind, row]
    filled, unknown, variances = target, np.zeros(len(target)), np.ones(len(kinds))
    for _ in range(IMPUTING_ROUNDS):
        fitted = fit_linear(terms, filled, weight, RIDGE)
        expected = terms.times(fitted)[:, 0]
        squares = weight * ((filled - expected) ** 2 + unknown)
        pooled = squares.sum() / weight.sum()
        variances = (of_kind @ squares + POOLED_ROWS * pooled) / (of_kind @ weight + POOLED_ROWS)
        sd = np.sqrt(variances @ of_kind)
        least = (target - expected) / sd
        beyond = np.exp(norm.logpdf(least) - norm.logsf(least))
        filled = np.where(cut, expected + sd * beyond, target)
        unknown = cut * sd**2 * (1 + least * beyond - beyond**2)
    return fitted, variances


def _hurry_terms(to: Array, clock: Array, after_loss: Array) -> Terms:
    time_in_hand = curve("clock", clock, URGENCY_KNOTS)
    play = {"to a play": to == "to_play"}
    terms = Terms()
    terms.add(FREE, {"seconds": 1.0})
    terms.add(HELPS, curve("clock", clock, URGENCY_KNOTS[:-1]), play, crossed(play, time_in_hand))
    terms.add(HELPS, {"to a kick": to == "to_kick", "after a loss": after_loss})
    return terms


def _named(values: dict[str, float]) -> Coefficients:
    return Coefficients(tuple(values), np.array(list(values.values()), "f4")[:, None])
