"""The change of variables that turns a covariance matrix into the identity, and when none does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from .._types import Array
from .blocks import lapack

# Variation below these fractions of a variable's size, or of its spread, is rounding error.
SIZE_ROUNDING, SPREAD_ROUNDING = 1e-14, 1e-10
PANEL = 64  # columns of a triangular matrix that are multiplied at a time


class SingularError(ValueError):
    """A covariance matrix has no inverse. The arguments are the cause, and then the remedy."""

    def __str__(self) -> str:
        return " ".join(self.args)


@dataclass(frozen=True)
class Whitener:
    """A covariance matrix S, held as the upper triangular A with A′SA = I, so that S⁻¹ = AA′."""

    A: Array
    log_determinant: float  # ln det S
    shrinkage: float  # the γ that went into it

    @classmethod
    def of(cls, R: Array, shrinkage: float = 0.0) -> "Whitener":
        """From the upper triangular R with R′R = S."""
        return cls(_inverse(R), 2 * np.log(abs(R.diagonal())).sum(), shrinkage)

    @cached_property
    def deviations(self) -> Array:
        """The square roots of the diagonal of S."""
        return np.linalg.norm(_inverse(self.A), axis=0)

    def whiten(self, X: Array) -> Array:
        """z = A′x for each row x of X."""
        return X @ self.A

    def weights(self, E: Array) -> Array:
        """Ae for each column e of E: the weights on x that give e′z."""
        return self.A @ E

    def solve(self, B: Array) -> Array:
        """S⁻¹B."""
        return self.weights(self.whiten(B.T).T)

    def squared_distances(self, X: Array, m: Array) -> Array:
        """Mahalanobis D² = (x − m)′S⁻¹(x − m) for each row x of X."""
        Z = self.whiten(X - m)
        return np.vecdot(Z, Z)


class Stack:
    """The distances from several groups, each by its own A, with one product for them all."""

    def __init__(self, means: Array, S: Sequence[Whitener]) -> None:
        self.g, self.panels = len(S), []
        for start in range(0, means.shape[1], PANEL):  # Panels skip the zeros below the diagonal.
            end = start + PANEL
            A = np.array([S_k.A[:end, start:end].T for S_k in S])
            self.panels.append(
                (A.reshape(-1, A.shape[2]), (A @ means[:, :end, None]).reshape(-1, 1))
            )

    def squared_distances(self, X: Array) -> Array:
        D2 = np.zeros((self.g, len(X)))
        for A, shift in self.panels:
            Z = A @ X[:, : A.shape[1]].T
            Z -= shift
            Z = Z.reshape(self.g, len(A) // self.g, len(X))
            D2 += np.einsum("kji,kji->ki", Z, Z)
        return D2


def cholesky(S: Array) -> Array | None:
    """The upper triangular R with R′R = S, if S is positive definite."""
    R, failure = lapack(scipy.linalg.lapack.dpotrf, S)
    return None if failure else R


def _inverse(R: Array) -> Array:
    return lapack(scipy.linalg.lapack.dtrtri, R)[0] if R.size else R


def precision_of(X: Array) -> Array:
    """Each variable's relative rounding error: larger if its decimals were once held in float32."""
    few = X[:: len(X) // 1000 + 1]
    with np.errstate(over="ignore"):
        single = few[0] == few[0].astype(np.float32)  # One row clears most variables.
        suspects = few[:, single]
        exact = (suspects == suspects.astype(np.float32)).all(axis=0)
    # Whole numbers, halves and quarters are exact in either precision.
    single[single] = exact & (np.rint(256 * suspects) != 256 * suspects).any(axis=0)
    return np.where(single, 2.0**-23, 2.0**-51)


def triangle(M: Array) -> Array:
    """The upper triangular R with R′R = M′M."""
    return np.asarray(np.linalg.qr(M, mode="r"))


def dependent_columns(M: Array, rounding: Array) -> Array:
    """Which columns of M are, to within ``rounding``, combinations of the columns before them.

    Column j of A is variable j less its regression on the earlier ones, scaled to variance 1
    with the rounding error counted in. It is dependent if that error makes up most of the 1.
    """
    A = Whitener.of(triangle(np.vstack([M / rounding, np.eye(len(rounding))]))).A
    return (A**2).sum(axis=0) > 0.5
