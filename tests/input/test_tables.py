"""Tables as people save and type them: each gives the right result, or a message."""

import io
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import discrim as da

X = ["x1", "x2", "x3"]


def reread(text):
    return pd.read_csv(io.StringIO(text))


@pytest.mark.without("array")
def test_a_saved_index_is_refused(fit, cases):
    with pytest.raises(ValueError, match="'Unnamed: 0'.*index_col=0"):
        fit(reread(cases.to_csv()))


@pytest.mark.parametrize("name", ["index", "level_0", "ID", "fish_id", "PatientId", "rownames"])
def test_a_numeric_identifier_is_refused_unless_it_is_named(cases, name):
    cases[name] = 3 * cases.index + 100
    with pytest.raises(ValueError, match=f"'{name}' identifies the rows"):
        da.lda("y ~ .", cases)
    assert da.lda(f"y ~ . - {name}", cases).variables == X
    assert da.lda(f"y ~ x1 + {name}", cases).variables == ["x1", name]


def test_a_subject_that_gives_the_group_away_is_refused_unless_it_is_named(method, cases):
    cases["subject"] = [f"S{row // 2}" for row in cases.index]
    with pytest.raises(ValueError, match="'subject' occurs in one group only.*clusters="):
        method("y ~ .", cases)
    assert len(da.knn("y ~ x1 + subject", cases).variables) == 15


def test_a_category_that_only_nearly_tells_the_groups_is_a_predictor(cases):
    odor = ["foul"] + ["almond"] * 11 + ["foul"] * 11 + ["none"] * 7
    assert "odor[T.foul]" in da.knn("y ~ .", cases.assign(odor=odor)).variables
    by_chance = cases.iloc[8:16].assign(site=list("aabbccdd"))
    assert "site[T.c]" in da.knn("y ~ .", by_chance).variables


def test_a_row_number_under_another_name_draws_a_warning(cases):
    with pytest.warns(UserWarning, match="'fish' goes up by 1"):
        da.lda("y ~ .", cases.assign(fish=cases.index + 1))


def test_real_predictors_that_resemble_identifiers(cases):
    assert da.lda("group ~ .", da.load("masking")).variables == ["x"]
    assert da.lda("y ~ .", cases[["y"]].assign(day=cases.index)).variables == ["day"]
    lookalikes = cases.assign(index=cases.x1**2, acid=cases.index**2)
    assert da.lda("y ~ .", lookalikes).variables == [*X, "index", "acid"]


def test_a_repeated_header(fit, cases):
    with pytest.raises(ValueError, match=r"'x1' should hold numbers.*'x1' \(row 30"):
        fit(reread(cases.to_csv(index=False) * 2))


@pytest.mark.parametrize(
    ("label", "summary"), [("Total", "sum"), ("Summe", "sum"), ("mean", "mean")]
)
def test_a_row_of_totals(fit, cases, label, summary):
    cases.loc[30] = [*cases[X].agg(summary), label]
    with pytest.raises(ValueError, match="Row 30 .* totals"):
        fit(cases)


@pytest.mark.parametrize("mark", ["?", ".", "-", "nan", "<NA>", "#VALUE!", "-999"])
@pytest.mark.parametrize("column", ["y", "sex"])
def test_a_placeholder_is_no_group_or_level(cases, mark, column):
    cases["sex"] = ["f", "m"] * 15
    cases.loc[[1, 15, 25], column] = mark
    with pytest.raises(ValueError, match=f"'{column}'.*missing value.*na_values"):
        da.lda("y ~ .", cases)
    meant = da.lda("y ~ .", cases.astype({column: "category"}))
    assert (len(meant.groups), len(meant.variables)) == ((4, 4) if column == "y" else (3, 5))


@pytest.mark.parametrize(
    "labels", [["+", "-"], ["none", "some"], ["average", "good"], ["inf", "sup"]]
)
def test_real_labels_that_resemble_leftovers(cases, labels):
    assert da.lda(cases[X], labels * 15).groups == labels


