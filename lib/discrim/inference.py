"""Tests that the groups' means differ, and that their covariances do. All assume normal groups."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy

from ._numerics.whitening import SingularError, Whitener
from ._text.messages import quoted
from ._text.summary import Part, Summary
from ._types import Array
from .canonical import discriminants
from .classifier import Classifier, sample_of
from .classifier.singular import learn_without_redundancy, pooled_whitener
from .sample import Sample


def hotelling(fit: Classifier) -> Hotelling:
    r"""Test that two groups have the same mean, by :math:`T^2 = \frac{n_1 n_2}{n_1 + n_2} D^2`.

    Example:
        >>> import discrim as da
        >>> round(da.hotelling(da.lda("group ~ freshwater + marine", da.load("salmon"))).t2, 1)
        207.3
    """
    sample, S = _pooled(fit)
    if len(fit.groups) != 2:
        raise ValueError(f"Hotelling's test is for 2 groups, not {len(fit.groups)}. Use manova().")
    (n, p), (n1, n2), (m1, m2) = sample.X.shape, fit.counts, sample.scatter.means
    D2 = float((m1 - m2) @ S.solve(m1 - m2))
    T2 = n1 * n2 / (n1 + n2) * D2
    F = (n - p - 1) / ((n - 2) * p) * T2
    return Hotelling(D2, T2, F, p, n - p - 1, float(scipy.special.fdtrc(p, n - p - 1, F)))


def manova(fit: Classifier) -> Manova:
    r"""Test that all groups have the same mean, from the eigenvalues of :math:`W^{-1}B`.

    Wilks' statistic is :math:`\prod 1/(1+\lambda)`, Pillai's :math:`\sum \lambda/(1+\lambda)`, the
    Hotelling-Lawley trace :math:`\sum \lambda` and Roy's root :math:`\lambda_1`. The F
    approximations are those of R's ``summary.manova``. After :func:`stepwise` the p-values are too
    small, because the variables were chosen to make them so.

    Example:
        >>> import discrim as da
        >>> da.manova(da.lda("species ~ .", da.load("iris"))).tests["value"].round(4).to_dict()
        {'Wilks': 0.0234, 'Pillai': 1.1919, 'Hotelling-Lawley': 32.4773, 'Roy': 32.1919}
    """
    sample, S = _pooled(fit)
    (n, p), g = sample.X.shape, len(sample.groups)
    s, r, m = min(p, g - 1), max(p, g - 1), n - 1 - (p + g) / 2
    found, _ = discriminants(sample.scatter, S)
    lam = np.pad(found, (0, s - len(found)))
    pillai = (lam / (1 + lam)).sum()
    rao = [_rao(lam[j:], p - j, g - 1 - j, m) for j in range(s)]
    tests = {
        "Wilks": rao[0],
        "Pillai": _f_test(pillai, pillai / (1 / (1 + lam)).sum(), s * r, s * (n - g - p + s)),
        "Hotelling-Lawley": _f_test(lam.sum(), lam.sum() / s, s * r, s * (n - g - p - 1) + 2),
        "Roy": _f_test(lam[0], lam[0], r, n - r - 1),
    }
    later = pd.DataFrame(rao, [f"LD{j + 1}" for j in range(s)]).rename(columns={"value": "wilks"})
    own = pd.DataFrame({"eigenvalue": lam, "correlation": np.sqrt(lam / (1 + lam))}, later.index)
    chi2, df = [m * np.log1p(lam[j:]).sum() for j in range(s)], later["df1"]
    bartlett = later[["wilks"]].assign(chi2=chi2, df=df, p_value=scipy.special.chdtrc(df, chi2))
    return Manova(pd.DataFrame(tests).T, own.join(later), bartlett, one_at_a_time(sample))


def _rao(lam: Array, a: int, b: int, m: float) -> dict[str, Any]:
    """Wilks' Λ for a variables and b degrees of freedom between groups, and Rao's F."""
    t = np.sqrt((a**2 * b**2 - 4) / (a**2 + b**2 - 5)) if a * b > 2 else 1.0
    log_wilks = -np.log1p(lam).sum()
    return _f_test(np.exp(log_wilks), np.expm1(-log_wilks / t), a * b, m * t - a * b / 2 + 1)


def _f_test(value: Array | float, ratio: Array | float, df1: float, df2: float) -> dict[str, Any]:
    F = ratio * df2 / df1 if df2 > 0 else np.nan
    p_value = scipy.special.fdtrc(df1, df2, F)
    return {"value": value, "F": F, "df1": df1, "df2": df2, "p_value": p_value}


def one_at_a_time(sample: Sample) -> pd.DataFrame:
    """Each variable's own Wilks' lambda, Wⱼⱼ / (Wⱼⱼ + Bⱼⱼ), and its F test."""
    n, g = len(sample.X), len(sample.groups)
    W = (n - g) * sample.scatter.pooled().deviations ** 2
    B = (sample.scatter.between_root**2).sum(axis=0)
    table = pd.DataFrame(_f_test(W / (W + B), B / W, g - 1, n - g), sample.variables)
    return table.rename(columns={"value": "wilks"})


def box_m(fit: Classifier) -> BoxM:
    r"""Test that all groups have the same covariance matrix. Heavy tails alone can make it reject.

    .. math:: M = (n - g) \ln\left|S\right| - \sum_k (n_k - 1) \ln\left|S_k\right|

    Example:
        >>> import discrim as da
        >>> da.box_m(da.lda("species ~ .", da.load("iris")))
        Box's M = 146.66: χ² = 140.94 on 20 degrees of freedom, p = 3.4e-20.
    """
    sample, S = _pooled(fit)
    p, g, df = sample.X.shape[1], len(sample.groups), sample.scatter.counts - 1
    M = df.sum() * S.log_determinant - df @ [_log_determinant(sample, k) for k in range(g)]
    u = ((1 / df).sum() - 1 / df.sum()) * (2 * p**2 + 3 * p - 1) / (6 * (p + 1) * (g - 1))
    M, degrees = float(M) if M > 1e-9 else 0.0, (g - 1) * p * (p + 1) // 2
    chi2 = float((1 - u) * M)
    return BoxM(M, chi2, degrees, float(scipy.special.chdtrc(degrees, chi2)))


def _log_determinant(sample: Sample, k: int) -> float:
    def refusal(j: int) -> SingularError:
        return SingularError(
            f"Box's M needs every group's covariance, but that of {quoted(sample.groups[k])} "
            f"({sample.scatter.counts[k]} cases, {sample.X.shape[1]} variables) is singular at "
            f"column {quoted(sample.variables[j])}.",
            "Test a fit with fewer variables.",
        )

    return sample.scatter.group(k)[1].whitener(refusal).log_determinant


def _pooled(fit: Classifier) -> tuple[Sample, Whitener]:
    sample = sample_of(fit)
    if not len(sample.variables):
        raise SingularError(
            "The fit has no variables to test.", "Test a fit made before selection."
        )
    return learn_without_redundancy(sample, pooled_whitener)


@dataclass(frozen=True, repr=False)
class Hotelling(Summary):
    """The result of :func:`hotelling`.

    Attributes:
        squared_distance: D², the squared Mahalanobis distance between the two means.
        t2: Hotelling's T².
        F: The multiple of T² that has an F distribution if the population means are equal.
        df1: The degrees of freedom of its numerator.
        df2: Those of its denominator.
        p_value: The probability of a larger F.
    """

    squared_distance: float
    t2: float
    F: float
    df1: int
    df2: int
    p_value: float

    def _parts(self) -> list[Part]:
        return [
            f"Hotelling's T² = {self.t2:.2f} (D² = {self.squared_distance:.4g}): F = {self.F:.2f} "
            f"on {self.df1} and {self.df2} degrees of freedom, p = {self.p_value:.2g}."
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Manova(Summary):
    """The result of :func:`manova`. An F test has ``F``, ``df1``, ``df2`` and ``p_value``.

    Attributes:
        tests: The ``value`` of Wilks', Pillai's, the Hotelling-Lawley and Roy's statistic.
            Roy's F is an upper bound, so its p-value is a lower bound.
        dimensions: For each discriminant, its ``eigenvalue`` and canonical ``correlation``, and
            the ``wilks`` that tests whether it and all later ones separate nothing, with Rao's F.
        bartlett: The same ``wilks``, tested by Bartlett's ``chi2`` on ``df`` degrees of freedom.
        variables: Each variable's own ``wilks`` and F test: its one-way analysis of variance.
    """

    tests: pd.DataFrame
    dimensions: pd.DataFrame
    bartlett: pd.DataFrame
    variables: pd.DataFrame

    def _parts(self) -> list[Part]:
        return [
            ("Are the group means equal?", self.tests),
            ("Do this discriminant and the later ones separate anything?", self.dimensions),
        ]


@dataclass(frozen=True, repr=False)
class BoxM(Summary):
    """The result of :func:`box_m`.

    Attributes:
        m: Box's M.
        chi2: The multiple of M that is roughly χ² if the covariance matrices are equal.
        df: Its degrees of freedom.
        p_value: The probability of a larger χ².
    """

    m: float
    chi2: float
    df: int
    p_value: float

    def _parts(self) -> list[Part]:
        return [
            f"Box's M = {self.m:.2f}: χ² = {self.chi2:.2f} on {self.df} degrees of freedom, "
            f"p = {self.p_value:.2g}."
        ]
