"""Ridge regressions whose coefficients can be held to the sign that football dictates."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from wpcore.football.situation import Array

HELPS, HURTS, FREE = 1, -1, 0
NEWTON_STEPS = 25
CONVERGED = 1e-4


class Terms:
    """A regression's columns, each with the sign that its coefficient must have."""

    def __init__(self) -> None:
        self.columns: list[Array | float] = []
        self.signs: list[int] = []

    def add(self, sign: int, *columns: Array | float) -> None:
        self.columns += columns
        self.signs += [sign] * len(columns)

    def matrix(self) -> Array:
        """[..., term]"""
        by_term = np.empty((len(self.columns), *np.broadcast(*self.columns).shape), np.float32)
        for index, column in enumerate(self.columns):
            by_term[index] = column
        return np.moveaxis(by_term, 0, -1)

    def times(self, coefficients: Array) -> Array:
        """[..., member], from coefficients [term, member]."""
        matrix = self.matrix()
        flat = matrix.reshape(-1, len(self.columns)) @ coefficients
        return flat.reshape(*matrix.shape[:-1], coefficients.shape[-1])


def segments(x: Array, knots: Sequence[float]) -> list[Array]:
    """How far x has come through each gap between knots, from 0 to 1.

    Coefficients of one sign on these make a monotone curve that is flat beyond the last knot.
    """
    return [np.minimum(np.maximum((x - a) / (b - a), 0), 1) for a, b in pairwise(knots)]


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def logit(chance: Array) -> Array:
    return np.log(chance / (1 - chance))


def fit_linear(terms: Terms, target: Array, weights: Array, ridge: float) -> Array:
    """Coefficients [term, 1] of least squares plus `ridge` times their own squares."""
    return _least_squares(terms.matrix().astype(float), terms.signs, target, weights, ridge)


def fit_logistic(
    terms: Terms, outcome: Array, weights: Array, ridge: float, offset: Array | float = 0.0
) -> Array:
    """Coefficients [term, 1], by reweighted least squares. Outcomes may lie between 0 and 1."""
    matrix = terms.matrix().astype(float)
    fitted = np.zeros(len(matrix))
    for _ in range(NEWTON_STEPS):
        chance = sigmoid(offset + fitted)
        variance = np.maximum(chance * (1 - chance), 1e-9)
        target = fitted + (outcome - chance) / variance
        coefficients = _least_squares(matrix, terms.signs, target, weights * variance, ridge)
        before, fitted = fitted, matrix @ coefficients[:, 0]
        if np.abs(fitted - before).mean() < CONVERGED:
            break
    return coefficients


def _least_squares(
    matrix: Array, signs: Sequence[int], target: Array, weights: Array, ridge: float
) -> Array:
    from scipy.optimize import lsq_linear  # slow to import, and only training needs it

    weighted = matrix.T * weights
    root = np.linalg.cholesky(weighted @ matrix + ridge * np.eye(len(signs)))
    sign = np.array(signs)
    bounds = np.where(sign == HELPS, 0, -np.inf), np.where(sign == HURTS, 0, np.inf)
    fit = lsq_linear(root.T, np.linalg.solve(root, weighted @ target), bounds, method="bvls")
    return fit.x[:, None].astype(np.float32)
