"""Detect separation, under which logistic regression has no maximum likelihood estimate."""

import numpy as np
import scipy

from .._types import Array

TOLERANCE = 1e-6
MOST_TO_TEST = 1000  # coefficients. With more, the linear program takes many minutes.


def separated_pairs(Z: Array, codes: Array, g: int) -> list[tuple[int, int]]:
    """The pairs of groups that some β tells apart without ever favoring a wrong group.

    A case's margins are (β_own − βₖ)′z. The linear program maximizes their sum while keeping all
    of them nonnegative; the maximum is zero unless the groups are separated. Few constraints
    matter, so they are added as they are found to be broken.
    """
    Z = Z / np.linalg.norm(Z, axis=0)  # so that one tolerance suits near and far cases
    each, unit = np.arange(len(codes)), np.eye(g)
    sums = np.stack([Z[:, codes == k].sum(axis=1) for k in range(g)])
    objective = (g * sums - sums.sum(axis=0))[1:].ravel()
    constraints = np.empty((0, len(objective)))
    while True:
        solution = scipy.optimize.linprog(
            -objective, -constraints, np.zeros(len(constraints)), bounds=(-1, 1)
        )
        eta = np.vstack([np.zeros(len(Z)), solution.x.reshape(g - 1, -1)]) @ Z
        margins = eta[codes, each] - eta
        worst = np.argsort(margins.min(axis=0))[: 10 * len(objective)]
        worst = worst[margins[:, worst].min(axis=0) < -TOLERANCE]
        if not len(worst):
            break
        contrasts = (unit[codes[worst]] - unit[margins[:, worst].argmin(axis=0)])[:, 1:]
        broken = np.einsum("ik,ji->ikj", contrasts, Z[:, worst]).reshape(len(worst), -1)
        constraints = np.vstack([constraints, broken])
    other, case = np.nonzero(margins > 10 * TOLERANCE)
    apart = np.zeros((g, g), bool)
    apart[codes[case], other] = True
    return [(int(k), int(j)) for k, j in np.argwhere(np.triu(apart | apart.T))]
