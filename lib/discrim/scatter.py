"""Group counts and means, and the sums of squares and products within and between groups."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ._numerics.blocks import moments_in_one_pass, take_rows
from ._numerics.covariance import Covariance
from ._numerics.wide import check_size
from ._types import Array

FEW_VALUES = 2**15  # With more, it pays to find the means and W together, a block at a time.


@dataclass(frozen=True, eq=False)
class Scatter:
    """The summaries of n cases, p variables and g groups. Each is computed when first used."""

    X: Array
    codes: Array  # each case's group, from 0 to g − 1
    g: int

    @cached_property
    def counts(self) -> Array:
        """nₖ."""
        return np.bincount(self.codes, minlength=self.g)

    @cached_property
    def members(self) -> list[Array]:
        """The rows of each group."""
        rows, ends = np.argsort(self.codes, kind="stable"), self.counts.cumsum().tolist()
        return [rows[start:end] for start, end in pairwise([0, *ends])]

    @cached_property
    def means(self) -> Array:
        """mₖ = Σᵢ xₖᵢ / nₖ, groups × variables."""
        if self._is_long:
            return self._moments[0]
        is_member = self.codes == np.arange(self.g)[:, None]
        return is_member.astype(float) @ self.X / self.counts[:, None]

    @cached_property
    def grand_mean(self) -> Array:
        """m = Σₖ nₖmₖ / n."""
        return self.counts @ self.means / len(self.X)

    @property
    def residuals(self) -> Array:
        """xₖᵢ − mₖ: each case less its group's mean."""
        return self.X - self.means.take(self.codes, axis=0)

    @cached_property
    def within(self) -> Array:
        """W = Σₖ Σᵢ (xₖᵢ − mₖ)(xₖᵢ − mₖ)′."""
        if self._is_long:
            return self._moments[1]
        residuals = self.residuals
        return residuals.T @ residuals

    @property
    def between(self) -> Array:
        """B = Σₖ nₖ (mₖ − m)(mₖ − m)′."""
        offsets = self.means - self.grand_mean
        return (self.counts * offsets.T) @ offsets

    def pooled(self) -> Covariance:
        """S = W / (n − g)."""
        df = max(len(self.X) - self.g, 1)
        return Covariance(lambda: self.within / df, lambda: self.residuals / df**0.5, df, self.X)

    def total(self) -> Covariance:
        """(W + B) / (n − 1), the covariance with the groups ignored."""
        df = max(len(self.X) - 1, 1)
        return Covariance(
            lambda: (self.within + self.between) / df,
            lambda: (self.X - self.grand_mean) / df**0.5,
            df,
            self.X,
        )

    def group(self, k: int) -> tuple[Array, Covariance]:
        """The mean mₖ, and Sₖ = Wₖ / (nₖ − 1): the summaries of group k as a sample by itself."""
        X = take_rows(self.X, self.members[k])
        alone = Scatter(X, np.zeros(len(X), np.int16), 1)
        return alone.means[0], alone.pooled()

    @property
    def between_root(self) -> Array:
        """The g rows √nₖ (mₖ − m), whose sums of squares and products are B."""
        return np.sqrt(self.counts)[:, None] * (self.means - self.grand_mean)

    @property
    def _is_long(self) -> bool:
        n, p = self.X.shape
        return n > p + self.g and n * (p + self.g) > FEW_VALUES

    @cached_property
    def _moments(self) -> tuple[Array, Array]:
        check_size(self.X, self.X.shape[1])
        return moments_in_one_pass(self.X, self.codes, self.counts)
