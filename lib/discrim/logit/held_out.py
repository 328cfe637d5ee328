"""Leave-one-out for logistic regression: Newton's steps from the full fit, many cases at once."""

import numpy as np

from .._numerics.blocks import VALUES_PER_BLOCK, in_threads
from .._types import Array
from ..classifier.model import LEAST_REMAINDER, variance_without
from .likelihood import Likelihood

MOST_STEPS = 60
FARTHEST = 15  # Log odds that move farther than this may be running off, as under separation.


def held_out_log_odds(full: Likelihood, beta: Array, held: slice) -> Array:
    """Groups × rows, each from the fit without that row. NaN where the steps do not settle.

    Every step uses the full fit's information H, less the row's own part W ⊗ zz′ by Woodbury's
    identity. Under a penalty, each fit standardizes the variables anew.
    """
    Z, Y, fitted = full.Z, full.Y[1:], full.at(beta)[2]
    (m, q), n = beta.shape, Z.shape[1]
    inverse, reach = np.linalg.inv(full.information(fitted)), abs(Z).max(axis=1)

    def gradients(B: Array, rows: Array) -> Array:
        P = np.exp(B.reshape(-1, q) @ Z).reshape(-1, m, n)
        P /= P.sum(axis=1, keepdims=True, initial=1)
        P -= Y
        P[np.arange(len(rows)), :, rows] = 0
        G = np.dot(P.reshape(-1, n), Z.T).reshape(B.shape)
        if full.penalty:
            G += full.pull(B) * variance_without(Z.T[rows, None], n)
        return G

    @np.errstate(all="ignore")  # An overflow leaves a NaN, and so asks for a refit.
    def refit(rows: Array) -> Array:
        z, B = Z.T[rows, :, None], np.tile(beta, (len(rows), 1, 1))
        P = fitted.T[rows, 1:, None]
        W = P * (np.eye(m) - P.mT)
        U = (Z.T[rows] @ inverse.reshape(m, q, -1)).swapaxes(0, 1)  # (I ⊗ z)′H⁻¹
        remainder = np.eye(m) - W @ (U.reshape(len(rows), -1, q) @ z).reshape(W.shape)
        left = np.flatnonzero(np.linalg.det(remainder) > LEAST_REMAINDER)
        U[left] = np.linalg.solve(remainder[left], W[left]) @ U[left]
        G, settled = ((Y.T[rows, :, None] - P) * z.mT)[left], np.zeros(len(rows), bool)
        for count in range(MOST_STEPS):
            step = (G.reshape(-1, m * q) @ inverse).reshape(G.shape)
            step += ((step @ z[left]).mT @ U[left]).reshape(G.shape)
            B[left] -= step
            gain = (G * step).sum(axis=(1, 2)) if count else np.ones(len(left))
            settled[left] = gain < 1e-17
            if not len(left := left[gain >= 1e-17]):
                break
            G = gradients(B[left], rows[left])
        if (abs(B - beta) @ reach >= FARTHEST).any():  # That bound is quick, but loose.
            settled &= abs((B - beta) @ Z).max(axis=(1, 2)) < FARTHEST
        return np.where(settled, np.vstack([np.zeros(len(B)), (B @ z)[..., 0].T]), np.nan)

    rows, size = np.arange(n)[held], max(VALUES_PER_BLOCK // (m * max(n, m * q)), 4)
    return np.hstack(in_threads(refit, np.split(rows, range(size, len(rows), size))))
