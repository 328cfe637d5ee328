"""The linear discriminant rule: normal groups with one covariance matrix."""

from __future__ import annotations

from functools import cached_property, partial

import pandas as pd

from ._numerics.whitening import Whitener
from ._text.options import check_fraction
from ._text.summary import Part
from ._types import Array, Costs, DataOrY, FormulaOrX, Missing, Priors, Shrinkage
from .canonical import discriminants
from .classifier.common_covariance import CommonCovariance
from .classifier.discriminant_tables import CommonCovarianceFit
from .classifier.model import LinearModel
from .classifier.singular import pooled_whitener
from .sample import Sample


def classification_functions(m: Array, S: Whitener) -> LinearModel:
    """Group k scores wₖ′x + cₖ, where wₖ = S⁻¹mₖ and cₖ = −½ mₖ′S⁻¹mₖ. The rule adds ln pₖ."""
    w = S.solve(m.T)
    c = -0.5 * (m.T * w).sum(axis=0)
    return LinearModel(w, c)


def lda(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
    shrinkage: Shrinkage = 0,
) -> LinearFit:
    r"""Fit the linear discriminant rule.

    With group means :math:`m_k` and the pooled covariance :math:`S = W/(n-g)`, group k scores

    .. math:: d_k(x) = m_k' S^{-1} x - \tfrac12 m_k' S^{-1} m_k + \ln p_k.

    Args:
        x: A formula such as ``"group ~ freshwater + marine"``, or the measurements X.
        data: The formula's DataFrame, or the group labels y.
        priors: A mapping or Series by label, a sequence in the order of ``groups``, or
            ``"equal"``. The default, ``"proportional"``, is each group's share of the sample.
        costs: ``{true: {assigned: cost}}``, or a DataFrame with the true groups as rows.
            An error that is not listed costs 1.
        missing: ``"raise"`` refuses rows with missing values, and ``"drop"`` leaves them out.
        shrinkage: A weight γ from 0 to 1: use (1 − γ) S + γ diag S in place of S. ``"auto"``
            estimates the γ that gives the most accurate correlations. With shrinkage there may
            be more variables than cases.

    Example:
        >>> import discrim as da
        >>> salmon, fish = da.load("salmon"), {"freshwater": 100, "marine": 400}
        >>> fit = da.lda("group ~ freshwater + marine", salmon)
        >>> fit.posterior(fish).round(4)
           Alaskan  Canadian
        0   0.9166    0.0834

        If it costs 20 times as much to call a Canadian fish Alaskan, the decision changes:

        >>> costs = {"Canadian": {"Alaskan": 20}}
        >>> da.lda("group ~ freshwater + marine", salmon, costs=costs).predict(fish).item()
        'Canadian'
    """
    check_fraction("shrinkage", shrinkage, "auto")
    return LinearFit.fit(partial(estimate, shrinkage=shrinkage), x, data, priors, costs, missing)


def estimate(sample: Sample, shrinkage: Shrinkage = 0) -> CenteredFunctions:
    S = pooled_whitener(sample, shrinkage)
    return CenteredFunctions.of(sample.scatter.means, S)


class CenteredFunctions(CommonCovariance):
    """The classification functions of x and the means, all measured from the first mean.

    That changes every score of a case by the same amount, so it changes no posterior. It keeps the
    differences between scores accurate when the values are large, and the first score is 0.
    """

    @classmethod
    def of(cls, m: Array, S: Whitener) -> CenteredFunctions:
        centered = classification_functions(m - m[0], S)
        return cls(centered.w, centered.c - m[0] @ centered.w, m, S)

    def functions(self) -> LinearModel:
        return classification_functions(self.means, self.S)

    def scores(self, X: Array) -> Array:
        return self.functions().log_densities(X)


class LinearFit(CommonCovarianceFit):
    """The result of :func:`lda`."""

    title = "Linear discriminant rule"

    @property
    def coefficients(self) -> pd.DataFrame:
        """S⁻¹mₖ, variables × groups."""
        return self.by_variable(self.model.functions().w)

    @property
    def constants(self) -> pd.Series:
        """−½ mₖ′S⁻¹mₖ + ln pₖ."""
        return self.functions.iloc[0]

    @cached_property
    def _solution(self) -> tuple[Array, Array]:
        return discriminants(self.sample.scatter, self.model.S)

    def _details(self) -> list[Part]:
        return [("Means", self.means), *self.printed_rule()]
