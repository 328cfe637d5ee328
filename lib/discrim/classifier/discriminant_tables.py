"""The tables of a fit with one covariance matrix: its functions, and Fisher's discriminants."""

import numpy as np
import pandas as pd

from .._text.summary import Part
from .._types import Array, Missing, NewCases
from ..sample.design import Projection
from . import Classifier, sample_of
from .common_covariance import CommonCovariance
from .printing import printed_weights


class CommonCovarianceFit(Classifier):
    """The tables that :func:`lda` and :func:`fisher` share."""

    model: CommonCovariance

    @property
    def means(self) -> pd.DataFrame:
        """Groups × variables."""
        return self.by_variable(self.model.means.T).T

    @property
    def covariance(self) -> pd.DataFrame:
        """The pooled covariance S, after any shrinkage."""
        S = sample_of(self).scatter.pooled().shrink(self.shrinkage).S
        return self.by_variable(S, self.design.variables)

    @property
    def shrinkage(self) -> float:
        """The weight given to the diagonal of S."""
        return self.model.S.shrinkage

    @property
    def functions(self) -> pd.DataFrame:
        """The groups' classification functions, in columns. The constant row includes ln pₖ."""
        d = self.model.functions()
        rows = np.vstack([d.c + self.rule.log_priors, d.w])
        return pd.DataFrame(rows, ["constant", *self.variables], self.labels)

    @property
    def discriminants(self) -> pd.DataFrame:
        """Fisher's coefficients a, variables × discriminants, scaled so that a′Sa = 1."""
        return self.by_variable(self._solution[1], self._names)

    @property
    def canonical_constants(self) -> pd.Series:
        """−a′x̄, where x̄ is the grand mean. A case's discriminant score is this plus a′x."""
        at_zero = np.zeros((1, len(self.variables)))
        return self._projected(at_zero, pd.Index(["constant"])).iloc[0]

    @property
    def standardized(self) -> pd.DataFrame:
        """Each discriminant's coefficients times the pooled within-group standard deviations."""
        return self.discriminants.mul(self.model.S.deviations, axis=0)

    @property
    def structure(self) -> pd.DataFrame:
        """The pooled within-group correlation of each variable with each discriminant."""
        R = sample_of(self).scatter.residuals
        Y = R @ self._solution[1]
        lengths = np.outer(np.linalg.norm(R, axis=0), np.linalg.norm(Y, axis=0))
        return self.by_variable(R.T @ Y / lengths, self._names)

    @property
    def eigenvalues(self) -> pd.Series:
        """The nonzero eigenvalues λ of W⁻¹B."""
        return pd.Series(self._solution[0], self._names, name="eigenvalue")

    @property
    def proportions(self) -> pd.Series:
        """λ / Σλ, each discriminant's share of the separation."""
        return (self.eigenvalues / self.eigenvalues.sum()).rename("proportion")

    @property
    def correlations(self) -> pd.Series:
        """The canonical correlations, √(λ / (a′Sa + λ)). Without shrinkage, a′Sa is 1."""
        within = 1.0
        if self.shrinkage:  # The discriminants were scaled by the shrunk S, and not by the data's.
            scatter = sample_of(self).scatter
            df = len(scatter.X) - scatter.g
            within = ((scatter.residuals @ self._solution[1]) ** 2).sum(axis=0) / df
        return ((self.eigenvalues / (within + self.eigenvalues)) ** 0.5).rename("correlation")

    @property
    def centroids(self) -> pd.DataFrame:
        """The group means along each discriminant."""
        return self._projected(self.model.means, self.labels)

    @property
    def dimensions(self) -> int:
        """How many discriminants classify."""
        return len(self.eigenvalues)

    def transform(self, new: NewCases = None, *, missing: Missing = "raise") -> pd.DataFrame:
        """The discriminant scores a′(x − x̄) of each case, where x̄ is the grand mean."""
        return self._projected(*self.read(new, missing))

    def printed_rule(self) -> list[Part]:
        shrunk = [f"Shrinkage toward the diagonal: {self.shrinkage:.3g}."] if self.shrinkage else []
        return [*printed_weights(self, {"Classification functions": self.functions}), *shrunk]

    @property
    def _solution(self) -> tuple[Array, Array]:
        """The eigenvalues λ, and their a."""
        raise NotImplementedError

    @property
    def _names(self) -> pd.Index:
        return pd.Index([f"LD{j + 1}" for j in range(len(self._solution[0]))])

    def _projected(self, X: Array, index: pd.Index) -> pd.DataFrame:
        Y = Projection(self.sample.scatter.grand_mean, self._solution[1])(X)
        return pd.DataFrame(Y, index, self._names, copy=False)
