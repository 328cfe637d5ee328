"""How far a case lies from each group, and whether a member of that group would lie so far."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import scipy

from ._numerics.blocks import side_by_side
from ._numerics.whitening import SingularError
from ._text.messages import listed
from ._types import Array, Missing, NewCases
from .canonical import CommonCovarianceFit, discriminants_of
from .classifier import Classifier, sample_of
from .evaluation.estimates import sample_to_split
from .evaluation.folds import deal
from .quadratic import QuadraticFit

NormalFit = CommonCovarianceFit | QuadraticFit

MOST_REFITTED_VALUES = 10**8  # Past this n²p, refits hold out a fold at a time, not a case.


def chance_of_distance(D2: Array, n_k: Array, nu: Array | int, p: int) -> Array:
    """The chance that a new member of a normal group has a larger D² = (x − mₖ)′S⁻¹(x − mₖ).

    The mean comes from nₖ cases, and S has ν degrees of freedom.
    """
    F = n_k / (n_k + 1) * (nu - p + 1) / (nu * p) * D2
    return scipy.special.fdtrc(p, nu - p + 1, F)


def distances(fit: Classifier, new: NewCases = None, *, missing: Missing = "raise") -> pd.DataFrame:
    r"""The squared Mahalanobis distance of each case from each group, cases × groups.

    .. math:: D_k^2 = (x - m_k)' S^{-1} (x - m_k)

    S is each group's own covariance for :func:`qda`, and otherwise the pooled one, after any
    shrinkage. A method without a covariance gets automatic shrinkage if the data are too wide.

    Without ``new``, each case of the sample is measured against the means and
    covariances of the other cases, so that a wild case cannot hide by inflating S. (With shrinkage
    or pooling, a table with :math:`n^2 p > 10^8` is held out in ten or more folds instead.)

    Example:
        >>> import discrim as da
        >>> fit = da.lda("group ~ freshwater + marine", da.load("salmon"))
        >>> da.distances(fit, {"freshwater": 100, "marine": 400}).round(2)
           Alaskan  Canadian
        0     0.77      5.57
    """
    normal = _normal_fit(fit)
    if new is None:
        return pd.DataFrame(_held_out_distances(normal).T, fit.sample.index, fit.labels)
    X, index = normal.read(new, missing)
    return pd.DataFrame(normal.by_blocks(normal.model.squared_distances, X).T, index, fit.labels)


def typicality(
    fit: Classifier, new: NewCases = None, *, missing: Missing = "raise"
) -> pd.DataFrame:
    r"""The chance that a member of each group lies at least as far away as each case does.

    A posterior says which group is the likeliest, and this says whether any is likely. With the
    :func:`distances` :math:`D^2`, for a covariance on :math:`\nu` degrees of freedom,

    .. math:: \frac{n_k}{n_k + 1} \, \frac{\nu - p + 1}{\nu p} \, D_k^2 \sim F(p, \nu - p + 1)

    exactly, if the groups are normal. So 1% of a group's members fall below 0.01, however small
    the sample. Shrinkage and pooling have no such formula. For them the chance is approximate,
    from a curve fitted to the held-out distances of the sample's cases from their own groups.

    Example:
        >>> import discrim as da
        >>> fit = da.lda("group ~ freshwater + marine", da.load("salmon"))
        >>> da.typicality(fit, {"freshwater": [100, 30], "marine": [400, 500]}).round(3)
           Alaskan  Canadian
        0    0.689     0.072
        1    0.000     0.000
    """
    normal = _normal_fit(fit)
    table = distances(normal, new, missing=missing)
    D2, sample = table.to_numpy(), normal.sample
    (n, p), g = sample.X.shape, len(sample.groups)
    separate = isinstance(normal, QuadraticFit)
    if normal.model.is_regularized:
        held_out = D2 if new is None else _held_out_distances(normal).T
        own = held_out[np.arange(n), sample.codes]
        peers = [own[rows] if separate else own for rows in sample.scatter.members]
        chances = np.column_stack(list(map(_fitted_tail, D2.T, peers)))
    else:
        n_k = sample.scatter.counts - (sample.codes[:, None] == np.arange(g) if new is None else 0)
        nu = n_k - 1 if separate else n - g - (new is None)
        chances = chance_of_distance(D2, n_k, nu, p)
    return pd.DataFrame(chances, table.index, table.columns)


def _fitted_tail(D2: Array, peers: Array) -> Array:
    """Fourth roots of squared distances are nearly normal. Medians ignore a wild peer."""
    roots = peers**0.25
    center = np.median(roots)
    deviation = 1.4826 * np.median(abs(roots - center))
    df = 0.37 * len(roots)  # The median deviation is 37% as efficient as the standard one.
    return scipy.special.stdtr(df, (center - D2**0.25) / deviation)


def _normal_fit(fit: Classifier) -> NormalFit:
    if not len(sample_of(fit).variables):
        raise ValueError("The fit has no variables, so there are no distances.")
    return fit if isinstance(fit, QuadraticFit) else discriminants_of(fit)


def _held_out_distances(fit: NormalFit) -> Array:
    sample = sample_to_split(fit)
    if fit.model.is_regularized:
        D2 = np.empty((len(sample.groups), len(sample.X)))
        folds = deal(sample.codes, max(MOST_REFITTED_VALUES // sample.X.size, 10), seed=0)
    else:
        shortcut = partial(fit.model.held_out_distances, sample)
        [D2] = side_by_side(lambda rows: (shortcut(rows),), len(sample.X), fit.width)
        folds = list(np.flatnonzero(np.isnan(D2).any(axis=0))[:, None])
    for held in folds:
        # The variables stay as they are, so that all the distances are in one space.
        X, codes = np.delete(sample.X, held, axis=0), np.delete(sample.codes, held)
        try:
            model: Any = fit.learn(replace(sample, X=X, codes=codes))
        except SingularError as error:
            rows, (cause, remedy) = listed(sample.index[held], 5), error.args
            raise SingularError(f"Row {rows} cannot be held out. {cause}", remedy) from None
        D2[:, held] = model.squared_distances(sample.X[held])
    return D2
