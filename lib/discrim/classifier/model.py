"""What a classifier's model must provide. It sees only arrays, and never priors or costs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .._numerics.blocks import product
from .._types import Array
from ..rule import Evidence
from ..sample import Sample

# When less than this share of the scatter outlasts a case, a shortcut has too few digits left.
LEAST_REMAINDER = 1e-4


def variance_without(z: Array, n: int) -> Array:
    """What a variance is multiplied by when a case at z standard deviations is left out."""
    remainder = 1 - n * z**2 / (n - 1) ** 2
    return np.where(remainder < LEAST_REMAINDER, np.nan, remainder) * (n - 1) / (n - 2)


class Model:
    """Subclass this, and define ``log_densities``. The rest is optional."""

    def log_densities(self, X: Array) -> Array:
        """ln fₖ(x) for each row x of X, up to a constant per row, laid out groups × rows."""
        raise NotImplementedError

    def scores(self, X: Array) -> Array:
        """The log densities with the constant per row that the textbook would print."""
        return self.log_densities(X)

    def evidence(self, X: Array) -> Evidence:
        """The log densities, with the model's own way to settle ties if it has one."""
        return Evidence(self.log_densities(X))

    def held_out(self, sample: Sample, rows: slice) -> Evidence | None:
        """A shortcut for leave-one-out: the evidence on each row from a fit without that row.

        None means that there is no shortcut. A NaN asks for that one row to be refitted.
        """
        return None

    def without(self, sample: Sample, X: Array, codes: Array) -> "Model | None":
        """A shortcut for k-fold: the model fitted without these cases, or None for a refit."""
        return None

    def refit(self, learn: Callable[[Sample], "Model"], training: Sample) -> "Model":
        """The model of a training fold. One that is found by iteration may start from this one."""
        return learn(training)

    @property
    def width(self) -> int:
        # How many numbers it holds for each case as it works, if that is more than X has.
        return 1


@dataclass(frozen=True)
class LinearModel(Model):
    """ln fₖ(x) = wₖ′x + cₖ."""

    w: Array  # variables × groups
    c: Array

    def log_densities(self, X: Array) -> Array:
        scores = product(self.w, X)
        scores += self.c[:, None]
        return scores
