"""Principal components: the directions of greatest variance, with the groups ignored."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ._numerics.covariance import fixed_signs
from ._text.messages import counted
from ._text.options import check_choice, check_count
from ._text.summary import Part
from ._types import Array, DataOrY, FormulaOrX, Missing, NewCases
from .classifier.singular import learn_without_redundancy
from .sample import Sample
from .sample.design import Projection
from .sample.learned import LearnedVariables
from .sample.reading import read_sample


def pca(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    components: int | None = None,
    standardize: bool = False,
    missing: Missing = "raise",
) -> Components:
    """Find the eigenvectors of the covariance matrix of all the cases (divisor n − 1).

    Each has its largest loading positive. Groups are needed only to go on with ``then``.

    Args:
        x: A formula, with or without a response, or the measurements X.
        data: The formula's DataFrame, or the group labels y, or nothing.
        components: How many to keep. The default is all that have any variance.
        standardize: Use the correlation matrix, so that units do not matter.

    Example:
        >>> import discrim as da
        >>> fit = da.pca("species ~ .", da.load("iris"), components=3).then(da.lda)
        >>> da.leave_one_out(fit).errors
        2
    """
    check_choice("standardize", standardize, False, True)
    sample = read_sample(x, data, missing, need_groups=False)
    step = partial(estimate, components=components, standardize=standardize)
    sample, learned = learn_without_redundancy(sample, step)
    return Components(sample, step, *learned)


@dataclass(frozen=True)
class Axes(Projection):
    V: Array  # the unit eigenvectors
    deviations: Array  # √λ
    total_variance: float  # Σλ, over every component, kept or not


def estimate(sample: Sample, components: int | None, standardize: bool) -> tuple[Axes, list[str]]:
    S, m = sample.scatter.total(), sample.scatter.grand_mean
    scale = S.scales if standardize else np.ones(len(m))
    deviations, V = S.axes(scale, components if isinstance(components, int) else None)
    if components is not None:
        check_count("components", components, 1, V.shape[1], "the number that have any variance")
    V *= fixed_signs(V)
    total, is_far = ((S.deviations / scale) ** 2).sum(), bool((abs(m) > 3 * S.deviations).any())
    axes = Axes(m, V / scale[:, None], V, deviations, total, is_far=is_far)
    return axes, [f"PC{j + 1}" for j in range(V.shape[1])]


@dataclass(frozen=True, eq=False, repr=False)
class Components(LearnedVariables):
    """The result of :func:`pca`. Its tables cover the components that are kept."""

    change: Axes

    @property
    def standard_deviations(self) -> pd.Series:
        """The square roots of the eigenvalues."""
        return pd.Series(self.change.deviations, self.names, name="standard deviation")

    @property
    def proportions(self) -> pd.Series:
        """Each component's share of the total variance."""
        return (self.standard_deviations**2 / self.change.total_variance).rename("proportion")

    @property
    def loadings(self) -> pd.DataFrame:
        """The unit eigenvectors, variables × components."""
        return pd.DataFrame(self.change.V, self.original.variables, self.names)

    def transform(self, new: NewCases = None, *, missing: Missing = "raise") -> pd.DataFrame:
        """The component scores of each case, centered on the sample's mean."""
        if new is None:
            return pd.DataFrame(self.sample.X, self.sample.index, self.sample.variables)
        cases = self.sample.design.read(new, missing)
        return pd.DataFrame(cases.X, cases.row_names, self.sample.variables, copy=False)

    def _parts(self) -> list[Part]:
        n, p = self.original.X.shape
        return [
            f"Principal components: {counted(n, 'case')}, {counted(p, 'variable')}.",
            ("Variance", pd.concat([self.standard_deviations, self.proportions], axis=1)),
            ("Loadings", self.loadings),
        ]
