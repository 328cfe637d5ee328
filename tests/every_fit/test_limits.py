"""Input past a size limit is refused before anything large is allocated."""

import tracemalloc
from contextlib import contextmanager
from functools import partial

import numpy as np
import pandas as pd
import pytest

import discrim as da
from discrim._numerics import wide

rng = np.random.default_rng(0)


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.without("knn", "density", "pca")
def test_too_many_variables_for_so_few_cases(method):
    X = rng.normal(size=(8, 10_001))
    with within(20), pytest.raises(ValueError, match="10,?001 variables.*shrinkage="):
        method(X, [0, 1] * 4)


@pytest.mark.parametrize("n, p", [(51, 51), (51, 80), (80, 51), (600, 51)])
@pytest.mark.parametrize(
    "rule", [partial(da.lda, shrinkage=0.5), partial(da.qda, shrinkage=0.5, pooling=0.5), da.pca]
)
def test_the_smaller_of_cases_and_variables_is_limited(rule, n, p, monkeypatch):
    monkeypatch.setattr(wide, "MOST_VARIABLES", 50)  # A table at the real limit takes 800 MB.
    X, y = rng.normal(size=(n, p)), np.arange(n) % 2
    with pytest.raises(ValueError, match=f"{n} cases and {p} variables.*limit is 50"):
        rule(X, y)
    for fewer in (rule(X[:50], y[:50]), rule(X[:, :50], y)):
        assert fewer.sample.variables.size


def test_a_wide_fit_will_not_form_a_huge_matrix_on_request():
    X, y = rng.normal(size=(8, 10_001)), [0, 1] * 4
    linear, quadratic = da.lda(X, y, shrinkage=0.5), da.qda(X, y, shrinkage=0.5)
    for fit, table in [
        (linear, "covariance"),
        (quadratic, "covariances"),
        (quadratic, "quadratic"),
    ]:
        with within(20), pytest.raises(ValueError, match="10,001 variables.*limit.*10,000"):
            getattr(fit, table)


def test_neighbors_need_no_covariance_matrix():
    X, y = rng.normal(size=(8, 10_001)), [0, 1] * 4
    with within(50):
        assert da.knn(X, y, k=1).predict().tolist() == y


def test_too_many_groups_or_levels(fit):
    table = pd.DataFrame({"x1": rng.normal(size=3003), "y": np.arange(3003) % 1001})
    with pytest.raises(ValueError, match="'y' has 1,001.*limit is 1,000"):
        fit(table)
    with pytest.raises(ValueError, match="'x1' has 1,001.*limit is 1,000"):
        fit(table.assign(x1="site " + table.y.astype(str), y=table.y % 2))


@pytest.mark.parametrize("formula", ["y ~ .", "y ~ a * b"])
def test_levels_that_would_expand_too_far(formula):
    levels = pd.Categorical(np.arange(3000) % 1000)
    table = pd.DataFrame(dict.fromkeys("abcdefghijk", levels)).assign(y=np.arange(3000) % 3)
    da.lda("y ~ a", table[:9].assign(a=range(9)))  # Loading formulaic is not the allocation meant.
    with within(20), pytest.raises(ValueError, match="'a', 'b'.*limit is 10,000"):
        da.knn(formula, table)


@pytest.mark.parametrize(
    ("terms", "message"),
    [("C(x * 2)", "3,000 different.*limit is 1,000"), ("C(x // 5):C(x % 600)", "limit is 10,000")],
)
def test_computed_levels_have_the_same_limits(terms, message):
    table = pd.DataFrame({"x": np.arange(3000), "y": np.arange(3000) % 2})
    da.lda("y ~ C(x > 4)", table[:10])  # Loading formulaic is not the allocation meant.
    with within(20), pytest.raises(ValueError, match=message):
        da.lda(f"y ~ {terms}", table)


@pytest.mark.parametrize(
    "rule", [partial(da.qda, shrinkage=0.5, pooling=0.5), partial(da.logistic, penalty=0.5)]
)
def test_too_many_parameters(rule):
    X, y = rng.normal(size=(3000, 1000)), np.arange(3000) % 300
    with within(20), pytest.raises(ValueError, match="300 .*1,000 variables.*limit"):
        rule(X, y)


@pytest.mark.parametrize("rule", [da.lda, da.qda, da.knn])
def test_leave_one_out_allocates_nothing_square(rule):
    X, y = rng.normal(size=(20_000, 2)), np.arange(20_000) % 2
    with within(50):
        assert da.leave_one_out(rule(X, y)).cases == 20_000


def test_a_wide_table_may_have_a_column_of_text():
    table = pd.DataFrame(rng.normal(size=(9, 10_001))).add_prefix("x")
    table.insert(1, "site", list("pqr") * 3)
    fit = da.lda(table, [0] * 5 + [1] * 4, shrinkage=0.5)
    assert fit.variables[:4] == ["x0", "site[T.q]", "site[T.r]", "x1"]
    assert fit.means.loc[0, "site[T.q]"] == pytest.approx(2 / 5)