def test_a_rating_that_one_case_has_is_no_row_of_means(cases):
    cases.loc[4, "y"] = "average"
    assert da.lda("y ~ .", cases).counts["average"] == 1


@pytest.mark.parametrize(
    "labels", [[0.3, 0.1 + 0.2, 1], ["1", "1.0", "2"], [1, "1", 2], [0, 1, np.inf]]
)
def test_numeric_labels_that_would_make_a_spurious_group(cases, labels):
    with pytest.raises(ValueError, match="Column 'y' (holds|mixes)"):
        da.lda(cases[X], labels * 10)


@pytest.mark.parametrize(
    "values",
    [
        ["2020-01-05", "2020-02-06"],
        ["5/1/20", "6/2/20"],
        ["Jan 5, 2020", "February 6 2020"],
        ["USD 3.50", "USD 4.25"],
        list(pd.to_datetime(["2020-01-05", "2020-02-06"])),
        [1 + 2j, 3j],
        [True, 1.5],
        [[1], [2]],
    ],
)
def test_values_that_are_neither_numbers_nor_levels(cases, values):
    with pytest.raises(ValueError, match="Column 'x3' .*holds"):
        da.lda("y ~ .", cases.assign(x3=values * 15))


def test_a_file_read_with_the_wrong_separator(cases):
    with pytest.raises(ValueError, match="sep=';'"):
        da.lda("y ~ .", reread(cases.to_csv(index=False, sep=";")))


def test_two_columns_of_one_name(cases):
    with pytest.raises(ValueError, match="More than one column is named 'x1'"):
        da.lda("y ~ .", pd.concat([cases, cases.x1], axis=1))


@pytest.mark.without("array")
@pytest.mark.parametrize(
    "index", [pd.Index([7, 8] * 15), pd.MultiIndex.from_product([["p", "q"], range(15)])]
)
def test_any_index_carries_over(fit, cases, index):
    plain, indexed = (da.cross_validate(fit(t), 10) for t in (cases, cases.set_axis(index)))
    pd.testing.assert_series_equal(indexed.assigned, plain.assigned.set_axis(index))
    assert len(indexed.misclassified) == plain.errors


def test_columns_under_two_headers(method, cases):
    headed = cases[X].set_axis(pd.MultiIndex.from_product([["size"], X]), axis=1)
    expected = method(cases[X], cases.y).predict()
    assert method(headed, cases.y).predict(headed.iloc[:, ::-1]).equals(expected)


def test_queries_of_one_row_or_none(fit, cases):
    fitted, row = fit(cases), cases.loc[3, X]
    expected = fitted.scores().loc[[3]]
    records = cases.loc[[3], X].to_records(index=False)
    for one in (cases.loc[[3]], row, dict(row), [dict(row)], list(row), [list(row)], records):
        np.testing.assert_allclose(fitted.scores(one), expected)
    assert fitted.scores(cases[:0]).shape == (0, 3)
    assert fitted.predict(np.empty((0, 3))).empty


def test_true_and_one_are_the_same_label(cases):
    flags = cases.y == "a"
    fit = da.lda(cases[X], flags, priors={1: 0.7, 0: 0.3})
    assert fit.priors.to_dict() == {False: 0.3, True: 0.7}
    assert da.validate(fit, cases[X], flags * 1).errors == da.apparent(fit).errors


@pytest.mark.parametrize("terms", [".", "x1", "x1 + x2", "x3 + x1"])
def test_editing_the_data_does_not_change_a_fit(cases, terms):
    values = cases[X].to_numpy(copy=True)
    fits = [da.lda(f"y ~ {terms}", cases), da.lda(values, cases.y)]
    before = [fit.posterior() for fit in fits]
    cases.loc[0, "x1"] = values[0, 0] = 99.0
    for fit, expected in zip(fits, before, strict=True):
        pd.testing.assert_frame_equal(fit.posterior(), expected)


