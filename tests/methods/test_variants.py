"""Each faster or more careful variant against the plain form that it stands in for."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import discrim as da
from discrim._numerics.blocks import moments_in_one_pass, row_products
from discrim.canonical import solve_by_whitening, solve_eigenproblem
from discrim.classifier.model import LinearModel
from discrim.linear import classification_functions
from discrim.rule import Evidence, Rule, zero_one_costs
from discrim.scatter import Scatter


@st.composite
def samples(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**16)))
    p, g = draw(st.integers(1, 5)), draw(st.integers(2, 5))
    y = rng.permutation(np.repeat(np.arange(g), rng.integers(8, 30, g)))
    return (rng.normal(size=(len(y), p)) + rng.normal(size=(g, p))[y]) @ rng.normal(size=(p, p)), y


@given(samples(), st.sampled_from("CF"))
def test_moments_in_one_pass(sample, layout):
    X, y = sample
    plain = Scatter(X, y, y.max() + 1)
    means, W = moments_in_one_pass(np.asarray(X, order=layout), y, plain.counts)
    assert_allclose(means, plain.means)
    assert_allclose(W, plain.within)
    assert_allclose(plain.within + plain.between, (len(X) - 1) * np.cov(X.T))
    assert_allclose(plain.between_root.T @ plain.between_root, plain.between)
    for S in (plain.pooled(), plain.total(), plain.group(1)[1].blend(plain.pooled(), 0.3)):
        assert_allclose(S.M.T @ S.M, S.S)
        assert_allclose(S.root().T @ S.root(), S.S)


@given(samples())
def test_the_eigenproblem_by_whitening(sample):
    fit = da.lda(*sample)
    plain = solve_eigenproblem(fit.sample.scatter)
    careful = solve_by_whitening(fit.sample.scatter, fit.model.S)
    for one, other in zip(plain, careful, strict=True):
        assert_allclose(abs(one), abs(other), rtol=1e-5)


def test_means_on_a_line_have_one_discriminant_and_a_far_group_hides_no_other():
    noise = np.random.default_rng(0).normal(size=(10, 2))
    y = np.repeat([0, 1, 2], 10)
    X = np.tile(noise, (3, 1))
    assert len(da.fisher(X + y[:, None], y).eigenvalues) == 1
    far = X + np.array([[0, 0], [0, 1], [1e6, 0]])[y]
    assert_allclose(da.fisher(far, y).posterior(), da.lda(far, y).posterior(), atol=1e-3)
    assert len(da.fisher(far, y).eigenvalues) == 2


@given(samples())
def test_centered_functions(sample):
    model = da.lda(*sample).model
    plain = classification_functions(model.means, model.S).log_densities(sample[0])
    centered = model.log_densities(sample[0])
    assert_allclose(centered - centered[0], plain - plain[0], atol=1e-7)


@pytest.mark.parametrize("g", [2, 4])
@pytest.mark.parametrize("has_costs", [False, True])
@given(seed=st.integers(0, 2**16), has_ties=st.booleans())
def test_the_largest_score_is_the_least_expected_cost(g, has_costs, seed, has_ties):
    rng = np.random.default_rng(seed)
    X, w, c = (rng.integers(-2, 3, size).astype(float) for size in ((6000, 3), (3, g), g))
    priors = np.full(g, 1 / g) if has_ties else rng.dirichlet(np.ones(g))
    rule = Rule(priors, rng.exponential(size=(g, g)) + 2 * zero_one_costs(g))
    rule = rule if has_costs else replace(rule, costs=zero_one_costs(g))
    w[:, 0] *= seed % 2  # The product skips a baseline.
    evidence = LinearModel(w, c).evidence(X)
    assert_allclose(evidence.log_densities, (X @ w + c).T)
    expected_costs = (rule.costs.T @ rule.posterior(evidence.log_densities)).round(12)
    for cases in (slice(None), slice(50)):
        some = Evidence(evidence.log_densities[:, cases])
        assert_array_equal(rule.assign(some), expected_costs[:, cases].argmin(axis=0))
        assert_array_equal(rule.assign(some), rule.decide(some).assigned)


@pytest.mark.parametrize("g", [2, 3])
@pytest.mark.parametrize("gap", [np.nan, np.inf, -np.inf, 1e101])
@pytest.mark.parametrize("n", [30, 6000])
def test_a_glance_at_new_cases_misses_no_gap(g, gap, n):
    X, y = np.random.default_rng(0).normal(size=(n, 3)), np.arange(n) % g
    fit, new = da.lda(X, y), X.copy()
    new[7, 1] = gap
    for verb in (fit.predict, fit.posterior):
        with pytest.raises(ValueError, match="'x2', in 1 row: 7"):
            verb(new)
        assert_allclose(verb(new, missing="drop"), verb(X).drop(7))


@pytest.mark.parametrize("priors", [[0.7, 0.2, 0.1], [0.5, 0, 0.5]])
@pytest.mark.parametrize("costs", [None, {0: {2: 9}}])
@pytest.mark.parametrize("rule", [da.lda, da.fisher, da.logistic])
def test_priors_among_the_constants_decide_as_the_rule_does(rule, priors, costs):
    y = np.arange(300) % 3
    X = np.random.default_rng(0).normal(size=(300, 2)) + y[:, None]
    fit = rule(X, y, priors=priors, costs=costs)
    plain = fit.rule.decide(fit.model.evidence(X))
    assert_allclose(fit.posterior(X), plain.posterior.T)
    assert_array_equal(fit.predict(X), plain.assigned)


@pytest.mark.parametrize("n", [10, 5000])
def test_products_of_rows_one_at_a_time(n):
    U, Z = np.split(np.random.default_rng(0).normal(size=(7, n)), [3])
    assert_allclose(row_products(U, Z), U @ Z.T)


def test_costs_that_tie_but_for_rounding_go_to_the_first_group():
    decision = Rule(np.full(3, 1 / 3), zero_one_costs(3)).decide(
        Evidence(np.array([[-9, -9], [0, 0], [1e-14, 1e-7]]))
    )
    assert (decision.assigned.tolist(), decision.tied.tolist()) == ([1, 2], [True, False])


@given(samples())
def test_held_out_distances_are_those_of_a_refit(sample):
    X, y = sample
    for rule in (da.lda, da.qda, da.fisher):
        fit = rule(X, y)
        shortcut = fit.model.held_out_distances(fit.sample, slice(0, 1))
        assert_allclose(shortcut, rule(X[1:], y[1:]).model.squared_distances(X[:1]), rtol=1e-6)


def test_moments_of_a_rare_group_far_from_the_rest():
    X, y = np.random.default_rng(0).normal(size=(9000, 2)), np.zeros(9000, np.int16)
    y[1:4] = 1
    _, expected = moments_in_one_pass(X, y, np.bincount(y))
    _, W = moments_in_one_pass(X + 1e8 * y[:, None], y, np.bincount(y))
    np.testing.assert_allclose(W, expected, atol=1e-6)


@given(samples(), st.sampled_from([da.lda, da.qda, da.fisher]), st.sampled_from("CF"))
def test_a_fold_taken_out_is_a_refit(sample, rule, layout):
    X, y = np.asarray(sample[0], order=layout) + 1e4, sample[1]
    fit = rule(X, y, priors="equal")
    refit = rule(X[2:], y[2:], priors="equal")
    # A group of 8 may have too little left.
    if model := fit.model.without(fit.sample, X[:2], fit.sample.codes[:2]):
        assert_allclose(fit.decide(X, model).posterior, refit.decide(X).posterior, atol=1e-5)
    assert model or rule is da.qda


@pytest.mark.parametrize("rule", [da.lda, da.qda])
def test_a_fold_with_a_wild_value_is_refitted(rule):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 2
    X[0, 0] = 1e7
    fit = rule(X, y)
    assert fit.model.without(fit.sample, X[:2], y[:2]) is None
    assert fit.model.without(fit.sample, X[2:4], y[2:4])


def test_stacked_distances_are_each_groups_own():
    X, y = np.random.default_rng(0).normal(size=(450, 130)), np.arange(450) % 3
    model = da.qda(X, y).model
    plain = [S.squared_distances(X, m) for m, S in zip(model.means, model.S, strict=True)]
    assert_allclose(model.squared_distances(X), plain)
