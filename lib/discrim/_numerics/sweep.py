"""Wilks' lambda of a set of variables, kept up to date as they enter and leave one at a time."""

import numpy as np

from .._types import Array
from .covariance import Covariance
from .whitening import triangle


class Wilks:
    """Λ = |W| / |W + B| for the ``chosen`` variables, by sweeping roots of the two matrices.

    Let r be a column of a root M, less its regression on the other chosen columns. Z holds r for a
    variable that is out, and r / r′r for one that is in. Either way, moving that variable
    multiplies the determinant by z′z. Nothing is squared, and wide data need no p × p matrix.
    """

    def __init__(self, pooled: Covariance, between_root: Array, start: Array) -> None:
        within = np.sqrt(pooled.df) * pooled.root()
        total = np.vstack([within, between_root])
        # Sweeping a triangle in order loses no digits, however alike the variables are.
        self.roots = within, triangle(total) if start.all() else total
        self.swept = [M.copy() for M in self.roots]
        self.negligible = pooled.df * (10 * pooled.rounding) ** 2
        self.chosen, self.value = np.zeros(len(start), bool), 1.0
        for j in np.flatnonzero(start).tolist():
            self.move(j)

    @property
    def factors(self) -> Array:
        """What moving each variable multiplies Λ by. NaN if it would make W singular."""
        w, t = (np.einsum("ij,ij->j", Z, Z) for Z in self.swept)
        return np.where(self.chosen | (w > self.negligible), w, np.nan) / t

    def move(self, j: int) -> None:
        w, t = (self._sweep(M, Z, j) for M, Z in zip(self.roots, self.swept, strict=True))
        self.value *= w / t
        self.chosen[j] = not self.chosen[j]

    def _sweep(self, M: Array, Z: Array, j: int) -> float:
        z = Z[:, j].copy()
        across = -z @ M if self.chosen[j] else M[:, j] @ Z
        Z -= np.outer(z / (z @ z), np.where(self.chosen == self.chosen[j], z @ Z, across))
        Z[:, j] = z / (z @ z)
        return float(z @ z)
