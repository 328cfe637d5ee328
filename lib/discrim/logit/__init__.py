"""Logistic regression, for two groups or more."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real

import numpy as np
import pandas as pd
import scipy

from .._numerics.wide import MOST_VARIABLES
from .._text.messages import listed, quoted
from .._text.summary import Part
from .._types import Array, Costs, DataOrY, FormulaOrX, Missing, Priors
from ..classifier import Classifier
from ..classifier.model import LinearModel, Model
from ..classifier.printing import printed_weights
from ..rule import Evidence
from ..sample import Sample
from .held_out import held_out_log_odds
from .separation import MOST_TO_TEST, separated_pairs
from .steps import Steps
from .variables import likelihood_of


def logistic(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
    penalty: float = 0,
) -> LogisticFit:
    r"""Fit the log odds of each group against the first, by maximum likelihood.

    .. math:: \ln \frac{P(k \mid x)}{P(1 \mid x)} = \beta_{k0} + \beta_k' x

    The fit reflects the sample's group shares; ``priors`` replaces them in the posterior.
    Separated groups have no estimate, and are refused unless there is a penalty. The first five
    arguments are those of :func:`lda`.

    Args:
        penalty: A ridge :math:`\lambda` on the slopes of the standardized variables. For two groups
            the fit minimizes the deviance plus :math:`\lambda |\beta_2|^2`; in general the term is
            :math:`2\lambda \sum_k |\beta_k - \bar\beta|^2`, which favors no group.

    Example:
        >>> import discrim as da
        >>> da.logistic("group ~ freshwater + marine", da.load("salmon")).coefficients.round(4)
                    Canadian
        Intercept     3.9248
        freshwater    0.1261
        marine       -0.0485
    """
    if not isinstance(penalty, Real) or not 0 <= penalty < np.inf:
        raise ValueError(f"penalty={penalty!r} is not allowed. Give a finite number, zero or more.")
    return LogisticFit.fit(partial(estimate, penalty=penalty), x, data, priors, costs, missing)


@dataclass(frozen=True)
class LogOdds(LinearModel):
    coefficients: Array  # (1 + variables) × (groups − 1)
    beta: Array  # (groups − 1) × (1 + variables), for the variables z of the likelihood
    deviance: float
    penalty: float

    def held_out(self, sample: Sample, rows: slice) -> Evidence | None:
        n, p = sample.X.shape
        if not 0 < p < n or self.beta.size > 1000:
            return None
        eta = held_out_log_odds(likelihood_of(sample, self.penalty)[0], self.beta, rows)
        return Evidence(eta - np.log(sample.shares)[:, None])

    def refit(self, learn: Callable[[Sample], Model], training: Sample) -> Model:
        return estimate(training, self.penalty, self.beta)


def estimate(sample: Sample, penalty: float, start: Array | None = None) -> LogOdds:
    g, (n, p) = len(sample.groups), sample.X.shape
    if (slopes := (g - 1) * min(p, n - 1)) > MOST_VARIABLES:
        raise ValueError(
            f"{g} groups and {p:,} variables need {slopes:,} slopes, and the limit is "
            f"{MOST_VARIABLES:,}. Use fewer of either, or lda."
        )
    likelihood, to_x = likelihood_of(sample, penalty)
    Z, Y, counts = likelihood.Z, likelihood.Y, sample.scatter.counts
    if start is None or start.shape[1] != len(Z):
        # The linear discriminant rule or, under a penalty, no slopes at all.
        M = np.zeros((g, len(Z) - 1)) if penalty else Y @ Z[1:].T / counts[:, None]
        scores = np.column_stack([np.log(counts) - 0.5 * (M**2).sum(axis=1), M])
        start = scores[1:] - scores[0]
    steps = Steps(likelihood, None if penalty else lambda: _refuse_separation(Z, sample))
    beta, deviance = likelihood.maximize(start, steps)

    B = to_x(np.vstack([np.zeros(len(Z)), beta]).T)
    # The odds are densities times the sample's shares, which the rule will replace by priors.
    return LogOdds(B[1:], B[0] - np.log(sample.shares_in_fit), B[:, 1:], beta, deviance, penalty)


def _refuse_separation(Z: Array, sample: Sample) -> None:
    if (len(sample.groups) - 1) * len(Z) > MOST_TO_TEST:
        finding = "The fit is flat in some direction, so some groups are separated or nearly so"
    elif pairs := separated_pairs(Z, sample.codes, len(sample.groups)):
        first = pairs[0][0]
        others = listed(sample.groups[other] for group, other in pairs if group == first)
        finding = (
            f"A hyperplane separates group {quoted(sample.groups[first])} from {others}, with no "
            "case on the wrong side"
        )
    else:
        return
    _refuse_wild_value(sample)
    raise ValueError(
        f"{finding}. Under such separation the likelihood has no maximum and the coefficients "
        "grow forever. Pass a penalty, such as penalty=1, or use lda."
    )


def _refuse_wild_value(sample: Sample) -> None:
    """Beside a wild enough value the other cases merge into a point, which mimics separation."""
    deviations = abs(sample.X - np.median(sample.X, axis=0))
    typical = np.median(deviations, axis=0)
    for i, j in np.argwhere((deviations > 1e6 * typical) & (typical > 0)):
        raise ValueError(
            f"Column {quoted(sample.variables[j])} holds {sample.X[i, j]:g} in row "
            f"{quoted(sample.index[i])}, over a million times its usual spread, which makes the "
            "groups look separated. Correct that value, take logarithms, or pass a penalty."
        )


class LogisticFit(Classifier):
    """The result of :func:`logistic`."""

    model: LogOdds
    title = "Logistic regression"

    @property
    def coefficients(self) -> pd.DataFrame:
        """The intercept and the variables × the groups after the first. Priors do not move them."""
        return self._table(self.model.coefficients)

    @property
    def standard_errors(self) -> pd.DataFrame:
        """From the inverse of the information matrix. NaN under a penalty, which biases the fit."""
        return self._table(self._variances**0.5)

    @property
    def z_values(self) -> pd.DataFrame:
        """Wald's z, each coefficient over its standard error."""
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> pd.DataFrame:
        """The two-sided p-value of each z."""
        return 2 * (-self.z_values.abs()).apply(scipy.special.ndtr)

    @property
    def odds_ratios(self) -> pd.DataFrame:
        """What one more unit of a variable multiplies a group's odds against the first group by.

        A row for each group and variable holds the ``odds_ratio``, exp β, and Wald's 95% interval
        from ``lower`` to ``upper``.
        """
        beta = self.coefficients.to_numpy()[1:].T.ravel()
        margin = scipy.special.ndtri(0.975) * self.standard_errors.to_numpy()[1:].T.ravel()
        logs = {"odds_ratio": beta, "lower": beta - margin, "upper": beta + margin}
        rows = pd.MultiIndex.from_product([self.groups[1:], self.variables])
        with np.errstate(over="ignore"):  # One unit may be far beyond a variable's range.
            return pd.DataFrame({name: np.exp(values) for name, values in logs.items()}, rows)

    @property
    def intercepts(self) -> pd.Series:
        """The intercepts under the priors, which are those that ``posterior`` uses.

        They are β₀ + ln(pₖ/p₁) − ln(nₖ/n₁), so the default priors leave them as fitted.
        """
        shift = self.rule.log_priors - np.log(self.sample.shares)
        return self.coefficients.iloc[0] + (shift[1:] - shift[0])

    @property
    def deviance(self) -> float:
        """−2 ln likelihood."""
        return self.model.deviance

    @property
    def null_deviance(self) -> float:
        """The deviance of the model with intercepts only."""
        return float(-2 * self.sample.scatter.counts @ np.log(self.sample.shares))

    @property
    def aic(self) -> float:
        """The deviance plus twice the number of coefficients, each counted in full."""
        return self.deviance + 2 * self.coefficients.size

    @cached_property
    def _variances(self) -> Array:
        model, sample = self.model, self.sample.verified()
        if model.penalty:
            return model.coefficients * np.nan
        likelihood, to_x = likelihood_of(sample, 0)
        H = likelihood.information(likelihood.at(model.beta)[2])
        covariance = scipy.linalg.inv(H.T, overwrite_a=True).T.reshape(2 * model.beta.shape)
        T = to_x(np.eye(len(likelihood.Z)))
        return np.vecdot(T @ np.einsum("kikj->kij", covariance), T).T  # the diagonal of TH⁻¹T′

    def _table(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, ["Intercept", *self.variables], self.labels[1:])

    def printed_rule(self) -> list[Part]:
        title, odds = f"Log odds against {self.labels[0]}", self.coefficients
        parts: list[Part] = []
        if self.priors_given:
            rows = 1 if self.rule.priors[0] else None  # The slopes follow, and do not change.
            parts.append((f"{title}, as fitted", self.coefficients.iloc[:rows]))
            title += ", under the priors"
        if self.rule.priors[0]:  # There are no odds against a group that cannot occur.
            odds.iloc[0] = self.intercepts
            parts += printed_weights(self, {title: odds})
        deviances = f"Deviance {self.deviance:.2f}, null deviance {self.null_deviance:.2f}"
        if self.model.penalty:
            return [*parts, f"{deviances}, penalty {self.model.penalty:g}."]
        tests = {
            "standard_error": self.standard_errors,
            "z": self.z_values,
            "p_value": self.p_values,
        }
        ratios = self.odds_ratios.to_numpy().reshape(len(self.labels) - 1, len(self.variables), 3)
        for k, group in enumerate(self.labels[1:]):
            table = pd.DataFrame({name: values.iloc[:, k] for name, values in tests.items()})
            table[["odds_ratio", "lower", "upper"]] = np.vstack([np.full(3, np.nan), ratios[k]])
            parts.append((f"Tests for {group}, and odds ratios with 95% intervals", table))
        return [*parts, f"{deviances}, AIC {self.aic:.2f}."]
