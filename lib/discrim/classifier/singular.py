"""Variables that add nothing are dropped with a warning; those that break a model are refused."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from .._numerics.whitening import SIZE_ROUNDING, SingularError, Whitener, dependent_columns
from .._text.messages import listed, quoted, warn
from .._types import Array, Shrinkage
from ..sample import Sample

T = TypeVar("T")

COMBINATION = "an exact combination of the columns before it"
REGULARIZE = "use shrinkage= (lda, fisher, qda; qda also has pooling=) or penalty= (logistic)"


def learn_without_redundancy(sample: Sample, learn: Callable[[Sample], T]) -> tuple[Sample, T]:
    """Apply ``learn`` without constant variables and, if they stop it, without combinations."""
    sample = _without_constants(sample)
    try:
        return sample, learn(sample)
    except SingularError:
        n, p = sample.X.shape
        if p >= n:  # Then some variables are combinations merely for lack of cases.
            raise
        total = sample.scatter.total()
        combinations = dependent_columns(total.root(), total.rounding)
        if not combinations.any():
            raise
    sample = _drop(sample, combinations, COMBINATION)
    return sample, learn(sample)


def check_enough_cases(sample: Sample) -> None:
    (n, p), g = sample.X.shape, len(sample.groups)
    if p > n - g:
        raise SingularError(
            f"There are {p} variables, but {n} cases in {g} groups can support at most "
            f"n − g = {n - g}.",
            f"Use fewer variables, or {REGULARIZE}.",
        )


def pooled_whitener(sample: Sample, shrinkage: Shrinkage = 0) -> Whitener:
    """The whitener of the pooled covariance, or a refusal that says why there is none."""
    if not shrinkage:
        check_enough_cases(sample)

    S = sample.scatter.pooled()

    def refusal(j: int) -> SingularError:
        constant = S.deviations[j] <= S.rounding[j]
        fault = "constant" if constant else COMBINATION
        return SingularError(
            f"The pooled covariance is singular: within the groups {listed(sample.groups)}, column "
            f"{quoted(sample.variables[j])} is {fault}.",
            "Leave it out." if constant else f"Leave it out, or {REGULARIZE}.",
        )

    return S.whitener(refusal, shrinkage)


def constant_columns(X: Array) -> Array:
    return _constant_within(X, np.zeros(len(X), np.int16))


def _without_constants(sample: Sample) -> Sample:
    flat = _constant_within(sample.X, sample.codes)
    if not flat.any():
        return sample
    constant = constant_columns(sample.X)
    if (separating := flat & ~constant).any():
        raise ValueError(
            f"Column {listed(sample.variables[separating])} is constant within each group but "
            "differs between them, so it separates the groups by itself. It may be the label in "
            "another form: leave it out. If it is a real measurement, classify by it alone."
        )
    if constant.all():
        raise ValueError(
            f"Every predictor is constant: {listed(sample.variables)}. Add one that varies."
        )
    return _drop(sample, constant, "constant") if constant.any() else sample


def _constant_within(X: Array, codes: Array) -> Array:
    g, flat = int(codes.max()) + 1, np.ones(X.shape[1], bool)
    # A few more rows than groups clear most variables, so the whole table is seldom read.
    for rows in (g + 4, g + 300, len(X)):
        few = slice(None, None, max(len(X) // rows, 1))
        values = X[few] if flat.all() else X[few, flat]
        one_per_group = np.empty((g, values.shape[1]))
        one_per_group[codes[few]] = values
        differences = abs(values - one_per_group.take(codes[few], axis=0))
        flat[flat] = (differences <= SIZE_ROUNDING * abs(values)).all(axis=0)
        if not flat.any():
            break
    return flat


def _drop(sample: Sample, unwanted: Array, reason: str) -> Sample:
    names = listed(sample.variables[unwanted], 20)
    if unwanted.sum() == 1:
        warn(f"Column {names} is left out, because it is {reason}.")
    else:
        warn(f"Columns {names} are left out, because each is {reason}.")
    return sample.keep(np.flatnonzero(~unwanted))
