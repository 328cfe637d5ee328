"""The two bridges to scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import VotingClassifier
from sklearn.feature_selection import RFE
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import discrim as da
from discrim.sklearn import Classifier, adopt

SALMON = da.load("salmon")
X, Y = SALMON[["freshwater", "marine"]], SALMON["group"]
STAKES = {"priors": {"Canadian": 0.3, "Alaskan": 0.7}, "costs": {"Canadian": {"Alaskan": 5}}}


def failures(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)
    assert len(results) > 40
    return {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}


@pytest.mark.parametrize(
    "estimator",
    [
        Classifier(),
        Classifier(da.lda, shrinkage="auto", priors="equal"),
        Classifier(da.qda),
        Classifier(da.fisher),
        Classifier(da.logistic, penalty=1),
        Classifier(da.indicator_regression),
        Classifier(da.knn, k=1),
    ],
    ids=lambda estimator: estimator.method.__name__,
)
def test_passes_every_estimator_check(estimator):
    assert failures(estimator) == {}
    check_dataframe_column_names_consistency("Classifier", estimator)


def test_unpenalized_logistic_fails_only_the_checks_whose_groups_are_separated():
    errors = failures(Classifier(da.logistic)).values()
    assert errors and all("hyperplane separates" in str(e.__cause__ or e) for e in errors)


def test_knn_fails_only_the_check_that_gives_a_tied_vote_to_the_first_class():
    assert set(failures(Classifier(da.knn, k=5))) == {"check_classifiers_train"}
    estimator = Classifier(da.knn, k=4).fit(X, Y)
    differs = estimator.predict(X) != estimator.classes_[estimator.predict_proba(X).argmax(axis=1)]
    assert differs.any() and estimator.fit_.tied()[differs].all()


def test_a_pipeline_gives_our_leave_one_out_under_priors_and_costs():
    pipeline = make_pipeline(StandardScaler(), Classifier(da.lda, **STAKES))
    assigned = cross_val_predict(pipeline, X, Y, cv=LeaveOneOut())
    assert pd.crosstab(Y, assigned).to_numpy().tolist() == [[41, 9], [1, 49]]


def test_grid_search_tunes_options_and_the_method_by_name():
    grid = [
        {"classifier__method": [da.knn], "classifier__k": [1, 9]},
        {"classifier__method": [da.qda], "classifier__pooling": [0, 1]},
    ]
    search = GridSearchCV(make_pipeline(Classifier()), grid, error_score="raise").fit(X, Y)
    by_hand = [
        np.mean(cross_val_predict(Classifier(method, **options), X, Y) == Y)
        for method, options in [(da.knn, {"k": 1}), (da.knn, {"k": 9}), (da.qda, {}), (da.lda, {})]
    ]
    assert search.cv_results_["mean_test_score"] == pytest.approx(by_hand)
    assert len(set(by_hand)) > 1


def test_clones_and_pickles_keep_the_options_apart():
    original = Classifier(da.knn, k=3)
    copy = clone(original).set_params(k=7)
    assert original.get_params() == {"method": da.knn, "k": 3}
    assert pickle.loads(pickle.dumps(copy.fit(X, Y))).fit_.k == 7
    assert "k=3" in repr(original)


def test_a_misspelled_option_is_named():
    with pytest.raises(TypeError, match="shrinkge"):
        Classifier(da.lda, shrinkge=0.5).fit(X, Y)


def test_text_columns_and_categorical_labels_line_up_with_classes():
    table = SALMON.drop(columns="group")
    estimator = Classifier().fit(table, pd.Series(pd.Categorical(Y, ["Canadian", "Alaskan"])))
    expected = da.lda("group ~ .", SALMON).posterior()[estimator.classes_]
    assert estimator.predict_proba(table) == pytest.approx(expected.to_numpy())


def test_an_empty_row_cannot_shift_the_predictions():
    with pytest.raises(ValueError, match="empty rows, such as 500"):
        Classifier().fit(X, Y).predict(X.reindex([0, 500, 1]))


def test_adopted_probabilities_are_the_estimators_own():
    unequal = SALMON[30:]
    fit = adopt(GaussianNB(), "group ~ freshwater + marine", unequal)
    expected = GaussianNB().fit(X[30:], Y[30:]).predict_proba(X)
    assert fit.posterior(SALMON).to_numpy() == pytest.approx(expected)


def test_our_priors_and_costs_replace_the_samples():
    adopted = adopt(
        LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10), X[30:], Y[30:], **STAKES
    )
    ours = da.logistic(X[30:], Y[30:], **STAKES)
    assert adopted.posterior().to_numpy() == pytest.approx(ours.posterior().to_numpy(), abs=1e-6)
    assert adopted.predict().equals(ours.predict())


def test_an_adopted_pipeline_is_refitted_for_each_case_and_left_unfitted():
    pipeline = make_pipeline(StandardScaler(), LinearDiscriminantAnalysis())
    held_out = da.leave_one_out(adopt(pipeline, X, Y))
    expected = cross_val_predict(pipeline, X, Y, cv=LeaveOneOut(), method="predict_proba")
    assert held_out.posterior.to_numpy() == pytest.approx(expected)
    assert not hasattr(pipeline[-1], "classes_")


def test_adopting_an_estimator_without_probabilities_names_the_remedy():
    with pytest.raises(ValueError, match="LinearSVC.*CalibratedClassifierCV"):
        adopt(LinearSVC(), X, Y)


def test_the_fit_keeps_the_name_of_y_and_pairs_rows_by_position():
    fit = Classifier().fit(X.set_axis(range(100, 0, -1)), Y).fit_
    assert fit.sample.response == "group"
    assert np.allclose(fit.means, X.groupby(Y).mean())


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda: adopt("group ~ .", SALMON), "first argument, a str.*Give an estimator"),
        (lambda: Classifier().fit(X, Y).predict(X.mask(X == 368)), "such as 0.*imputer"),
        (lambda: Classifier().fit(X, Y).predict(X[:1].mask(X == 368)), "fill them in"),
    ],
)
def test_a_mistake_gets_a_remedy_that_works_in_scikit_learn(mistake, remedy):
    with pytest.raises(ValueError, match=remedy):
        mistake()


def test_labels_that_scikit_learn_would_read_otherwise(cases):
    X, genotypes = cases.drop(columns="y"), {"a": "AA", "b": "Aa", "c": "aa"}
    fitted = da.sklearn.Classifier().fit(X, cases.y.map(genotypes).astype("category"))
    assert fitted.predict(X).tolist() == da.lda(X, cases.y).predict().map(genotypes).tolist()
    with pytest.raises(ValueError, match="'a '.*strip"):
        da.sklearn.Classifier().fit(X, cases.y + " ")


def test_costs_stay_with_their_groups_when_an_ensemble_recodes_the_labels(iris):
    X, y = iris.iloc[:, :4], iris["species"].factorize()[0] + 1
    with pytest.raises(ValueError, match="Name every group"):
        VotingClassifier([("lda", Classifier(costs={3: {2: 1000}}))]).fit(X, y)
    costs = {3: {2: 1000}, 1: {}}
    expected = da.lda(X, y, costs=costs).predict()
    assert (expected != da.lda(X, y).predict()).any()
    for table in (costs, da.lda(X, y, costs=costs).costs):
        voter = VotingClassifier([("lda", Classifier(costs=table))]).fit(X, y)
        assert voter.predict(X).tolist() == expected.tolist()


def test_named_priors_survive_cross_val_predict():
    held_out = cross_val_predict(
        Classifier(**STAKES), X, Y, cv=LeaveOneOut(), method="predict_proba"
    )
    np.testing.assert_allclose(held_out, da.leave_one_out(da.lda(X, Y, **STAKES)).posterior)


def test_two_classes_have_one_score_whose_sign_decides():
    estimator = Classifier(da.qda, priors=[0.8, 0.2]).fit(X, Y)
    odds = estimator.predict_proba(X)[:, 1] / estimator.predict_proba(X)[:, 0]
    np.testing.assert_allclose(estimator.decision_function(X), np.log(odds))


def test_an_adopted_step_cannot_write_over_the_sample():
    pipeline = make_pipeline(StandardScaler(copy=False), LinearDiscriminantAnalysis())
    fit = adopt(pipeline, X, Y)
    assert [da.apparent(fit).errors, da.apparent(fit).errors] == [7, 7]


@pytest.mark.parametrize("rows", [slice(15, None), slice(60, None)])
def test_weights_and_scores_are_those_of_scikit_learns_logistic_regression(iris, rows):
    X, y = iris.iloc[rows, :1], iris["species"][rows]
    ours = Classifier(da.logistic).fit(X, y)
    theirs = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, rtol=1e-5)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, rtol=1e-5)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-5)


@pytest.mark.parametrize("method", [da.lda, da.fisher, da.logistic, da.indicator_regression])
def test_recursive_elimination_finds_the_variables_that_matter(method):
    rng, y = np.random.default_rng(0), np.arange(150) % 3
    X = rng.normal(size=(150, 6)) + [50, 0, 0, 0, 0, 0] + 1.5 * np.eye(6)[y + 3]
    X[:, 1] = 1
    with pytest.warns(UserWarning, match="constant"):
        assert RFE(Classifier(method), n_features_to_select=3).fit(X, y).support_[3:].all()


def test_a_fisher_step_feeds_another_rule(iris):
    X, y = iris.iloc[:, :4], iris["species"]
    steps = make_pipeline(Classifier(da.fisher, dimensions=1), Classifier(da.knn))
    scores = steps.set_output(transform="pandas").fit(X, y)[0].transform(X)
    pd.testing.assert_frame_equal(
        scores, da.fisher(X, y).transform()[["LD1"]], check_column_type=False
    )
    assert steps.predict(X).tolist() == da.knn(scores, y).predict().tolist()
    for name in ("transform", "fit_transform", "decision_function", "coef_"):
        assert not hasattr(steps[1], name)


def test_a_polars_table_is_read_as_a_dataframe_is():
    table = SALMON.drop(columns="group")
    other = pl.from_pandas(table)
    expected = Classifier().fit(table, Y).predict_proba(table)
    assert Classifier().fit(other, Y).predict_proba(other) == pytest.approx(expected)