@pytest.mark.parametrize("wrap", [np.asarray, partial(pd.DataFrame, copy=False)])
def test_editing_the_array_behind_a_fit(wrap):
    values, y = np.random.default_rng(0).normal(size=(50_000, 4)), np.arange(50_000) % 2
    large, small = da.lda(wrap(values), y), da.lda(wrap(values[:200]), y[:200])
    assert np.shares_memory(large.sample.X, values) and not large.sample.X.flags.writeable
    before = small.posterior()
    values[123, 2] += 1
    pd.testing.assert_frame_equal(small.posterior(), before)
    with pytest.raises(ValueError, match="changed after the fit"):
        da.apparent(large)


def test_editing_a_large_table_does_not_change_a_fit():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(50_000, 4))).add_prefix("x")
    table["y"] = table.index % 2
    fit = da.lda("y ~ .", table)
    before = fit.posterior()
    table.loc[0, "x1"] = 50.0
    pd.testing.assert_frame_equal(fit.posterior(), before)


def test_names_are_never_matched_by_position(cases):
    fit = da.lda(cases[X].to_numpy(), cases.y)
    for new in ({"c": 0, "b": 1, "a": 2}, cases[X].add_prefix("v"), pd.Series(0, list("abc"))):
        with pytest.raises(ValueError, match="no names to match"):
            fit.predict(new)
    for new in (cases[X[::-1]], pd.DataFrame(cases[X].to_numpy())):
        assert fit.predict(new).equals(fit.predict())


@pytest.mark.parametrize("name", [0, 2, 99, "x", None])
def test_one_variable_of_any_name(cases, name):
    column = cases.x1.rename(name)
    fit = da.lda(column, cases.y)
    assert fit.predict(column).equals(fit.predict())


@pytest.mark.parametrize(
    "levels",
    [
        ["18-24", "25-34", "35+"],
        ["1st", "2nd", "3rd"],
        ["EU", "NA"],
        ["<18", "18 to 64", "65 and over"],
        ["<=50K", ">50K"],
        ["<1l", "1-1.5l", "1.5-2l", ">2l"],
        ["1 - Low", "2 - High"],
        ["2a", "2b", "4WD"],
        ["missing", "N/A", "yes"],
    ],
)
@pytest.mark.parametrize("term", ["kind", "C(kind)"])
def test_ordinary_categories(cases, levels, term):
    table = cases.assign(kind=np.resize(levels, 30))
    assert len(da.lda(f"y ~ x1 + {term}", table).variables) == len(levels)
    assert da.lda("kind ~ x1", table).groups == sorted(levels)


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_spaces_around_a_label(cases, dtype, assert_same):
    clean = cases.assign(sex=["f", "m"] * 15)
    table = clean.copy()
    table.loc[[0, 13], "y"], table.loc[[2, 5], "sex"] = ["a ", "\xa0b"], [" f", "m\t"]
    table = table.astype({"y": dtype, "sex": dtype})
    fit, expected = da.lda("y ~ .", table), da.lda("y ~ .", clean)
    assert_same(fit, expected)
    assert fit.predict(table).tolist() == expected.predict().tolist()
    assert da.lda("y ~ .", table, priors={"a ": 0.5, "b": 0.25, "c": 0.25}).priors["a"] == 0.5
    assert da.validate(expected, table).errors == da.apparent(expected).errors


@pytest.mark.parametrize("column", ["y", "sex"])
def test_text_that_was_not_decoded(cases, column):
    cases["sex"] = ["f", "m"] * 15
    with pytest.raises(ValueError, match=f"'{column}' holds bytes.*encoding="):
        da.lda("y ~ .", cases.assign(**{column: cases[column].str.encode("utf-8")}))


def test_a_measurement_with_a_value_label(cases):
    def through_stata(values, labels):
        file = io.BytesIO()
        cases.assign(v=values).to_stata(file, write_index=False, value_labels={"v": labels})
        return pd.read_stata(io.BytesIO(file.getvalue()))

    with pytest.raises(ValueError, match="'v' is a Categorical of numbers.*'refused'"):
        da.lda("y ~ .", through_stata([*range(20, 34), 99] * 2, {99: "refused"}))
    scale = through_stata([1, 2, 3, 4, 5] * 6, {1: "never", 5: "always"})
    assert len(da.lda("y ~ v", scale).variables) == 4
    longer = through_stata(np.arange(30) % 11, {0: "left", 10: "right"})
    assert len(da.lda("y ~ v", longer).variables) == 10


