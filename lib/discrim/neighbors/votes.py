"""Count the votes of each case's nearest neighbors, with every tied neighbor voting."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .._numerics.blocks import VALUES_PER_BLOCK, in_threads, one_thread, thread_count
from .._types import Array
from .search import Search

BLOCK = 1024  # queries that are polled together
WORTH_THREADS = 6e7  # multiplications, or as much other work: about half a millisecond
FEW = 1000  # Among no more cases than this, copies are not worth looking for.


def vote(d: Array, reach: Array, codes: Array, weights: Array, k: int, g: int) -> list[Array]:
    """Each group's votes, the place of its nearest voter, and the radius within which cases vote.

    A row lists one query's neighbors, nearest first: their distances d, their groups' codes, and
    how many cases each stands for. Any distance from d up to its ``reach`` counts as equal to d.
    """
    queries = np.arange(m := len(d))
    kth = (weights.cumsum(axis=1) >= k).argmax(axis=1)
    radius = reach[queries, kth]
    ballots = weights * (d <= radius[:, None])
    boxes = (codes * m + queries[:, None]).ravel()  # one for each group and query
    votes = np.bincount(boxes, ballots.ravel(), g * m)

    places = np.zeros(d.shape)  # Tied neighbors share a place.
    places[:, 1:] = (d[:, 1:] > reach[:, :-1]).cumsum(axis=1)
    ranks = np.full(g * m, np.inf)
    np.minimum.at(ranks, boxes, np.where(ballots, places, np.inf).ravel())
    return [votes.reshape(g, m), ranks.reshape(g, m), radius]


class Voters:
    """The training cases. Copies of a case are one point with a weight, so ties stay cheap."""

    def __init__(self, X: Array, codes: Array, g: int, order: int, precision: Array) -> None:
        self.point_of_case = _number_distinct(X, codes)
        self.weights = np.bincount(self.point_of_case)
        if len(self.weights) < len(X):
            case = np.empty_like(self.weights)
            case[self.point_of_case] = np.arange(len(X))
            X, codes = X[case], codes[case]
        self.codes, self.g, self.search = codes.astype(int), g, Search(X, order, precision)
        # A held-out query withdraws one vote from each point of its own fold.
        self.folds = np.arange(len(X))

    def poll(self, ks: Sequence[int], count: int, Q: Array, *held: Array) -> tuple[Array, Array]:
        """Votes and ranks (k × groups × queries), from ``count`` neighbors or as many as it takes.

        For queries that are held out, ``held`` is their folds, and then any stretch.
        """
        (m, p), n = Q.shape, len(self.codes)
        count = min(count, n)

        def poll_block(start: int) -> list[Array]:
            return self._poll(ks, count, *(a[start : start + step] for a in (Q, *held)))

        threads = thread_count() if m * (n * (p + 60) + 30_000) > WORTH_THREADS else 1
        most = min(max(BLOCK, p), VALUES_PER_BLOCK // count + 1)
        step = m // (threads * (m // (threads * most) + 1)) + 1  # The threads get equal shares.
        with one_thread(threads == 1 and n * p > 200_000):
            blocks = in_threads(poll_block, range(0, max(m, 1), step))
        votes, ranks, unsure = (np.concatenate(part, axis=-1) for part in zip(*blocks, strict=True))
        if count < n and unsure.any():
            again = self.poll(ks, 4 * count, *(a[unsure] for a in (Q, *held)))
            votes[..., unsure], ranks[..., unsure] = again
        return votes, ranks

    def _poll(self, ks: Sequence[int], count: int, Q: Array, *held: Array) -> list[Array]:
        found, d, reach, unseen = self.search.nearest(Q, count, *held[1:])
        codes, weights = self.codes[found], self.weights[found]
        if held:
            weights -= self.folds[found] == held[0][:, None]
        tallies = [vote(d, reach, codes, weights, k, self.g) for k in ks]
        votes, ranks, radii = map(np.array, zip(*tallies, strict=True))
        # It is unsure if too few have voted, or if an unseen point could tie for k-th place.
        return [votes, ranks, (weights.sum(axis=1) < max(ks)) | (unseen <= radii.max(axis=0))]


def _number_distinct(X: Array, codes: Array) -> Array:
    """A number for each case, from 0 up, that it shares only with its copies in the same group."""
    if len(X) <= FEW or np.diff(np.sort(X[:, 0])).all():  # One variable may tell all cases apart.
        return np.arange(len(X))
    numbers = codes.astype(np.int64)
    for column in X.T:
        values, distinct = pd.factorize(column)
        numbers, distinct = pd.factorize(numbers * len(distinct) + values)
        if len(distinct) == len(X):
            break
    return numbers
