"""Take a fold out of the means and the covariance, without reading the other cases again."""

import numpy as np

from .._types import Array
from .blocks import take_rows
from .whitening import Whitener, cholesky

MOST_STRETCH = 10  # If a fold holds nearly all of some variation, the subtraction loses digits.


def without(
    X: Array, codes: Array, means: Array, counts: Array, S: Whitener
) -> tuple[Array, Whitener] | None:
    """The means and the pooled covariance without the cases X, if they can be had accurately.

    With u = x − mₖ, and tₖ the sum of group k's u, its mean falls by tₖ/nₖ for the nₖ cases that
    are left, and W by Σ uu′ + Σ tₖtₖ′/nₖ. In whitened variables, W is (n − g) I.
    """
    g, p = means.shape
    left = counts - np.bincount(codes, minlength=g)
    df, df_left = counts.sum() - g, left.sum() - g
    if not 0 < p <= df_left:
        return None
    U = X - take_rows(np.asarray(means, order="F" if X.flags.f_contiguous else "C"), codes)
    t = (codes == np.arange(g)[:, None]).astype(float) @ U
    Z, T = S.whiten(U), S.whiten(t / np.sqrt(left)[:, None])
    if (R := cholesky((df * np.eye(p) - Z.T @ Z - T.T @ T) / df_left)) is None:
        return None
    change = Whitener.of(R)
    if abs(change.A).max() > MOST_STRETCH:
        return None
    log_determinant = S.log_determinant + change.log_determinant
    return means - t / left[:, None], Whitener(S.A @ change.A, log_determinant, 0)
