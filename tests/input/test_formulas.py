"""A formula means what it says, or is refused."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import discrim as da
from discrim.sample import factors


@pytest.fixture
def table(cases):
    return cases.assign(size=np.exp(cases.x3), sex=["f", "m"] * 15, site=[1, 2, 3] * 10)


def test_terms_equal_the_columns_made_by_hand(table, assert_same):
    fit = da.lda("y ~ log(size) + sqrt(size) + I(x2**2) + x1 * sex + C(site)", table)
    male, site = table.sex == "m", table.site
    columns = [table.x3, table["size"] ** 0.5, table.x2**2, table.x1, male, table.x1 * male]
    assert_same(fit, da.lda(np.column_stack([*columns, site == 2, site == 3]), table.y))


@pytest.mark.parametrize("terms", ["scale(x1)", "poly(x1, 2)", "x1 * sex", "C(site)", "C(x1 > 0)"])
def test_a_case_alone_is_coded_as_it_was_in_the_sample(table, terms):
    fit = da.lda(f"y ~ x2 + {terms}", table)
    pd.testing.assert_frame_equal(fit.scores(table[7:8]), fit.scores()[7:8])


@pytest.mark.parametrize("name", ["1", "0", "C", "np", "scale", "Intercept", "class", "a.b", "a~b"])
def test_a_dot_takes_a_column_of_any_name(cases, name):
    assert da.lda("y ~ .", cases.rename(columns={"x2": name})).variables == ["x1", name, "x3"]


@pytest.mark.parametrize("name", ["Treatment", "scale", "center", "I", "Q", "Sum", "lag"])
def test_a_column_may_share_its_name_with_a_function(table, name, assert_same):
    for terms, column in [("C({})", "site"), ("log({})", "size")]:
        renamed = da.lda(f"y ~ x1 + {terms.format(name)}", table.rename(columns={column: name}))
        assert_same(renamed, da.lda(f"y ~ x1 + {terms.format(column)}", table))


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x1 + x1^2", r"I\(x\*\*2\)"),
        ("y ~ x1 + x1**2", r"I\(x\*\*2\)"),
        ("y ~ . - Sex", "no column 'Sex'"),
        ("y ~ x1 + log(x9)", "no column 'x9'"),
        ("y ~ x1 + C(int)", "uses no column"),
        ("y ~ x1 + C(Treatment)", "no column 'Treatment'"),
        ("y ~ x1 - 1", "has a constant"),
        ("y ~ 0 + x1", "has a constant"),
        ("y ~ I(x1 - x1.mean())", "depends on the other rows"),
        ("y ~ I(x1 / np.std(x1))", "depends on the other rows"),
        ("y ~ I(np.sort(x1))", "depends on the other rows"),
        ("y ~ I(x1 / len(x1))", "depends on the other rows"),
        ("I(x1.absent) ~ x2", "does not fit"),
        ("y ~ C(x1.absent)", "does not fit"),
        ("y ~ I(x1.shift())", "depends on the other rows"),
        ("I(x1 > x1.median()) ~ x2", "depends on the other rows"),
        ("I(sex > 3) ~ x2", "does not fit"),
        ("y ~ log(x1)", "missing or infinite in column 'log"),
        ("y ~ x1 x2", "backticks"),
        ("y + sex ~ x1", "one response"),
        ("y ~ x1 | x2", "one response"),
        ("~ x1", "groups are not given"),
        ("y ~ 1", "0 predictors"),
        ("y ~ log(size) + log(size)^2", r"I\(x\*\*2\)"),
        ("y ~ (x1)^2", r"I\(x\*\*2\)"),
        ("y ~ I(x1^2)", r"write \*\* for a power"),
        ("y ~ 2:x1", "2 is not a term"),
        ("y ~ x1 %in% sex", "a:b"),
        ("y ~ I(x1 / np.ptp(x1))", "depends on the other rows"),
        ("y ~ I(x1 > x1.quantile(0.97))", "depends on the other rows"),
        ("y ~ I(np.minimum(x1, x1.quantile(0.9)))", "depends on the other rows"),
        ("y ~ I(x1 - x1.groupby(sex).transform('mean'))", "depends on the other rows"),
        ("y ~ I(x1.mask(x1.between(0.1, 0.4), x1.mean()))", "depends on the other rows"),
        ("y ~ I(x1.index)", "depends on the other rows"),
        ("y ~ I(x1 - x1.iloc[0])", "depends on the other rows"),
        ("I(center(x1) > 0) ~ x2", "depends on the other rows"),
        ("C(y, Treatment(reference='b')) ~ x1", "levels="),
        ("y ~ C(sex, Treatment('M'))", "'M'.*not among"),
        ("y ~ C(site, [3, 1, 2])", "levels="),
        ("y ~ C(site, 3)", r"C\(site, 3\).*Treatment"),
        ("y ~ C(site, int)", r"C\(site, int\).*Treatment"),
        ("y ~ C(site, Poly(2))", r"C\(site, Poly\(2\)\) does not fit"),
        ("y ~ poly(x1, 0)", "at least one column"),
        ("y ~ poly(site, 3)", "below the number of different values, 3"),
        ("y ~ I([x1, x2])", "a value for each row"),
        ("y ~ I(sex.str.split())", r"split\(\)\) does not fit"),
        ("I((site - 1) / (site - 1) * x1 > 0) ~ x2", "missing or infinite.*10 rows"),
        ("y ~ C(log(x1) > 0)", "missing or infinite.*15 rows"),
    ],
)
def test_formulas_that_would_mislead(table, formula, message):
    with pytest.raises(ValueError, match=message):
        da.lda(formula, table)


@pytest.mark.parametrize(("label", "message"), [(None, "missing"), ("", "missing"), ("A", "case")])
def test_a_computed_response_invents_no_label(cases, label, message):
    assert da.lda("I(y == 'a') ~ x1", cases).counts.to_dict() == {False: 18, True: 12}
    cases.loc[0, "y"] = label
    with pytest.raises(ValueError, match=message):
        da.lda("I(y == 'a') ~ x1", cases)


@pytest.mark.parametrize("name", ["`x 1`", "Q('x 1')"])
def test_a_quoted_name_in_a_computed_response_or_category(cases, name, assert_same):
    table = cases.rename(columns={"x1": "x 1"})
    for formula in ("I({} > 0) ~ x2", "y ~ x2 + C({} > 0)"):
        assert_same(da.lda(formula.format(name), table), da.lda(formula.format("x1"), cases))


def test_rows_where_a_term_is_undefined_can_be_dropped(cases):
    fit = da.lda("y ~ log(x1 + 1)", cases, missing="drop")
    assert fit.dropped == (cases.x1 <= -1).sum() > 0
    assert fit.predict(cases, missing="drop").equals(fit.predict())


def test_an_undefined_row_is_dropped_before_anything_is_learned(table, assert_same):
    table.loc[3, ["size", "sex"]] = 0, "rare"
    formula = "y ~ scale(log(size)) + poly(log(size) * x1, 2) + sex"
    fit = da.knn(formula, table, missing="drop")
    assert fit.dropped == 1
    assert_same(fit, da.knn(formula, table.drop(index=3)))


def test_similar_names_do_not_share_a_scale(salmon):
    table = salmon.rename(columns={"freshwater": "CD4+", "marine": "CD4-"})
    fit = da.logistic("group ~ scale(`CD4+`) + scale(`CD4-`)", table)
    assert fit.variables == ["scale(`CD4+`)", "scale(`CD4-`)"]
    from_r = [-0.5386, 3.2774, -2.2447]
    np.testing.assert_allclose(fit.coefficients["Canadian"], from_r, atol=5e-5)


@pytest.mark.parametrize("name", ["Sepal.Length", "µg", "größe", "体重"])
def test_a_name_that_needs_no_backticks(table, name, assert_same):
    renamed = table.rename(columns={"size": name}).assign(**{"Sepal": 0, "\u03bcg": 0})
    fit = da.lda(f"y ~ {name} + log({name})", renamed)
    assert fit.variables == [name, f"log({name})"]
    assert_same(fit, da.lda("y ~ size + log(size)", table))


def test_a_dot_takes_numbered_columns(cases):
    table = pd.DataFrame(cases[["x1", "x2"]].to_numpy()).assign(y=cases.y)
    assert da.lda("y ~ .", table).variables == [0, 1]
    assert da.lda("y ~ . - `0`", table).variables == [1]


@pytest.mark.parametrize("right", [".", ". + x1:x2", "(.)**2"])
def test_a_dot_leaves_out_the_columns_of_a_computed_response(cases, right):
    fit = da.lda(f"I((x3 > 0).astype(int)) ~ {right}", cases.drop(columns="y"))
    assert fit.groups == [0, 1]
    assert fit.design.columns == ("x1", "x2")


def test_the_order_of_the_groups_can_be_given(salmon):
    formula = "C(group, levels=['Canadian', 'Alaskan']) ~ freshwater + marine"
    from_r = [-3.9248, -0.1261, 0.0485]
    coefficients = da.logistic(formula, salmon).coefficients["Alaskan"]
    np.testing.assert_allclose(coefficients, from_r, atol=5e-5)


@pytest.mark.parametrize(
    ("terms", "variables"),
    [
        ("C(site) + site:x1", ["C(site)[T.2]", "C(site)[T.3]", "site:x1"]),
        ("x1 * sex", ["x1", "sex[T.m]", "x1:sex[T.m]"]),
        ("sex / x1", ["sex[T.m]", "sex[f]:x1", "sex[m]:x1"]),
        ("C(sex, levels=['m', 'f'])", ["C(sex, levels=['m', 'f'])[T.f]"]),
        ("poly(x1, 2) + I(x2 > 0)", ["poly(x1, 2)[1]", "poly(x1, 2)[2]", "I(x2 > 0)"]),
    ],
)
def test_the_variables_of_a_term(table, terms, variables):
    assert da.lda(f"y ~ {terms}", table).variables == variables


@pytest.mark.parametrize(
    ("contrasts", "suffixes", "from_r"),
    [
        ("Treatment(2)", ["[T.1]", "[T.3]"], [[1, 0], [0, 0], [0, 1]]),
        ("contrasts=contr.treatment(3)", ["[T.1]", "[T.2]"], [[1, 0], [0, 1], [0, 0]]),
        ("Sum", ["[S.1]", "[S.2]"], [[1, 0], [0, 1], [-1, -1]]),
        ("Helmert", ["[H.2]", "[H.3]"], [[-1, -1], [1, -1], [0, 2]]),
        ("Poly", ["[.L]", "[.Q]"], np.array([[-1, 1], [0, -2], [1, 1]]) / np.sqrt([2, 6])),
    ],
)
def test_contrasts(table, contrasts, suffixes, from_r):
    term = f"C(site, {contrasts})"
    fit, plain = da.lda(f"y ~ {term} * x1", table), da.lda("y ~ C(site) * x1", table)
    assert fit.variables[:2] == [term + suffix for suffix in suffixes]
    np.testing.assert_allclose(fit.sample.X[:3, :2], from_r, atol=1e-12)
    np.testing.assert_allclose(fit.posterior(table[4:5]), plain.posterior()[4:5])
    np.testing.assert_allclose(da.cross_validate(fit).posterior, da.cross_validate(plain).posterior)


@pytest.mark.parametrize("term", ["np.where(x1 == {}, 'A', sex)", "C(site - 9 * (x1 == {}))"])
@pytest.mark.parametrize("rule", [da.lda, partial(da.knn, k=9), partial(da.logistic, penalty=1)])
def test_the_only_case_of_a_computed_level_is_refitted(table, rule, term):
    fit = rule(f"y ~ I(x2 / 9) + {term.format(table.x1[7])}", table)
    refits = da.cross_validate(fit, folds=len(table))
    np.testing.assert_allclose(da.leave_one_out(fit).posterior, refits.posterior, atol=1e-7)


@pytest.mark.parametrize("include", ["site", "C(site)"])
def test_a_variable_is_known_by_its_source_and_not_by_its_name(table, include):
    table = table.rename(columns={"x2": "site[T.9]"})
    selection = da.stepwise("y ~ `site[T.9]` + C(site) * x1", table, include=include, enter=1e-99)
    assert selection.selected == ["C(site)[T.2]", "C(site)[T.3]"]
    page = da.report(da.lda("y ~ `site[T.9]` + I(x1 > 0) + sex", table))._repr_html_()
    assert "such as sex[T.m] is 1" in page


def test_a_computed_level_that_the_fit_has_never_seen(table):
    fit = da.lda("y ~ x1 + C(site // 2)", table)
    with pytest.raises(ValueError, match="never seen"):
        fit.predict(table.assign(site=9))


def test_knots_may_come_in_any_order(salmon):
    up, down = (da.lda(f"group ~ bs(marine, knots={k})", salmon) for k in ([370, 430], [430, 370]))
    np.testing.assert_allclose(down.sample.X, up.sample.X)


@pytest.mark.parametrize("term", ["poly(site, 2)", "poly(site, 3, raw=True)"])
def test_a_polynomial_that_three_values_allow(table, term):
    fit = da.knn(f"y ~ {term}", table)
    np.testing.assert_allclose(fit.posterior(table[:1]), fit.posterior()[:1])


def test_a_spline_reaches_past_its_sample(salmon):
    fit = da.lda("group ~ bs(freshwater, df=4) + marine", salmon)
    assert da.leave_one_out(fit).errors == 7  # as with MASS and splines::bs
    beyond = salmon.assign(freshwater=np.linspace(0, 250, 100))
    assert np.isfinite(fit.scores(beyond)).all(axis=None)
    assert da.plot.regions(fit).get_xlabel() == "freshwater"


@pytest.mark.parametrize("terms", ["x1 + site", "x1 + C(site)", "x1 + site + I(2 * x1)"])
@pytest.mark.parametrize("rare", ["A", "C2", "Z"])
@pytest.mark.filterwarnings("ignore:Column .* is left out")
def test_a_fold_is_coded_as_a_fit_to_its_rows_would_be(cases, terms, rare):
    table = cases.assign(site=[rare, *["B", "C", "D"] * 9, "B", "C"])
    held = np.array([0, 4, 17])
    training, X_held = da.lda(f"y ~ {terms}", table).sample.split(held)
    by_hand = da.lda(f"y ~ {terms}", table.drop(index=held))
    assert training.variables.tolist() == by_hand.variables
    np.testing.assert_array_equal(training.X, by_hand.sample.X)
    np.testing.assert_array_equal(X_held[1:], by_hand.design.read(table.loc[held[1:]]).X)
    np.testing.assert_allclose(X_held[0, 1:], training.X[:, 1:].mean(axis=0))


# Three cannot be fitted to a level of one case, and distances depend on the baseline.
@pytest.mark.without("qda", "logistic", "density", "knn")
def test_a_rare_level_gives_one_estimate_however_it_is_spelled(method, cases):
    def scores(rare):
        table = cases.assign(site=[rare, *["B", "C", "D"] * 9, "B", "C"])
        return da.cross_validate(method("y ~ .", table), 5).decision.posterior

    np.testing.assert_allclose(scores("A"), scores("Z"))


def test_a_sum_of_columns_does_not_load_formulaic():
    code = (
        "import sys, discrim as da; fish = da.load('salmon'); da.lda('group ~ . - marine', fish);"
        "da.lda('group ~ `marine` + freshwater', fish); print('formulaic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_api_page_lists_every_function_of_a_formula():
    page = (Path(__file__).parents[2] / "book" / "api.md").read_text(encoding="utf-8")
    for name in [*factors.FUNCTIONS, *factors.LEARNED, *factors.CONTRASTS, "C", "Q"]:
        assert any(f"`{name}{end}" in page for end in "`(."), name
