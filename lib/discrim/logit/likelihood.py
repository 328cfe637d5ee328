"""The multinomial likelihood of logistic regression, and Newton's method for its maximum."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._numerics.blocks import row_blocks, row_products
from .._types import Array

MOST_STEPS = 200


@dataclass(frozen=True)
class Likelihood:
    """The loss −ln L(β) + λ Σₖ |βₖ − β̄|². Row k of β has the log odds of group k + 1 against 0."""

    Z: Array  # a row of ones and then the variables, with a column for each case
    Y: Array  # groups × cases: 1 for the own group of each case, and otherwise 0
    penalty: float  # λ

    def at(self, beta: Array) -> tuple[float, Array, Array]:
        """The loss −Σᵢ ln P(own group | zᵢ), its gradient Σᵢ (Pₖᵢ − Yₖᵢ) zᵢ, and P itself."""
        eta = np.zeros(self.Y.shape)
        np.matmul(beta, self.Z, out=eta[1:])
        eta -= eta.max(axis=0)  # so that exp cannot overflow
        own = np.einsum("ki,ki->", self.Y, eta)  # Σᵢ Σₖ Yₖᵢ ηₖᵢ
        P = np.exp(eta, out=eta)
        total = P.sum(axis=0)
        P /= total
        pull = self.pull(beta)
        loss = np.log(total).sum() - own + np.vdot(beta, pull) / 2
        return loss, row_products(P[1:] - self.Y[1:], self.Z) + pull, P

    def information(self, P: Array) -> Array:
        """The second derivatives: a matrix of blocks Hₖₗ = Σᵢ Pₖᵢ (δₖₗ − Pₗᵢ) zᵢzᵢ′."""
        Z, P, (q, n) = self.Z, P[1:], self.Z.shape
        H = np.zeros((len(P) * q, len(P) * q))
        for cases in row_blocks(n, len(H)) if len(P) > 1 else []:  # the blocks with k ≠ l
            PZ = (P[:, None, cases] * Z[:, cases]).reshape(len(H), -1)
            H -= PZ @ PZ.T
        blocks, slopes = H.reshape(len(P), q, len(P), q), np.arange(1, q)
        for k, P_k in enumerate(P):  # Adding to −P² would lose the digits of a P near 1.
            blocks[k, :, k] = (Z * (P_k * (1 - P_k))) @ Z.T
        blocks[:, slopes, :, slopes] += self.ridge
        return H

    @cached_property
    def ridge(self) -> Array:
        """The matrix that takes each βₖ to 2λ (βₖ − β̄). The mean counts group 0, whose β is 0."""
        g = len(self.Y)
        return 2 * self.penalty * (np.eye(g - 1) - 1 / g)

    def pull(self, beta: Array) -> Array:
        """The gradient of the penalty, which spares the intercepts."""
        pull = self.ridge @ beta
        pull[..., 0] = 0
        return pull

    def maximize(self, beta: Array, solve: Callable[[Array, Array], Array]) -> tuple[Array, float]:
        """Newton's method: subtract H⁻¹ times the gradient, halved until the loss falls.

        ``solve(P, gradient)`` gives that step. Returns the best β and its deviance.
        """
        loss, gradient, P = self.at(beta)
        if not loss <= P.shape[1] * np.log(len(P)):  # Outliers can make a start worse than none.
            beta, (loss, gradient, P) = 0 * beta, self.at(0 * beta)
        for _ in range(MOST_STEPS):
            step = solve(P, gradient)
            if self.is_last(step, gradient):
                beta, loss = beta - step, loss - np.vdot(gradient, step) / 2
                return beta, float(2 * loss - np.vdot(beta, self.pull(beta)))
            while not (trial := self.at(beta - step))[0] <= loss + 1e-12 * (1 + loss):
                step = step / 2
            beta, (loss, gradient, P) = beta - step, trial
        raise ValueError(
            "Logistic regression did not converge, which suggests groups close to separation "
            "or a wild value. Check the data, or pass a larger penalty, such as penalty=1."
        )

    def is_last(self, step: Array, gradient: Array) -> bool:
        """A step leaves an error of about its square, unless rounding lets it gain nothing."""
        if np.vdot(gradient, step) < 1e-19 * self.Z.shape[1]:
            return True
        return bool(np.vdot(step, step) < 1e-10 and abs(step @ self.Z).max() < 5e-5)
