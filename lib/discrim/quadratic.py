"""The quadratic discriminant rule: normal groups, each with its own covariance matrix."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from ._numerics import downdating
from ._numerics.blocks import in_threads
from ._numerics.covariance import Covariance
from ._numerics.whitening import PANEL, SingularError, Stack, Whitener
from ._numerics.wide import WideWhitener, check_size
from ._text.messages import counted, quoted
from ._text.options import check_fraction
from ._text.summary import Part
from ._types import Array, Costs, DataOrY, FormulaOrX, Missing, Priors, Shrinkage
from .classifier import Classifier, sample_of
from .classifier.model import LEAST_REMAINDER, Model
from .classifier.printing import MOST_WEIGHTS, TOO_MANY, printed_weights
from .rule import Evidence
from .sample import Sample

MOST_ENTRIES = 2 * 10**8  # in all the groups' covariances together
REMEDY = "Use lda, fewer variables, or more pooling= or shrinkage=."


@dataclass(frozen=True)
class SeparateCovariances(Model):
    means: Array
    S: list[Whitener]
    pooling: float

    def log_densities(self, X: Array) -> Array:
        """ln fₖ(x) = −½ ln det Sₖ − ½ D²ₖ(x)."""
        return -0.5 * (self.log_determinants + self.squared_distances(X))

    def squared_distances(self, X: Array) -> Array:
        """D²ₖ(x) = (x − mₖ)′Sₖ⁻¹(x − mₖ)."""
        if self._stack:
            return self._stack.squared_distances(X)
        pairs = zip(self.means, self.S, strict=True)
        return np.array([S_k.squared_distances(X, m_k) for m_k, S_k in pairs])

    @cached_property
    def _stack(self) -> Stack | None:
        is_wide = any(isinstance(S_k, WideWhitener) for S_k in self.S)
        return None if is_wide else Stack(self.means, self.S)

    @property
    def width(self) -> int:
        return len(self.S) * min(self.means.shape[1], PANEL)

    @property
    def is_regularized(self) -> bool:
        return self.pooling > 0 or any(S_k.shrinkage for S_k in self.S)

    @cached_property
    def log_determinants(self) -> Array:
        return np.array([[S_k.log_determinant] for S_k in self.S])

    def held_out_distances(self, sample: Sample, rows: slice) -> Array:
        """Only the case's own group changes. With n its size and r = 1 − nD²/(n − 1)²:

        D² becomes n²(n − 2)D² / ((n − 1)³ r).
        """
        D2, codes = self.squared_distances(sample.X[rows]), sample.codes[rows]
        own, n = (codes, np.arange(len(codes))), sample.scatter.counts[codes].astype(float)
        r = 1 - n * D2[own] / (n - 1) ** 2
        r[(r < LEAST_REMAINDER) | (n <= 2)] = np.nan
        D2[own] *= n**2 * (n - 2) / ((n - 1) ** 3 * r)
        return D2

    def held_out(self, sample: Sample, rows: slice) -> Evidence | None:
        """The case's own det S is multiplied by r [(n − 1)/(n − 2)]ᵖ.

        In terms of the held-out D², 1/r = 1 + (n − 1)D² / (n(n − 2)).
        """
        if self.is_regularized:
            return None
        D2, codes, p = self.held_out_distances(sample, rows), sample.codes[rows], sample.X.shape[1]
        own, n = (codes, np.arange(len(codes))), sample.scatter.counts[codes]
        stretch = (n - 1) / np.maximum(n - 2, 1)
        D2[own] += p * np.log(stretch) - np.log1p(stretch * D2[own] / n)
        return Evidence(-0.5 * (self.log_determinants + D2))

    def without(self, sample: Sample, X: Array, codes: Array) -> Model | None:
        if self.is_regularized:
            return None
        left = downdating.without_each(X, codes, self.means, sample.scatter.counts, self.S)
        return SeparateCovariances(*left, pooling=0) if left else None


def qda(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
    pooling: float = 0,
    shrinkage: Shrinkage = 0,
) -> QuadraticFit:
    r"""Fit the quadratic discriminant rule.

    With each group's mean :math:`m_k` and covariance :math:`S_k`, group k scores

    .. math:: d_k(x) = -\tfrac12 \ln\det S_k - \tfrac12 (x - m_k)' S_k^{-1} (x - m_k) + \ln p_k.

    The first five arguments are those of :func:`lda`.

    Args:
        pooling: A weight α from 0 to 1: use (1 − α) Sₖ + α S. At 1 the rule is linear.
        shrinkage: From 0 to 1, toward the diagonal, applied after pooling. ``"auto"``
            estimates a weight for each group.

    Example:
        >>> import discrim as da
        >>> fit = da.qda("group ~ freshwater + marine", da.load("salmon"))
        >>> da.leave_one_out(fit).error_rate
        0.08
    """
    check_fraction("pooling", pooling)
    check_fraction("shrinkage", shrinkage, "auto")
    learn = partial(estimate, pooling=pooling, shrinkage=shrinkage)
    return QuadraticFit.fit(learn, x, data, priors, costs, missing)


def estimate(sample: Sample, pooling: float, shrinkage: Shrinkage) -> SeparateCovariances:
    _check_sizes(sample, pooling, shrinkage)

    def of_group(k: int) -> tuple[Array, Whitener]:
        m_k, own, blended = _covariances(sample, k, pooling)
        gamma = own.best_shrinkage() if shrinkage == "auto" else shrinkage
        return m_k, blended.whitener(partial(_singular, sample, k), gamma)

    n, p = sample.X.shape  # With many variables, BLAS fills the cores by itself in less memory.
    each = in_threads if n * p > 2**19 and p < 500 and not pooling else map
    means, S = zip(*each(of_group, range(len(sample.groups))), strict=True)
    return SeparateCovariances(np.array(means), list(S), pooling)


def _covariances(sample: Sample, k: int, alpha: float) -> tuple[Array, Covariance, Covariance]:
    """For group k: mₖ, Sₖ and (1 − α) Sₖ + α S."""
    m_k, S_k = sample.scatter.group(k)
    return m_k, S_k, S_k.blend(sample.scatter.pooled(), alpha) if alpha else S_k


def _check_sizes(sample: Sample, pooling: float, shrinkage: Shrinkage) -> None:
    (n, p), counts = sample.X.shape, sample.scatter.counts
    too_few = (counts <= p) & (not (pooling or shrinkage)) | (counts == 1) & (pooling < 1)
    if too_few.any():
        about = _about(sample, too_few.argmax())
        raise SingularError(f"{about}, too few for a covariance matrix of its own.", REMEDY)
    if (entries := p * np.minimum(counts + n * bool(pooling), p).sum()) > MOST_ENTRIES:
        raise ValueError(
            f"{len(counts):,} covariances of {p:,} variables need {entries:,} entries, and the "
            f"limit is {MOST_ENTRIES:,}. Use fewer groups or variables, or lda."
        )


def _singular(sample: Sample, k: int, j: int) -> SingularError:
    return SingularError(
        f"{_about(sample, k)}, and its covariance is singular: in that group, column "
        f"{quoted(sample.variables[j])} is constant or a combination of earlier ones.",
        REMEDY,
    )


def _about(sample: Sample, k: int) -> str:
    cases = counted(sample.scatter.counts[k], "case")
    variables = counted(len(sample.variables), "variable")
    return f"Group {quoted(sample.groups[k])} has {cases} for {variables}"


class QuadraticFit(Classifier):
    """The result of :func:`qda`. Group k scores x′Qₖx + wₖ′x + cₖ."""

    model: SeparateCovariances
    title = "Quadratic discriminant rule"

    @property
    def means(self) -> pd.DataFrame:
        """Groups × variables."""
        return self.by_variable(self.model.means.T).T

    @property
    def covariances(self) -> dict[Hashable, pd.DataFrame]:
        """Each group's Sₖ, after any pooling and shrinkage, by label."""
        sample, alpha = sample_of(self), self.model.pooling
        blends = (_covariances(sample, k, alpha)[2] for k in range(len(self.labels)))
        return self._by_group(
            S.shrink(gamma).S for S, gamma in zip(blends, self.shrinkage, strict=True)
        )

    @property
    def quadratic(self) -> dict[Hashable, pd.DataFrame]:
        """Each group's Qₖ = −½ Sₖ⁻¹, by label."""
        check_size(self.sample.X, p := len(self.variables))
        return self._by_group(-0.5 * S_k.solve(np.eye(p)) for S_k in self.model.S)

    @property
    def coefficients(self) -> pd.DataFrame:
        """wₖ = Sₖ⁻¹mₖ, variables × groups."""
        pairs = zip(self.model.means, self.model.S, strict=True)
        return self.by_variable(np.column_stack([S_k.solve(m_k) for m_k, S_k in pairs]))

    @property
    def constants(self) -> pd.Series:
        """cₖ = −½ mₖ′Sₖ⁻¹mₖ − ½ ln det Sₖ + ln pₖ, the score at x = 0."""
        at_zero = self.model.log_densities(np.zeros((1, len(self.variables))))[:, 0]
        return pd.Series(at_zero + self.rule.log_priors, self.labels, name="constant")

    @property
    def shrinkage(self) -> pd.Series:
        """The weight given to the diagonal, for each group."""
        return pd.Series([S_k.shrinkage for S_k in self.model.S], self.labels, name="shrinkage")

    def printed_rule(self) -> list[Part]:
        if len(self.labels) * len(self.variables) ** 2 > MOST_WEIGHTS:
            return [TOO_MANY, *self._settings()]
        linear = pd.concat([self.constants.to_frame().T, self.coefficients])
        squares = {f"Q for {group}": Q for group, Q in self.quadratic.items() if Q.size}
        tables = {"Constants and linear coefficients": linear, **squares}
        return [*printed_weights(self, tables), *self._settings()]

    def _details(self) -> list[Part]:
        return [("Means", self.means), self.printed_rule()[0], *self._settings()]

    def _settings(self) -> Iterator[Part]:
        if self.model.pooling:
            yield f"Pooling toward the common covariance: {self.model.pooling:.3g}."
        if self.shrinkage.any():
            yield "Shrinkage toward the diagonal", self.shrinkage.to_frame()

    def _by_group(self, matrices: Iterable[Array]) -> dict[Hashable, pd.DataFrame]:
        labeled = (self.by_variable(matrix, self.design.variables) for matrix in matrices)
        return dict(zip(self.groups, labeled, strict=True))
