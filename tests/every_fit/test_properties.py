"""What must hold for any data: invariances, and that the rule's expected cost is the least."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import discrim as da
from discrim._numerics import blocks

penalized = partial(da.logistic, penalty=0.5)
AFFINE = [da.lda, da.qda, da.fisher, partial(da.fisher, dimensions=1), da.indicator_regression]
PER_COLUMN = [
    penalized,
    partial(da.knn, standardize=True),
    partial(da.lda, shrinkage="auto"),
    partial(da.qda, shrinkage=0.3, pooling=0.3),
]


@st.composite
def samples(draw, fewest=8):
    """Overlapping groups, and a generator for whatever else a test needs."""
    rng = np.random.default_rng(draw(st.integers(0, 2**16)))
    p = draw(st.integers(1, 4))
    counts = draw(st.lists(st.integers(fewest, fewest + 12), min_size=2, max_size=4))
    y = np.repeat(np.arange(len(counts)), counts)
    return rng.normal(size=(len(y), p)) + 0.3 * rng.normal(size=(len(counts), p))[y], y, rng


def assert_close(first, second):
    np.testing.assert_allclose(first, second, rtol=0, atol=1e-8)


def answers(fit):
    return da.apparent(fit).decision.posterior.T


@given(samples(fewest=30))
def test_an_affine_map_changes_nothing(sample):
    X, y, rng = sample
    p = X.shape[1]
    turn, turn_again = np.linalg.qr(rng.normal(size=(2, p, p))).Q
    mapped = X @ (turn * 10 ** rng.uniform(-2, 2, p)) @ turn_again + 100 * rng.normal(size=p)
    for rule in [*AFFINE, da.logistic]:
        assert_close(answers(rule(mapped, y)), answers(rule(X, y)))


@given(samples())
def test_rescaling_each_column_changes_no_standardized_rule(sample):
    X, y, rng = sample
    mapped = (X + 5) * 10 ** rng.uniform(-8, 8, X.shape[1]) * rng.choice([-1, 1], X.shape[1])
    for rule in PER_COLUMN:
        assert_close(answers(rule(mapped, y)), answers(rule(X, y)))


@given(samples())
def test_row_order_and_label_names_change_nothing(sample):
    X, y, rng = sample
    rows, names = rng.permutation(len(y)), rng.permutation(y.max() + 1)
    for rule in [*AFFINE, *PER_COLUMN, da.knn]:
        fit, moved = rule(X, y), rule(X[rows], names[y][rows])
        assert_close(answers(moved)[:, names], answers(fit)[rows])
        assert moved.predict().tolist() == names[fit.predict()][rows].tolist()


@given(samples())
def test_no_other_decision_has_a_lower_expected_cost(sample):
    X, y, rng = sample
    g = y.max() + 1
    priors, costs = rng.dirichlet(np.ones(g)), rng.exponential(size=(g, g))
    for rule in (da.lda, da.qda, da.fisher, da.knn, penalized):
        fit = rule(X, y, priors=priors, costs=costs)
        expected = fit.posterior().to_numpy() @ costs
        assert_close(expected[np.arange(len(y)), fit.predict()], expected.min(axis=1))


@given(samples())
def test_priors_reweight_the_posterior(sample):
    X, y, rng = sample
    priors = rng.dirichlet(np.ones(y.max() + 1))
    for rule in (da.lda, da.qda, da.fisher, da.knn, penalized):
        weighted = rule(X, y).posterior().to_numpy() * priors / np.bincount(y)
        assert_close(answers(rule(X, y, priors=priors)), weighted / weighted.sum(axis=1)[:, None])


@given(samples())
def test_special_cases_are_the_linear_rule(sample):
    X, y, _ = sample
    for fit in (da.fisher(X, y), da.qda(X, y, pooling=1), da.pca(X, y).then(da.lda)):
        assert_close(answers(fit), answers(da.lda(X, y)))


@pytest.mark.parametrize("layout", ["C", "F"])
@pytest.mark.parametrize(
    "rule", [da.lda, da.qda, da.fisher, da.logistic, da.indicator_regression, da.knn, PER_COLUMN[1]]
)
def test_blocks_and_threads_change_nothing(rule, layout, monkeypatch):
    y = np.random.default_rng(0).permutation(4000) % 2
    X = np.asarray(np.random.default_rng(1).normal(size=(4000, 3)) + y[:, None], order=layout)
    judge = da.apparent if rule in (da.logistic, da.indicator_regression) else da.leave_one_out
    results = []
    for values_per_block, count in ((10**9, 1), (900, 14)):
        monkeypatch.setattr(blocks, "VALUES_PER_BLOCK", values_per_block)
        assert len(blocks.row_blocks(*X.shape)) == count
        results.append(judge(rule(X, y)).decision)
    assert_close(results[0].posterior, results[1].posterior)
    np.testing.assert_array_equal(results[0].assigned, results[1].assigned)


@pytest.mark.parametrize("rule", [da.lda, da.qda, da.fisher, da.logistic, da.knn])
def test_a_large_query_equals_its_pieces(rule, cases):
    fit, query = rule("y ~ .", cases), np.random.default_rng(0).normal(size=(140_000, 3))
    assert len(blocks.row_blocks(len(query), fit.width)) > 1
    whole = fit.posterior(query)
    for start in range(0, len(query), 19_950):
        assert_close(whole[start : start + 300], fit.posterior(query[start : start + 300]))


def test_a_large_sample_has_numpys_means_and_covariance():
    y = np.arange(30_000) % 2
    X = np.random.default_rng(0).normal(size=(len(y), 30)) + y[:, None]
    fit = da.lda(X, y)
    assert_close(fit.means, [X[y == k].mean(axis=0) for k in (0, 1)])
    assert_close(fit.covariance, np.mean([np.cov(X[y == k].T) for k in (0, 1)], axis=0))
