"""The well-scaled variables z in which the likelihood is maximized."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from .._numerics.blocks import in_blocks, lapack
from .._numerics.whitening import SIZE_ROUNDING
from .._numerics.wide import MOST_VARIABLES
from .._types import Array


@dataclass(frozen=True)
class Variables:
    """z = A′(x − center)."""

    Z: Array  # a row of ones and then the variables, with a column for each case
    center: Array
    times_A: Callable[[Array], Array]  # takes columns of slopes for z to slopes for x

    def in_original_units(self, beta: Array) -> Array:
        """The coefficients for x, from columns of coefficients for z."""
        slopes = self.times_A(beta[1:])
        return np.vstack([beta[0] - self.center @ slopes, slopes])


def whitened(X: Array, center: Array, A: Array) -> Variables:
    Z = np.ones((len(A) + 1, len(X)))
    list(in_blocks(lambda rows: np.matmul(A.T, (X[rows] - center).T, out=Z[1:, rows]), *X.shape))
    return Variables(Z, center, A.dot)


def standardized(X: Array, g: int) -> Variables:
    """What a penalty applies to. A constant becomes zero."""
    n, p = X.shape
    Z = np.ones((p + 1, n))
    D = np.subtract(X.T, X[:1].T, out=Z[1:])  # so that the mean of a constant is exact
    D -= (shift := D.mean(axis=1))[:, None]
    s = np.sqrt(np.einsum("ji,ji->j", D, D) / (n - 1))
    scale = 1 / np.where(s > SIZE_ROUNDING * abs(X[0]), s, np.inf)[:, None]
    D *= scale
    if p <= min(2 * n, MOST_VARIABLES / (g - 1)):
        return Variables(Z, X[0] + shift, lambda slopes: scale * slopes)

    # The penalty keeps the slopes in the span of the cases. If D′D = R′R, then D = QR with
    # orthonormal Q, so the rows of R can stand for the variables.
    R, order, rank, _ = lapack(scipy.linalg.lapack.dpstrf, D.T @ D)
    R, order = np.triu(R[:rank]), order - 1

    def times_A(slopes: Array) -> Array:
        of_cases = np.zeros((n, slopes.shape[1]))
        of_cases[order[:rank]] = np.linalg.solve(R[:, :rank], slopes)
        return scale * (D @ of_cases)

    return Variables(np.vstack([Z[0], R[:, np.argsort(order)]]), X[0] + shift, times_A)
