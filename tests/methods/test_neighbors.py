"""Nearest neighbors against brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import discrim as da
from discrim.evaluation.folds import deal
from discrim.neighbors import screen
from discrim.neighbors.screen import Screen

seeds = st.integers(0, 2**16)
shapes = st.sampled_from(["normal", "grid", "offset", "outlier", "two clusters", "far query"])


def table(seed, n, p, shape):
    """Fifteen queries, and n points."""
    everything = np.random.default_rng(seed).normal(size=(n + 15, p))
    match shape:
        case "grid":
            everything = everything.round()
        case "offset":
            everything += 1e9
        case "outlier":
            everything[-1] *= 1e12
        case "two clusters":
            everything[::2] += 1e5
        case "far query":
            everything[:15] *= 1e6
    return everything[:15], everything[15:]


def plain_vote(D, y, k):
    """The shares of the vote and its winner, from every distance between queries and cases."""
    groups = np.unique(y)
    votes = (np.sort(D)[:, [k - 1]] >= D) @ (y[:, None] == groups).astype(int)
    nearest = np.column_stack([D[:, y == group].min(axis=1) for group in groups])
    leaders = votes == votes.max(axis=1, keepdims=True)
    return votes / votes.sum(axis=1, keepdims=True), np.where(leaders, nearest, np.inf).argmin(1)


@pytest.mark.parametrize("p", [4, 90, 1100])
@given(seed=seeds, count=st.integers(1, 20), shape=shapes, unit=st.sampled_from([1, 1e-22, 1e17]))
def test_the_screen_bounds_every_distance(p, seed, count, shape, unit):
    queries, points = (unit * part for part in table(seed, 90, p, shape))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(screen, "TILE", 500 if seed % 2 else 2**20)
        found, least, most = Screen(points).nearest(queries, count)
    exact = cdist(queries, points)
    assert all(len(set(row)) == count for row in found)
    assert (np.diff(least) >= 0).all()
    assert (least <= np.take_along_axis(exact, found, 1)).all()
    assert (most >= np.take_along_axis(exact, found, 1)).all()
    np.put_along_axis(exact, found, np.inf, 1)
    assert (exact >= least[:, -1:]).all()


@pytest.mark.parametrize(
    ("p", "distance"), [(2, "euclidean"), (12, "cityblock"), (12, "euclidean"), (600, "euclidean")]
)
@given(seed=seeds, n=st.sampled_from([20, 333, 1100]), k=st.integers(1, 20), shape=shapes)
def test_each_search_gives_the_plain_vote(p, distance, seed, n, k, shape):
    queries, points = table(seed, n, p, shape)
    if shape == "offset":  # Distances that differ in the last digits of 1e9 are tied, as meant.
        queries, points = queries.round(), points.round()
    y = np.arange(n) % 3
    shares, winners = plain_vote(cdist(queries, points, distance), y, k)
    fit = da.knn(points, y, k=k, distance=distance)
    np.testing.assert_allclose(fit.posterior(queries), shares)
    np.testing.assert_array_equal(fit.predict(queries), winners)


@pytest.mark.parametrize("folds", [2, 10, None])
@pytest.mark.parametrize(("n", "p"), [(60, 2), (300, 9), (1100, 3), (1100, 40)])
def test_held_out_cases_get_the_plain_vote_of_the_other_folds(n, p, folds):
    X, y = np.random.default_rng(n).integers(4, size=(n, p)), np.arange(n) % 3
    D = cdist(X, X)
    for held in deal(y, folds or n, seed=0):
        D[np.ix_(held, held)] = np.inf
    shares, winners = plain_vote(D, y, k=4)
    result = da.cross_validate(da.knn(4.3 + X / 10, y, k=4), folds)
    np.testing.assert_allclose(result.posterior, shares)
    np.testing.assert_array_equal(result.assigned, winners)


def test_a_fold_that_leaves_fewer_than_k_cases_is_refused():
    X = np.random.default_rng(0).normal(size=(20, 2))
    with pytest.raises(ValueError, match="cannot be refitted"):
        da.cross_validate(da.knn(X, np.arange(20) % 2, k=11), 2)


def test_a_variable_that_only_the_held_out_case_has_does_not_drown_the_others():
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 2
    rare = np.column_stack([X, 1e12 * (np.arange(60) == 7)])
    with_it, without = (da.cross_validate(da.knn(x, y)).posterior.iloc[7] for x in (rare, X))
    np.testing.assert_allclose(with_it, without)


@pytest.mark.parametrize("distance", ["euclidean", "cityblock"])
@given(seed=seeds, p=st.sampled_from([1, 3, 5, 12]), k=st.integers(1, 12))
def test_votes_on_a_grid_of_decimals(distance, seed, p, k):
    rng = np.random.default_rng(seed)
    whole, y = rng.integers(3, size=(340, p)), np.arange(300) % 3
    shares, winners = plain_vote(cdist(whole[300:], whole[:300], distance), y, k)  # Ties are exact.
    leaders = shares == shares.max(axis=1, keepdims=True)

    decimals = 4.3 + whole / 10
    fit, queries = da.knn(decimals[:300], y, k=k, distance=distance), decimals[300:]
    np.testing.assert_allclose(fit.posterior(queries), shares)
    np.testing.assert_array_equal(fit.tied(queries), leaders.sum(axis=1) > 1)
    np.testing.assert_array_equal(fit.predict(queries), winners)


def test_drawn_ties_are_fair_seeded_and_the_same_in_any_batch():
    def draws(queries, seed):
        return da.knn([0, 1, 50, 60], list("abab"), k=2, ties="random", seed=seed).predict(queries)

    queries = np.linspace(-1, 0, 400)
    assert (draws(queries, 0) == "a").mean() == pytest.approx(0.5, abs=0.08)
    assert draws(queries[::-7], 0).tolist() == draws(queries, 0)[::-7].tolist()
    assert not draws(queries, 1).equals(draws(queries, 0))


def test_standardizing_divides_by_the_standard_deviation(salmon, assert_same):
    X, y = salmon[["freshwater", "marine"]], salmon["group"]
    assert_same(da.knn(X, y, standardize=True), da.knn(X / X.std(), y), held_out=False)


@pytest.mark.parametrize("p", [2, 12])
def test_a_query_whose_distances_would_overflow_ties_with_every_case(p):
    X = np.random.default_rng(0).normal(size=(90, p))
    fit = da.knn(X * 1e-90, np.arange(90) % 3, standardize=True)
    np.testing.assert_allclose(fit.posterior(X[:2] * 1e90), 1 / 3)


@pytest.mark.parametrize("p", [2, 30])
def test_no_new_cases_and_no_later_edit_disturb_a_search(p):
    X = np.random.default_rng(0).normal(size=(400, p))
    fit, queries = da.knn(X, np.arange(400) % 3, k=1), X[:30].copy()
    X[:] = 0
    assert fit.posterior(queries[:0]).shape == (0, 3)
    np.testing.assert_array_equal(fit.predict(queries), np.arange(30) % 3)
