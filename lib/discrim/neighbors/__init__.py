"""The k-nearest-neighbor rule. The vote itself is at the top of ``votes.py``."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from .._numerics.whitening import SIZE_ROUNDING, precision_of
from .._text.options import check_choice, check_count, check_seed
from .._text.summary import Part
from .._types import Array, Costs, DataOrY, FormulaOrX, Missing, NewCases, Priors
from ..classifier import Classifier
from ..classifier.model import Model, variance_without
from ..classifier.singular import constant_columns
from ..rule import Evidence
from ..sample import Sample
from ..sample.missing import LARGEST
from .votes import Voters

ORDERS = {"euclidean": 2, "cityblock": 1}
SPARE = 2  # Neighbors sought beyond the k-th, which usually show that no more are tied with it.


def knn(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    priors: Priors = None,
    costs: Costs = None,
    missing: Missing = "raise",
    k: int = 5,
    distance: Literal["euclidean", "cityblock"] = "euclidean",
    standardize: bool = False,
    ties: Literal["nearest", "random"] = "nearest",
    seed: int = 0,
) -> NeighborsFit:
    r"""Classify by the vote of the k nearest cases. Every case tied for k-th place votes.

    With :math:`v_j` votes for group j and :math:`n_j` cases in it,

    .. math:: P(j \mid x) \propto p_j \, v_j / n_j,

    which under the default priors is the share of the vote. In cross-validation, :math:`n_j` stays
    at the full sample's count, unlike in a refit by hand: with one case fewer, the held-out case's
    own group would win every tied vote. The first five arguments are those of :func:`lda`.

    Args:
        k: The number of neighbors.
        distance: ``"euclidean"`` or ``"cityblock"``.
        standardize: Divide each variable by its standard deviation first. Without it, distances
            are in the variables' own units, and the one with the widest range counts most.
        ties: A tied vote goes to the tied group with the ``"nearest"`` member, or is drawn at
            ``"random"``. :meth:`~discrim.neighbors.NeighborsFit.tied` says where that happened.
        seed: Fixes the draws. A case gets the same draw however it is batched.

    Example:
        >>> import discrim as da
        >>> fit = da.knn("group ~ freshwater + marine", da.load("salmon"), k=9)
        >>> fit.predict({"freshwater": 100, "marine": 400}).item()
        'Alaskan'
    """
    check_choice("distance", distance, *ORDERS)
    check_choice("standardize", standardize, False, True)
    check_choice("ties", ties, "nearest", "random")
    check_seed(seed, "the draws")
    draws = seed if ties == "random" else None
    learn = partial(estimate, k=k, distance=distance, standardize=standardize, seed=draws)
    return NeighborsFit.fit(learn, x, data, priors, costs, missing)


def estimate(
    sample: Sample, k: int, distance: str, standardize: bool, seed: int | None
) -> Neighbors:
    X = _with_a_column(sample.X)
    check_count("k", k, 1, len(X), "the number of cases that can vote")
    center, scale = None, np.ones(X.shape[1])
    if standardize:
        center, scale = X.mean(axis=0), (X - X[0]).std(axis=0, ddof=1)
        scale[scale <= SIZE_ROUNDING * abs(center)] = np.inf  # A constant counts for nothing.
    g, order = len(sample.groups), ORDERS[distance]
    voters = Voters(X / scale, sample.codes, g, order, precision_of(X))
    return Neighbors(voters, k, distance, center, scale, sample.shares_in_fit, seed)


@dataclass(frozen=True)
class Neighbors(Model):
    voters: Voters
    k: int
    distance: str
    center: Array | None  # None unless standardized
    scale: Array
    shares: Array
    seed: int | None  # None unless ties are drawn

    def log_densities(self, X: Array) -> Array:
        return self.evidence(X).log_densities

    def evidence(self, X: Array) -> Evidence:
        Q = _with_a_column(X)
        if self.center is not None:
            Q = (Q / self.scale).clip(-LARGEST, LARGEST)  # so that no square overflows
        votes, ranks = self.voters.poll([self.k], self.k + SPARE, Q)
        return self._evidence(X, votes[0], ranks[0])

    def held_out(self, sample: Sample, rows: slice) -> Evidence | None:
        return self.held_out_by_k(sample, rows, [self.k])[0] if self.k < len(sample.X) else None

    def held_out_by_k(self, sample: Sample, rows: slice, ks: Sequence[int]) -> list[Evidence]:
        """Leave-one-out evidence for several k, from one search."""
        X, n, own = sample.X[rows], len(sample.X), self.voters.point_of_case[rows]
        count = max(ks) + 1 + SPARE
        if self.center is None:
            votes, ranks = self.voters.poll(ks, count, X, own)
        else:  # Each case's differences are stretched to the scaling learned without it.
            variances = variance_without((X - self.center) / self.scale, n)
            stretch = np.nan_to_num(variances, nan=1) ** -0.5
            votes, ranks = self.voters.poll(ks, count, X / self.scale, own, stretch)
            votes[..., np.isnan(variances).any(axis=1)] = np.nan
        return list(map(partial(self._evidence, X), votes, ranks))

    def by_folds(self, sample: Sample, hands: Sequence[Array]) -> Evidence | None:
        """The evidence on each case from the other folds, if one search can stand for refits."""
        X, fewest = sample.X, len(sample.X) - max(map(len, hands))
        if self.center is not None or len(self.voters.codes) < len(X) or self.k > fewest:
            return None
        # Every refit sees one of these two folds, so what varies in both is never dropped.
        if any(constant_columns(X[held]).any() for held in hands[:2]):
            return None
        voters = copy(self.voters)
        voters.folds = np.empty(len(X), int)
        for fold, held in enumerate(hands):
            voters.folds[held] = fold
        count = (self.k + SPARE) * len(X) // fewest + SPARE  # Some will be of its own fold.
        votes, ranks = voters.poll([self.k], count, X, voters.folds)
        return self._evidence(X, votes[0], ranks[0])

    def _evidence(self, X: Array, votes: Array, ranks: Array) -> Evidence:
        def tie_ranks(tied: Array) -> Array:
            if self.seed is None:
                return ranks[:, tied]
            seeds = ([self.seed, *(x + 0.0).view(np.uint32)] for x in X[tied])
            return np.column_stack([np.random.default_rng(s).random(len(votes)) for s in seeds])

        with np.errstate(divide="ignore"):
            return Evidence(np.log(votes / votes.sum(axis=0) / self.shares[:, None]), tie_ranks)


def _with_a_column(X: Array) -> Array:
    """When selection has left no variable, all cases are at one point."""
    return X if X.shape[1] else np.zeros((len(X), 1))


class NeighborsFit(Classifier):
    """The result of :func:`knn`."""

    model: Neighbors
    title = "Nearest neighbors"

    @property
    def k(self) -> int:
        """The number of neighbors."""
        return self.model.k

    def tied(self, new: NewCases = None, *, missing: Missing = "raise") -> pd.Series:
        """Whether each case's vote was tied."""
        X, index = self.read(new, missing)
        return pd.Series(self.decide(X).tied, index, name="tied")

    def printed_rule(self) -> list[Part]:
        model = self.model
        units = "unscaled" if model.center is None else "standardized"
        ties = "goes to the nearest member" if model.seed is None else "is drawn at random"
        return [
            f"k = {self.k}, {model.distance} distance on {units} variables. A tied vote {ties}."
        ]