@pytest.mark.parametrize("code", [-999, 9999, -99, -9999, 99999, -999.9, 9998, -32768])
@pytest.mark.parametrize(
    "formula", ["group ~ .", "group ~ log(marine + 1e4)", "I(marine > 400) ~ ."]
)
def test_a_code_for_a_gap(salmon, code, formula):
    coded = salmon.assign(marine=salmon.marine.mask(salmon.index.isin([3, 70]), code))
    with pytest.raises(ValueError, match=f"'marine' holds {code} in row 3, 70.*na_values"):
        da.lda(formula, coded)


def test_a_code_for_a_gap_in_new_cases(method, salmon):
    fit = method("group ~ freshwater + marine", salmon)
    batch = salmon.assign(marine=[-999, -5000, *salmon.marine[2:]])
    for new in (batch, batch[:1], {"freshwater": 100, "marine": -999}):
        with pytest.raises(ValueError, match="'marine' holds -999 in row 0,"):
            fit.predict(new)
    assert len(fit.predict(batch[1:])) == 99


@pytest.mark.parametrize(
    "values",
    [
        [9999, 120, 800, 2500, 4100, 300],  # the highest of some incomes
        [999, 12, 150, 4000, 70, 3],  # one count among others
        [-999, -400, 20, 350, 1200, -80],  # a loss
        [98765, 1, 2, 3, 4, 5],  # wild, but no code
    ],
)
def test_measurements_that_resemble_a_code(cases, values):
    table = cases.assign(x3=values * 5)
    assert da.lda("y ~ .", table).predict(table).size == 30


def test_labels_in_a_mapping_are_paired_by_key(cases, assert_same):
    assert_same(da.lda(cases[X], cases.y[::-1].to_dict()), da.lda(cases[X], cases.y))


def test_masked_values_are_gaps(cases):
    with pytest.raises(ValueError, match="missing or infinite in column 'x1'"):
        da.lda(np.ma.masked_greater(cases[X].to_numpy(), 2), cases.y)


def test_proportional_priors(cases):
    shares = [12 / 30, 10 / 30, 8 / 30]
    assert da.lda("y ~ .", cases, priors="proportional").priors.tolist() == shares
    again = da.lda("y ~ .", cases, priors="equal").with_rule("proportional")
    assert again.priors.tolist() == shares and not again.priors_given
    with pytest.raises(ValueError, match="no sample"):
        da.populations({"a": [0], "b": [1]}, [[1]], priors="proportional")


@pytest.mark.parametrize(
    "codes", [[998, 999], np.float32([-99.9, -99.9]), np.float32([np.finfo("f4").min] * 2)]
)
def test_codes_that_hide_each_other_or_were_rounded(cases, codes):
    cases.loc[[3, 7], "x1"] = np.asarray(codes, float)
    with pytest.raises(ValueError, match="'x1' holds .* in row 3, 7.*code"):
        da.lda("y ~ .", cases)


def test_a_labeled_row_with_no_measurements_is_incomplete(fit, cases):
    whole = fit(cases)
    cases.loc[4, X] = np.nan
    assert fit(cases, missing="drop").dropped == 1
    assert da.validate(whole, cases[X], cases.y, missing="drop").dropped == 1


def test_a_missing_new_case_is_not_taken_for_a_blank_line(cases):
    one, three = da.lda("y ~ x1", cases), da.lda("y ~ .", cases)
    gappy = cases[X].reindex([0, 99, 1])
    for fit, new in ((one, gappy[["x1"]]), (three, gappy.to_numpy())):
        with pytest.raises(ValueError, match="missing"):
            fit.predict(new)
    assert three.predict(gappy).index.tolist() == [0, 1]


