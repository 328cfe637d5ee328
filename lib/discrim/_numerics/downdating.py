"""Take a fold out of the means and the covariances, without reading the other cases again.

With u = x − mₖ, and tₖ the sum of the fold's u in group k, that mean falls by tₖ/nₖ for the nₖ
cases that are left, and Wₖ by Σ uu′ + tₖtₖ′/nₖ. In whitened variables, W is I times its degrees of
freedom. The result is None where it cannot be had accurately.
"""

import numpy as np

from .._types import Array
from .blocks import take_rows
from .whitening import Whitener, cholesky

MOST_STRETCH = 10  # If a fold holds nearly all of some variation, the subtraction loses digits.


def without(
    X: Array, codes: Array, means: Array, counts: Array, S: Whitener
) -> tuple[Array, Whitener] | None:
    """The means and the pooled covariance without the cases X."""
    U, T, means, _ = _fold(X, codes, means, counts)
    reduced = _reduced(S, np.vstack([U, T]), int(counts.sum()) - len(counts), len(X))
    return (means, reduced) if reduced else None


def without_each(
    X: Array, codes: Array, means: Array, counts: Array, S: list[Whitener]
) -> tuple[Array, list[Whitener]] | None:
    """The means and each group's own covariance without the cases X."""
    U, T, means, left = _fold(X, codes, means, counts)
    rows, groups = np.vstack([U, T]), np.append(codes, range(len(T)))
    each = []
    for k, (n, n_left) in enumerate(zip(counts.tolist(), left.tolist(), strict=True)):
        if not (reduced := _reduced(S[k], rows.compress(groups == k, axis=0), n - 1, n - n_left)):
            return None
        each.append(reduced)
    return means, each


def _fold(X: Array, codes: Array, means: Array, counts: Array) -> tuple[Array, ...]:
    """The rows u and tₖ/√nₖ, and the means and counts that are left."""
    left = counts - np.bincount(codes, minlength=len(counts))
    U = X - take_rows(np.asarray(means, order="F" if X.flags.f_contiguous else "C"), codes)
    t = (codes == np.arange(len(counts))[:, None]).astype(float) @ U
    return U, t / np.sqrt(left)[:, None], means - t / left[:, None], left


def _reduced(S: Whitener, rows: Array, df: int, cases: int) -> Whitener | None:
    """S without the squares and products of ``rows``, which stand for that many ``cases``."""
    if not 0 < len(S.A) <= df - cases:
        return None
    Z = S.whiten(rows)
    W = -(Z.T @ Z)
    W.flat[:: len(W) + 1] += df
    if (R := cholesky(W / (df - cases))) is None:
        return None
    change = Whitener.of(R)
    if abs(change.A).max() > MOST_STRETCH:
        return None
    return Whitener(S.A @ change.A, S.log_determinant + change.log_determinant, 0)
