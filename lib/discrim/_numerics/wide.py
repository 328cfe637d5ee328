"""More variables than cases: work in the span of the n cases, and form no p × p matrix."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy

from .._types import Array
from .blocks import lapack
from .whitening import Whitener

MOST_VARIABLES = 10_000  # the side of the largest square matrix that is ever formed


@dataclass(frozen=True)
class Span:
    """The rows Z of S = Z′Z. The n × n matrix G = ZZ′ has the same nonzero eigenvalues as S.

    If Gu = λu, then S(Z′u) = λ(Z′u), so G gives the eigenvectors of S as well.
    """

    Z: Array
    G: Array

    @classmethod
    def of(cls, Z: Array) -> Self:
        return cls(Z, Z @ Z.T)

    def shrunk_whitener(self, deviations: Array, gamma: float) -> "WideWhitener":
        """For standardized Z, (1 − γ) Z′Z + γI is γ (I + ρZ′Z), where ρ = (1 − γ)/γ.

        With R′R = H = I + ρG and K = ρ (H + R)⁻¹, multiplying out shows that I − Z′KZ times its
        transpose is I − ρZ′H⁻¹Z, which by Woodbury's identity is the inverse of I + ρZ′Z.
        """
        rho = (1 - gamma) / gamma
        H = rho * self.G
        H.flat[:: len(H) + 1] += 1
        R, scale = np.linalg.cholesky(H, upper=True), 1 / (np.sqrt(gamma) * deviations)
        log_determinant = 2 * (np.log(R.diagonal()).sum() - np.log(scale).sum())
        H += R  # in place, as each of these matrices may take 800 MB
        K = lapack(scipy.linalg.inv, H.T, overwrite_a=True, check_finite=False).T
        K *= rho
        return WideWhitener(scale, log_determinant, gamma, self.Z, K)


@dataclass(frozen=True)
class WideWhitener(Whitener):
    """The p × p matrix is never formed. It is diag(A) (I − Z′KZ), where A is a vector."""

    Z: Array
    K: Array

    @cached_property
    def deviations(self) -> Array:
        return 1 / (np.sqrt(self.shrinkage) * self.A)

    def whiten(self, X: Array) -> Array:
        X = X * self.A
        return X - X @ self.Z.T @ self.K @ self.Z

    def weights(self, E: Array) -> Array:
        return ((E.T - E.T @ self.Z.T @ self.K.T @ self.Z) * self.A).T


def check_size(X: Array, side: int) -> None:
    if side > MOST_VARIABLES:
        raise ValueError(
            f"With {len(X):,} cases and {X.shape[1]:,} variables this needs a square matrix of "
            f"side {side:,}, and the limit is {MOST_VARIABLES:,}. Choose fewer columns, or use knn."
        )