def test_a_huge_value_cannot_cancel_out_of_the_scores():
    fit = da.lda([-2.0, 0, -1, 1, 0, 2], list("aabbcc"))
    with pytest.raises(ValueError, match="beyond 1e100"):
        fit.predict([0, 1e200])


def test_rows_with_names_are_matched_by_name(cases):
    fit, backward = da.lda("y ~ .", cases), cases[X[::-1]]
    tuples = list(backward.itertuples(index=False))
    for new in (tuples, [row for _, row in backward.iterrows()]):
        np.testing.assert_allclose(fit.posterior(new), fit.posterior())
    np.testing.assert_allclose(fit.posterior(tuples[0]), fit.posterior()[:1])
    with pytest.raises(ValueError, match="costs are not understood"):
        fit.with_rule(costs=pl.DataFrame({"c": [5, 1, 0], "b": [1, 0, 1], "a": [0, 1, 1]}))


def test_what_polars_leaves_in_a_table(cases):
    with pytest.raises(ValueError, match="saved index"):
        da.lda("y ~ .", pl.read_csv(cases[::2].to_csv().encode()))
    cases.loc[[1, 15], "y"] = None
    from_r = pl.read_csv(cases.to_csv(index=False, na_rep="NA").encode())
    with pytest.raises(ValueError, match="'NA', which looks like a mark"):
        da.lda("y ~ .", from_r)
    assert da.lda("y ~ .", from_r.cast({"y": pl.Categorical})).groups == ["NA", "a", "b", "c"]


def test_a_blank_line_in_a_table_without_groups(cases):
    assert da.pca(cases[X].reindex(range(31))).transform().index.equals(cases.index)


def test_a_stream_that_can_be_read_only_once_is_refused(cases):
    fit, table = da.lda("y ~ .", cases), pa.table(cases)
    for call in (fit.predict, partial(da.validate, fit), partial(da.lda, "y ~ .")):
        with pytest.raises(ValueError, match=r"only once.*read_all\(\)"):
            call(table.to_reader())
    assert fit.predict(table.to_reader().read_all()).equals(fit.predict(cases))


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("levels", [["high", "low", "middle"], [1, 2, 5]])
def test_categories_that_pandas_keeps_in_arrow_are_categories(cases, levels, ordered):
    order = slice(None, None, -1 if ordered else 1)
    cases["dose"] = pd.Categorical(levels * 10, levels[order], ordered)
    cases["y"] = pd.Categorical(cases["y"], sorted(set(cases["y"]))[order], ordered)
    backed = pa.table(cases).to_pandas(types_mapper=pd.ArrowDtype)
    expected = da.lda("y ~ .", cases)
    for fit in (da.lda("y ~ .", backed), da.lda(backed.drop(columns="y"), backed["y"])):
        pd.testing.assert_frame_equal(fit.coefficients, expected.coefficients)
        np.testing.assert_allclose(fit.posterior(backed), expected.posterior())


def test_an_arrow_category_may_have_lost_a_level(cases):
    sites = pa.array(list("abc") * 10).dictionary_encode()
    kept = cases.assign(site=pd.arrays.ArrowExtensionArray(sites)).query("site != 'a'")
    fit, plain = da.lda("y ~ .", kept), kept.assign(site=kept["site"].tolist())
    pd.testing.assert_frame_equal(fit.posterior(kept), da.lda("y ~ .", plain).posterior())


@pytest.mark.parametrize("row", [0, 184_000, 369_998])
@pytest.mark.parametrize("edit", [lambda pair: pair + [[0.1, 0], [0, 0]], np.flipud])
def test_a_small_edit_shows_among_many_large_values(edit, row):
    X = np.random.default_rng(0).normal(2000, 1, (370_000, 2))
    fit = da.lda(X, np.arange(len(X)) % 2)
    X[row : row + 2] = edit(X[row : row + 2].copy())
    with pytest.raises(ValueError, match="changed after the fit"):
        da.apparent(fit)
