"""Rough Euclidean distances, with bounds, from a matrix product in single precision."""

from functools import reduce
from itertools import pairwise
from operator import iadd

import numpy as np

from .._types import Array

PANEL = 510  # variables in one product, whose rounding error grows with their number
TILE = 2**21  # rough distances held at once


class Screen:
    """|x − q|² = |x|² − 2q′x + |q|², which is the product of (x, |x|², 1) and (−2q, 1, |q|²)."""

    def __init__(self, points: Array) -> None:
        n, p = points.shape
        self.center = np.sort(few := points[:: n // 7 + 1], axis=0)[len(few) // 2]
        # Rounding moves a squared distance by less than this fraction of |x|² + |q|².
        self.error = (1.5 * min(p, PANEL) + p // PANEL + 8) * 2.0**-23
        self.panels, self.squares = self._extend(points, place=-2)

    def nearest(self, Q: Array, count: int) -> tuple[Array, Array, Array]:
        """The points that seem nearest, and the least and the most that their distances can be.

        They come in order of the least, and no other point can be nearer than the last one's.
        """
        weights, squares = self._extend(Q, place=-1)
        for W in weights:
            W[:, :-2] *= -2
        n, finalists = len(self.squares), []
        tiles = min(n * len(Q) // TILE + 1, n // count)
        for start, stop in pairwise(n * tile // tiles for tile in range(tiles + 1)):
            products = (X[start:stop] @ W.T for X, W in zip(self.panels, weights, strict=True))
            found, rough = _least(reduce(iadd, products), count)
            finalists.append((start + found, rough))
        if tiles > 1:
            found, rough = map(np.hstack, zip(*finalists, strict=True))
            best, rough = _least(rough.T, count)
            found = np.take_along_axis(found, best, axis=1)
        low = np.maximum(rough - 1e-30, 0, dtype=float)  # The 1e-30 allows for underflow.
        doubt = 2 * self.error * (squares + self.squares[found].max(axis=1)) + 2e-30
        return found, np.sqrt(low), np.sqrt(low + doubt[:, None])

    @np.errstate(over="ignore")
    def _extend(self, X: Array, place: int) -> tuple[list[Array], Array]:
        """Panels of centered rows (x, |x|², 1) or (x, 1, |x|²), and each whole row's |x|²."""
        panels, total = [], np.zeros(len(X))
        for start in range(0, X.shape[1], PANEL):
            part = X[:, start : start + PANEL]
            panel = np.empty_like(part, np.float32, shape=(len(X), part.shape[1] + 2))
            Z = np.subtract(part, self.center[start : start + PANEL], out=panel[:, :-2])
            squares = np.einsum("ij,ij->i", Z, Z)
            panel[:, -2:] = 1
            panel[:, place] = (1 - self.error) * squares  # so that the product errs on the low side
            if (huge := squares > 1e30).any():  # These may be at any distance, from 0 up.
                panel[huge], squares[huge] = 0, np.inf
            panels.append(panel)
            total += squares
        return panels, total


def _least(T: Array, count: int) -> tuple[Array, Array]:
    """The rows and the values of the ``count`` least in each column of T, which is float32."""
    n, m = T.shape
    # Deal the rows into hands. The best ``count`` hands hold that many values within the bound.
    hands = min(4 * count + 1, n)
    best = T[: n - n % hands].reshape(n // hands, hands, m).min(axis=0)
    bound = np.sort(best.T)[:, count - 1].copy()
    row, column = np.divmod(np.flatnonzero(bound >= T), m)
    values = T[row, column]
    # Positive floats sort as their bits do, so this sorts by column and then by value.
    order = (column * 2**32 + values.view(np.int32)).argsort()
    chosen = order[column[order].searchsorted(np.arange(m))[:, None] + np.arange(count)]
    return row[chosen], values[chosen]
