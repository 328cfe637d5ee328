"""Normal groups with one covariance matrix: the model behind both ``lda`` and ``fisher``."""

from dataclasses import dataclass

import numpy as np
import scipy

from .._numerics import downdating
from .._numerics.whitening import Whitener
from .._types import Array
from ..rule import Evidence
from ..sample import Sample
from .model import LEAST_REMAINDER, LinearModel, Model


def nearest_centroid(a: Array, means: Array, origin: Array) -> LinearModel:
    """With y = a′(x − origin), −½|y − ȳₖ|² is ȳₖ′y − ½|ȳₖ|², less a term that all groups share."""
    centroids = (means - origin) @ a
    w = a @ centroids.T
    return LinearModel(w, -0.5 * (centroids**2).sum(axis=1) - origin @ w)


@dataclass(frozen=True)
class CommonCovariance(LinearModel):
    means: Array
    S: Whitener

    @property
    def is_regularized(self) -> bool:
        return self.S.shrinkage > 0

    @property
    def is_plain_lda(self) -> bool:
        """Whether the rule goes by the distances alone, so that the shortcuts hold."""
        return not self.is_regularized

    def functions(self) -> LinearModel:
        """The classification functions as the textbook prints them, without ln pₖ."""
        raise NotImplementedError

    def squared_distances(self, X: Array) -> Array:
        """D² = (x − mₖ)′S⁻¹(x − mₖ), groups × cases."""
        Z, centers = (self.S.whiten(points - self.means[0]) for points in (X, self.means))
        return scipy.spatial.distance.cdist(centers, Z, "sqeuclidean")

    def held_out(self, sample: Sample, rows: slice) -> Evidence | None:
        return Evidence(-0.5 * self.held_out_distances(sample, rows)) if self.is_plain_lda else None

    def without(self, sample: Sample, X: Array, codes: Array) -> Model | None:
        if not self.is_plain_lda:
            return None
        if not (left := downdating.without(X, codes, self.means, sample.scatter.counts, self.S)):
            return None
        means, S = left
        return nearest_centroid(S.A, means, origin=means[0])

    def held_out_distances(self, sample: Sample, rows: slice) -> Array:
        """Removing a case takes ρuu′ from W, where u = x − m and ρ = nₖ/(nₖ − 1) in its group.

        With products taken in the metric of W⁻¹, the Sherman-Morrison formula gives, for
        v = x − mⱼ, D² = (n − g − 1) [v′v + ρ(u′v)² / (1 − ρu′u)]. In its own group, v = ρu.
        """
        X, own = sample.X[rows], sample.codes[rows].astype(np.intp)
        each, df = np.arange(len(X)), len(sample.X) - len(self.means)
        A = self.S.A / np.sqrt(df)
        M = (self.means - self.means[0]) @ A
        U = A.T @ (X - self.means.take(own, axis=0)).T
        n_own = sample.scatter.counts[own]
        rho = n_own / (n_own - 1)

        # v = u + (m − mⱼ), so that every product follows from u′u, the u′mⱼ and the means.
        uu, um = np.einsum("ji,ji->i", U, U), M @ U
        uv = uu + um[own, each] - um
        vv = 2 * uv - uu + scipy.spatial.distance.cdist(M, M, "sqeuclidean").take(own, axis=1)
        uv[own, each], vv[own, each] = rho * uu, rho**2 * uu
        remainder = 1 - rho * uu
        remainder[remainder < LEAST_REMAINDER] = np.nan
        return (df - 1) * (vv + rho / remainder * uv**2)
