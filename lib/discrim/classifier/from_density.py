"""Make a classifier from your own densities."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from .._types import Array, Costs, DataOrY, FormulaOrX, Missing, Priors
from ..sample import Sample
from . import Classifier
from .model import Model

LogDensity = Callable[[Array], Array]


def from_density(
    estimate: Callable[[Array], LogDensity],
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
) -> Classifier:
    """Fit any density to each group, and get priors, costs, evaluation and plots with it.

    Args:
        estimate: Takes one group's cases (cases × variables) and returns a function that gives
            the log density at each row of another such array. On a large table, several threads
            call that function at once. The other arguments are those of :func:`lda`.

    Example:
        >>> import discrim as da
        >>> from scipy.stats import gaussian_kde
        >>> def kernel_density(X):
        ...     return lambda new: gaussian_kde(X.T).logpdf(new.T)
        >>> fit = da.from_density(kernel_density, "group ~ freshwater + marine", da.load("salmon"))
        >>> fit.predict({"freshwater": 100, "marine": 400}).item()
        'Alaskan'
    """
    return Classifier.fit(partial(_each_group, estimate=estimate), x, data, priors, costs, missing)


def _each_group(sample: Sample, estimate: Callable[[Array], LogDensity]) -> Densities:
    return Densities([estimate(sample.X[rows]) for rows in sample.scatter.members])


@dataclass(frozen=True)
class Densities(Model):
    each_group: list[LogDensity]

    def log_densities(self, X: Array) -> Array:
        values = [np.ravel(log_density(X)) for log_density in self.each_group]
        if any(len(v) != len(X) or not (v < np.inf).all() for v in values):
            raise ValueError(
                "A log density must give one number for each row, and never NaN or +inf. "
                "Check the function and its parameters."
            )
        return np.array(values, float)
