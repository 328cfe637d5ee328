"""Known populations: their rule, and the true error of any rule."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2, expon, multivariate_normal, norm, poisson, uniform

import discrim as da

MEANS, S = {"a": [0, 0], "b": [2, 1]}, np.array([[2, 0.5], [0.5, 1]])
DELTA = np.sqrt(MEANS["b"] @ np.linalg.solve(S, MEANS["b"]))


def test_two_normals_with_priors_and_costs():
    known = da.populations(MEANS, S, priors=[0.7, 0.3], costs={"b": {"a": 5}})
    cut = np.log(5 * 0.3 / 0.7)
    miss_a, miss_b = norm.cdf(cut / DELTA - DELTA / 2), norm.cdf(-cut / DELTA - DELTA / 2)
    np.testing.assert_allclose(
        known.misclassification(), [[1 - miss_a, miss_a], [miss_b, 1 - miss_b]]
    )
    assert known.tpm() == pytest.approx(0.7 * miss_a + 0.3 * miss_b)
    assert known.ecm() == pytest.approx(0.7 * miss_a + 0.3 * 5 * miss_b)
    assert known.ecm() < known.ecm(known.with_rule(priors="equal"))


def test_a_fitted_rule_has_one_error_as_a_fit_and_as_a_function():
    y = np.array(["a", "b"] * 10)
    fit = da.lda(np.random.default_rng(0).normal(size=(20, 2)) + (y == "b")[:, None], y)
    known = da.populations(dict(reversed(MEANS.items())), S)
    np.testing.assert_allclose(
        known.misclassification(fit), known.misclassification(fit.predict), atol=2e-4
    )
    assert known.tpm(fit) > known.tpm() == pytest.approx(norm.cdf(-DELTA / 2))


def test_normals_that_differ_only_in_spread():
    known = da.populations({"a": [0, 0], "b": [0, 0]}, {"b": 4 * np.eye(2), "a": np.eye(2)})
    border = 8 / 3 * np.log(4)  # of the squared radius
    assert known.tpm() == pytest.approx(
        (chi2.sf(border, 2) + chi2.cdf(border / 4, 2)) / 2, abs=1e-4
    )


@pytest.mark.parametrize(
    ("members", "tpm"),
    [
        ([expon(scale=1), expon(scale=2)], 3 / 8),
        ([poisson(1), poisson(4)], (poisson(1).sf(2) + poisson(4).cdf(2)) / 2),
        ([norm(0), norm(2), norm(4)], 4 / 3 * norm.cdf(-1)),
    ],
)
def test_other_distributions(members, tpm):
    assert da.populations(dict(enumerate(members))).tpm() == pytest.approx(tpm, abs=1e-5)


def test_published_summaries_give_the_fitted_rule(iris):
    linear, quadratic = da.lda("species ~ .", iris), da.qda("species ~ .", iris)
    reordered = linear.covariance.iloc[::-1, ::-1]
    for fit, covariances in [(linear, reordered), (quadratic, quadratic.covariances)]:
        known = da.populations(fit.means, covariances)
        pd.testing.assert_frame_equal(known.posterior(iris), fit.posterior())


@pytest.mark.parametrize(
    ("means", "covariances", "message"),
    [
        (MEANS, None, "no covariance"),
        (MEANS, [[1, 2], [2, 1]], "positive definite"),
        (MEANS, [[1, 0.5], [0, 1]], "symmetric"),
        (MEANS, {"a": S}, "one for each"),
        ({"a": [0, 0], "b": [1]}, S, "same variables"),
        ({"a": [0, 0]}, S, "at least 2"),
    ],
)
def test_faulty_parameters(means, covariances, message):
    with pytest.raises(ValueError, match=message):
        da.populations(means, covariances)


def test_a_case_that_no_population_explains_keeps_the_priors():
    known = da.populations({"a": uniform(0, 1), "b": uniform(0, 2)}, priors=[0.3, 0.7])
    assert known.posterior(5).iloc[0].tolist() == pytest.approx([0.3, 0.7])


def test_only_the_extra_cost_of_an_error_moves_the_boundary():
    extra = da.populations(MEANS, S, costs=[[0, 1], [5, 0]])
    whole = da.populations(MEANS, S, costs=[[2, 3], [6, 1]])
    np.testing.assert_allclose(whole.misclassification(), extra.misclassification())
    assert whole.ecm() == pytest.approx(extra.ecm() + 1.5)


def test_distributions_of_several_variables():
    known = da.populations({label: multivariate_normal(m, S) for label, m in MEANS.items()})
    assert known.tpm() == pytest.approx(norm.cdf(-DELTA / 2), abs=1e-3)
    with pytest.raises(ValueError, match="same number of variables"):
        da.populations([norm(), multivariate_normal([0, 0])])


def test_a_rule_may_lack_a_population_but_not_add_one():
    two, three = da.populations({"a": 0, "b": 2}, 1), da.populations({"c": 5, "a": 0, "b": 2}, 1)
    np.testing.assert_allclose(three.misclassification(two).loc["c"], [0, *norm.cdf([-4, 4])])
    for rule in (three, three.predict):
        with pytest.raises(ValueError, match="assigns cases to 'c'"):
            two.tpm(rule)
