"""Principal components against an eigendecomposition, and selection against determinants."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import f

import discrim as da


@pytest.mark.parametrize("standardize", [False, True])
def test_components(iris, standardize):
    X = iris.drop(columns="species")
    variances, vectors = np.linalg.eigh(X.corr() if standardize else X.cov())
    result = da.pca(X, components=3, standardize=standardize)
    assert_allclose(result.standard_deviations**2, variances[:0:-1])
    assert_allclose(result.proportions, variances[:0:-1] / variances.sum())
    assert_allclose(result.loadings.abs(), abs(vectors[:, :0:-1]))
    assert_allclose(result.loadings.max(), result.loadings.abs().max())
    Z = (X - X.mean()) / (X.std() if standardize else 1)
    assert_allclose(result.transform(iris), Z @ result.loadings, atol=1e-12)


def test_components_of_a_wide_table():
    X = np.random.default_rng(0).normal(size=(6, 20))
    assert_allclose(da.pca(X).standard_deviations ** 2, np.linalg.eigvalsh(np.cov(X.T))[:-6:-1])
    with pytest.raises(ValueError, match="from 1 to 5"):
        da.pca(X, components=6)
    with pytest.raises(ValueError, match="needs groups"):
        da.pca(X).then(da.lda)


@pytest.fixture
def table():
    """The column "blend" is the best alone, and needless once u and v are in."""
    rng, y = np.random.default_rng(1), np.arange(600) % 3
    table = pd.DataFrame(rng.normal(size=(600, 5)), columns=["u", "v", "blend", "n1", "n2"])
    table[["u", "v"]] += np.array([[0, 0], [1.5, 0.3], [1.7, 2]])[y]
    return table.assign(blend=table.u + table.v + 0.7 * table.blend, y=y)


def wilks(table, names):
    X = table[list(names)]
    within, total = X - X.groupby(table.y).transform("mean"), X - X.mean()
    return np.linalg.det(within.T @ within) / np.linalg.det(total.T @ total)


def partial_test(table, others, name):
    df = len(table) - 3 - len(others)
    F = df / 2 * (wilks(table, others) / wilks(table, {*others, name}) - 1)
    return F, f.sf(F, 2, df)


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_each_step_is_the_best_by_determinants(table, direction):
    selection, everything = (
        da.stepwise("y ~ .", table, direction=direction),
        set(table.columns[:-1]),
    )
    chosen = set(everything) if direction == "backward" else set()
    for step in selection.steps.itertuples():
        candidates = everything - chosen if step.action == "enter" else chosen
        assert step.variable == min(candidates, key=lambda name: wilks(table, chosen ^ {name}))
        expected = partial_test(table, chosen - {step.variable}, step.variable)
        chosen ^= {step.variable}
        assert_allclose([step.wilks, step.F, step.p_value], [wilks(table, chosen), *expected])
        assert step.p_value <= 0.05 if step.action == "enter" else step.p_value > 0.1
    assert set(selection.selected) == chosen
    assert chosen == ({"u", "v", "blend"} if direction == "forward" else {"u", "v"})


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_a_fit_needs_only_the_selected_columns(table, direction):
    selection = da.stepwise("y ~ .", table, direction=direction, most=1)
    few = table[selection.selected]
    assert few.shape[1] == 1
    assert_allclose(selection.then(da.qda).posterior(few), da.qda(few, table.y).posterior())


def test_a_near_copy_that_has_left_costs_no_digits(table):
    table["blend"] = table.u + table.v + 1e-6 * table.pop("n2")
    selection = da.stepwise("y ~ .", table, direction="backward", most=2)
    assert selection.steps["wilks"].iloc[-1] == pytest.approx(wilks(table, selection.selected))


def test_a_copy_of_a_selected_column_does_not_enter(table):
    selection = da.stepwise("y ~ u + copy", table.assign(copy=2 * table.u), enter=1, remove=1)
    assert selection.selected == ["u"]


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_included_variables_stay_and_the_others_are_tested_beside_them(salmon, direction):
    selection = da.stepwise("group ~ .", salmon, include="gender", direction=direction)
    assert selection.selected == ["gender[T.male]", "freshwater", "marine"]
    if direction != "backward":
        first = sm.OLS.from_formula("freshwater ~ gender + group", salmon).fit()
        assert selection.steps.loc[1, "F"] == pytest.approx(first.tvalues["group[T.Canadian]"] ** 2)
        wilks = da.manova(da.lda("group ~ .", salmon)).tests.loc["Wilks", "value"]
        assert selection.steps["wilks"].iloc[-1] == pytest.approx(wilks)
    held_out = da.cross_validate(selection.then(da.lda)).posterior
    np.testing.assert_allclose(held_out, da.cross_validate(da.lda("group ~ .", salmon)).posterior)


def test_what_cannot_be_included(salmon):
    with pytest.raises(ValueError, match="'sex', which is not a variable"):
        da.stepwise("group ~ .", salmon, include=["sex"])
    with pytest.raises(ValueError, match="most=1"):
        da.stepwise("group ~ .", salmon, include=["gender", "marine"], most=1)


def test_a_loose_entry_level_brings_the_removal_level_with_it(salmon):
    assert len(da.stepwise("group ~ .", salmon, enter=0.99).selected) == 3
    with pytest.raises(ValueError, match="forever"):
        da.stepwise("group ~ .", salmon, enter=0.15, remove=0.1)


def test_a_backward_search_does_without_a_column_that_is_constant_in_a_fold(salmon):
    table = salmon.assign(rare=(salmon.index == 7) * 1.0)
    fit = da.stepwise("group ~ .", table, direction="backward").then(da.lda)
    without = da.stepwise("group ~ .", salmon.drop(index=7), direction="backward")
    expected = without.then(da.lda, priors=fit.priors).posterior(salmon.loc[[7]])
    np.testing.assert_allclose(da.cross_validate(fit, 100).posterior.loc[[7]], expected)


def test_a_search_that_runs_out_of_cases_is_refused_and_its_remedies_work():
    X, y = np.random.default_rng(0).normal(size=(40, 500)), np.arange(40) % 2
    X[:, 7] += 4 * y
    with pytest.raises(ValueError, match="took 38 variables.* lower enter to 0.0001"):
        da.stepwise(X, y)
    for remedy in ({"enter": 0.0001}, {"most": 1}):
        selection = da.stepwise(X, y, **remedy)
        assert selection.selected == ["x8"]
        assert da.cross_validate(selection.then(da.lda)).error_rate <= 0.1


@pytest.mark.parametrize("offset", [0, 1.5, 100, 1e6])
def test_copies_of_a_case_stay_tied_after_components(offset):
    for seed in range(20):
        X = np.random.default_rng(seed).normal(size=(21, 30)) + offset
        components = da.pca(np.vstack([X, X[:20]]), [0] * 21 + [1] * 20, components=3)
        np.testing.assert_allclose(components.then(da.knn, k=1).posterior(X[:20]), 0.5)
