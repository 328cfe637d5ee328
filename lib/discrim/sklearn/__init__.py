"""Two bridges to scikit-learn. Only this module needs it: ``pip install scikit-learn``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import classifier
from .._text.messages import listed
from .._types import Array, Table
from ..canonical import fisher
from ..linear import lda
from ..logit import logistic
from ..quadratic import qda
from ..regression import indicator_regression
from ..sample.columns import from_arrow
from ..sample.labels import tidy
from .adopted import AdoptedFit, adopt

__all__ = ["AdoptedFit", "Classifier", "adopt"]

Labeled = Mapping | pd.Series | pd.DataFrame
LINEAR = (lda, fisher, logistic, indicator_regression)


def _only_for(*methods: Callable[..., Any]) -> Callable[[Any], Any]:
    return available_if(lambda self: self.method in methods)


class Classifier(ClassifierMixin, TransformerMixin, BaseEstimator):
    """Any of our methods as a scikit-learn estimator, for ``Pipeline`` and ``GridSearchCV``.

    ``predict`` minimizes the expected cost, so under unequal ``costs`` it need not pick the
    largest of ``predict_proba``. A DataFrame may have text and Categorical columns. As
    everywhere in scikit-learn, the groups are sorted, even if y is a Categorical.

    Ensembles and ``cross_val_predict`` recode the labels as 0, 1, ... in sorted order. So where
    the labels are those numbers, ``priors`` and ``costs`` that name groups must name them all.

    Args:
        method: :func:`~discrim.lda`, or any function of ``(X, y, **options)`` that returns a fit.
        **options: Its keywords, ``priors`` and ``costs`` among them. Any keyword of the method can
            be tuned by name, whether or not it is given here, and so can ``method``.

    Attributes:
        fit_: The ``discrim`` fit, with its tables, for :func:`~discrim.report` and the plots.
        classes_: The group labels, in the order of the columns of ``predict_proba``.

    Example:
        >>> import discrim as da
        >>> from sklearn.model_selection import GridSearchCV
        >>> salmon = da.load("salmon")
        >>> search = GridSearchCV(da.sklearn.Classifier(da.knn), {"k": [1, 9]})
        >>> search.fit(salmon[["freshwater", "marine"]], salmon["group"]).best_params_
        {'k': 9}
    """

    def __init__(self, method: Callable[..., classifier.Classifier] = lda, **options: Any) -> None:
        self.method = method
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The method, and the options that have been given."""
        return {"method": self.method, **self._options}

    def set_params(self, **params: Any) -> Self:
        """Change the method or any of its options. They are checked by ``fit``."""
        self.method = params.pop("method", self.method)
        self._options = {**self._options, **params}
        return self

    def fit(self, X: Table, y: Any) -> Self:
        """Apply the method. Rows of X and y are paired by position."""
        given, y = y, validate_data(self, y=y)
        X = self._checked(X, reset=True, ensure_min_samples=2)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) == 1:
            raise ValueError(f"y has only 1 class, {listed(y[:1])}. At least 2 are needed.")
        if padded := [label for label in self.classes_ if tidy(label) != label]:
            raise ValueError(
                f"y holds {listed(padded)}, with spaces that we ignore and scikit-learn does not. "
                "Pass y.str.strip()."
            )
        names = pd.Index(_names(self.classes_, self._options))
        index, name = getattr(X, "index", None), getattr(given, "name", "y")
        labels = pd.Series(names[codes], index, name=name)
        if isinstance(getattr(given, "dtype", None), pd.CategoricalDtype):
            labels = labels.astype("category")
        self.fit_: Any = self.method(X, labels, **self._options)
        return self

    def predict(self, X: Table) -> Array:
        """The group with the least expected cost, for each row."""
        X = self._read(X)
        return self.classes_[self.fit_.decide(X).assigned]

    @available_if(lambda self: self.method is not indicator_regression)
    def predict_proba(self, X: Table) -> Array:
        """The posterior probabilities, rows × ``classes_``."""
        X = self._read(X)
        return self.fit_.decide(X).posterior.T

    @_only_for(*LINEAR, qda)
    def decision_function(self, X: Table) -> Array:
        """The scores, rows × ``classes_``, or for two classes the second's less the first's.

        They include the priors and not the costs. A linear rule's are ``X @ coef_.T + intercept_``.
        """
        scores = self._scores(self._read(X)).T
        return scores[:, 0] if len(self.classes_) == 2 else scores

    @property
    def coef_(self) -> Array:
        """A linear rule's weights, classes × columns, or one row for two classes."""
        design = self.fit_.design
        if self.method not in LINEAR or not design.is_linear:
            raise AttributeError("Only a linear rule on numeric columns has coef_.")
        weights = np.zeros((len(self.classes_), self.n_features_in_))  # A column left out has 0.
        weights[:, design.needed_columns] = self.fit_.model.w.T
        return self._contrasts(weights)

    @property
    def intercept_(self) -> Array:
        """The ``decision_function`` where every column is 0."""
        return self._scores(np.zeros((1, len(self.fit_.variables)))).reshape(len(self.coef_))

    def transform(self, X: Table) -> Array:
        """The scores on Fisher's discriminants, as many as classify. Only for lda and fisher."""
        X, a = self._read(X), self.fit_.discriminants[self.get_feature_names_out()]
        return (X - self.fit_.sample.scatter.grand_mean) @ a.to_numpy()

    @_only_for(lda, fisher)
    def get_feature_names_out(self, input_features: object = None) -> Array:
        """LD1, LD2, ..."""
        check_is_fitted(self)
        return self.fit_.discriminants.columns.to_numpy(object)[: self.fit_.dimensions]

    def _scores(self, X: Array) -> Array:
        scores = self.fit_.model.log_densities(X)
        return self._contrasts(self.fit_.rule.scores(scores))

    def _contrasts(self, values: Array) -> Array:
        """Only the differences between groups matter, and no group should be the baseline."""
        if len(values) == 2:
            return values[1:] - values[0]
        return values - values.mean(axis=0, where=np.isfinite(values))

    def _read(self, X: Table) -> Array:
        check_is_fitted(self)
        table = self._checked(X, reset=False)
        new = table if self.fit_.design.named else np.asarray(table)
        cases, index = self.fit_.read(new, "drop")
        if len(cases) < len(table):  # scikit-learn needs an answer for every row.
            gaps = pd.DataFrame(table).index.difference(index)
            raise ValueError(
                f"X has incomplete or empty rows, such as {listed(gaps)}. Leave them out, "
                "or put an imputer in the pipeline."
            )
        return cases

    def _checked(self, X: Table, **checks: Any) -> Any:
        X = from_arrow(X)  # A table keeps its names and categories, and the method checks it.
        return validate_data(self, X, skip_check_array=isinstance(X, pd.DataFrame), **checks)


# scikit-learn wraps these two as the class is made, so only now can they be made optional.
for name in ("transform", "fit_transform"):
    setattr(Classifier, name, _only_for(lda, fisher)(getattr(Classifier, name)))


def _names(classes: Array, options: Mapping[str, Any]) -> list[Any]:
    """The labels that the priors and costs use for these classes, which may have been recoded."""
    priors, costs = options.get("priors"), options.get("costs")
    tables = [priors, costs, *(dict(costs).values() if isinstance(costs, Labeled) else [])]
    named = {label for table in tables if isinstance(table, Labeled) for label in dict(table)}
    if not named or classes.dtype.kind not in "iu" or (classes != np.arange(len(classes))).any():
        return classes.tolist()
    if len(named) != len(classes):
        raise ValueError(
            f"The priors and costs name {listed(sorted(named))}, but scikit-learn may have recoded "
            f"the labels as {listed(classes)}. Name every group, as in costs={{..., group: {{}}}}."
        )
    return sorted(named)
