"""A scikit-learn classifier as one of our fits."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone

from .._text.summary import Part
from .._types import Array, Costs, DataOrY, FormulaOrX, Missing, Priors
from ..classifier import Classifier
from ..classifier.model import Model
from ..sample import Sample


def adopt(
    estimator: Any,
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
) -> AdoptedFit:
    """Fit a scikit-learn classifier or pipeline, to be judged under our priors and costs.

    The estimator needs ``predict_proba``, and is given X as an array, with no column names and
    with categories already coded. Its probabilities are taken to reflect the sample's group
    shares, so leave its own class weights and priors unset. The other
    arguments are those of :func:`~discrim.lda`.

    Example:
        >>> import discrim as da
        >>> from sklearn.naive_bayes import GaussianNB
        >>> fit = da.sklearn.adopt(GaussianNB(), "species ~ .", da.load("iris"))
        >>> da.apparent(fit).errors
        6
    """
    if not hasattr(estimator, "predict_proba"):
        raise ValueError(
            f"The first argument, a {type(estimator).__name__}, has no predict_proba. Give an "
            "estimator that has, or wrap yours in sklearn.calibration.CalibratedClassifierCV."
        )
    learn = partial(_fit_estimator, estimator=clone(estimator))
    return AdoptedFit.fit(learn, x, data, priors, costs, missing)


def _fit_estimator(sample: Sample, estimator: Any) -> Probabilities:
    # A step such as StandardScaler(copy=False) writes over its input, so it is given copies.
    return Probabilities(clone(estimator).fit(sample.X.copy(), sample.codes.copy()), sample.shares)


@dataclass(frozen=True)
class Probabilities(Model):
    estimator: Any
    shares: Array

    def log_densities(self, X: Array) -> Array:
        with np.errstate(divide="ignore"):
            return np.log(self.estimator.predict_proba(X.copy()) / self.shares).T


class AdoptedFit(Classifier):
    """The result of :func:`adopt`."""

    model: Probabilities
    title = "A scikit-learn classifier"
    is_slow = True  # It may be a forest or a network.

    @property
    def estimator(self) -> Any:
        """The fitted estimator. Its classes 0, 1, ... are the positions in ``groups``."""
        return self.model.estimator

    def printed_rule(self) -> list[Part]:
        return [f"Estimator: {' '.join(repr(self.estimator).split())}."]
