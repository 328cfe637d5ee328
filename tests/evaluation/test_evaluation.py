"""Validation samples, the tables of an evaluation, and comparisons."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

import discrim as da

FORMULA = "group ~ freshwater + marine"


def test_every_table_follows_from_the_assignments(salmon):
    fit = da.lda(
        "group ~ marine", salmon[::2], priors=[0.7, 0.3], costs={"Canadian": {"Alaskan": 5}}
    )
    new = salmon[1:80:2]
    result, assigned = da.validate(fit, new), fit.predict(new)
    wrong = assigned != new.group
    rates = wrong.groupby(new.group).mean()
    assert rates.all()
    np.testing.assert_array_equal(result.confusion, pd.crosstab(new.group, assigned))
    pd.testing.assert_frame_equal(result.posterior, fit.posterior(new))
    assert result.misclassified.index.equals(new.index[wrong])
    assert result.error_rate == wrong.mean()
    assert result.weighted_error_rate == pytest.approx(rates @ [0.7, 0.3])
    assert result.expected_cost == pytest.approx(rates @ [0.7, 0.3 * 5])
    assert result.interval == pytest.approx(binomtest(wrong.sum(), len(new)).proportion_ci())
    for row in result.by_group.itertuples():
        assert row.rate == rates[row.Index]
        assert (row.lower, row.upper) == pytest.approx(
            binomtest(row.errors, row.cases).proportion_ci()
        )


def test_validating_on_the_sample_gives_the_apparent_error(fit, cases):
    fitted = fit(cases)
    for result in (
        da.validate(fitted, cases[::-1]),
        da.validate(fitted, cases.iloc[:, :3], cases.y),
    ):
        pd.testing.assert_frame_equal(result.confusion, da.apparent(fitted).confusion)


def test_a_validation_sample_that_lacks_a_group(salmon):
    result = da.validate(da.lda(FORMULA, salmon), salmon[:50])
    assert result.confusion.sum(axis=1).tolist() == [50, 0]
    assert np.isnan(result.expected_cost)


def test_faulty_validation_samples(salmon):
    fit, gaps = da.lda(FORMULA, salmon), salmon.assign(group=salmon.group.mask(salmon.index < 3))
    assert da.validate(fit, gaps, missing="drop").assigned.equals(fit.predict()[3:])
    for new, message in [
        (gaps, "'group', in 3 rows"),
        (salmon.assign(group="Russian"), "'Russian'.*never seen"),
        (salmon.drop(columns="group"), "no column 'group'"),
        (salmon[:0], "0 rows"),
    ]:
        with pytest.raises(ValueError, match=message):
            da.validate(fit, new)


def test_a_comparison_tabulates_each_fits_own_results(salmon):
    stakes = {"priors": [0.9, 0.1], "costs": {"Canadian": {"Alaskan": 3}}}
    fits = {"linear": da.lda(FORMULA, salmon, **stakes), "near": da.knn(FORMULA, salmon, **stakes)}
    for name, row in da.compare(fits, folds=4, seed=2).iterrows():
        alone = da.cross_validate(fits[name], folds=4, seed=2)
        expected = [alone.errors, alone.error_rate, *alone.interval, alone.expected_cost]
        assert row.tolist() == [da.apparent(fits[name]).error_rate, *expected]


def test_one_set_of_priors_and_costs_judges_every_rule(salmon):
    plain = da.lda(FORMULA, salmon)
    fits = {"lopsided": da.lda("group ~ marine", salmon, priors=[0.99, 0.01]), "plain": plain}
    with pytest.raises(ValueError, match=r"different priors.*priors="):
        da.compare(fits)
    with pytest.raises(ValueError, match=r"different costs.*costs="):
        da.compare({"plain": plain, "costly": plain.with_rule(costs=[[0, 1], [4, 0]])})
    table = da.compare(fits, folds=None, priors="equal")
    assert table["errors"].tolist() == [da.leave_one_out(fit).errors for fit in fits.values()]
    np.testing.assert_allclose(table["expected_cost"], table["errors"] / 100)


def test_groups_in_another_order_are_still_the_same_groups(salmon):
    turned = salmon.astype({"group": pd.CategoricalDtype(["Canadian", "Alaskan"])})
    stakes = {"priors": {"Alaskan": 0.7, "Canadian": 0.3}, "costs": {"Canadian": {"Alaskan": 3}}}
    fits = {k: da.lda(FORMULA, table, **stakes) for k, table in enumerate([salmon, turned])}
    np.testing.assert_allclose(*da.compare(fits).to_numpy())


def test_kappa(cases):
    result = da.leave_one_out(da.lda("y ~ .", cases))
    assert result.kappa == pytest.approx(cohen_kappa_score(result.actual, result.assigned))


def test_the_interval_of_the_weighted_rate_covers():
    """The rare group has most of the weight, and most of the errors."""
    rng, y = np.random.default_rng(0), np.repeat([0, 1], [200, 20])
    fit, covered = da.lda([[-2.0], [-1], [1], [2]], [0, 0, 1, 1], priors=[0.4, 0.6]), []
    for _ in range(300):
        wrong = rng.random(len(y)) < np.array([0.05, 0.3])[y]
        lower, upper = da.validate(
            fit, np.where(wrong == y, -1.0, 1.0)[:, None], y
        ).weighted_interval
        covered.append(lower <= 0.4 * 0.05 + 0.6 * 0.3 <= upper)
    assert 0.94 <= np.mean(covered) < 0.995


def test_fits_to_different_rows_cannot_be_compared(salmon):
    with pytest.raises(ValueError, match="'all' and 'most'.*100 and 99"):
        da.compare({"all": da.lda(FORMULA, salmon), "most": da.lda(FORMULA, salmon[1:])})


def test_misclassified_cases_may_share_a_row_name(salmon):
    plain = da.apparent(da.lda(FORMULA, salmon)).misclassified
    twice = da.apparent(da.lda(FORMULA, salmon.set_axis(salmon.index // 2))).misclassified
    assert len(plain) == 7
    assert twice.equals(plain.set_axis(plain.index // 2))
