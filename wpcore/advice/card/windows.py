"""From what each option is worth at each clock, to a chart of when to take it."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from wpcore.advice.card.chart import OTHERS, Chart
from wpcore.football.notation import clock_text
from wpcore.football.situation import Array

Where: TypeAlias = Mapping[
    str, Sequence[int]
]  # some cases, by the values that their facts may have
HEAD_START = 0.002  # in an even game: what an option must gain over the usual one
A_WINDOW_COSTS = 0.0002  # so that one is printed only if it saves more than this of a cell's loss
MOST_WINDOWS, LEAST_DOUBT = 3, 0.01


class Cases(NamedTuple):
    """Snaps, or kickoffs, each at the same clocks."""

    clocks: Array  # rising; each stands for the seconds since the one before
    values: dict[str, Array]  # [clock, case], by the option's words. The usual one is first.
    facts: dict[str, Array]  # [case]
    weights: Array  # [clock, case]: how often each comes

    def among(self, where: Where) -> Array:
        return np.all([np.isin(self.facts[name], some) for name, some in where.items()], axis=0)


def joined(parts: Sequence[Cases]) -> Cases:
    def along_cases(tables: Sequence[dict[str, Array]]) -> dict[str, Array]:
        return {name: np.concatenate([t[name] for t in tables], axis=-1) for name in tables[0]}

    clocks, values, facts, weights = zip(*parts, strict=True)
    return Cases(clocks[0], along_cases(values), along_cases(facts), np.hstack(weights))


def window_chart(
    title: str,
    key: str,
    cases: Cases,
    headings: tuple[str, ...],
    rows: Mapping[tuple[str, ...], Where],
    columns: Mapping[str, Where],
    whole: bool = True,
) -> Chart:
    """Each cell has the stretches of the clock, and their options, that lose least in it.

    Where the rows cover the `whole` game, those that always take the usual option share one.
    """
    options, values = list(cases.values), np.stack(list(cases.values.values()))
    across = [cases.among(where) for where in columns.values()]
    in_cell = np.array([cases.among(row) & column for row in rows.values() for column in across])
    in_cell = in_cell.T.astype("f4")  # [case, cell]
    often = cases.weights @ in_cell  # [clock, cell]
    best = values.max(axis=0)
    lost = ((best - values) * cases.weights) @ in_cell  # [option, clock, cell]
    # Where the game is nearly decided, a small gain is a large share of what is left.
    in_doubt = (4 * best * (1 - best) * cases.weights) @ in_cell
    costs = lost + HEAD_START * in_doubt * (np.arange(len(options)) > 0)[:, None, None]
    scale = np.maximum(in_doubt, LEAST_DOUBT * often).sum(axis=0)
    taken = _least_cost(costs / np.maximum(scale, 1e-30), often > 0)
    cells = iter(_in_words(each, options, cases.clocks) for each in taken.T)
    table = {labels: [next(cells) for _ in columns] for labels in rows}
    if whole:
        table = {labels: row for labels, row in table.items() if set(row) != {options[0]}}
        table[(OTHERS, *[""] * (len(headings) - 1))] = [options[0]] * len(columns)
    loses = np.take_along_axis(lost, taken[None], axis=0).sum() / often.sum()
    return Chart(title, key, headings, tuple(columns), table, float(loses))


def _least_cost(costs: Array, occurs: Array) -> Array:
    """[clock, cell]: the option to take, in at most `MOST_WINDOWS` stretches that are not usual."""
    costs = np.where(occurs | (np.arange(len(costs)) == 0)[:, None, None], costs, np.inf)
    price = np.full(costs.shape[-1], A_WINDOW_COSTS)
    while True:
        taken = _cheapest_path(costs, price)
        windows = ((np.diff(taken, axis=0, prepend=0) != 0) & (taken > 0)).sum(axis=0)
        if (windows <= MOST_WINDOWS).all():
            return taken
        price = np.where(windows > MOST_WINDOWS, 2 * price, price)


def _cheapest_path(costs: Array, price: Array) -> Array:
    """Through the clocks, where each change to an unusual option has a `price`."""
    options, clocks, cells = costs.shape
    own = np.arange(options)[:, None]
    so_far, came_from = np.where(own == 0, 0, np.inf) * np.ones(cells), []
    for clock in range(clocks):
        changed = so_far.min(axis=0) + price * (own > 0)
        came_from.append(np.where(so_far <= changed, own, so_far.argmin(axis=0)))
        so_far = np.minimum(so_far, changed) + costs[:, clock]
    path = [so_far.argmin(axis=0)]
    for step in came_from[:0:-1]:
        path.append(step[path[-1], np.arange(cells)])
    return np.array(path[::-1])


def _in_words(taken: Array, options: Sequence[str], clocks: Array) -> str:
    """Such as "2:40-0:09: timeout", a line for each stretch, in the order that the clock runs."""
    lines, below = [], 0
    for option, run in groupby(zip(taken, clocks.tolist(), strict=True), lambda pair: pair[0]):
        *_, (_, top) = run
        if option:
            ends = "-".join(dict.fromkeys(map(clock_text, (top, below + 1))))
            lines.append(
                f"{ends if below else f'Last {clock_text(top)}'}: {options[option].lower()}"
            )
        below = top
    return "\n".join(lines[::-1]) or options[0]
