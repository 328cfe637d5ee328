"""The decision, written once: priors, costs, posterior probabilities and allocation.

Arrays are laid out groups × cases, so that each group's numbers are contiguous.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ._types import Array

TIE = 1e-11  # Expected costs this close, in relative terms, are equal but for rounding.


@dataclass(frozen=True)
class Rule:
    """Allocate each case to the group with the least expected cost."""

    priors: Array  # pᵢ
    costs: Array  # costs[i, k] is c(k|i): the true group is the row

    has_probabilities = True

    def scores(self, log_densities: Array) -> Array:
        """ln fₖ(x) + ln pₖ."""
        return log_densities + self.log_priors[:, None]

    def posterior(self, log_densities: Array) -> Array:
        """P(k|x) = pₖ fₖ(x) / Σᵢ pᵢ fᵢ(x)."""
        scores = self.scores(log_densities)
        if np.count_nonzero(scores[0] == -np.inf):  # Where no group explains x, the priors stand.
            scores[:, scores.max(axis=0) == -np.inf] = self.log_priors[:, None]
        return softmax(scores)

    def decide(self, evidence: "Evidence") -> "Decision":
        """Choose the k that minimizes Σᵢ P(i|x) c(k|i)."""
        posterior = self.posterior(evidence.log_densities)
        expected_cost = self.costs.T @ posterior
        least = expected_cost.min(axis=0)
        best = expected_cost <= least + TIE * abs(least)
        return Decision(posterior, evidence.choose(best), _is_tied(best))

    def assign(self, evidence: "Evidence") -> Array:
        """The choice alone. If every error costs 1, it is the group with the largest score."""
        scores = self.scores(evidence.log_densities)
        largest = scores.max(axis=0)
        if self.has_costs or np.count_nonzero(largest == -np.inf):
            return self.decide(evidence).assigned
        return evidence.choose(scores >= largest - TIE)

    @cached_property
    def log_priors(self) -> Array:
        with np.errstate(divide="ignore"):
            return np.log(self.priors)

    @cached_property
    def has_costs(self) -> bool:
        """Whether the costs are other than 1 for every error and 0 for every right answer."""
        return bool((self.costs != zero_one_costs(len(self.costs))).any())


class ScoreRule(Rule):
    """The same rule, for a model that has already added ln pₖ to its log densities."""

    def scores(self, log_densities: Array) -> Array:
        return log_densities


class FittedValueRule(ScoreRule):
    """Allocate to the largest fitted value, for a model that yields no probabilities.

    The fitted values sum to 1, so under 0-1 costs they can stand where the posterior does.
    """

    has_probabilities = False

    def posterior(self, log_densities: Array) -> Array:
        return log_densities


class Evidence(NamedTuple):
    """What a model says about some cases: ``Evidence(log_densities, tie_ranks=None)``.

    ``log_densities`` is laid out groups × cases. ``tie_ranks`` takes the positions of the tied
    cases and ranks the groups for each; the lowest rank wins.
    """

    log_densities: Array  # ln fₖ(x), up to a constant for each case
    tie_ranks: Callable[[Array], Array] | None = None

    def choose(self, best: Array) -> Array:
        """Of the ``best`` groups for each case, the lowest in rank, or else the first."""
        assigned = first_of(best)
        if self.tie_ranks and len(tied := _is_tied(best).nonzero()[0]):
            ranks = np.minimum(self.tie_ranks(tied), np.finfo(float).max)
            assigned[tied] = np.where(best[:, tied], ranks, np.inf).argmin(axis=0)
        return assigned


class Decision(NamedTuple):
    posterior: Array
    assigned: Array
    tied: Array


def first_of(best: Array) -> Array:
    """The first True in each column. This is ``argmax``, which is slow down long rows."""
    if best.shape[1] < 300:
        return best.argmax(axis=0)
    last = len(best) - 1
    countdown = np.arange(last, -1, -1, dtype=np.int16)[:, None]
    return np.subtract(last, (best * countdown).max(axis=0), dtype=np.intp)


def _is_tied(best: Array) -> Array:
    return best.sum(axis=0, dtype=np.int16) > 1


def zero_one_costs(g: int) -> Array:
    """Every error costs 1, so that the expected cost is the probability of error."""
    return 1 - np.eye(g)


def softmax(scores: Array) -> Array:
    """Turn each column, in place, into exp(score) / Σ exp(score)."""
    scores -= scores.max(axis=0)  # so that exp cannot overflow
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=0)
    return scores
