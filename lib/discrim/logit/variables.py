"""The well-scaled variables z = A′(x − center) in which the likelihood is maximized."""

from collections.abc import Callable

import numpy as np
import scipy

from .._numerics.blocks import in_blocks, lapack
from .._numerics.whitening import SIZE_ROUNDING
from .._numerics.wide import MOST_VARIABLES
from .._types import Array
from ..classifier.singular import pooled_whitener
from ..sample import Sample
from .likelihood import Likelihood

Map = Callable[[Array], Array]


def likelihood_of(sample: Sample, penalty: float) -> tuple[Likelihood, Map]:
    """The likelihood in terms of z, and what takes columns of coefficients for z to those for x."""
    Z, center, times_A = _standardized(sample) if penalty else _whitened(sample)
    Y = sample.codes == np.arange(len(sample.groups), dtype=sample.codes.dtype)[:, None]

    def to_x(beta: Array) -> Array:
        slopes = times_A(beta[1:])
        return np.vstack([beta[0] - center @ slopes, slopes])

    return Likelihood(Z, Y.astype(float), penalty), to_x


def _whitened(sample: Sample) -> tuple[Array, Array, Map]:
    X, center, A = sample.X, sample.scatter.grand_mean, pooled_whitener(sample).A
    Z = np.ones((len(A) + 1, len(X)))
    in_blocks(lambda rows: np.matmul(A.T, (X[rows] - center).T, out=Z[1:, rows]), *X.shape)
    return Z, center, A.dot


def _standardized(sample: Sample) -> tuple[Array, Array, Map]:
    """What a penalty applies to. A constant becomes zero."""
    X, (n, p), m = sample.X, sample.X.shape, len(sample.groups) - 1
    Z = np.empty_like(X.T, shape=(p + 1, n), order="K" if p > 50 else "C")  # Transposing is slow.
    Z[0] = 1
    D = np.subtract(X.T, X[:1].T, out=Z[1:])  # so that the mean of a constant is exact
    shift = D.mean(axis=1)
    D -= shift[:, None]
    s = np.sqrt(np.einsum("ji,ji->j", D, D) / (n - 1))
    scale = 1 / np.where(s > SIZE_ROUNDING * abs(X[0]), s, np.inf)[:, None]
    D *= scale
    # The reduction below pays for itself with few cases, many variables or many groups.
    if p <= 2 * n + n**2 / (50 * m) and m * p <= MOST_VARIABLES:
        return Z, X[0] + shift, lambda slopes: scale * slopes

    # The penalty keeps the slopes in the span of the cases. If D′D = R′R, then D = QR with
    # orthonormal Q, so the rows of R can stand for the variables.
    R, order, rank, _ = lapack(scipy.linalg.lapack.dpstrf, D.T @ D)
    R, spanning = np.triu(R[:rank]), D[:, order[:rank] - 1]
    Z = np.vstack([Z[0], R[:, np.argsort(order)]])
    return Z, X[0] + shift, lambda slopes: scale * (spanning @ np.linalg.solve(R[:, :rank], slopes))
