"""A covariance matrix that goes back to the data when it is nearly singular, or too large."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from .._types import Array, Shrinkage
from .blocks import lapack
from .whitening import (
    SIZE_ROUNDING,
    SPREAD_ROUNDING,
    Whitener,
    cholesky,
    dependent_columns,
    precision_of,
    triangle,
)
from .wide import Span, check_size

# Squaring the data loses about log10(inflation) digits. Past this, work from the rows themselves.
MOST_VARIANCE_INFLATION = 1e6


@dataclass(frozen=True)
class Covariance:
    """Two ways to the same matrix S. Neither is taken until it is needed."""

    formula: Callable[[], Array]  # gives S
    rows: Callable[[], Array]  # gives a matrix M with M′M = S, without having squared the data
    df: int  # the degrees of freedom, which bound the rank
    X: Array  # the data, whose size and type set the rounding error

    @cached_property
    def S(self) -> Array:
        check_size(self.X, self.X.shape[1])
        return self.formula()

    @cached_property
    def M(self) -> Array:
        check_size(self.X, min(self.X.shape))
        return self.rows()

    @property
    def is_wide(self) -> bool:
        """Whether S is singular for lack of cases."""
        return self.df < self.X.shape[1]

    @cached_property
    def deviations(self) -> Array:
        variances = np.einsum("ij,ij->j", self.M, self.M) if self.is_wide else self.S.diagonal()
        return np.sqrt(np.maximum(variances, 0))

    @cached_property
    def rounding(self) -> Array:
        """For each variable, the standard deviation that rounding error alone could produce."""
        precision = precision_of(self.X)
        of_size = (SIZE_ROUNDING + precision) * self._size
        return of_size + (SPREAD_ROUNDING + precision) * self.deviations + 1e-150

    @property
    def scales(self) -> Array:
        """The divisors that standardize. A constant's is infinite, so that it becomes zero."""
        return np.where(self.deviations > self.rounding, self.deviations, np.inf)

    def blend(self, other: "Covariance", weight: float) -> "Covariance":
        """(1 − weight) S + weight × other."""
        return Covariance(
            lambda: (1 - weight) * self.S + weight * other.S,
            lambda: np.vstack([np.sqrt(1 - weight) * self.M, np.sqrt(weight) * other.M]),
            other.df,
            other.X,
        )

    def shrink(self, gamma: float) -> "Covariance":
        """(1 − γ) S + γ diag S."""
        if not gamma:
            return self
        s = self.deviations
        diagonal = Covariance(lambda: np.diag(s**2), lambda: np.diag(s), len(s), self.X)
        return self.blend(diagonal, gamma)

    def best_shrinkage(self) -> float:
        """The γ that minimizes the estimated error of the correlations.

        γ = Σ var(rᵢⱼ) / Σ rᵢⱼ², summed over i ≠ j and capped at 1.
        """
        Z = self._span.Z if self.is_wide else self.M / self.scales
        R = self._span.G if self.is_wide else self.S / np.outer(self.scales, self.scales)
        n, squares = len(Z), Z**2
        correlation = np.vdot(R, R) - R.trace()
        products = (squares.sum(axis=1) ** 2).sum() - np.einsum("ij,ij->", squares, squares)
        variance = (n * products - correlation) / max(n - 1, 1)
        return float(np.clip(variance / correlation, 0, 1)) if correlation > 1e-12 else 1.0

    def whitener(self, refusal: Callable[[int], Exception], shrinkage: Shrinkage = 0) -> Whitener:
        """S after shrinkage, or else the ``refusal`` of the first faulty column."""
        gamma = self.best_shrinkage() if shrinkage == "auto" else float(shrinkage)
        if self.is_wide:
            dependent = self.scales == np.inf
            dependent[self.df] |= gamma < SPREAD_ROUNDING
            if not dependent.any():
                return self._span.shrunk_whitener(self.deviations, gamma)
        else:
            shrunk = self.shrink(gamma)
            if whitener := shrunk._by_cholesky(gamma):
                return whitener
            R = triangle(shrunk.M)
            if not (dependent := dependent_columns(R, self.rounding)).any():
                return Whitener.of(R, gamma)
        raise refusal(int(dependent.argmax()))

    def root(self) -> Array:
        """A matrix R with R′R = S and few rows, even if S is singular."""
        if self.is_wide:
            return self.M
        return np.linalg.cholesky(self.S).T if self._by_cholesky() else triangle(self.M)

    def axes(self, scale: Array, most: int | None = None) -> tuple[Array, Array]:
        """With the variables divided by ``scale``: √λ and the unit eigenvector, for each λ > 0."""
        span = Span.of(self.M / scale if (scale != 1).any() else self.M) if self.is_wide else None
        kept = slice(most if most and 0 < most < self.df else self.df)
        values, V = _largest(span.G if span else self.S / scale / scale[:, None], kept.stop)
        if (values > values[:1] / MOST_VARIANCE_INFLATION).all():
            d = np.sqrt(values)
            V = span.Z.T @ (V / d) if span else V
        else:
            V, d, _ = np.linalg.svd((self.root() / scale).T, full_matrices=False)
            d, V = d[kept], V[:, kept]
        real = d**2 > (self.rounding / scale) ** 2 @ V**2
        return d[real], V[:, real]

    @cached_property
    def _span(self) -> Span:
        return Span.of(self.M / self.scales)

    @property
    def _size(self) -> Array:
        return abs(self.X[:: len(self.X) // 8 + 1]).max(axis=0)

    def _by_cholesky(self, gamma: float = 0.0) -> Whitener | None:
        """The quick way, unless it has lost too many digits or the data never had them."""
        if (R := cholesky(self.S)) is None:
            return None
        S = Whitener.of(R, gamma)
        doubt = self.S.diagonal() / MOST_VARIANCE_INFLATION + (1e-6 * self._size + 1e-150) ** 2
        return S if (doubt @ S.A**2).max(initial=0) < 1 else None


def _largest(S: Array, count: int) -> tuple[Array, Array]:
    """The ``count`` largest eigenvalues of S, from the greatest down, and their vectors."""
    if count < len(S) // 5:
        values, V = lapack(scipy.linalg.eigh, S, subset_by_index=[len(S) - count, len(S) - 1])
    else:
        values, V = np.linalg.eigh(S)
    return values[::-1][:count], V[:, ::-1][:, :count]


def fixed_signs(weights: Array) -> Array:
    """The ±1 that makes each column's largest weight positive (the first, among equals)."""
    if not weights.size:
        return np.ones(weights.shape[1])
    size = abs(weights)
    largest = (size >= (1 - 1e-8) * size.max(axis=0)).argmax(axis=0)
    return np.sign(weights[largest, np.arange(weights.shape[1])])
