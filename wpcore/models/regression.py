"""Ridge regressions whose coefficients can be held to the sign that football dictates."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from wpcore.errors import BundleError
from wpcore.football.situation import Array

HELPS, HURTS, FREE = 1, -1, 0
FIXED = 2  # in place of a sign: a term that is assumed, or is there for older bundles
NEWTON_STEPS = 25
CONVERGED = 1e-4


Named: TypeAlias = dict[str, Any]  # columns, by the name of their term


@dataclass(frozen=True)
class Coefficients:
    names: tuple[str, ...]
    values: Array  # [term, member]

    def __getitem__(self, name: str) -> Array:
        """[member]"""
        return self.values[self.names.index(name)]

    def plus(self, name: str, change: float) -> "Coefficients":
        """With one term's coefficient moved, for every member."""
        moved = np.array([change * (term == name) for term in self.names], np.float32)
        return Coefficients(self.names, self.values + moved[:, None])

    def with_fixed(self, name: str, value: float) -> "Coefficients":
        """With one more term, which was assumed and not fitted."""
        return self.with_those(Coefficients((name,), np.full_like(self.values[:1], value)))

    def with_those(self, more: "Coefficients") -> "Coefficients":
        return Coefficients((*self.names, *more.names), np.concatenate([self.values, more.values]))

    def without(self, names: Collection[str]) -> "Coefficients":
        kept = [at for at, name in enumerate(self.names) if name not in names]
        return Coefficients(tuple(self.names[at] for at in kept), self.values[kept])


class Terms:
    """A regression's columns, each with a name and the sign that its coefficient must have.

    Bundles store coefficients by name, so a name stands for one formula for good. A changed
    formula takes a new name, and the old one stays as `FIXED`.
    """

    def __init__(self) -> None:
        self.columns: Named = {}
        self.signs: dict[str, int] = {}  # of the terms that a fit uses

    def add(self, sign: int, *groups: Named) -> None:
        for columns in groups:
            self.columns |= columns
            if sign != FIXED:
                self.signs |= dict.fromkeys(columns, sign)

    def matrix(self, names: Collection[str]) -> Array:
        """[..., term]"""
        if unknown := [name for name in names if name not in self.columns]:
            raise BundleError(
                f"This model has a term, '{unknown[0]}', from a newer wpcore. Upgrade."
            )
        shape = np.broadcast_shapes(*{getattr(c, "shape", ()) for c in self.columns.values()})
        by_term = np.empty((len(names), *shape), np.float32)
        for index, name in enumerate(names):
            by_term[index] = self.columns[name]
        return np.moveaxis(by_term, 0, -1)

    def times(self, coefficients: Coefficients) -> Array:
        """[..., member]. A term that the coefficients lack counts for nothing."""
        matrix = self.matrix(coefficients.names)
        flat = matrix.reshape(-1, len(coefficients.names)) @ coefficients.values
        return flat.reshape(*matrix.shape[:-1], flat.shape[-1])


def curve(name: str, x: Array, knots: Sequence[float]) -> Named:
    """The `segments` of x, each named for its knots, so that a moved knot makes new terms."""
    names = (f"{name} {a:.3g} to {b:.3g}" for a, b in pairwise(knots))
    return dict(zip(names, segments(x, knots), strict=True))


def crossed(columns: Named, others: Named) -> Named:
    return {f"{a} x {b}": one * other for a, one in columns.items() for b, other in others.items()}


def scaled(factor: Any, columns: Named) -> Named:
    """The ridge holds a term back less as its column grows, so a scale is part of its formula."""
    return {name: factor * column for name, column in columns.items()}


def segments(x: Array, knots: Sequence[float]) -> list[Array]:
    """How far x has come through each gap between knots, from 0 to 1.

    Coefficients of one sign on these make a monotone curve that is flat beyond the last knot.
    """
    return [np.minimum(np.maximum((x - a) / (b - a), 0), 1) for a, b in pairwise(knots)]


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def logit(chance: Array) -> Array:
    return np.log(chance / (1 - chance))


def fit_linear(terms: Terms, target: Array, weights: Array, ridge: float) -> Coefficients:
    """Least squares plus `ridge` times the coefficients' own squares, for one member."""
    return _least_squares(
        terms.matrix(terms.signs).astype(float), terms.signs, target, weights, ridge
    )


def fit_logistic(
    terms: Terms,
    outcome: Array,
    weights: Array,
    ridge: float,
    offset: Array | float = 0.0,
    start: Coefficients | None = None,
) -> Coefficients:
    """For one member, by reweighted least squares. Outcomes may lie between 0 and 1.

    A fit to like outcomes, given as the `start`, saves most of the steps.
    """
    matrix = terms.matrix(terms.signs).astype(float)
    fitted = matrix @ start.values[:, 0] if start else np.zeros(len(matrix))
    for _ in range(NEWTON_STEPS):
        chance = sigmoid(offset + fitted)
        variance = np.maximum(chance * (1 - chance), 1e-9)
        target = fitted + (outcome - chance) / variance
        coefficients = _least_squares(matrix, terms.signs, target, weights * variance, ridge)
        before, fitted = fitted, matrix @ coefficients.values[:, 0]
        if np.abs(fitted - before).mean() < CONVERGED:
            break
    return coefficients


def rate(success: Any, weight: Any) -> Array:
    """[1]. Half a success and half a failure are added, so that a small sample gives a rate."""
    return np.array([((success * weight).sum() + 0.5) / (weight.sum() + 1)], np.float32)


def _least_squares(
    matrix: Array, signs: dict[str, int], target: Array, weights: Array, ridge: float
) -> Coefficients:
    from scipy.optimize import lsq_linear  # slow to import, and only training needs it

    weighted = matrix.T * np.sqrt(weights)  # a product with its own transpose is half the work
    root = np.linalg.cholesky(weighted @ weighted.T + ridge * np.eye(len(signs)))
    sign = np.array(list(signs.values()))
    bounds = np.where(sign == HELPS, 0, -np.inf), np.where(sign == HURTS, 0, np.inf)
    moments = weighted @ (np.sqrt(weights) * target)
    fit = lsq_linear(root.T, np.linalg.solve(root, moments), bounds, method="bvls")
    return Coefficients(tuple(signs), fit.x[:, None].astype(np.float32))
