"""Fisher's discriminants: the directions along which the groups are best separated."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import scipy

from ._numerics.covariance import fixed_signs
from ._numerics.whitening import Whitener
from ._text.options import check_count, check_fraction
from ._text.summary import Part
from ._types import Array, Costs, DataOrY, FormulaOrX, Missing, Priors, Shrinkage
from .classifier import Classifier, sample_of
from .classifier.common_covariance import CommonCovariance, nearest_centroid
from .classifier.discriminant_tables import CommonCovarianceFit
from .classifier.model import LinearModel
from .classifier.singular import pooled_whitener
from .rule import Rule
from .sample import Sample
from .scatter import Scatter


def solve_eigenproblem(scatter: Scatter) -> tuple[Array, Array]:
    """The s = min(g − 1, p) largest λ in Ba = λWa, and their a, scaled so that a′Sa = 1."""
    (n, p), g = scatter.X.shape, scatter.g
    B, W = scatter.between, scatter.within
    eigenvalues, a = scipy.linalg.eigh(B, W)  # from least to greatest, with a′Wa = 1
    s = min(g - 1, p)
    return eigenvalues[::-1][:s], a[:, ::-1][:, :s] * np.sqrt(n - g)


def fisher(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
    dimensions: int | None = None,
    shrinkage: Shrinkage = 0,
) -> FisherFit:
    r"""Find Fisher's discriminants, and classify by distance along them.

    The discriminants :math:`a_j` are the eigenvectors of :math:`W^{-1}B`, scaled so that
    :math:`a_j' S a_j = 1`. Each has its largest standardized coefficient positive. Group k scores

    .. math:: -\tfrac12 \sum_{j=1}^r [a_j'(x - m_k)]^2 + \ln p_k.

    The first five arguments are those of :func:`lda`.

    Args:
        dimensions: How many discriminants r classify. The default, all, is the rule of :func:`lda`.
        shrinkage: As in :func:`lda`. The shrunk S, and (n − g) times it, then stand for S and W.

    Example:
        >>> import discrim as da
        >>> da.fisher("group ~ x1 + x2", da.load("example_11_10")).coefficients.round(4)
               LD1     LD2
        x1  0.3856  0.9380
        x2  0.4946 -0.1119
    """
    check_fraction("shrinkage", shrinkage, "auto")
    if dimensions is not None:
        check_count("dimensions", dimensions, 1, 999, "and below the number of groups")
    learn = partial(estimate, dimensions=dimensions, shrinkage=shrinkage)
    fit = FisherFit.fit(learn, x, data, priors, costs, missing)
    if dimensions is not None:
        check_count("dimensions", dimensions, 1, fit.dimensions, "the number of discriminants")
    return fit


def estimate(sample: Sample, dimensions: int | None, shrinkage: Shrinkage) -> NearestCentroid:
    scatter, S = sample.scatter, pooled_whitener(sample, shrinkage)
    eigenvalues, a = discriminants(scatter, S)
    rule = nearest_centroid(a[:, :dimensions], scatter.means, origin=scatter.means[0])
    return NearestCentroid(
        rule.w, rule.c, scatter.means, S, scatter.grand_mean, eigenvalues, a, dimensions
    )


def discriminants(scatter: Scatter, S: Whitener) -> tuple[Array, Array]:
    """The nonzero λ, and their a with fixed signs: the plain way if that is quick and accurate."""
    plain = not S.shrinkage and 0 < len(S.A) <= 20 and (S.deviations**2 @ S.A**2).max() < 1e3
    eigenvalues, a = solve_eigenproblem(scatter) if plain else solve_by_whitening(scatter, S)
    if plain and eigenvalues[-1] < 1e-6 * max(eigenvalues[0], 1):
        eigenvalues, a = solve_by_whitening(scatter, S)
    return eigenvalues, a * fixed_signs(a * S.deviations[:, None])


def solve_by_whitening(scatter: Scatter, S: Whitener) -> tuple[Array, Array]:
    """Whitening makes S the identity, and the eigenvectors of B are singular vectors of its root.

    This squares nothing, so it can tell a small λ from zero, and it forms no p × p matrix.
    """
    E, d, _ = np.linalg.svd(S.whiten(scatter.between_root).T, full_matrices=False)
    s = min(scatter.g - 1, np.count_nonzero(d > 1e-9 * d.max(initial=1)))
    return d[:s] ** 2 / (len(scatter.X) - scatter.g), S.weights(E[:, :s])


@dataclass(frozen=True)
class NearestCentroid(CommonCovariance):
    center: Array  # the grand mean m
    eigenvalues: Array
    discriminants: Array
    dimensions: int | None

    @property
    def a(self) -> Array:
        """The discriminants that classify."""
        return self.discriminants[:, : self.dimensions]

    @property
    def is_plain_lda(self) -> bool:
        most = min(len(self.means) - 1, len(self.w))
        return super().is_plain_lda and (self.dimensions or most) >= most

    def scores(self, X: Array) -> Array:
        Y, centroids = (X - self.center) @ self.a, (self.means - self.center) @ self.a
        return np.stack([-0.5 * ((Y - centroid) ** 2).sum(axis=1) for centroid in centroids])

    def functions(self) -> LinearModel:
        """Adding m′S⁻¹x − ½ m′S⁻¹m to each score gives those of lda, if every a is used."""
        shared = self.S.solve(self.center[:, None])
        rule = nearest_centroid(self.a, self.means, self.center)
        return LinearModel(rule.w + shared, rule.c - 0.5 * self.center @ shared)


class FisherFit(CommonCovarianceFit):
    """The result of :func:`fisher`. Its tables cover every discriminant, used or not."""

    model: NearestCentroid
    title = "Fisher's discriminants"

    @property
    def coefficients(self) -> pd.DataFrame:
        """The same as ``discriminants``."""
        return self.discriminants

    @property
    def dimensions(self) -> int:
        """How many discriminants classify."""
        return self.model.a.shape[1]

    @property
    def _solution(self) -> tuple[Array, Array]:
        return self.model.eigenvalues, self.model.discriminants

    def printed_rule(self) -> list[Part]:
        used = f"Discriminants used to classify: {self.dimensions} of {len(self.eigenvalues)}."
        return [*super().printed_rule(), used]

    def _details(self) -> list[Part]:
        separation = pd.concat([self.eigenvalues, self.proportions], axis=1)
        if not self.shrinkage:  # A summary must not need the sample, which may have been edited.
            separation = separation.join(self.correlations)
        _, *settings = self.printed_rule()
        return [("Coefficients", self.coefficients), ("Separation", separation), *settings]


def discriminants_of(fit: Classifier) -> CommonCovarianceFit:
    """Fisher's discriminants of any fit's sample, under that fit's priors and costs.

    Other methods than ``lda`` and ``fisher`` get only the shrinkage that wide data need.
    """
    if isinstance(fit, CommonCovarianceFit):
        return fit
    sample = sample_of(fit)
    shrinkage: Shrinkage = "auto" if sample.scatter.pooled().is_wide else 0
    fisher = FisherFit.fit(partial(estimate, dimensions=None, shrinkage=shrinkage), sample, None)
    return replace(fisher, rule=Rule(fit.rule.priors, fit.rule.costs))
