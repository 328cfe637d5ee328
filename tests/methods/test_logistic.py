"""Logistic regression against statsmodels and scikit-learn, and its test for separation."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import MNLogit

import discrim as da


def overlapping(g):
    rng = np.random.default_rng(g)
    y = rng.choice(g, 200, p=rng.dirichlet(np.full(g, 10)))
    return (rng.normal(size=(200, 3)) + 0.6 * rng.normal(size=(g, 3))[y]) * [1, 10, 0.1] + 3, y


@pytest.mark.parametrize("g", [2, 3, 5])
def test_against_statsmodels(g):
    X, y = overlapping(g)
    fit, theirs = da.logistic(X, y), MNLogit(y, np.insert(X, 0, 1, axis=1)).fit(disp=False)
    np.testing.assert_allclose(fit.coefficients, theirs.params, rtol=1e-7)
    np.testing.assert_allclose(fit.standard_errors, theirs.bse, rtol=1e-7)
    np.testing.assert_allclose(fit.posterior(), theirs.predict(), atol=1e-9)
    assert fit.deviance == pytest.approx(-2 * theirs.llf)
    assert fit.null_deviance == pytest.approx(-2 * theirs.llnull)
    assert fit.aic == pytest.approx(theirs.aic)


@pytest.mark.parametrize("g", [2, 4])
@pytest.mark.parametrize("penalty", [0.01, 30])
def test_the_penalty_against_scikit_learn(g, penalty):
    X, y = overlapping(g)
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    C = 1 / penalty if g == 2 else 1 / (2 * penalty)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(Z, y)
    fit = da.logistic(X, y, penalty=penalty)
    np.testing.assert_allclose(fit.posterior(), theirs.predict_proba(Z), atol=1e-7)
    assert fit.standard_errors.isna().all(axis=None)


def is_refused(X, y):
    try:
        da.logistic(X, y)
    except ValueError as error:
        assert "separates" in str(error)
        return True
    return False


@settings(max_examples=60)
@given(*[st.lists(st.integers(0, 6), min_size=2, max_size=8, unique=True)] * 2, st.integers(0, 6))
def test_one_variable_is_separated_exactly_when_the_ranges_do_not_overlap(a, b, shift):
    b = [value + shift for value in b]
    apart = max(a) <= min(b) or max(b) <= min(a)
    assert is_refused(np.array(a + b) / 10, [0] * len(a) + [1] * len(b)) == apart


@given(st.integers(0, 2**16), st.integers(2, 5), st.sampled_from([30, 600]))
def test_complete_separation_in_any_direction(seed, p, n):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    side = X @ rng.normal(size=p)
    assert is_refused(X, side > np.median(side))


@pytest.mark.parametrize("n", [40, 20_000])
def test_a_level_seen_in_one_group_only_is_quasi_separation(n):
    y, rare = np.arange(n) % 2, np.isin(np.arange(n), [1, 3])
    X = np.column_stack([np.random.default_rng(0).normal(size=n), rare])
    assert is_refused(X, y)
    X[0, 1] = 1
    assert not is_refused(X, y)


@pytest.mark.parametrize(("p", "g"), [(1, 6), (8, 2), (4, 3)])
def test_a_level_of_one_case_among_many_is_quasi_separation(p, g):
    X = np.random.default_rng(p).normal(size=(40_000, p))
    X[:, 0] = np.arange(len(X)) == 0
    assert is_refused(X, np.arange(len(X)) % g)


@pytest.mark.parametrize("overlap", [1e-2, 1e-4, 1e-6])
def test_the_slightest_overlap_is_not_refused(overlap):
    x, y = np.array([-3, -2, -1, overlap, -overlap, 1, 2, 3]), np.repeat([0, 1], 4)
    residuals = y - da.logistic(x, y).posterior()[1]
    np.testing.assert_allclose([residuals.sum(), residuals @ x], 0, atol=1e-8)


@pytest.mark.parametrize("wild", [1e3, 1e6, -1e6])
def test_a_wild_value_is_not_separation(wild):
    X, y = overlapping(2)
    X[0, 0] = wild
    residuals = y - da.logistic(X, y).posterior()[1]
    np.testing.assert_allclose(residuals @ X[:, 1:], 0, atol=1e-5)


def test_a_value_too_wild_to_work_with_is_named():
    X, y = overlapping(2)
    X[7, 0] = 1e11
    with pytest.raises(ValueError, match=r"'x1' holds 1e\+11 in row 7"):
        da.logistic(X, y)


def test_distant_groups_that_overlap_through_a_third_are_not_refused():
    y = np.repeat([0, 1, 2], 100)
    x = np.random.default_rng(0).normal(size=300) + 3.5 * y
    assert x[y == 0].max() < x[y == 2].min()
    assert not is_refused(x, y)


def test_a_penalty_fits_separated_groups(iris):
    assert da.apparent(da.logistic("species ~ .", iris, penalty=1e-3)).errors <= 3


def test_the_intercepts_under_the_priors_give_the_posterior(cases):
    fit = da.logistic("y ~ .", cases, priors=[0.1, 0.2, 0.7])
    log_odds = cases[fit.variables] @ fit.coefficients[1:] + fit.intercepts
    posterior = fit.posterior()
    np.testing.assert_allclose(log_odds, np.log(posterior[["b", "c"]].div(posterior["a"], axis=0)))


@pytest.mark.parametrize("penalty", [0, 1e-3, 5])
@pytest.mark.parametrize(("p", "g"), [(45, 2), (12, 6)])
def test_conjugate_gradients_reach_the_maximum_that_exact_steps_do(p, g, penalty, monkeypatch):
    rng = np.random.default_rng(p)
    y = rng.choice(g, 600, p=rng.dirichlet(np.full(g, 5)))
    X = rng.standard_t(4, (600, p)) + rng.normal(size=(600, 1)) + 0.2 * rng.normal(size=(g, p))[y]
    quick = da.logistic(X, y, penalty=penalty)
    monkeypatch.setattr("discrim.logit.steps.SMALL", np.inf)
    plain = da.logistic(X, y, penalty=penalty)
    np.testing.assert_allclose(quick.coefficients, plain.coefficients, atol=1e-7)
    assert quick.deviance == pytest.approx(plain.deviance)


def test_conjugate_gradients_keep_their_digits_beside_a_wild_value(monkeypatch):
    rng = np.random.default_rng(0)
    y = np.arange(3000) % 3
    X = rng.normal(size=(3000, 20)) + 0.2 * rng.normal(size=(3, 20))[y]
    X[0, 0] = 1e4
    quick = da.logistic(X, y).posterior()
    monkeypatch.setattr("discrim.logit.steps.SMALL", np.inf)
    np.testing.assert_allclose(quick, da.logistic(X, y).posterior(), atol=1e-8)


@pytest.mark.parametrize("penalty", [0, 1])
def test_ordinary_data_need_no_information_matrix(penalty, monkeypatch):
    rng = np.random.default_rng(0)
    y = np.arange(2000) % 4
    X = (rng.normal(size=(2000, 40)) + 0.3 * rng.normal(size=(4, 40))[y]).cumsum(axis=1)
    monkeypatch.delattr("discrim.logit.likelihood.Likelihood.information")
    fit = da.logistic(X, y, penalty=penalty)
    np.testing.assert_allclose(fit.posterior().sum(), 500, atol=1e-5)


@pytest.mark.parametrize("p", [30, 50, 300])
@pytest.mark.parametrize("g", [2, 4])
def test_wide_data_with_a_repeated_case_against_scikit_learn(p, g):
    X, y = np.random.default_rng(p).normal(size=(20, p)).cumsum(axis=1), np.arange(20) % g
    X[1] = X[0]
    s = X.std(axis=0, ddof=1)
    theirs = LogisticRegression(C=1 if g == 2 else 0.5, solver="newton-cg", tol=1e-12)
    w = theirs.fit((X - X.mean(axis=0)) / s, y).coef_ / s
    slopes = da.logistic(X, y, penalty=1).coefficients[1:].T
    np.testing.assert_allclose(slopes, w if g == 2 else w[1:] - w[0], atol=1e-7)


@pytest.mark.parametrize("seed", range(6))
def test_the_slightest_penalty_fits_separated_groups(seed):
    X, y = np.random.default_rng(seed).normal(size=(30, 50)), np.arange(30) % 3
    assert 0 < da.logistic(X, y, penalty=1e-8).deviance < 1e-5


def test_separation_is_refused_among_too_many_coefficients_to_name_the_groups():
    X, y = np.random.default_rng(0).normal(size=(200, 100)), np.arange(200) % 12
    with pytest.raises(ValueError, match="flat in some direction"):
        da.logistic(X, y)


@pytest.mark.parametrize("n", [300, 20_000])
def test_separation_is_found_among_many_coefficients(n):
    X, y = np.random.default_rng(0).normal(size=(n, 50)), np.arange(n) % 2
    assert is_refused(X, X[:, 0] > X[:, 1]) if n < 1000 else not is_refused(X, y)
    X[:, 7] = np.isin(np.arange(n), [1, 3])
    assert is_refused(X, y)


@settings(max_examples=15)
@given(
    seed=st.integers(0, 2**16),
    g=st.integers(2, 4),
    penalty=st.sampled_from([0, 0.1, 10]),
    priors=st.sampled_from([None, "equal"]),
    wild=st.sampled_from([1, 30]),
)
def test_leave_one_out_by_steps_equals_refits(seed, g, penalty, priors, wild):
    rng = np.random.default_rng(seed)
    y = np.append(np.arange(50) % g, [0] * 10)
    X = rng.normal(size=(60, 2)) * [1, 50] + 0.3 * y[:, None]
    X[0, 0] *= wild
    fit = da.logistic(X, y, penalty=penalty, priors=priors)
    assert np.isfinite(fit.model.held_out(fit.sample, slice(None)).log_densities).mean() > 0.9
    refits = da.cross_validate(fit, folds=60)
    np.testing.assert_allclose(da.leave_one_out(fit).posterior, refits.posterior, atol=1e-7)


@pytest.mark.parametrize("overlap", [0.5, 1e-3, 1e-6])
def test_leave_one_out_is_refused_where_one_case_prevents_separation(overlap):
    x, y = np.array([-3, -2, -1, overlap, -overlap, 1, 2, 3]), np.repeat([0, 1], 4)
    with pytest.raises(ValueError, match=r"without row 3\. A hyperplane"):
        da.leave_one_out(da.logistic(x, y))


@pytest.mark.parametrize("p", [3, 30, 200])
def test_a_penalized_refit_ignores_a_column_that_varies_only_in_the_held_out_case(p):
    X, y = np.random.default_rng(p).normal(size=(20, p)), np.arange(20) % 2
    X[:, 0] = 0.1
    X[0, 0] = 5
    by_hand = da.logistic(X[1:, 1:], y[1:], penalty=1).posterior(X[:1, 1:])
    held_out = da.leave_one_out(da.logistic(X, y, penalty=1)).posterior
    np.testing.assert_allclose(held_out[:1], by_hand, atol=1e-8)
