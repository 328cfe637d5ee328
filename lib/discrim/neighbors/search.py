"""Find the points nearest to each query, in their true order and with their ties."""

import numpy as np
import scipy

from .._numerics.blocks import VALUES_PER_BLOCK
from .._types import Array
from .screen import Screen


class Search:
    """A search for the distance (Σ|difference|^order)^(1/order), through a tree or a screen."""

    def __init__(self, points: Array, order: int, precision: Array) -> None:
        self.points, self.order, self.precision = points, order, precision
        n, p = points.shape
        # A tree would visit most of the points, unless they are many for their variables.
        if order == 2 and p > 2 and n < 200 * 2**p and n * n * p > 200_000:
            self.index = Screen(points)
        else:
            self.index = scipy.spatial.KDTree(points, 32, compact_nodes=False, balanced_tree=False)

    def nearest(self, Q: Array, count: int, stretch: Array | None = None) -> tuple[Array, ...]:
        """The nearest points, their distances and reach, and the least distance to any other.

        A distance is left rough if that changes no order and no tie. ``stretch`` multiplies each
        query's differences.
        """
        # Distances within the rounding error of the coordinates are equal: 4.4 − 4.3 and 4.5 − 4.4.
        errors = Q**2 @ self.precision**2 if self.order == 2 else abs(Q) @ self.precision
        slack = 2 * errors[:, None] ** (1 / self.order)
        factor = 1 + 4 * self.precision.max() + 1e-13

        doubtful = np.full((len(Q), count), stretch is not None)
        if isinstance(self.index, Screen):
            found, d, most = self.index.nearest(Q, count)
            close = d[:, 1:] <= most[:, :-1] * factor + slack
            doubtful[:, 1:] |= close
            doubtful[:, :-1] |= close
        else:
            d, found = self.index.query(Q, range(1, count + 1), p=self.order)
        unseen = d[:, -1] * (1 if stretch is None else stretch.min(axis=1))
        if doubtful.any():
            d[doubtful] = self._measure(Q, doubtful.nonzero()[0], found[doubtful], stretch)
            nearest_first = np.arange(len(Q))[:, None], d.argsort()
            found, d = found[nearest_first], d[nearest_first]
        return found, d, d * factor + slack, unseen

    def _measure(self, Q: Array, queries: Array, points: Array, stretch: Array | None) -> Array:
        """The exact distance from each of these queries to the point that is paired with it."""
        d, step = np.empty(len(points)), VALUES_PER_BLOCK // Q.shape[1] + 1
        for start in range(0, len(d), step):
            pairs = slice(start, start + step)
            D = self.points[points[pairs]] - Q[queries[pairs]]
            if stretch is not None:
                D *= stretch[queries[pairs]]
            d[pairs] = np.sqrt(np.vecdot(D, D)) if self.order == 2 else abs(D).sum(axis=1)
        return d
