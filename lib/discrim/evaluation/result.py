"""How a rule did on cases whose groups are known."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .._text.messages import counted
from .._text.summary import Part, Summary
from .._types import Array
from ..classifier import Classifier, true_by_assigned
from ..rule import Decision, zero_one_costs
from .intervals import effective_interval


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Summary):
    """The result of :func:`apparent`, :func:`leave_one_out`, :func:`cross_validate` and
    :func:`validate`.

    Intervals are exact 95% binomial (Clopper-Pearson) intervals. They treat the cases as
    independent trials, which is true for a validation sample and a rough guide otherwise. With
    clusters or weights, the number of cases is first reduced to the number of independent cases
    that would be as precise (Korn and Graubard's method).

    Attributes:
        method: How the error was estimated, in words.
        fit: The fit that was judged.
        dropped: How many incomplete rows were left out.
        clusters: The number of each case's cluster, if clusters were given.
    """

    method: str
    fit: Classifier
    index: pd.Index
    codes: Array
    decision: Decision
    dropped: int = 0
    clusters: Array | None = None

    @property
    def actual(self) -> pd.Series:
        """Each case's true group."""
        return self.fit.labeled(self.codes, self.index, "true")

    @property
    def assigned(self) -> pd.Series:
        """The group that each case was given."""
        return self.fit.labeled(self.decision.assigned, self.index, "assigned")

    @property
    def posterior(self) -> pd.DataFrame | None:
        """Cases × groups; None for indicator regression, which has no probabilities."""
        if not self.fit.rule.has_probabilities:
            return None
        return pd.DataFrame(self.decision.posterior.T, self.index, self.fit.labels)

    @property
    def tied(self) -> pd.Series:
        """Whether each case's best two groups were tied."""
        return pd.Series(self.decision.tied, self.index, name="tied")

    @property
    def confusion(self) -> pd.DataFrame:
        """Counts, with the true group in rows and the assigned group in columns."""
        return true_by_assigned(self._counts, self.fit.labels)

    @property
    def cases(self) -> int:
        """The number of cases."""
        return len(self.codes)

    @property
    def errors(self) -> int:
        """The number misclassified."""
        return self.cases - int(np.trace(self._counts))

    @property
    def error_rate(self) -> float:
        """The share of cases misclassified."""
        return self.errors / self.cases

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for ``error_rate``."""
        return self._interval(slice(None))

    @property
    def weighted_error_rate(self) -> float:
        """Σᵢ pᵢ × group i's error rate. NaN if a group with a positive prior has no cases."""
        return self._average(zero_one_costs(len(self._counts)))

    @property
    def weighted_interval(self) -> tuple[float, float]:
        """A 95% interval for ``weighted_error_rate``."""
        if np.isnan(self.weighted_error_rate):
            return np.nan, np.nan
        weights = self.fit.rule.priors[self.codes] / self._counts.sum(axis=1)[self.codes]
        return self._interval(slice(None), weights)

    @property
    def kappa(self) -> float:
        """Cohen's κ, 1 − the errors ÷ those expected if the same assignments were shuffled."""
        by_chance = self.cases - self._counts.sum(axis=1) @ self._counts.sum(axis=0) / self.cases
        return float(1 - self.errors / by_chance) if by_chance else np.nan

    @property
    def expected_cost(self) -> float:
        """Σᵢ pᵢ Σₖ c(k|i) P(k|i), with each P(k|i) estimated by its share of row i."""
        return self._average(self.fit.rule.costs)

    @property
    def by_group(self) -> pd.DataFrame:
        """Each true group's cases, errors and error rate, with a 95% interval."""
        cases = self._counts.sum(axis=1)
        errors = cases - np.diag(self._counts)
        lower, upper = np.transpose([self._interval(self.codes == k) for k in range(len(cases))])
        rate = errors / np.where(cases > 0, cases, np.nan)
        columns = {"cases": cases, "errors": errors, "rate": rate, "lower": lower, "upper": upper}
        return pd.DataFrame(columns, self.fit.labels)

    @property
    def misclassified(self) -> pd.DataFrame:
        """The misclassified cases, with the posterior probability of the group they were given."""
        assigned = self.decision.assigned
        table = pd.concat([self.actual, self.assigned], axis=1)
        if self.fit.rule.has_probabilities:
            table["posterior"] = self.decision.posterior[assigned, np.arange(self.cases)]
        return table[assigned != self.codes]

    @cached_property
    def _counts(self) -> Array:
        g = len(self.fit.labels)
        cells = self.codes.astype(int) * g + self.decision.assigned
        return np.bincount(cells, minlength=g * g).reshape(g, g)

    def _interval(self, rows: Array | slice, weights: Array | None = None) -> tuple[float, float]:
        wrong = self.decision.assigned[rows] != self.codes[rows]
        clusters = None if self.clusters is None else self.clusters[rows]
        return effective_interval(wrong, weights, clusters)

    def _average(self, costs: Array) -> float:
        priors, cases = self.fit.rule.priors, self._counts.sum(axis=1)
        per_group = (costs * self._counts).sum(axis=1) / np.where(cases > 0, cases, np.nan)
        # Rounding takes off the last bits, so that 0.156 does not print as 0.15599999999999997.
        return float(f"{(priors * per_group)[priors > 0].sum():.14g}")

    def _parts(self) -> list[Part]:
        lower, upper = self.interval
        text = (
            f"{self.method}: {counted(self.errors, 'error')} in {counted(self.cases, 'case')}, "
            f"a rate of {self.error_rate:.3g} (95% interval {lower:.3f} to {upper:.3f})."
        )
        if abs(self.weighted_error_rate - self.error_rate) > 1e-9:
            text += f" Weighted by the priors, the rate is {self.weighted_error_rate:.3g}."
        if self.fit.rule.has_costs and not np.isnan(self.expected_cost):
            text += f" The expected cost is {self.expected_cost:.3g}."
        if ties := int(self.decision.tied.sum()):
            text += f" A tie decided {counted(ties, 'case')}."
        if self.dropped:
            text += f" Dropped {counted(self.dropped, 'row')} with missing values."
        return [text, ("", self.confusion)]
