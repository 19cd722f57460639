"""The result columns that every function, file and page shares."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from wpcore.football.situation import Array
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.parallel import side_by_side
from wpcore.progress import Progress, quietly
from wpcore.valuation.options import CALLS, Options, value_options
from wpcore.valuation.snaps import Snaps
from wpcore.valuation.vote import Vote, break_even, vote

RESULT_NAMES = (
    *("call", "verdict", "decided", "boot_pct", "gain", "gain_low", "gain_high"),
    *("wp_go", "wp_fg", "wp_punt", "boot_go", "boot_fg", "boot_punt", "p_convert", "p_fg"),
    *("wp_go_success", "wp_go_fail", "wp_fg_make", "wp_fg_miss", "break_even"),
    *("coach_go", "coach_fg", "coach_punt"),
    *("wp_safety", "wp_run_out", "boot_safety", "boot_run_out", "for_end_zone"),
)
# The chance that an option works, and its WP if it does and if it does not.
GAMBLES = {
    "go": ("p_convert", "wp_go_success", "wp_go_fail"),
    "fg": ("p_fg", "wp_fg_make", "wp_fg_miss"),
}
BATCH_SITUATIONS, BATCH_CELLS = 64, 6000  # these keep a batch's arrays to a few megabytes


def offers(options: Options) -> dict[str, tuple[Array, Array]]:
    return {name: (option.gamble.wp, option.offered) for name, option in options.items()}


def summarize(plays: Snaps, options: Options, model: Model) -> Vote:
    """Every result, as arrays [situation, yard line, distance]."""
    tally = vote(offers(options), model.recipe.interval)
    absent = (f"{kind}_{call}" for kind in ("wp", "boot") for call in CALLS)
    results = dict.fromkeys(absent, np.asarray(np.nan)) | tally.results
    for option, names in GAMBLES.items():
        (_, *parts), offered, _ = options[option]
        for name, part in zip(names, parts, strict=True):
            results[name] = np.where(offered, part[..., 0].clip(0, 1), np.nan)
    results["for_end_zone"] = options["go"].for_end_zone
    best_other = reduce(np.fmax, (results[f"wp_{call}"] for call in CALLS if call != "go"))
    results["break_even"] = break_even(results["wp_go_success"], results["wp_go_fail"], best_other)

    on_offer = np.stack([~np.isnan(results[f"wp_{option}"]) for option in OPTIONS], axis=-1)
    usual = np.where(on_offer, model.coach.shares(plays.now, plays.to_go), np.nan)
    usual /= np.nansum(usual, axis=-1, keepdims=True)
    results |= {f"coach_{option}": usual[..., index] for index, option in enumerate(OPTIONS)}

    shape = results["call"].shape
    return Vote({name: _column(results[name], shape) for name in RESULT_NAMES}, tally.gains)


def results_of(
    plays: Snaps,
    model: Model,
    extra: Callable[[Options, Vote], dict[str, Array]] = lambda options, tally: {},
    progress: Progress = quietly,
) -> dict[str, Array]:
    """The results of any number of situations, with any `extra` columns."""

    def work(batch: Snaps) -> dict[str, Array]:
        options = value_options(batch, model)
        tally = summarize(batch, options, model)
        return tally.results | extra(options, tally)

    return in_batches(plays, work, progress)


def in_batches(
    plays: Snaps, work: Callable[[Snaps], dict[str, Array]], progress: Progress
) -> dict[str, Array]:
    cells = np.broadcast(plays.now.yardline[0], plays.to_go[0]).size
    size = max(min(BATCH_SITUATIONS, BATCH_CELLS // cells), 1)
    done = []
    for batch in side_by_side(lambda at: work(plays[at : at + size]), range(0, len(plays), size)):
        done.append(batch)
        progress("Valuing fourth downs", min(len(done) * size, len(plays)), len(plays))
    return {name: np.concatenate([batch[name] for batch in done]) for name in done[0]}


def _column(values: Array, shape: tuple[int, ...]) -> Array:
    return np.broadcast_to(values, shape).astype(
        float if values.dtype.kind == "f" else values.dtype
    )
